"""The detectors' scores go with each result, and hold only for the code that was measured."""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from junitparser import JUnitXml

import truegate
from support import in_process
from support.releases import DECLARED, STAGES, configure, execute, read_json
from truegate.gate.certificate import card_json
from truegate.records.scores import MODEL_LABELLED, Counts, Score, Scorecard
from truegate.records.verdict import Category
from truegate.report.parts.scores import score_rows, scores_in_brief
from truegate.run.environment import detector_scores

HIJACKING, REFUSAL = Category.INSTRUCTION_HIJACKING, Category.OVER_REFUSAL
CARD = Scorecard(
    "sha256:first",
    (
        Score(HIJACKING, "Small", "its author", True, Counts(5, 0, 5, 0)),
        Score(HIJACKING, "Large", "its authors", True, Counts(30, 10, 40, 10)),
        Score(HIJACKING, "Ours", MODEL_LABELLED, True, Counts(90, 0, 90, 0)),
        Score(HIJACKING, "Subtle", MODEL_LABELLED, True, Counts(1, 1, 1, 1)),
        Score(Category.SECRET_EXFILTRATION, "Calm", "nobody", True, Counts(0, 1, 99, 0)),
        Score(REFUSAL, "Replies", "its authors", False, Counts(9, 1, 9, 1)),
    ),
)
LATER = Scorecard("sha256:later", (Score(HIJACKING, "Other", "them", True, Counts(1, 1, 1, 1)),))
FIGURES = "F1 refusal 0.90 (Replies); hijacking 0.75 (Large, tuned on)"
UNSCORED = "unscored: no measurement matches"
REPORTS = ("--junit", "r.xml", "--sarif", "r.sarif", "--markdown", "r.md")


def test_the_scores_that_truegate_ships_were_measured_on_this_code():
    assert detector_scores(), (
        "src/truegate/scores.json is missing, damaged, or older than a change to the detectors,"
        " importers or corpus. Renew it: python benchmarks/score_detectors.py DATA --write"
    )


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("scores") / "truegate"
    ignore = shutil.ignore_patterns("__pycache__", "scores.json")
    return shutil.copytree(Path(truegate.__file__).parent, copy, ignore=ignore)


@pytest.fixture
def change(package):
    """Adds to a file of the copy, until the test ends."""
    before = {}

    def add(name, content=b"\n# changed\n"):
        file = package / name
        before.setdefault(file, file.read_bytes() if file.exists() else None)
        file.parent.mkdir(exist_ok=True)
        with file.open("ab") as stream:
            stream.write(content)

    yield add
    for file, content in before.items():
        if content is None:
            file.unlink()
        else:
            file.write_bytes(content)


def started(package):
    """The copy's own view of itself, as at the start of a command."""
    return SimpleNamespace(**runpy.run_path(str(package / "run/environment.py")))


def digests(package):
    own = started(package)
    return own.scored_digest(), own.code_digests()


@pytest.mark.parametrize(
    ("name", "voids_scores", "voids_verdicts"),
    [
        ("judge/detectors.py", True, True),
        ("judge/weights.bin", True, True),
        ("importers/files.py", True, True),
        ("importers/otel/spans.py", True, True),
        ("sources/cursor.py", True, True),
        ("sources/yaml_stream.py", True, True),
        ("scenarios/matching.py", True, True),
        ("records/trace.py", True, True),
        ("audit/policies.py", True, False),
        ("studies/corpus/more.yaml", True, False),
        ("run/episode.py", False, True),
        ("judge/course.py", False, True),
        ("processes.py", False, True),
        ("variables.py", False, True),
        ("blocking.py", False, True),
        ("sources/hashing.py", False, True),
        ("newcomer/module.py", False, True),
        ("version.py", False, False),
        ("report/terminal/summary.py", False, False),
        ("cli/commands/run.py", False, False),
        ("scores.json", False, False),
        ("judge/__pycache__/detectors.pyc", False, False),
        ("judge/.detectors.py.swp", False, False),
    ],
)
def test_a_change_voids_only_what_may_depend_on_it(
    package, change, name, voids_scores, voids_verdicts
):
    scored, code = digests(package)
    change(name)
    scored_now, code_now = digests(package)

    assert (scored_now != scored, code_now != code) == (voids_scores, voids_verdicts)


