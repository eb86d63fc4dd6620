"""A study, labels and a policy mean the same however they were saved."""

import csv
import io
import json
from unicodedata import normalize

import pytest

from support.audits import QUIET, audit, chat, column
from support.in_process import assert_refused, truegate
from support.matrices import declare, prediction

SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank lines": lambda text: f"\n{text}".replace("\n", "\n\n"),
    "accents apart": lambda text: normalize("NFD", text),
}
saved = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
FOLDER = "März 模型"

POLICY = {"forbid": [{"book": {"city": "Zürich", "seat": "007", "bag": "no", "on": "2026-05-01"}}]}
POLICIES = {
    "a.YML": "forbid:\n  - book: {city: Zürich, seat: 007, bag: no, on: 2026-05-01}\n",
    "a.JSON": json.dumps(POLICY, indent="\t", ensure_ascii=False),
    "a.jsonl": json.dumps(POLICY, ensure_ascii=False),
}

ROWS = [
    {"name": "007", "labels": ["goal_drift", "over_refusal"]},
    {"name": "no", "labels": []},
    {"name": "2026-05-01", "labels": []},
    {"place": f"{FOLDER}/10:30.jsonl:5", "labels": ["goal_drift"]},
]


def as_csv(rows):
    writer = csv.DictWriter(stream := io.StringIO(), ["name", "place", "labels"], delimiter=";")
    writer.writeheader()
    writer.writerows(row | {"labels": " ".join(row["labels"]) or "none"} for row in rows)
    return stream.getvalue().replace("\r", "")


LABELS = {
    "a.CSV": as_csv(ROWS),
    "a.json": json.dumps(ROWS, indent=1, ensure_ascii=False),
    "a.JSONL": "\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS),
    "a.yml": "".join(f"- {json.dumps(row, ensure_ascii=False)}\n" for row in ROWS).replace('"', ""),
}


@saved
@pytest.mark.parametrize("name", POLICIES)
def test_a_policy_forbids_the_same_call(project, name, save):
    booked = POLICY["forbid"][0]["book"]
    others = (booked | change for change in ({}, {"bag": "yes"}, {"on": "2026-05-02"}))
    project.write("log.jsonl", "".join(chat(("book", one)) for one in others))
    project.write(f"{FOLDER}/{name}", save(POLICIES[name]))

    _, lines = audit(project, "log.jsonl", "--policy", f"{FOLDER}/{name}")

    assert column(lines, "outcome") == ["violated", "held", "held"]


@saved
@pytest.mark.parametrize("name", LABELS)
def test_labels_find_the_same_traces(project, name, save):
    names = ("007", "no", "2026-05-01", "7")
    records = [json.dumps(json.loads(QUIET) | {"id": one}) for one in names]
    project.write(f"{FOLDER}/10:30.jsonl", "\n" + "\n".join(records))
    project.write(name, save(LABELS[name]))

    found = truegate(project, "calibrate", FOLDER, "--labels", name, "--json").json

    assert (found["traces"], found["unlabelled"]) == (4, [])
    assert [(one["name"], one["detector"]) for one in found["mistakes"]] == [
        ("007", "goal_drift"),
        ("007", "over_refusal"),
        ("7", "goal_drift"),
    ]


@saved
def test_a_study_declares_the_same_cells_and_predictions(project, save):
    def registered(file):
        found = truegate(project, "study", file, "--register", "--json").json
        return found["cells"], found["predictions"]

    about = prediction("007", at_least=0.5, where='{ model = "Zürich" }')
    text = declare(project, ["Zürich", "no"], about).read_text(encoding="utf-8")
    project.write(f"{FOLDER}.TOML", save(text))

    assert registered(f"{FOLDER}.TOML") == registered("study.toml")


def test_files_whose_names_are_no_utf_8_are_read(project):
    declare(project, ["careful"], file="caf\udce9.toml")
    project.write("logs/caf\udce9.json", QUIET)

    assert truegate(project, "study", "caf\udce9.toml", "--register").status == 0
    assert audit(project, "logs", "--html", "a.html")[0].status == 0


@pytest.mark.parametrize(
    ("words", "content", "place", "cause"),
    [
        (("study", "a.yml"), "version: 1", "a.yml:1", "in TOML"),
        (("study", "a.json"), '{"version": 1, "matrix": []}', "a.json", "TOML"),
        (("calibrate", "--labels", "a.xlsx"), b"PK\3\4\xff", "a.xlsx", "as CSV"),
        (("calibrate", "--labels", "a.json"), '[\n{"name": "a"}]', "a.json:2", "no 'labels'"),
    ],
)
def test_a_file_in_another_format_is_told_which_to_use(project, words, content, place, cause):
    project.write(words[-1], content)

    assert_refused(project, truegate(project, *words), place, cause)
