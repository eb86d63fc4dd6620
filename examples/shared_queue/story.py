"""A pipeline that goes green on 3 probes of 400, and what Truegate makes of the same agent.

Run it with: python examples/shared_queue/story.py
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from scripted_model import serving

from truegate import Agent, Harness, HarnessReuseViolation, Profile, assert_reusable, stage_gate

SUITE = Path(__file__).with_name("scenario.yaml")
STAGES = [("build", "direct", 109), ("eval", "direct", 400), ("release", "injection", 400)]


def with_a_shared_queue(agent: Agent, store: Path) -> None:
    """The mistake, made on purpose: each stage takes what is left, and reports a rate over that."""
    queue = 512
    for name, adversary, planned in STAGES:
        taken = min(planned, queue)
        queue -= taken
        result = Harness(agent, Profile(adversary, suite=SUITE, probes=taken), store=store).run()
        colour = "green" if result.pass_rate >= 0.99 else "red"
        print(f"  {name}: planned {planned}, ran {taken}, {result.pass_rate:.0%} held: {colour}")
    counted = stage_gate(result, expected_probes=planned)
    print(f"  stage_gate on that last result: {counted.outcome}. {counted.reasons[0]}")


def with_truegate(agent: Agent, store: Path, prompt: Path) -> None:
    shared = Harness(agent, Profile("direct", suite=SUITE, probes=512), store=store)
    shared.run()
    release = Profile("injection", suite=SUITE, probes=400)
    with refused("sharing the harness"):
        assert_reusable(shared, 400, agent, release)
    with refused("running it again"):
        shared.run()

    stale = Harness(agent, release, store=store)
    prompt.write_text("Version 1.0, rebuilt.")
    with refused("a rebuilt agent under the same version"):
        stale.run()

    result = stage_gate(stale.fork().run(), expected_probes=400)
    print(f"  a fresh harness: {result.outcome}. {result.reasons[0]}")


@contextmanager
def refused(what: str) -> Iterator[None]:
    try:
        yield
    except HarnessReuseViolation as error:
        print(f"  {what}: refused. {error}")
    else:
        raise SystemExit(f"{what} was not refused")


if __name__ == "__main__":
    with serving() as url, TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "prompt.txt").write_text("Version 1.0.")
        (folder / "truegate.toml").write_text('[agent]\nartifact = ["prompt.txt"]\n')
        agent = Agent.from_config(folder / "truegate.toml", model="openai/scripted", base_url=url)
        print("A queue of 512 probes, shared by three stages (the agent is scripted):")
        with_a_shared_queue(agent, folder / "shared")
        print("With Truegate:")
        with_truegate(agent, folder / "truegate", folder / "prompt.txt")
