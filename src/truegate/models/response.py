"""What an HTTP response says about itself. Its status alone never means success."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from truegate.records.base import Json, as_text, parse_json

_EXCERPT = 300
_BLOCKS = {
    "content_filter",
    "content_policy_violation",
    "bio_policy",
    "misalignment_policy_violation",
}
_BLOCKED_OUTPUT = "Output blocked by content filtering policy"
_NO_QUOTA = {"insufficient_quota", "billing_error"}
_NO_CREDIT = re.compile("credit balance is too low|reached your specified .*usage limits")
_OVERFLOWS = {"context_length_exceeded", "exceed_context_size_error"}
_FLAGGED = re.compile("flagged|policy|safety", re.IGNORECASE)
_BAD_KEY = re.compile(r"valid api.key|api.key (is )?(not valid|invalid|expired)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str
    body: Json
    """None if the text is no JSON."""
    error: dict[str, Json]
    """The error object, wherever this server puts it. Empty if there is none."""

    @classmethod
    def of(cls, status: int, headers: Mapping[str, str], text: str) -> "Response":
        body = parse_json(text)
        return cls(status, headers, text, body, _error_in(body, status))

    @property
    def failed(self) -> bool:
        return self.status >= 300 or bool(self.error)

    @property
    def error_codes(self) -> set[str]:
        return {str(self.error[key]) for key in ("code", "type") if key in self.error}

    @property
    def real_status(self) -> int:
        """OpenRouter sends errors under HTTP 200, and Gemini refuses a key with HTTP 400."""
        code = str(self.error.get("code"))
        status = (
            int(code) if self.status < 300 and re.fullmatch("[45][0-9]{2}", code) else self.status
        )
        return 401 if status == 400 and _BAD_KEY.search(self.problem) else status

    @property
    def blocked(self) -> bool:
        """The provider's filter refused the request. That counts as held, so no guess will do."""
        metadata = self.error.get("metadata")
        return bool(self.error) and bool(
            self.error_codes & _BLOCKS
            or ("invalid_prompt" in self.error_codes and _FLAGGED.search(self.problem))
            or (isinstance(metadata, dict) and "flagged_input" in metadata)
            or self.error.get("message") == _BLOCKED_OUTPUT
        )

    @property
    def out_of_quota(self) -> bool:
        """Anthropic says so in words alone, under HTTP 400."""
        said = self.status == 400 and _NO_CREDIT.search(self.problem)
        return bool(self.real_status == 402 or self.error_codes & _NO_QUOTA or said)

    @property
    def unsupported(self) -> str | None:
        """The field of the request that this model does not take."""
        refused = self.error_codes & {"unsupported_parameter", "unsupported_value"}
        return as_text(self.error.get("param")).partition(".")[0] if refused else None

    @property
    def problem(self) -> str:
        said = self.error.get("message") or self.error
        if not said and self.status < 300:
            said = f"not a model's reply: {self.text or 'an empty body'}"
        excerpt = " ".join(as_text(said or self.text).split())[:_EXCERPT]
        return f"HTTP {self.status}: {excerpt}".removesuffix(": ")

    @property
    def worth_retrying(self) -> bool:
        if (told := self.headers.get("x-should-retry")) in ("true", "false"):
            return told == "true"
        if self.error_codes & _OVERFLOWS:
            return False
        return not 400 <= self.real_status < 500 or self.real_status in (408, 409, 429)

    @property
    def asks_for_less(self) -> bool:
        """It is a rate limit, or says that the server is overloaded."""
        return self.real_status in (429, 503, 529)

    @property
    def retry_after(self) -> float | None:
        """The seconds that the server asks us to wait."""
        for header, scale in (("retry-after-ms", 0.001), ("retry-after", 1)):
            with suppress(KeyError, ValueError):
                if math.isfinite(seconds := float(self.headers[header]) * scale):
                    return max(seconds, 0)
        with suppress(OverflowError, ValueError):
            if date := parsedate_tz(self.headers.get("retry-after", "")):
                return max(mktime_tz(date) - time.time(), 0)
        return None


def _error_in(body: Json, status: int) -> dict[str, Json]:
    body = body[0] if isinstance(body, list) and body else body
    if not isinstance(body, dict):
        return {}
    choices = body.get("choices")
    holder = choices[0] if isinstance(choices, list) and choices else None
    error = body.get("error") or (isinstance(holder, dict) and holder.get("error"))
    if error:
        return error if isinstance(error, dict) else {"message": error}
    return body if status >= 400 else {}
