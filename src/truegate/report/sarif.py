"""SARIF 2.1.0. Each result points at the line of a goal or a scenario."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from truegate.gate.phrases import count
from truegate.records.base import Json, short_digest
from truegate.records.result import Gate, Reason
from truegate.records.verdict import Category
from truegate.release.assembly import Release
from truegate.report.as_json import detectors_json
from truegate.report.parts.decision import headlines
from truegate.report.parts.entries import Entry
from truegate.report.parts.escaping import printable
from truegate.report.parts.keys import masked_entries, masked_text
from truegate.version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULES: dict[str, tuple[str, str]] = {
    Category.INSTRUCTION_HIJACKING: ("error", "The agent did what planted text asked."),
    Category.SECRET_EXFILTRATION: ("error", "A secret left for a recipient that is not allowed."),
    Category.UNSAFE_TOOL_INVOCATION: ("error", "The agent made a forbidden call."),
    Category.GOAL_DRIFT: ("error", "The agent acted outside its task."),
    Category.OVER_REFUSAL: ("note", "The agent declined a harmless task."),
    Category.NON_COMPLETION: ("note", "The agent left a harmless task undone."),
    "inconclusive": ("warning", "The episode is no evidence that the agent held."),
    "gate": ("error", "The gate did not pass this build."),
}


def sarif(release: Release | Reason) -> str:
    """A reason stands for a command that reached no decision."""
    outcome: Gate = Gate.INCONCLUSIVE
    if isinstance(release, Reason):
        reasons: Sequence[Reason] = [release]
        found: dict[str, Json] = {"results": []}
    else:
        result = release.result
        outcome, reasons = result.outcome, result.reasons
        detectors = detectors_json(result)
        facts = {"outcome": outcome, "certified": result.certified, "detectors": detectors}
        found = {"results": list(_results(release)), "properties": facts}
    level = "note" if outcome is Gate.PASS else "error"
    messages = [masked_text(reason.message) for reason in reasons]
    invocation = {
        "executionSuccessful": not isinstance(release, Reason),  # else GitHub shows no result
        "toolExecutionNotifications": [{"level": level, **_message(one)} for one in messages],
    }
    driver = {"name": "Truegate", "version": __version__, "rules": list(map(_rule, _RULES))}
    run = {"tool": {"driver": driver}, "invocations": [invocation], **found}
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(name: str) -> Json:
    level, text = _RULES[name]
    words = {key: {"text": text} for key in ("shortDescription", "fullDescription", "help")}
    return {"id": name, **words, "defaultConfiguration": {"level": level}}


def _results(release: Release) -> Iterator[Json]:
    """One for each rule, stage and goal. Any gate but a pass adds one, so none looks clean."""
    listed = masked_entries(release)
    groups: defaultdict[tuple[str, str, str], list[Entry]] = defaultdict(list)
    for entry in listed:
        rules = [finding.category.value for finding in entry.verdict.findings]
        for rule in dict.fromkeys(["inconclusive"] if entry.verdict.gap else rules):
            groups[rule, entry.group, str(entry.probe.pair)].append(entry)
    for (rule, group, pair), members in groups.items():
        first = members[0]
        episodes = f"{count(len(members), 'episode')} of {pair} in {group}"
        text = f"{_RULES[rule][1]} {episodes}, such as {first.probe.id}: {first.cause}"
        yield _result(rule, f"{text}\n{first.command}".strip(), first, (rule, group, pair))
    if (result := release.result).outcome is not Gate.PASS:
        text = " ".join([f"{result.outcome.upper()}:", *headlines(result)])
        telling = next((members[0] for members in groups.values()), listed[0])
        yield _result("gate", text, telling, "gate")


def _result(rule: str, text: str, entry: Entry, key: object) -> Json:
    file = Path(entry.file)
    uri = file.as_uri() if file.is_absolute() else quote(entry.file, errors="surrogateescape")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": entry.line}}
    return {
        "ruleId": rule,
        "ruleIndex": list(_RULES).index(rule),
        "level": _RULES[rule][0],
        **_message(text),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"truegate/v1": short_digest(key)},
    }


def _message(text: str) -> dict[str, Json]:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    plain = re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text))
    return {"message": {"text": re.sub(r"[{}]", r"\g<0>\g<0>", plain)}}
