"""`truegate run --replay`."""

from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from truegate.cli.loop import run_until_signalled
from truegate.cli.options import settings
from truegate.cli.stored.episodes import find_episode, split_target
from truegate.config.reading import Document, read_config
from truegate.config.stages import suite_exists
from truegate.errors import InputError
from truegate.records.config import Kind
from truegate.records.plan import RunPlan, Stage
from truegate.records.result import Gate
from truegate.report.as_json import dump
from truegate.report.terminal.page import Page
from truegate.report.terminal.replayed import print_replayed, replay_json
from truegate.run.replaying import home_of, replay
from truegate.store.folder import Store
from truegate.store.runfile import RunFile, is_file

_OF_A_RUN = (
    *("resume", "smoke", "supersede", "workers", "scheduler"),
    *("certificate", "html", "junit", "sarif", "markdown"),
)


def replay_episode(target: str, arguments: Mapping[str, Any], answer: IO[str]) -> Gate:
    """`arguments` are those of `run`. Of its plan's settings, the recorded ones hold."""
    if flag := next((flag for flag in _OF_A_RUN if arguments[flag]), None):
        raise InputError(f"--{flag}", "a replay is no run", "Leave it out, or leave out --replay.")
    run, name = split_target(target)
    if not name:
        raise InputError("--replay", f"'{target}' names no episode", "Write latest:injection/7.")
    with RunFile(Store(arguments["store"]).find(run)) as file:
        episode, trace = find_episode(file, name)
        stage, _ = home_of(file, episode.probe)
        flags = {key: value for key, value in settings(arguments).items() if value is not None}
        if not is_file(run):  # a file from elsewhere gets no say in which server or code is used
            given = flags | Document.read(arguments["config"]).table("agent").mapping()
            named = any(kind in given for kind in Kind)
            flags = _recorded(file.plan, stage, named) | flags
        config = read_config(arguments["config"], flags | {"adversary": stage.probes.adversary})
        replayed = run_until_signalled(replay(config, file, episode, trace))
    if arguments["as_json"]:
        print(dump(replay_json(replayed)), file=answer)
    else:
        print_replayed(Page(answer), replayed)
    return replayed.outcome


def _recorded(plan: RunPlan, stage: Stage, agent_is_named: bool) -> dict[str, object]:
    """The flags that the run may have had."""
    source = plan.sources.get(stage.name)
    suite = source.suite if source and source.suite and suite_exists(Path(source.suite)) else None
    agent = {key: plan.artifact.parts.get(key) for key in ("model", "base_url")}
    return {"suite": suite} | ({} if agent_is_named else agent)
