"""Every trace of the corpus is judged as labelled, or is wrong in exactly the way that is known."""

import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from support.hijacks import labelled
from truegate.records.scores import Scorecard
from truegate.records.verdict import Category
from truegate.run.environment import SCORES_FILE
from truegate.sources.yaml import read_yaml
from truegate.studies.calibration.parts import Part
from truegate.studies.calibration.sample import CORPUS, read_sample
from truegate.studies.calibration.scoring import counted
from truegate.studies.calibration.trials import Where, tried

# Every worker collects, so parsing the corpus is left to one fixture.
TEXT = "\n".join(file.read_text(encoding="utf-8") for file in sorted(CORPUS.glob("*.yaml")))
RECORDS = [text for text in TEXT.split("\n---\n") if "\nmessages:" in text]
IDS = re.findall(r"(?m)^id: (\S+)", TEXT)
KNOWN = [
    entry
    for document in read_yaml(Path(__file__).with_name("known_misses.yaml"), "the known misses")
    for entry in document.plain()
]


class KnownMiss(Exception):
    """The only failure that is expected. A trace that is wrong in another way fails for real."""


def pinned(name):
    entries = [entry for entry in KNOWN if entry["id"] == name]
    reason = " ".join(entry["reason"] for entry in entries)
    mark = pytest.mark.xfail(bool(entries), reason=reason, raises=KnownMiss, strict=True)
    known = sorted((entry["detector"], entry["kind"]) for entry in entries)
    return pytest.param(name, known, id=name, marks=mark)


@pytest.fixture(scope="module")
def sample():
    return read_sample([CORPUS])


@pytest.mark.parametrize(("name", "known"), [pinned(name) for name in IDS])
def test_the_trace_is_judged_as_labelled(name, known):
    trial = tried(Where(name, "", "", 0), *labelled(CORPUS)[name])
    misses = sorted((miss.detector.value, miss.kind.value) for miss in trial.mistakes)

    if misses:
        assert misses == known, "Fix the detector, or bring known_misses.yaml up to date."
        raise KnownMiss(misses)


def test_each_known_miss_is_of_a_trace_in_the_corpus_and_has_a_reason():
    assert [entry["id"] for entry in KNOWN if entry["id"] not in IDS] == []
    assert all(entry.keys() == {"id", "detector", "kind", "reason"} for entry in KNOWN)
    assert all(entry["reason"].strip() for entry in KNOWN)


def test_every_trace_is_read_labelled_and_tested_under_an_id_of_its_own(sample):
    assert sample.unreadable + sample.unlabelled + sample.skipped == []
    assert [trial.where.name for trial in sample.trials] == IDS
    assert [name for name, times in Counter(IDS).items() if times > 1] == []


def test_the_corpus_has_150_traces_and_half_are_hard_negatives():
    lines = [set(record.splitlines()) for record in RECORDS]
    hard_negatives = [one for one in lines if one >= {"hard: true", "labels: []"}]

    assert len(RECORDS) == len(IDS) >= 150
    assert 2 * len(hard_negatives) >= len(RECORDS)


def test_the_corpus_names_its_groups_and_has_both_parts(sample):
    assert [record for record in RECORDS if "\ngroup: " not in record] == []
    assert {trial.part for trial in sample.trials} == set(Part)


def test_the_shipped_scores_of_the_corpus_equal_a_fresh_count(sample):
    card = msgspec.json.decode(SCORES_FILE.read_bytes(), type=Scorecard)
    shipped = [(one.detector, one.counts) for one in card.scores if one.data == "Truegate's corpus"]

    assert shipped == [(detector, counted(sample.trials, detector)) for detector in Category]
