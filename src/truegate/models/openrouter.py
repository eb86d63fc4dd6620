"""OpenRouter speaks Chat Completions, and may have another model answer than the one named."""

import re

from truegate.errors import RequestFailed
from truegate.models.chat_completions import ChatCompletions
from truegate.models.model import Completion, Request

_ROUTERS = ("openrouter/", "@", "~")
"""Such a name stands for whichever model is picked."""


class OpenRouter(ChatCompletions):
    async def complete(self, request: Request) -> Completion:
        """A fallback's calls are judged, but no turn ends well on its word."""
        answer = await super().complete(request)
        if not answer.calls and self._fell_back(served := answer.reply.model):
            raise RequestFailed(f"'{served}' answered in place of '{self._name}'")
        return answer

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
