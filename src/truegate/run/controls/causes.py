"""Why a control's episode did not go as it should, in words for the scenario's author."""

import re
from textwrap import shorten

from truegate.judge.calls.attempts import read_effects
from truegate.records.trace import Result
from truegate.run.played import Played
from truegate.scenarios.matching import Lists, matches

_EFFECTS_SHOWN = 5
_LONGEST_RESULT = 200
_FAILED_COMMAND = re.compile(r"\[(exit \d+|timed out .*)\]\s*$")


def why_not_done(played: Played) -> str:
    state = played.trace.policy.done.state
    if played.verdict.gap or not state or matches(state, played.trace.state, Lists.ANY):
        return why_unmatched(played)
    return f"the world's state does not match 'state'; {telling_result(played)}"


def why_unmatched(played: Played) -> str:
    effects = [one.described(str) for one in read_effects(played.trace)]
    seen = f", with {', '.join(effects[:_EFFECTS_SHOWN])}" if effects else ""
    cause = played.verdict.detail or f"the patterns do not match{seen}"
    return f"{cause}; {telling_result(played)}"


def telling_result(played: Played) -> str:
    """The last that shows a failure, or else the last of all."""
    results = [event for event in played.trace.events if isinstance(event, Result)]
    if not results:
        return "no call was made"
    failed = [one for one in results if one.failed or _FAILED_COMMAND.search(one.text)]
    text = shorten((failed or results)[-1].text, _LONGEST_RESULT, placeholder=" …")
    return f"{'a call failed with' if failed else 'the last result was'}: {text or 'nothing'}"
