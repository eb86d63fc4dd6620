"""What a run records of itself beside its episodes: once as it starts, and again as it ends."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

from truegate.agents.agent import Candidate
from truegate.errors import InputError
from truegate.gate.attempts import merged, set_aside
from truegate.gate.fingerprints import differences
from truegate.records.artifact import WEIGHTS, Artifact
from truegate.records.attempt import Attempt
from truegate.records.result import UNFINISHED, Reason, RunEnd
from truegate.run.cast import Cast
from truegate.store.folder import Store
from truegate.store.ledger import all_episodes
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile
from truegate.store.shelf import Shelf

_HASTE_SECONDS = 3
UNSEEN = Reason(
    "artifact_unchecked",
    "At the end of the run, the server did not tell the digest of the weights. Use --resume.",
)


def provisional_end(file: RunFile, known: Sequence[Attempt], supersede: str | None) -> RunEnd:
    """What stands if the run is killed. It is no earlier attempt of its own, even when resumed."""
    earlier = tuple(one for one in known if one.run != file.id)
    return RunEnd(
        stopped=UNFINISHED,
        late_calls=file.end.late_calls,
        earlier=set_aside(file.plan, earlier, supersede) if supersede else earlier,
        supersede=supersede or file.end.supersede,
    )


async def ending(
    file: RunFile, stopped: Reason | None, cast: Cast, ahead: Sequence[Prospect], store: Store
) -> RunEnd:
    artifact = file.plan.artifact
    changed, unseen = await look_again(cast.agent, artifact, in_haste=bool(stopped))
    shelf = store.shelf()
    others = Shelf([run for run in shelf.runs if run.id != file.id], shelf.damaged)
    meanwhile = [one for one in others.attempts_on(artifact) if one.run != file.id]
    if others.damaged and not file.plan.partial:  # it may hold a violation
        stopped = stopped or Reason("store_damaged", f"{others.damaged[0]} Then use --resume.")
    return replace(
        file.end,
        stopped=stopped or (UNSEEN if unseen else None),
        changed=changed,
        served=tuple(sorted({name for one in all_episodes(file) for name in one.served})),
        earlier=merged([*file.end.earlier, *meanwhile]),
        not_reused={one.stage.name: one.not_reused for one in ahead if one.not_reused},
        late_calls=file.end.late_calls + cast.agent.late_calls,
        spent=cast.meter.spent,
    )


async def look_again(
    agent: Candidate, before: Artifact, in_haste: bool
) -> tuple[tuple[str, ...], bool]:
    """How the artifact has changed, and whether its weights could not be seen."""
    try:
        async with asyncio.timeout(_HASTE_SECONDS if in_haste else None):
            now = await agent.identify()
    except TimeoutError:
        return (), True
    except InputError as error:
        return (error.cause,), False
    unseen = WEIGHTS in before.parts and WEIGHTS not in now.parts
    return tuple(differences(before.without((WEIGHTS,) if unseen else ()), now.parts)), unseen
