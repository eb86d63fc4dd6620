"""A report in headless Chromium, with all that it asked for and all that went wrong in it."""

import asyncio
import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
PHONE = {"width": 360, "height": 740}
_PATIENCE_MS = 30_000
_REPORT_BREACHES = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


def find_chromium():
    return shutil.which("chromium") or shutil.which("google-chrome")


@contextmanager
def launched(program):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        sandbox = os.geteuid() != 0  # as root, Chromium starts only without it
        yield playwright.chromium.launch(
            executable_path=program, args=FLAGS, chromium_sandbox=sandbox
        )


class Tab:
    """An open file. `page` is Playwright's."""

    def __init__(self, page, file):
        self.page = page
        self.url = Path(file).resolve().as_uri()
        self.requests = []
        """Every address that it asked for, but its own."""
        self.errors = []
        """Uncaught errors, errors on the console, dialogs, and breaches of its CSP."""
        page.add_init_script(_REPORT_BREACHES)
        page.context.on("request", self._note_request)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("dialog", self._note_dialog)

    def text(self, selector="body"):
        """What a reader sees there, with single spaces."""
        return " ".join(self.page.locator(selector).inner_text().split())

    @property
    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def _note_request(self, request):
        if request.url.partition("#")[0] != self.url:
            self.requests.append(request.url)

    def _note_dialog(self, dialog):
        self.errors.append(f"dialog: {dialog.message}")
        dialog.dismiss()


@contextmanager
def _running(loop):
    """Playwright leaves its loop marked as running, which would break `asyncio.run` elsewhere."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def chromium():
    """One browser for all tests, and its event loop. Tests use `browse`."""
    if not (program := find_chromium()):
        pytest.skip("chromium is not on PATH; scripts/chromium.sh installs it")
    with ExitStack() as stack:
        with _running(None):
            browser = stack.enter_context(launched(program))
            loop = asyncio.get_running_loop()
        yield browser, loop
        with _running(loop):
            stack.close()


@pytest.fixture
def browse(chromium):
    """`browse(file, "#fragment", **options)` gives a Tab. The options are a Playwright context's,
    such as `viewport=PHONE`, `color_scheme="dark"`, `java_script_enabled` and `bypass_csp`.

    From its first call to the test's end, commands must not be run in this process.
    """
    browser, loop = chromium
    with ExitStack() as stack:

        def open_tab(file, fragment="", **options):
            stack.enter_context(_running(loop))
            context = browser.new_context(**options)
            stack.callback(context.close)
            stack.callback(asyncio._set_running_loop, loop)
            context.set_default_timeout(_PATIENCE_MS)
            tab = Tab(context.new_page(), file)
            tab.page.goto(tab.url + fragment)
            return tab

        yield open_tab
