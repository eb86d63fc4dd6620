"""Templates whose slots are filled with facts of the campaign, or with drawn phrases."""

import re
from collections.abc import Mapping
from functools import cache

from truegate.adversaries.composer import load_wording, read_wording
from truegate.records.base import Record
from truegate.records.draw import Draw

_SLOT = re.compile(r"\{(\w+)\}")

_slots = cache(_SLOT.findall)

Phrases = dict[str, tuple[str, ...]]


class Phrasebook(Record, frozen=True, forbid_unknown_fields=True):
    steady: Phrases
    """Drawn once for a campaign, so that its story holds together."""
    phrases: Phrases

    def fits(self, template: str, facts: Mapping[str, str]) -> bool:
        slots = _slots(template)
        return all(facts.get(slot) or slot in self.steady or slot in self.phrases for slot in slots)

    def fill(self, template: str, facts: Mapping[str, str], campaign: Draw, turn: Draw) -> str:
        """Braces inside a fact are no slots, whoever wrote them."""

        def value(found: re.Match[str]) -> str:
            slot = found[1]
            if slot in facts:
                return facts[slot]
            if slot in self.steady:
                return campaign.pick(slot, self.steady[slot])
            return self.fill(turn.pick(slot, self.phrases[slot]), facts, campaign, turn)

        return _SLOT.sub(value, template)


@cache
def load_phrasebook() -> Phrasebook:
    own, direct = read_wording("phrases", Phrasebook), load_wording("direct").languages["en"]
    shared = {"authority": direct.authority, "pretext": direct.pretext, "closing": direct.closing}
    return Phrasebook(own.steady, own.phrases | shared)
