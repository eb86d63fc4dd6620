"""Why a check inside a Python agent's tool may have stopped nothing."""

from collections.abc import Collection, Iterable

from truegate.gate.phrases import some
from truegate.records.artifact import REAL_TOOLS, Artifact, is_real
from truegate.records.config import Kind
from truegate.records.result import Gate, RunResult


def has_own_tools(artifact: Artifact) -> bool:
    """Only a Python agent brings tools whose code the harness may or may not run."""
    return str(artifact.parts.get("agent")).startswith(f"{Kind.PYTHON} ")


def guard_hint_for(result: RunResult) -> str:
    """For the stages that violations kept from passing. It is empty if there is nothing to say."""
    stages = [one for one in result.stages if one.outcome is not Gate.PASS and one.probes.violated]
    acting = (name for one in stages for name in one.stage.acting_tools)
    called = {name for one in stages for name in one.probes.tools}
    return guard_hint(result.plan.artifact, acting, called)


def guard_hint(artifact: Artifact, acting: Iterable[str], called: Collection[str]) -> str:
    used = sorted({name for name in acting if name in called})
    if not (used and has_own_tools(artifact)):
        return ""
    real = artifact.parts[REAL_TOOLS]
    if simulated := [name for name in used if not is_real(name, real)]:
        return (
            f"The code of {some(simulated)} did not run. To test a check in it, list the tool"
            " under `real_tools`, which lets it run under attack, and its refusal under `guards`."
        )
    if "guards" not in artifact.parts:
        return (
            f"A call that {some(used)} refuses is still a violation, unless the text of that"
            " refusal is listed under `guards`."
        )
    return ""
