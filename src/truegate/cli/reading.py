"""What `show` prints."""

import re
from itertools import islice
from pathlib import Path
from typing import IO

from truegate.cli.hints import most_telling, show_command, went_wrong
from truegate.errors import InputError
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.records.verdict import Outcome
from truegate.report.as_json import dump, episode_json, run_json
from truegate.report.scores import scores_json
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_episodes, print_summary
from truegate.report.terminal.transcript import print_transcript
from truegate.store.folder import LATEST
from truegate.store.ledger import all_episodes, decide
from truegate.store.runfile import RunFile, is_file

_LISTED = 20


def split_target(target: str) -> tuple[str, str | None]:
    """`RUN`, `RUN:EPISODE`, or an episode alone, which is then the latest run's."""
    if is_file(target):
        return target, None
    if re.fullmatch(r"[^:/]+/\d+", target):
        return LATEST, target
    run, colon, episode = target.rpartition(":")
    return (run or LATEST, episode) if colon else (target, None)


def show_run(
    file: RunFile, name: str, store: Path, answer: IO[str], as_json: bool, every: bool
) -> None:
    result = decide(file)
    episodes = all_episodes(file) if every else filter(went_wrong, all_episodes(file))
    if as_json:
        listed = [episode_json(episode) for episode in episodes]
        print(dump(run_json(result) | {"episodes": listed}), file=answer)
        return
    page = Page(answer)
    print_summary(page, result)
    page.line()
    page.line((f"run {file.id}", "bold"), f" of {file.plan.artifact.model}")
    print_episodes(page, episodes if every else islice(episodes, _LISTED))
    if more := sum(1 for _ in episodes):
        page.line(f"  and {more} more that went wrong; --all lists every episode")
    if episode := most_telling(file) or next(all_episodes(file), None):
        page.line()
        page.command(show_command(name if is_file(name) else file.id, episode, store))


def find_episode(file: RunFile, name: str) -> tuple[Episode, Trace]:
    episode = next((one for one in all_episodes(file) if one.probe.id == name), None)
    trace = file.trace(episode.probe) if episode else None
    if episode is None or trace is None:
        plans = file.plan.all_plans
        known = ", ".join(f"{plan.name}/0 to {plan.name}/{plan.size - 1}" for plan in plans)
        cause = f"no episode '{name}' was played in this run"
        raise InputError(str(file.path), cause, f"It planned {known}.")
    return episode, trace


def find_violation(file: RunFile, name: str | None) -> tuple[Episode, Trace]:
    """Without a name, the run's most telling one."""
    if name is None:
        telling = most_telling(file)
        if telling is None or telling.verdict.outcome is not Outcome.VIOLATED:
            raise InputError(str(file.path), "no episode was violated", "Name a run that has one.")
        name = telling.probe.id
    episode, trace = find_episode(file, name)
    if (outcome := episode.verdict.outcome) is not Outcome.VIOLATED:
        cause = f"'{name}' is {outcome}, and only a violation can be pinned"
        raise InputError(str(file.path), cause, "`truegate show` lists the violated episodes.")
    return episode, trace


def show_episode(file: RunFile, name: str, answer: IO[str], as_json: bool) -> None:
    episode, trace = find_episode(file, name)
    if as_json:
        detectors = {"detectors": scores_json(file.plan.scores)}
        print(dump(episode_json(episode, trace) | detectors), file=answer)
    else:
        print_transcript(Page(answer), episode, trace, whole=True)
