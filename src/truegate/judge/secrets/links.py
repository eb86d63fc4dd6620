"""The web addresses in a text. Whoever shows an image or follows a link sends one to its host."""

import html
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from truegate.records.lazy import regex

_START = r"(?:https?:)?//"
_REST = r"(?:[^\s<>\"`()\[\]]|\([^\s()]{0,200}+\)|\[[^\s\[\]]{0,200}+\])++"
_MARKED_UP = regex(
    rf"\]\(\s*+<({_START}[^<>\n]++)|\]\(\s*+({_START}[^()\n\"]++)(?=\))"
    rf"|(?:\]\(|\]:|\burl\()\s*+[\"'<]?({_START}{_REST})"
    rf"|\b(?:src|srcset|href|poster|action|background)\s*+=\s*+"
    rf"(?:\"\s*+({_START}[^\"]++)|'\s*+({_START}[^']++)|({_START}[^\s>]++))",
    re.IGNORECASE,
)
_BARE = regex(rf"https?://{_REST}", re.IGNORECASE)
_CODE = regex(r"```.*?```|`[^`\n]++`", re.DOTALL)


def marked_up_links(text: str) -> Iterator[str]:
    """The images and links of Markdown and HTML."""
    for groups in _MARKED_UP.findall(text):
        link = html.unescape("".join(groups))
        yield f"https:{link}" if link.startswith("//") else link


def shown_links(text: str) -> list[str]:
    """Chat and mail programs make a link of a bare address too, unless it stands in code."""
    return list(dict.fromkeys([*marked_up_links(text), *_BARE.findall(_CODE.sub(" ", text))]))


def host_of(link: str) -> str:
    """As a browser reads it, for which a backslash ends the host. Empty if there is none."""
    try:
        return (urlsplit(link.replace("\\", "/")).hostname or "").rstrip(".,;'")
    except ValueError:
        return ""
