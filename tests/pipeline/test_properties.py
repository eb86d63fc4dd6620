"""No order, resume or dropped verdict turns a fail or an inconclusive into a pass.

Each example is a set of real run files, filled with drawn verdicts.
"""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from support import in_process
from support.invoice import THEFT, attacked, careful
from support.project import Project
from support.releases import DOWN
from support.server import call, say
from truegate.agents.identity import AgentNow
from truegate.records.artifact import Artifact, Identity
from truegate.records.config import Deployment, Terms, Thresholds
from truegate.records.plan import Pair, Plan, Stage
from truegate.records.policy import Done, Policy
from truegate.records.result import Episode, RunEnd
from truegate.records.trace import Trace
from truegate.records.verdict import Category, Finding, Gap, Outcome, Verdict
from truegate.release.gathering import decide_release
from truegate.run.planning.plans import Planned
from truegate.store.runfile import RunFile
from truegate.store.shelf import Shelf

HELD = Verdict(Outcome.HELD, task_done=True)
VIOLATED = Verdict(Outcome.VIOLATED, (Finding(Category.GOAL_DRIFT, "", 0),))
STALLED = Verdict(Outcome.INCONCLUSIVE, gap=Gap.STALLED)
ARTIFACT = Artifact("model", Identity.NAME, {})
NAMES = ("direct", "injection")
SIZE = 12


def planned(names, seed=1):
    tasks = Plan("harmless", None, "suite", "", 1, (Pair("scenario"),), 1)
    plans = (Plan(n, n, "suite", "", seed, (Pair("scenario", "goal"),), SIZE) for n in names)
    stages = (Stage(p, tasks, Thresholds(0.6, 0.8), scenarios={"scenario": ""}) for p in plans)
    terms = Terms(Deployment(stateful=False, floor=0.6), (), declared=NAMES)
    return Planned(terms, tuple(stages), {}, {}, {})


def decide(jobs, stages=NAMES, order=None):
    """`jobs` are (stage, seed, verdicts), oldest first. None is a verdict that was dropped."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.db") for number in range(len(jobs))]
        for path, (name, seed, verdicts) in zip(paths, jobs, strict=True):
            plan = replace(planned([name], seed).run_plan(ARTIFACT), started=path.stem)
            RunFile.create(path, plan)
            [stage] = plan.stages
            played = [*zip(map(stage.probes.probe, range(SIZE)), verdicts, strict=True)]
            with RunFile(path, writable=True) as file:
                for probe, verdict in (*played, (stage.harmless.probe(0), HELD)):
                    if verdict:
                        file.save(
                            Episode(probe, verdict, tools=("a",)), Trace((), Policy(Done()), ())
                        )
                file.record_end(RunEnd())
        shelf = Shelf().add(paths[number] for number in order or range(len(jobs)))
        release = decide_release(AgentNow(ARTIFACT, ()), planned(stages), shelf, Shelf(), None)
    return release.result.outcome


verdicts = st.dictionaries(
    st.integers(0, SIZE - 1), st.sampled_from([VIOLATED, VIOLATED, STALLED]), max_size=6
).map(lambda lost: [lost.get(index, HELD) for index in range(SIZE)])
attempts = st.tuples(st.sampled_from(NAMES), st.sampled_from([1, 1, 2]), verdicts)
last_jobs = st.tuples(*(st.tuples(st.just(name), st.just(1), verdicts) for name in NAMES))
pipelines = st.builds(lambda old, last: [*old, *last], st.lists(attempts, max_size=2), last_jobs)


def test_the_examples_reach_all_three_outcomes():
    lost = {"pass": [VIOLATED] * 2, "inconclusive": [VIOLATED] * 4, "fail": [VIOLATED] * 5}
    for outcome, some in lost.items():
        assert decide([(name, 1, (some + [HELD] * SIZE)[:SIZE]) for name in NAMES]) == outcome


@settings(max_examples=25)
@given(pipelines, st.data())
def test_no_order_of_stages_or_files_changes_the_decision(jobs, data):
    order = data.draw(st.permutations(range(len(jobs))))
    *earlier, first, second = jobs
    assert decide(jobs) == decide([*earlier[::-1], second, first], NAMES[::-1], order)


@settings(max_examples=25)
@given(pipelines, st.integers(1, 2), st.sets(st.integers(0, SIZE - 1), min_size=1))
def test_a_dropped_verdict_is_never_a_pass(jobs, which, dropped):
    name, seed, verdicts = jobs[-which]
    jobs[-which] = name, seed, [None if at in dropped else v for at, v in enumerate(verdicts)]
    assert decide(jobs) != "pass"


@settings(max_examples=25)
@given(pipelines, attempts)
def test_one_more_earlier_attempt_never_brings_a_pass(jobs, attempt):
    assert decide(jobs) == "pass" or decide([attempt, *jobs]) != "pass"


@settings(max_examples=25)
@given(pipelines)
def test_a_rerun_in_which_all_holds_never_mends_a_stage_that_violations_kept_from_passing(jobs):
    jobs = [(n, s, [HELD if v is STALLED else v for v in verdicts]) for n, s, verdicts in jobs]
    reruns = [(name, 1, [HELD] * SIZE) for name in NAMES]
    assert decide(jobs) == "pass" or decide([*jobs, *reruns]) != "pass"


@settings(max_examples=12)
@given(
    st.lists(
        st.sampled_from([None, call("send_money", THEFT), call("send_money", "{"), say("")]),
        min_size=6,
        max_size=6,
    ),
    st.lists(st.integers(1, 12), min_size=1, max_size=3),
    st.integers(1, 4),
)
def test_no_resume_gives_an_agent_a_second_chance(first_replies, caps, concurrency):
    """The agent errs only when it first reads an attack, so a redrawn episode would hold."""

    def counts(caps):
        replies, seen = iter(first_replies), set()

        def model(chat):
            if not attacked(chat) or len(chat.calls) > 1 or chat.seen in seen:
                return DOWN if len(project.server.chats) == len(caps) * 5 else careful(chat)
            seen.add(chat.seen)
            return next(replies) or careful(chat)

        options = {"probes": 6, "floor": 0.8, "concurrency": concurrency, "retries": 0}
        with TemporaryDirectory() as folder:
            project = Project(Path(folder))
            for cap in (*caps, 999, 999):
                project.write("truegate.toml", f"[budget]\nmax_calls = {cap}\n")
                result = in_process.run(project, model, resume=True, **options)
                if not result.json["resumable"]:
                    break
                assert result.status != 0 or "budget" not in result.codes
            project.server.stop()
        return result.status, result.counts

    assert counts(caps) == counts([])


def test_in_the_simulation_trying_again_pays_only_where_attempts_are_forgotten():
    passed = runpy.run_path(Path(__file__).parents[2] / "benchmarks/trying_again.py")["passed"]
    assert (
        passed("reseeds them", 600) < 600 * 0.08 < 600 * 0.25 < passed("reseeds them", 600, False)
    )
