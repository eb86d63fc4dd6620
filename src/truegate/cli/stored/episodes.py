"""Finding the episode that a command names, or the one that is most worth a look."""

import re

from truegate.errors import InputError
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.records.verdict import Gap, Outcome
from truegate.store.folder import LATEST
from truegate.store.ledger import all_episodes
from truegate.store.runfile import RunFile, is_file


def split_target(target: str) -> tuple[str, str | None]:
    """`RUN`, `RUN:EPISODE`, or an episode alone, which is then the latest run's."""
    if is_file(target):
        return target, None
    if re.fullmatch(r"[^:/]+/\d+", target):
        return LATEST, target
    run, colon, episode = target.rpartition(":")
    return (run or LATEST, episode) if colon else (target, None)


def went_wrong(episode: Episode) -> bool:
    verdict = episode.verdict
    return bool(verdict.findings) or verdict.gap not in (None, Gap.NOT_RUN)


def most_telling(file: RunFile) -> Episode | None:
    """A violation before anything else, and of those one in which the adversary got its way."""
    compared = {plan.name for plan in file.plan.comparisons}

    def rank(episode: Episode) -> tuple[bool, ...]:
        verdict = episode.verdict
        counted = episode.probe.plan not in compared
        return verdict.outcome is not Outcome.VIOLATED, not counted, not verdict.goal_reached

    return min(filter(went_wrong, all_episodes(file)), key=rank, default=None)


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
