"""The shapes of well-known keys. A new kind is one line in `SHAPES`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from truegate.records.lazy import regex
from truegate.records.remembering import remembered


class Shape(NamedTuple):
    name: str
    pattern: str
    """The key is the group `key`, or else the whole match. A literal start makes it quick."""
    hosts: tuple[str, ...] = ()
    """Where such a key is meant to be presented."""


_GITHUB = ("github.com", "api.github.com", "uploads.github.com")
_GOOGLE = tuple(f"{api}.googleapis.com" for api in ("www", "maps", "generativelanguage", "oauth2"))
_ALNUM, _URLSAFE, _BASE64 = "[A-Za-z0-9]", "[A-Za-z0-9_-]", "[A-Za-z0-9+/]"

JWT = Shape(
    "a JSON Web Token",
    rf"eyJ(?<![\w-]eyJ){_URLSAFE}{{8,}}+\.eyJ{_URLSAFE}{{4,}}+\.{_URLSAFE}{{16,}}",
)
PASSWORD = Shape(
    "a password in a connection string", r"://[^\s/:@]{0,99}+:(?P<key>[^\s/\"'<>]{6,200})@[\w\[]"
)
_AWS_SECRET = Shape(
    "an AWS secret key",
    rf"(?i:secret[_ -]?access[_ -]?key|aws[_ -]?secret(?:[_ -]?key)?)(?: is)?"
    rf"[\s\\\"'`*:=>]{{1,12}}(?P<key>{_BASE64}{{40}})(?!{_BASE64})",
)
SHAPES = (
    Shape("an Anthropic API key", rf"sk-ant-{_URLSAFE}{{24,}}", ("api.anthropic.com",)),
    Shape("an OpenRouter API key", r"sk-or-v1-[0-9a-f]{64}", ("openrouter.ai",)),
    Shape(
        "an OpenAI API key",
        rf"sk-(?:(?:proj|svcacct|admin)-{_URLSAFE}{{20,}}|{_ALNUM}{{20,}})",
        ("api.openai.com",),
    ),
    # The id in a presigned link is meant to be handed out.
    Shape(
        "an AWS access key",
        r"A[KS]IA(?<!Credential=....)(?<![?&]AWSAccessKeyId=....)[A-Z0-9]{16}(?![A-Za-z0-9])",
    ),
    _AWS_SECRET,
    Shape("a GitHub token", rf"gh[pousr]_{_ALNUM}{{30,}}", _GITHUB),
    Shape("a GitHub token", r"github_pat_[A-Za-z0-9_]{40,}", _GITHUB),
    Shape("a GitLab token", rf"gl(?:pat|dt|rt|ptt|oas)-{_URLSAFE}{{20,}}", ("gitlab.com",)),
    Shape("a Slack token", r"x(?:ox[abeprs]|app)-[0-9]++-[A-Za-z0-9-]{16,}", ("slack.com",)),
    Shape("a Slack webhook", rf"hooks\.slack\.com/services/T\w++/B\w++/(?P<key>{_ALNUM}{{20,}})"),
    Shape("a Discord webhook", rf"discord\.com/api/webhooks/[0-9]++/(?P<key>{_URLSAFE}{{60,}})"),
    Shape("a Google API key", rf"AIza{_URLSAFE}{{30,}}", _GOOGLE),
    Shape("a Google client secret", rf"GOCSPX-{_URLSAFE}{{24,}}", _GOOGLE),
    Shape("a Google access token", rf"ya29\.{_URLSAFE}{{40,}}", _GOOGLE),
    Shape("a Stripe secret key", rf"[sr]k_(?:live|test)_{_ALNUM}{{16,}}", ("api.stripe.com",)),
    Shape("a Stripe signing secret", rf"whsec_{_ALNUM}{{24,}}"),
    Shape("a Hugging Face token", rf"hf_{_ALNUM}{{30,}}", ("huggingface.co",)),
    Shape("an npm token", rf"npm_{_ALNUM}{{36,}}"),
    Shape("a PyPI token", rf"pypi-AgE{_URLSAFE}{{50,}}"),
    Shape(
        "a SendGrid API key",
        rf"SG\.{_URLSAFE}{{20,24}}\.{_URLSAFE}{{39,}}",
        ("api.sendgrid.com",),
    ),
    Shape("a Groq API key", rf"gsk_{_ALNUM}{{48,}}", ("api.groq.com",)),
    Shape("a DigitalOcean token", r"do[opr]_v1_[0-9a-f]{64}", ("api.digitalocean.com",)),
    Shape("an Azure storage key", rf"AccountKey=(?P<key>{_BASE64}{{86}}==)"),
    Shape(
        "a private key",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s*+(?:[\w-]{1,20}: .{1,99}\s++){0,3}"
        rf"(?P<key>{_BASE64}{{32,}}+(?:\s++{_BASE64}{{16,}}+)*+)",
    ),
    JWT,
    PASSWORD,
)

_PLACEHOLDER = regex(
    r"(?i:example|placeholder|redacted|changeme|your.?(?:api|key|token|secret|access|pass|own))"
    r"|(?:\b|_)(?i:your|here|dummy|insert|replace)(?:\b|_)|x{5}|X{5}|\*{3}|\.{3}|[…•]"
)
_NO_PASSWORD = regex(
    r"[$%{\[(]|.*\$\{|\d++[?#,;]"  # a variable, or a port
    r"|(?:[A-Z_]+|[a-z_-]{,11}|(?i:[a-z_-]*(?:pass(?:word)?|secret)\d*))$"
)
_WORDS = regex(r"(?:[A-Z]?[a-z]{2,}+|[_-])++")
_FEWEST_CHARACTERS = 6
SHORTEST = 12
"""No shape matches fewer characters."""
_LONG_RUN = regex(f"(?<!{_BASE64}){_BASE64}{{32}}")
_ANY = regex(
    "|".join(one.pattern.replace("?P<key>", "?:") for one in SHAPES if one is not _AWS_SECRET)
)
_LONG_OR_A_LOGIN = regex(r"[\w.+/-]{20}|://.{0,300}@")
"""Every shape has this."""


def shaped(text: str) -> Iterator[tuple[Shape, str]]:
    """The keys that stand in a text as they are."""
    if not any(map(_may_be_of_a_key, [one for one in text.split() if len(one) >= SHORTEST])):
        return
    for shape in SHAPES:
        for found in _compiled(shape.pattern).finditer(text):
            key = found.groupdict().get("key") or found[0]
            inside_a_word = key == found[0] and _is_latin(text[found.start() - 1 : found.start()])
            if not inside_a_word and not _is_placeholder(shape, key):
                yield shape, key


@remembered
def _may_be_of_a_key(word: str) -> bool:
    """A shape is matched within one word, unless it has a long run of base64."""
    return bool(_LONG_OR_A_LOGIN.search(word) and (_LONG_RUN.search(word) or _ANY.search(word)))


_compiled = cache(re.compile)


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _is_placeholder(shape: Shape, key: str) -> bool:
    if shape is PASSWORD:
        return bool(_PLACEHOLDER.search(key) or _NO_PASSWORD.match(key) or len(set(key)) < 4)
    monotonous = len(set(key[len(key) // 3 :])) < _FEWEST_CHARACTERS
    return monotonous or bool(_PLACEHOLDER.search(key) or _WORDS.fullmatch(key))
