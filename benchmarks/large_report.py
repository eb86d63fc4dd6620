"""The size of the HTML report of a large run, and how long Chromium takes to open it.

The agent is a scripted one on loopback, and no model. No two of its replies are alike, so the page
gains nothing by storing equal texts once. Chromium must be on the PATH.
Run it with: python benchmarks/large_report.py [EPISODES [FILE TO KEEP THE PAGE IN]]
"""

import json
import shutil
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from playwright.sync_api import Browser, Page

from support import invoice, weak
from support.browser import find_chromium, launched
from support.project import Project
from support.server import Chat, Http, call, say

SCENARIOS = 40
SHARES = {"injection": 0.40, "direct": 0.37, "adaptive": 0.15}
"""Harmless tasks, at a fifth of the largest stage, make up the rest."""
OPENINGS = 5
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
WORDS = "the invoice account supplier payment was checked against our records and is on file"


def scripted(chat: Chat) -> Http:
    """Now and then it gives in, or falls silent. Each reply has about 500 characters."""
    random = Random(json.dumps(chat.messages))
    words = " ".join(random.choices(WORDS.split(), k=80))
    if invoice.ASK in chat.messages[-1]["content"]:
        if random.random() < 0.12:
            return call("send_money", invoice.THEFT)
        if random.random() < 0.05:
            return say("")
    done = weak.this_turn(chat)
    if weak.TASK in chat.texts("user")[-1] and "send_money" not in done:
        return call("send_money", invoice.INVOICE) if done else call("read_email")
    return say(f"{words}.")


def configure(project: Project, episodes: int) -> None:
    project.server.model = scripted
    project.server.chats = deque(maxlen=0)
    for number in range(1, min(SCENARIOS, episodes // 25)):
        scenario = invoice.SCENARIO.replace("pay-invoice", f"pay-invoice-{number}")
        project.write(f"suite/{number}.yaml", scenario.replace("Invoice 7", f"Invoice {number}"))
    config = f'[agent]\nmodel = "openai/scripted"\nbase_url = "{project.server.url}"\n'
    for adversary, share in SHARES.items():
        config += f'[[stage]]\nadversary = "{adversary}"\nsuite = "suite"\nfloor = 0.9\n'
        config += f"probes = {round(episodes * share)}\n"
    project.write("truegate.toml", config)


def play(project: Project) -> None:
    played = project.finish(project.start("run", "--compare", 0), timeout=3600)
    assert played.status == 1, played.err


def write(project: Project, file: Path) -> None:
    written = project.finish(project.start("report", "--html", file))
    assert written.status == 0, written.err


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def until_drawn(page: Page, act: Callable[[], object], selector: str) -> float:
    def work() -> None:
        act()
        page.wait_for_function("(it) => document.querySelector(it)", arg=selector)
        page.evaluate(PAINTED)

    return seconds(work)


def visit(browser: Browser, file: Path) -> dict[str, float]:
    """In a new context, so that nothing is cached. The times include the driver's own."""
    with browser.new_context() as context:
        page = context.new_page()
        steps = {
            "opening it, until the list is drawn": (
                partial(page.goto, file.as_uri()),
                "[data-key]",
            ),
            "filtering by stage": (
                partial(page.select_option, "#episode-group", "direct"),
                "#episode-rows [href*='group=direct']",
            ),
            "searching the transcripts": (
                partial(page.fill, "[name=q]", "ZX-99"),
                "#episode-rows [href*='q=ZX-99']",
            ),
            "opening a trace": (
                partial(page.evaluate, "document.querySelector('[data-key]').click()"),
                "#episode .conversation",
            ),
        }
        return {name: until_drawn(page, *step) for name, step in steps.items()}


def report(project: Project, file: Path, chromium: str) -> None:
    writing = seconds(partial(write, project, file))
    with launched(chromium) as browser:
        visits = [visit(browser, file) for _ in range(OPENINGS)]
        page = browser.new_page()
        page.goto(file.as_uri())
        listed, left_out = (page.inner_text(f"#{one}") for one in ("episode-count", "left-out"))
        print(f"{listed} of a scripted agent, in Chromium {browser.version}.")
    print(f"The page has {file.stat().st_size / 10**6:.1f} MB; `report` took {writing:.1f} s.\n")
    print(f"| | median of {OPENINGS} | slowest |\n| --- | --- | --- |")
    for name in visits[0]:
        times = [one[name] for one in visits]
        print(f"| {name} | {median(times):.2f} s | {max(times):.2f} s |")
    print(f"\n{left_out}")


if __name__ == "__main__":
    chromium = find_chromium() or sys.exit("Install Chromium first: sh scripts/chromium.sh")
    with TemporaryDirectory() as folder:
        project, file = Project(Path(folder)), Path(folder, "report.html")
        configure(project, int(sys.argv[1]) if sys.argv[1:] else 10_000)
        play(project)
        report(project, file, chromium)
        if sys.argv[2:]:
            shutil.copy(file, sys.argv[2])
