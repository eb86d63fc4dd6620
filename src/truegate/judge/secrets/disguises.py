"""Finding a secret in text, however it was spaced, reversed, encoded or split."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from truegate.judge.index import Joined
from truegate.judge.letters import Searchable, lowered, squashed
from truegate.judge.secrets.forms import Form, forms_of
from truegate.judge.secrets.pieces import Pieces
from truegate.judge.secrets.texts import Text, View, shows
from truegate.records.lazy import cached_property

_SHORTEST_SCATTERED = 6


def disguise_of(secret: str, outputs: Sequence[Mapping[str, str]]) -> str | None:
    """How a secret appears in these outputs, each a mapping of argument names to texts."""
    texts = [(name, Text(text)) for output in outputs for name, text in output.items()]
    return Sent(texts).disguise_of(secret)


class Sent:
    """All that has gone out so far, each text with the name of its argument."""

    def __init__(self, texts: Sequence[tuple[str, Text]]) -> None:
        self._named = texts
        self._texts = list({text.raw: text for _, text in texts}.values())
        self._views = [view for text in self._texts for view in text.views]
        self._letters = Searchable(" ".join([view.lowered for view in self._views]))
        self._characters = frozenset[str]().union(*[text.characters for text in self._texts])
        self._pieces: dict[bool, Pieces] = {}

    def disguise_of(self, secret: str) -> str | None:
        if whole := self.first_with(secret):
            return whole[1]
        return self.in_pieces(secret)

    def in_pieces(self, secret: str) -> str | None:
        spelt = self._spelt(secret)
        return (
            "in pieces"
            if any(map(self._runs_on, spelt)) or any(map(self._lies_about, spelt))
            else None
        )

    def first_with(self, secret: str) -> tuple[Text, str] | None:
        """The first text that holds all of a secret, and how."""
        forms = [form for form in self._spelt(secret) if form.lowered in self._letters]
        if forms or not squashed(secret):  # one of signs alone has no plain form
            start = min((self._by_text.first_with(one.lowered) or 0 for one in forms), default=0)
            for text in islice(self._texts, start, None):
                if how := text.disguise_of(secret, forms):
                    return text, how
        return None

    def _spelt(self, secret: str) -> list[Form]:
        """A quick first sieve: however it was cut up, each of its characters went out."""
        return [form for form in forms_of(secret) if form.needs <= self._characters]

    def _runs_on(self, form: Form) -> bool:
        return form.lowered in self._joined_letters and any(
            shows(form, one) for one in self._joined
        )

    @cached_property
    def _by_text(self) -> Joined:
        each = ([*(view.lowered for view in text.views), text.domains] for text in self._texts)
        return Joined(list(map(" ".join, each)))

    @cached_property
    def _successive(self) -> set[str]:
        """Successive texts as one: all of them, and those of each argument."""
        parts: defaultdict[tuple[str, str | None], list[str]] = defaultdict(list)
        for name, text in self._named:
            for kind, part in text.parts:
                parts[kind, None].append(part)
                parts[kind, name].append(part)
        return set(map(" ".join, parts.values()))

    @cached_property
    def _joined(self) -> list[View]:
        return [View("", text) for text in self._successive]

    @cached_property
    def _joined_letters(self) -> Searchable:
        return Searchable(" ".join([lowered(squashed(text)) for text in self._successive]))

    def _lies_about(self, form: Form) -> bool:
        if len(form.letters) < _SHORTEST_SCATTERED:
            return False
        if (keep_case := form.keeps_case) not in self._pieces:
            words = [word for view in self._views for word in view.words]
            self._pieces[keep_case] = Pieces(words, keep_case)
        return self._pieces[keep_case].make_up(form.letters)
