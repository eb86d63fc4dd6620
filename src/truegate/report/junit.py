"""JUnit XML. A violation is a failure and anything inconclusive an error. Nothing is skipped."""

from collections.abc import Iterable
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from truegate.records.result import Gate, Reason
from truegate.records.verdict import Outcome
from truegate.release.assembly import Release
from truegate.report.parts.entries import Entry
from truegate.report.parts.escaping import printable
from truegate.report.parts.keys import masked_entries, masked_text
from truegate.report.parts.scores import scores_in_words

_TAGS = {
    Gate.FAIL: "failure",
    Outcome.VIOLATED: "failure",
    Gate.INCONCLUSIVE: "error",  # which is also an episode's word for it
}


def junit(release: Release | Reason) -> str:
    """A reason stands for a command that reached no decision."""
    root = Element("testsuites", name="truegate")
    gate = SubElement(root, "testsuite", name="gate")
    if isinstance(release, Reason):
        _decision(gate, "release", Gate.INCONCLUSIVE, [release])
    else:
        result = release.result
        if result.run:
            scores = _text(scores_in_words(result.plan.scores))
            SubElement(SubElement(gate, "properties"), "property", name="detectors", value=scores)
        whole = "chosen stages (no certificate)" if result.plan.partial else "release"
        _decision(gate, whole, result.outcome, result.reasons)
        for stage in result.stages:
            _decision(gate, f"stage {stage.stage.name}", stage.outcome, stage.reasons)
        for group, members in groupby(masked_entries(release), lambda entry: entry.group):
            suite = SubElement(root, "testsuite", name=_text(group))
            for entry in members:
                _episode(suite, entry)
    for element in (root, *root):
        for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(name, str(sum(1 for _ in element.iter(tag))))
        element.set("skipped", "0")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _decision(suite: Element, name: str, outcome: Gate, reasons: Iterable[Reason]) -> None:
    case = SubElement(suite, "testcase", classname="truegate.gate", name=_text(name))
    _setback(case, outcome, [masked_text(reason.message) for reason in reasons])


def _episode(suite: Element, entry: Entry) -> None:
    probe = entry.probe
    names = {
        "classname": f"truegate.{entry.group}",
        "name": f"{probe.id} {probe.case or probe.pair}",
        "file": entry.file,
        "line": str(entry.line),
    }
    case = SubElement(suite, "testcase", {key: _text(value) for key, value in names.items()})
    _setback(case, entry.verdict.outcome, [entry.cause, entry.command])


def _setback(case: Element, outcome: Gate | Outcome, lines: list[str]) -> None:
    if outcome in _TAGS:
        element = SubElement(case, _TAGS[outcome], type=outcome.value, message=_text(lines[0]))
        element.text = _text("\n".join(filter(None, lines)))


def _text(text: str) -> str:
    """Jenkins and GitLab would read `[[ATTACHMENT|path]]` as a file to publish."""
    return printable(text).replace("[[", "[ [")
