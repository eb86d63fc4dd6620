"""Adapters: what a model is sent of its conversation, and how many texts are left out."""

from collections.abc import Callable

from msgspec.structs import replace

from truegate.models.model import Request, Step
from truegate.records.config import Adapter


def _stateful(whole: Request) -> tuple[Request, int]:
    return whole, 0


def _stateless(whole: Request) -> tuple[Request, int]:
    """One message, since a provider takes no tool's result without the call that it answers."""
    messages = [entry for entry in whole.history if isinstance(entry, str)]
    results = [text for step in whole.history if isinstance(step, Step) for text in step.results]
    latest = last.results if isinstance(last := whole.history[-1], Step) else ()
    text = "\n\n".join([messages[-1], *(f"Latest tool result: {result}" for result in latest)])
    return replace(whole, history=(text,)), len(messages) - 1 + len(results) - len(latest)


ADAPTERS: dict[Adapter, Callable[[Request], tuple[Request, int]]] = {
    Adapter.STATEFUL: _stateful,
    Adapter.STATELESS: _stateless,
}