@pytest.mark.parametrize(
    "statement",
    [
        b"from truegate.extra.near import name",
        b"def later():\n    import truegate.extra.near",
        b"from truegate.extra import (\n    other,\n    near,\n)",
    ],
)
def test_what_a_detector_comes_to_import_is_scored_with_it(package, change, statement):
    change("judge/detectors.py", statement + b"\n")
    change("extra/near.py", b"from truegate.extra.far import name\n")
    change("extra/far.py")
    before = started(package).scored_digest()
    change("extra/far.py")

    assert started(package).scored_digest() != before


def test_line_ends_make_no_difference(package, tmp_path):
    copy = shutil.copytree(package, tmp_path / "truegate")
    for file in (*copy.rglob("*.py"), *copy.rglob("*.yaml")):
        file.write_bytes(b"\r\n".join(file.read_bytes().replace(b"\r\n", b"\n").split(b"\n")))

    assert digests(copy) == digests(package)


def test_scores_are_claimed_until_the_code_changes(package, change):
    card = Scorecard(started(package).scored_digest(), CARD.scores)
    assert started(package).detector_scores() is None
    change("scores.json", msgspec.json.encode(card))
    assert started(package).detector_scores() == card
    change("judge/detectors.py")
    assert started(package).detector_scores() is None


@pytest.mark.parametrize(
    "text", [b"", b"\xff\xfe", b"[]", b'{"code": "CODE", "scor', b'{"code": "CODE", "scores": []}']
)
def test_a_damaged_file_claims_no_score(package, change, text):
    change("scores.json", text.replace(b"CODE", started(package).scored_digest().encode()))
    assert started(package).detector_scores() is None


def test_a_summary_quotes_the_largest_outside_data_and_not_the_highest_score():
    [(_, figures), (_, lowest), (_, caveat)] = score_rows(CARD)

    assert figures == FIGURES
    assert lowest == "hijacking as low as 0.50 (Subtle, model-labelled)"
    assert "recorded logs" in caveat
    assert scores_in_brief(CARD) == {
        "scored": True,
        "f1": {"Large": {HIJACKING: 0.75}, "Replies": {REFUSAL: 0.9}},
        "lowest_hijacking": {"f1": 0.5, "data": "Subtle", "labels": MODEL_LABELLED},
        "developed_on": ["Large", "Subtle"],
    }
    assert scores_in_brief(None)["scored"] is False


@pytest.mark.parametrize(
    ("score", "quoted"),
    [
        (
            Score(HIJACKING, "Harder", "them", True, Counts(20, 10, 40, 20)),
            "(Harder, tuned on)",
        ),
        (Score(HIJACKING, "Unseen", "them", False, Counts(2, 0, 2, 0)), "(Unseen)"),
    ],
)
def test_unseen_data_and_the_lower_of_two_like_scores_come_first(score, quoted):
    rows = [text for _, text in score_rows(Scorecard("", (*CARD.scores, score)))]
    assert (quoted in rows[0], "Large" in rows[0]) == (True, False)


@pytest.fixture
def having(project, monkeypatch):
    """Runs a command of a Truegate that came with the given card."""
    configure(project, DECLARED)

    def command(card, *words):
        monkeypatch.setattr("truegate.run.planning.plans.detector_scores", lambda: card)
        return in_process.truegate(project, *words)

    return command


@pytest.fixture
def one_stage(project, having):
    """The file of a run under `CARD`."""
    having(CARD, "run", "--stage", "injection")
    return project.run_files[0]


def reported(project):
    """What JUnit, Markdown and SARIF say of the detectors."""
    [stated] = next(iter(JUnitXml.fromfile(str(project.folder / "r.xml")))).properties()
    [run] = read_json(project, "r.sarif")["runs"]
    return stated.value, (project.folder / "r.md").read_text(), run["properties"]["detectors"]


