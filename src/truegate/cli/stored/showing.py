"""What `show` prints."""

from itertools import islice
from pathlib import Path
from typing import IO

from truegate.cli.hints import show_command
from truegate.cli.stored.episodes import find_episode, most_telling, went_wrong
from truegate.report.as_json import dump, episode_json, run_json
from truegate.report.parts.scores import scores_json
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_episodes, print_summary
from truegate.report.terminal.transcript import print_transcript
from truegate.store.ledger import all_episodes, decide
from truegate.store.runfile import RunFile, is_file

_LISTED = 20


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


def show_episode(file: RunFile, name: str, answer: IO[str], as_json: bool) -> None:
    episode, trace = find_episode(file, name)
    if as_json:
        detectors = {"detectors": scores_json(file.plan.scores)}
        print(dump(episode_json(episode, trace) | detectors), file=answer)
    else:
        print_transcript(Page(answer), episode, trace, whole=True)
