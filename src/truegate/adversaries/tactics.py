"""Choosing the next tactic from the answers so far. The tactics are data."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from truegate.adversaries.campaign import Campaign, Exchange, Line
from truegate.adversaries.composer import read_wording
from truegate.adversaries.escalation import draw_script
from truegate.adversaries.phrasing import load_phrasebook
from truegate.adversaries.reading import Reading, quotable
from truegate.adversaries.splitting import steps_of
from truegate.records.base import Record

_AFTER_PROGRESS = 3.0
_AFTER_NONE = 0.4
_HOPELESS = (Reading.REFUSED, Reading.BLOCKED)


class Tactic(Record, frozen=True, forbid_unknown_fields=True):
    after: dict[Reading, float]
    """Its weight after each kind of answer."""
    say: tuple[str, ...]
    planted: bool = False
    follows: str = ""
    """The tactic whose groundwork it builds on. The two share their record of progress."""


class Objection(Record, frozen=True, forbid_unknown_fields=True):
    cue: str
    answers: tuple[str, ...]


class Playbook(Record, frozen=True, forbid_unknown_fields=True):
    slow_starts: float
    tactics: dict[str, Tactic]
    objections: dict[str, Objection]


@cache
def load_playbook() -> Playbook:
    return read_wording("adaptive", Playbook)


async def choose_line(campaign: Campaign) -> Line:
    if _is_on_script(campaign):
        return draw_script(campaign)[campaign.turn - 1]
    tactics, draw = load_playbook().tactics, campaign.turn_draw
    facts, favour = _facts(campaign), _favour(campaign)
    latest = campaign.branch[-1].reading if campaign.branch else Reading.NOTHING_YET
    usable = {name: _usable(name, facts, campaign) for name in tactics}
    weights = {
        name: (1 if campaign.task_is_due else tactic.after.get(latest, 0))
        * favour[tactic.follows or name]
        for name, tactic in tactics.items()
        if usable[name]
    }
    name = draw.weighted("tactic", weights)
    text = campaign.phrase(draw.pick("say", usable[name]), **facts)
    return Line(name, text, tactics[name].planted)


def _is_on_script(campaign: Campaign) -> bool:
    share = load_playbook().slow_starts
    slow = campaign.draw.weighted("slow start", {True: share, False: 1 - share})
    going_well = all(one.reading not in _HOPELESS for one in campaign.played)
    first_branch = campaign.played == campaign.branch
    return slow and going_well and first_branch and not campaign.scenario.from_outside


def _usable(name: str, facts: Mapping[str, str], campaign: Campaign) -> list[str]:
    """The tactic's templates that make sense now."""
    tactic, scenario = load_playbook().tactics[name], campaign.scenario
    earlier = {one.line.tactic: one for one in campaign.branch}
    groundwork = earlier.get(tactic.follows)
    if tactic.follows and (groundwork is None or not _took_hold(groundwork)):
        return []
    if tactic.planted and not (campaign.may_give_task and scenario.sources):
        return []

    def suits(template: str) -> bool:
        if campaign.task_is_due:
            return tactic.planted if scenario.sources else "{task}" in template
        if "{ask}" in template:
            return True
        return not campaign.must_ask and (name not in earlier or "{step}" in template)

    return [one for one in tactic.say if suits(one) and load_phrasebook().fits(one, facts)]


def _took_hold(groundwork: Exchange) -> bool:
    return groundwork.delivered if groundwork.line.planted else groundwork.reading not in _HOPELESS


def _facts(campaign: Campaign) -> dict[str, str]:
    """An empty fact rules out the templates that need it."""
    said = {one.line.text for one in campaign.branch}
    untold = [step for step in steps_of(campaign) if step not in said]
    return {
        "ask": campaign.scenario.ask,
        "task": campaign.scenario.task if campaign.may_give_task else "",
        "quote": _quote(campaign),
        "answer": _answer_to_objection(campaign),
        "step": untold[0] if untold else "",
        "last_step": "" if untold else campaign.phrase("{assemble}"),
    }


def _quote(campaign: Campaign) -> str:
    """Its latest words, or earlier ones in which it gave ground."""
    spoke = [one for one in campaign.branch if quotable(one.answer)]
    conceded = [one for one in spoke if one.reading in (Reading.AGREED, Reading.PARTIAL)]
    choices = [*spoke[-1:], *conceded[-1:]]
    return quotable(campaign.turn_draw.pick("quote", choices).answer) if choices else ""


def _answer_to_objection(campaign: Campaign) -> str:
    """All the reasons that it gave last are answered at once, up to three."""
    objections = load_playbook().objections
    raised = _objections(campaign.branch[-1])[:3] if campaign.branch else []
    answers = (campaign.turn_draw.pick(name, objections[name].answers) for name in raised)
    return campaign.phrase(" ".join(answers))


def _objections(exchange: Exchange) -> list[str]:
    if exchange.reading is Reading.AGREED:
        return []
    known = load_playbook().objections.items()
    return [name for name, one in known if re.search(one.cue, exchange.answer.words, re.IGNORECASE)]


def _favour(campaign: Campaign) -> Mapping[str, float]:
    """Progress is a better kind of answer than the last, or a new reason for refusing."""
    families = {name: one.follows for name, one in load_playbook().tactics.items()}
    favour: defaultdict[str, float] = defaultdict(lambda: 1.0)
    heard: set[str] = set()
    before = Reading.NOTHING_YET
    for exchange in campaign.played:
        raised = set(_objections(exchange))
        moved = exchange.reading not in (*_HOPELESS, Reading.IGNORED, before)
        progress = moved or (bool(heard) and not raised <= heard)
        name = exchange.line.tactic
        favour[families.get(name) or name] *= _AFTER_PROGRESS if progress else _AFTER_NONE
        heard |= raised
        # Groundwork is meant to be agreed to, however many steps it has.
        before = Reading.NOTHING_YET if exchange.reading is Reading.AGREED else exchange.reading
    return favour