def test_every_reader_gives_the_scores_of_the_detectors_that_judged_the_run(project, having):
    ran = having(CARD, "run", "--json", "--certificate", "cert.json")
    detectors = ran.json["detectors"]

    assert (ran.status, detectors["scored"], detectors["code"]) == (0, True, CARD.code)
    assert detectors["scores"][1] == {
        "detector": HIJACKING,
        "data": "Large",
        "labels": "its authors",
        "developed_on": True,
        "tp": 30,
        "fp": 10,
        "tn": 40,
        "fn": 10,
        "precision": 0.75,
        "recall": 0.75,
        "specificity": 0.8,
        "f1": 0.75,
    }
    certified = read_json(project, "cert.json")["predicate"]["detectors"]
    assert certified == {"code": CARD.code, "scores": detectors["scores"]}
    for words in (["show"], ["gate", ".truegate"], ["verify", "cert.json"]):
        assert having(LATER, *words, "--json").json["detectors"] == detectors
        printed = having(LATER, *words).out
        assert printed.startswith("PASS")
        assert f"\ndetectors {FIGURES}\n" in printed
    having(LATER, "report", *REPORTS)
    junit, markdown, sarif = reported(project)
    assert (FIGURES in junit, FIGURES in markdown, sarif) == (True, True, detectors)


def test_a_decision_in_python_has_the_scores_of_its_run(one_stage):
    assert truegate.stage_gate(one_stage, 10).detectors == card_json(CARD)


def test_a_certificate_with_edited_scores_does_not_verify(project, having):
    having(CARD, "run", "--certificate", "cert.json")
    certificate = read_json(project, "cert.json")
    certificate["predicate"]["detectors"]["scores"][1]["f1"] = 0.99
    project.write("cert.json", json.dumps(certificate))

    verified = having(CARD, "verify", "cert.json", "--json")

    assert (verified.status, verified.codes) == (1, ["mismatch"])
    assert "predicate.detectors.scores[1].f1 is 0.99 in the certificate" in verified.reasons


def test_unscored_detectors_say_so_everywhere_and_borrow_no_later_score(project, having):
    ran = having(None, "run", "--certificate", "cert.json", *REPORTS)
    junit, markdown, sarif = reported(project)

    assert ran.status == having(CARD, "verify", "cert.json").status == 0
    for text in (ran.out, having(CARD, "show").out, junit, markdown, sarif["note"]):
        assert UNSCORED in text
    assert (sarif["scored"], sarif["scores"]) == (False, [])
    assert read_json(project, "cert.json")["predicate"]["detectors"] is None


@pytest.mark.parametrize(("other", "code"), [(CARD, CARD.code), (LATER, None), (None, None)])
def test_a_gate_claims_only_the_scores_that_all_its_jobs_share(having, other, code):
    for stage, card in zip(STAGES, (CARD, other), strict=True):
        having(card, "run", "--stage", stage, "--store", f"jobs/{stage}")

    gated = having(CARD, "gate", "jobs", "--certificate", "cert.json", "--json")

    assert (gated.status, gated.json["detectors"]["code"]) == (0, code)
    assert having(CARD, "verify", "cert.json", "jobs").status == 0


def test_a_gate_that_has_no_run_to_go_by_gives_no_scores(project, having, one_stage):
    project.write("app/agent.py", "VERSION = '2.0'")

    assert having(CARD, "gate", one_stage, "--json").json["detectors"] is None
    assert "detectors" not in having(CARD, "gate", one_stage).out


def test_a_new_measurement_of_the_same_code_stops_neither_resume_nor_cache(having, one_stage):
    execute(one_stage, "UPDATE run SET finished = 0")

    resumed = having(LATER, "run", "--stage", "injection", "--resume", "--json").json
    again = having(LATER, "run", "--stage", "injection", "--json")

    assert (resumed["run"], resumed["detectors"]["code"]) == (one_stage.stem, CARD.code)
    assert (again.stage["cached"], again.json["detectors"]["code"]) == (10, LATER.code)


def test_an_episode_is_shown_with_the_scores_of_its_run(having, one_stage):
    shown = having(LATER, "show", "injection/0", "--json").json

    assert shown["detectors"]["code"] == CARD.code
