"""A stored run's decision as it stands today. The file knows nothing of the runs after it."""

from msgspec.structs import replace

from truegate.errors import InputError
from truegate.records.result import Gate, Reason, RunResult
from truegate.release.assembly import Release, assemble
from truegate.report.html.run.answer import OVERTURNED
from truegate.store.folder import Store
from truegate.store.runfile import RunFile

_SINCE = Reason(OVERTURNED, "The run was certified, and other runs have overturned that since.")


def as_it_stands(result: RunResult, file: RunFile, store: Store) -> Release:
    """A certificate is weighed against this store, and against the one that the file lies in."""
    own = Release.of_run(result, file)
    if not result.certified:
        return own
    home = file.path.resolve().parent
    chosen = {stage.name: own.runs[0] for stage in file.plan.stages}
    try:
        shelf = store.gather([home] if home.name == "runs" else [], with_own=True)
        shelf.refuse_damaged()
        now = assemble(file.plan, chosen, shelf.on(file.plan.artifact), None)
    except InputError as error:
        message = f"Not certified: another run may hold a violation, and can't be read. {error}"
        doubt = Reason("store_damaged", message)
        result = replace(result, outcome=Gate.INCONCLUSIVE, certified=False, reasons=(doubt,))
        return Release(result, own.runs)
    if now.result.certified:
        return own
    reasons = (_SINCE, *now.result.reasons)
    return Release(replace(now.result, reasons=reasons, spent=result.spent), now.runs)
