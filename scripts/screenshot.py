"""Takes a picture of an HTML report, such as the README's. Chromium must be on the PATH.

Run it with: python scripts/screenshot.py report.html report.png
"""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.browser import Tab, find_chromium, launched


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--at", default="", help="a place, such as causes or episode=injection/0")
    parser.add_argument("--width", type=int, default=1200)
    parser.add_argument("--height", type=int, help="by default, that of the page's answer")
    parser.add_argument("--scale", type=float, default=2, help="pixels for each of the page's")
    parser.add_argument("--dark", action="store_true")
    given = parser.parse_args()
    if not given.report.is_file():
        parser.error(f"{given.report} is no file. Write one with: truegate report --html FILE")
    return given


def take(given: argparse.Namespace, chromium: str) -> None:
    with launched(chromium) as browser:
        page = browser.new_page(
            viewport={"width": given.width, "height": given.height or 900},
            device_scale_factor=given.scale,
            color_scheme="dark" if given.dark else "light",
        )
        tab = Tab(page, given.report)
        page.goto(f"{tab.url}#{given.at}")
        if not (given.at or given.height):
            bottom = page.evaluate(
                "document.querySelector('#answer').getBoundingClientRect().bottom"
            )
            page.set_viewport_size({"width": given.width, "height": round(bottom) + 32})
        page.screenshot(path=given.picture)
    if flaws := [*tab.errors, *tab.requests]:
        sys.exit(f"The page went wrong: {flaws}")


if __name__ == "__main__":
    take(arguments(), find_chromium() or sys.exit("Install Chromium first: sh scripts/chromium.sh"))
