"""OpenRouter speaks Chat Completions, and may have another model answer than the one named."""

import re

from truegate.errors import RequestFailed
from truegate.models.chat_completions import ChatCompletions
from truegate.models.model import Completion, Request
from truegate.models.prompt_cache import MARK, marked, marked_at_the_end
from truegate.records.base import Json

_ROUTERS = ("openrouter/", "@", "~")
"""Such a name stands for whichever model is picked."""
_CACHE_ONLY_IF_MARKED = ("anthropic/", "~anthropic/", "qwen/")


class OpenRouter(ChatCompletions):
    async def complete(self, request: Request) -> Completion:
        """A fallback's calls are judged, but no turn ends well on its word."""
        answer = await super().complete(request)
        if not answer.calls and self._fell_back(served := answer.reply.model):
            raise RequestFailed(f"'{served}' answered in place of '{self._name}'")
        return answer

    def _body(self, request: Request) -> dict[str, Json]:
        body = super()._body(request)
        if self._name.startswith(_CACHE_ONLY_IF_MARKED) and MARK not in body:
            body["messages"] = marked_at_the_end(body["messages"])
            if request.system:
                body["messages"][0]["content"] = marked(request.system)
        return body

    def _fell_back(self, served: str) -> bool:
        """A reply may name the same model at greater length, with its words in another order."""
        asked = re.split("[:@]", self._name)[0]
        if self._name.startswith(_ROUTERS) or "/" not in served or served in (asked, self._name):
            return False
        fallbacks = self._params.get("models")
        listed = isinstance(fallbacks, list) and served in fallbacks
        return listed or not _words(asked) <= _words(served)


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]+", name.lower())) - {"latest"}
