"""What a request must say for its provider to cache the prompt. None of it reaches the model."""

from truegate.models.endpoint import Endpoint
from truegate.models.model import Request
from truegate.records.base import Json, short_digest

MARK = "cache_control"
_OPENAI = "api.openai.com"


def marked(content: Json) -> Json:
    """Asks that the prompt be kept up to the end of this content."""
    blocks = _as_blocks(content)
    if not isinstance(blocks, list):
        return blocks
    return [*blocks[:-1], blocks[-1] | {MARK: {"type": "ephemeral"}}]


def marked_at_the_end(messages: list[Json]) -> list[Json]:
    """Only a block can bear a mark, and a message must keep its form when the mark moves on."""
    *earlier, last = (
        one if one["role"] == "assistant" else one | {"content": _as_blocks(one["content"])}
        for one in messages
    )
    return [*earlier, last | {"content": marked(last["content"])}]


def _as_blocks(content: Json) -> Json:
    """No provider takes a block of blank text."""
    is_text = isinstance(content, str) and content.strip()
    return [{"type": "text", "text": content}] if is_text else content


def cache_key(endpoint: Endpoint, request: Request) -> dict[str, Json]:
    """OpenAI matches prefixes reliably only under a key. Other servers may refuse the field."""
    if not f".{endpoint.url.host}".endswith(f".{_OPENAI}"):
        return {}
    shared = request.system, [tool.name for tool in request.tools]
    return {"prompt_cache_key": f"truegate-{short_digest(shared)}"}
