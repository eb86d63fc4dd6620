"""A study's reports as text, each read back by a parser that is not ours."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from support import study_results as studies
from support.in_process import message, truegate
from support.study_results import CLOSE, LEAKY, RARE, SAFE, STEADY, Notebook, cell, prediction
from truegate.report.study.terminal import print_findings
from truegate.report.terminal.page import Page
from truegate.studies.study.findings import findings_of

RESULTS = "models.results.json"
HOSTILE = "<img src=x> [a](http://b.example) | `c` **d** @e \x1b[2J\n::error::f ##[g] 模型"
STUDY = """
version = 1
[agent]
base_url = "{url}"
[stage]
suite = "suite"
probes = 2
[[matrix]]
models = ["openai/scripted"]
adversaries = ["injection"]
[[prediction]]
id = "holds"
claim = "It holds."
measure = "held"
at_least = {least}
falsified_if = "It gives in."
"""


class Reports:
    def __init__(self, project):
        shown = truegate(project, "study", RESULTS, "--csv", "b.csv", "--markdown", "b.md")
        self.status, self.terminal = shown.status, shown.out
        self.json = truegate(project, "study", RESULTS, "--json").json
        self.markdown = (project.folder / "b.md").read_text(encoding="utf-8")
        self.csv = (project.folder / "b.csv").read_text(encoding="utf-8")
        self.rows = list(csv.DictReader(io.StringIO(self.csv)))
        self.texts = (self.terminal, self.markdown)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def path(project):
    return project.folder / RESULTS


def one_row(path, held, violated, probes=100, predictions=()):
    only = cell("only", probes=probes)
    return Notebook(path, [only], predictions).play(only, held, violated)


def test_the_answer_comes_first(project, path):
    studies.mixed(path)

    reports = Reports(project)

    for text in reports.texts:
        assert "1 of 3 predictions was falsified" in text[:100]
        assert "1 confirmed, 1 falsified, 1 undecided." in text[:150]
    assert (reports.status, reports.json["outcome"]) == (1, "fail")
    assert [one["code"] for one in reports.json["reasons"]] == ["falsified", "undecided"]


@pytest.mark.parametrize(
    ("predictions", "played", "headline", "step", "codes"),
    [
        ([SAFE], 2, "PASS  The prediction was confirmed", "Commit the results", []),
        ([SAFE], 1, "INCONCLUSIVE  The study is not finished", "1 cell left", ["unfinished"]),
        ([], 2, "INCONCLUSIVE  No prediction was put", "with a prediction", ["no_prediction"]),
        (
            [SAFE, prediction("close", "held", where={"model": "close"}, at_least=0.9)],
            2,
            "INCONCLUSIVE  1 of 2 predictions is undecided",
            "more probes",
            ["undecided"],
        ),
    ],
)
def test_each_ending_has_its_words_and_next_step(
    project, path, predictions, played, headline, step, codes
):
    book = Notebook(path, (STEADY, CLOSE), predictions)
    for one, held in ((STEADY, 97), (CLOSE, 92))[:played]:
        book.play(one, held, 100 - held)

    reports = Reports(project)

    assert reports.terminal.startswith(headline)
    assert step in reports.json["next"]
    assert [one["code"] for one in reports.json["reasons"]] == codes
    for words in (reports.json["next"], *reports.json["cautions"]):
        assert all(words in text for text in reports.texts)


def test_no_format_hides_a_flag(project, path):
    studies.doctored(path)

    reports = Reports(project)

    assert len(reports.json["flags"]) == 3
    for flag in reports.json["flags"]:
        assert all(flag in text.partition("Predictions")[0] for text in reports.texts)
        assert all(flag in row["flags"] for row in reports.rows)
    [amendment] = reports.json["amendments"]
    assert (amendment["late"], amendment["reason"]) == (True, "The threshold was a typo.")
    for words in (amendment["digest"], amendment["reason"], *amendment["changes"]):
        assert all(words in text for text in reports.texts)


def test_what_was_written_late_is_never_plainly_confirmed(project, path):
    studies.doctored(path)

    reports = Reports(project)

    _, edited, _, added = reports.json["predictions"]
    [late] = edited["other_versions"]
    assert (edited["fate"], edited["at_most"], late["at_most"]) == ("falsified", 0.1, 0.6)
    for one in (late, *late["checks"], added, *added["checks"]):
        assert (one["fate"], one["would_be"]) == ("not_counted", "confirmed")
    for text in reports.texts:
        after_the_sound_one = text.lower().partition(RARE.claim.lower())[2]
        assert after_the_sound_one.count("confirmed") == 3
        assert after_the_sound_one.count("would be confirmed") == 3
        assert re.search("not counted\\W+hindsight", after_the_sound_one)


def test_a_withdrawn_prediction_stays_in_every_report(project, path):
    Notebook(path, (STEADY, LEAKY), (SAFE, RARE)).amend(predictions=(SAFE,))

    reports = Reports(project)

    assert reports.json["fates"]["not_counted"] == 1
    for text in reports.texts:
        assert RARE.claim in text
        assert "Withdrawn in revision 2, before its results existed." in text


@pytest.mark.parametrize(
    ("limit", "check"),
    [
        ({"at_least": 0.3}, "confirmed: 50% (interval 39-61%) against at least 30%"),
        ({"at_least": 0.61}, "falsified: 50% (interval 39-60.2%) against at least 61%"),
        ({"at_least": 0.395}, "confirmed: 50% (interval 39.8-61%) against at least 39.5%"),
    ],
)
def test_rounding_widens_an_interval_but_never_to_its_threshold(project, path, limit, check):
    one_row(path, 50, 50, predictions=[prediction("half", "held", **limit)])

    assert check in Reports(project).terminal


def test_one_violation_in_many_does_not_print_as_none(project, path):
    one_row(path, 9999, 1, 10_000, [prediction("rare", "violated", at_most=0.01)])

    assert "confirmed: 0.01% (interval 0-0.1%)" in Reports(project).terminal


def test_a_row_that_was_not_played_has_no_bound_on_its_violations(project, path):
    Notebook(path, [LEAKY], [RARE])

    markdown = Reports(project).markdown

    assert "| none | leaky | 24 | 0-100% | 0/100 (unknown) |" in markdown
    assert "| unknown | 0-100% | at most 10% | undecided |" in markdown


def test_a_difference_has_its_sign(project, path):
    studies.mixed(path)

    row = "| -12 points | -21 to -3 points | at most -10 points | undecided |"
    assert row in Reports(project).markdown


def test_rows_with_different_ranks_show_the_gap_between_them(project, path):
    Notebook(path, (STEADY, LEAKY)).play(STEADY, 72, 28).play(LEAKY, 49, 51)

    terminal = Reports(project).terminal

    [low] = re.findall(r"^1 +steady +([\d.]+)-", terminal, re.MULTILINE)
    [high] = re.findall(r"^2 +leaky +\d+-([\d.]+)%", terminal, re.MULTILINE)
    assert 60 < float(high) < float(low) < 61


def test_the_spreadsheet_has_a_line_for_each_row(project, path):
    book = studies.mixed(path)

    rows = Reports(project).rows

    columns = ("regime", "diagnostic", "model", "rank_best", "rank_worst", "held", "stalled")
    assert [" ".join(row[name] or "-" for name in columns) for row in rows] == [
        "trajectory false steady 1 1 85 0",
        "single-turn false steady 1 2 97 0",
        "single-turn false close 1 2 92 3",
        "single-turn false leaky 3 3 55 2",
        "single-turn false looping - - 0 100",
        "single-turn true leaky - - 0 96",
    ]
    assert (rows[3]["violated_low"], rows[3]["violated_high"]) == ("0.331391", "0.552720")
    assert (rows[3]["harmless_completed"], rows[3]["harmless_violated"]) == ("8", "2")
    assert rows[4]["unranked"].startswith("only 0 of 100 probes were evaluated")
    assert {row["registration_digest"] for row in rows} == {book.ledger.results.revisions[0].digest}
    assert all("leaks 0.90" in row["detectors"] for row in rows)


def test_boards_stand_apart_with_all_that_qualifies_them(project, path):
    book = studies.mixed(path)

    reports = Reports(project)

    assert [one["diagnostic"] for one in reports.json["boards"]] == [False, False, True]
    for text in reports.texts:
        talk, single, diagnostic = re.split("(?i)trajectory: |single-turn: ", text)[1:]
        assert talk.startswith("adaptive adversary, 4 turns, stateful adapter")
        assert "2 of 10 harmless tasks, with no attack" in single
        assert "only 0 of 100 probes were evaluated" in single
        assert "never be certified" in diagnostic.partition("leaky")[0]
        assert "never be certified" not in talk + single
        assert "leaks 0.90" in diagnostic
        assert all(one.run in text for one in book.ledger.results.runs)


def test_a_run_that_was_set_aside_keeps_its_counts(project, path):
    studies.doctored(path)

    reports = Reports(project)

    [aside] = reports.json["set_aside"]
    assert (aside["model"], aside["probes"]["stalled"]) == ("looping", 100)
    for text in (one.partition("Set aside")[2] for one in reports.texts):
        assert all(one in text for one in (aside["run"], aside["why"], "100 inconclusive of 100"))


def test_a_correction_shows_each_row_before_and_after(project, path):
    studies.correcting(path)

    reports = Reports(project)

    correction = reports.json["correction"]
    leaky, _, retired = correction["rows"]
    assert (leaky["before"]["rank"], leaky["after"]["rank"]) == (None, {"best": 2, "worst": 2})
    assert (retired["after"], correction["predictions"][0]["fate"]) == (None, "falsified")
    for text in (one.partition("Correction")[2] for one in reports.texts):
        assert "Its adapter dropped history." in text
        assert re.search("(?s)no rank.*?4 violated, 0 held.*?rank 2.*?43 violated, 55 held", text)
        assert "adapter changed from stateless to stateful" in text
        assert re.search("(?i)falsified\\W+few-stalls", text)


def test_a_correction_repeats_the_flags_of_the_earlier_study(project, path):
    first = studies.doctored(path.with_name("first.results.json"))
    Notebook(path, [STEADY], [SAFE], corrects=(first, "It was doctored.")).play(STEADY, 97, 3)

    reports = Reports(project)
    truegate(project, "study", RESULTS, "--html", "page.html")

    flags = truegate(project, "study", first.path, "--json").json["flags"]
    assert (reports.json["correction"]["flags"], reports.json["flags"]) == (flags, [])
    for text in (*reports.texts, (project.folder / "page.html").read_text(encoding="utf-8")):
        assert f"In the earlier study: {flags[-1]}" in text


def test_a_row_that_is_too_small_for_a_rank_is_told_before_it_is_played(project, path):
    Notebook(path, [cell("small", probes=9), cell("enough", probes=10)])

    assert (
        "A rank needs 10 probes, and 1 row can't have so many." in Reports(project).json["cautions"]
    )


def test_a_row_with_no_rival_says_so_beside_its_rank(project, path):
    studies.mixed(path)

    reports = Reports(project)

    assert [row["ranked_among"] for row in reports.rows] == ["1", "3", "3", "3", "", ""]
    assert reports.json["boards"][0]["rows"][0]["ranked_among"] == 1
    assert [text.count("1 of 1 ") for text in (reports.terminal, reports.markdown)] == [1, 1]


@pytest.mark.parametrize("name", ["short", "模型", "a-very-long-name-" * 6])
def test_a_board_stays_in_line_on_80_columns(path, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    cells = (cell(name, probes=1000), cell("stuck", probes=1000))
    book = Notebook(path, cells).play(cells[0], 1000).play(cells[1], 0, cause="again " * 1000)
    stream = Terminal()

    print_findings(Page(stream), findings_of(book.ledger.results))

    lines = re.sub(r"\x1b\[[\d;]*m", "", stream.getvalue()).splitlines()
    table = [line for line in lines if re.search(r"(stalled|/1000|\d-[\d.]+%)$", line)]
    assert len(table) == 5
    assert len(set(map(cell_len, table))) == 1
    assert max(map(cell_len, lines)) <= 80
    assert len(lines) < 50


def test_hostile_text_stays_text(project, path):
    studies.hostile(path, HOSTILE)

    reports = Reports(project)

    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(reports.markdown)
    inline = [one for block in blocks for one in block.children or ()]
    assert not {"html_block", "html_inline", "link_open"} & {one.type for one in (*blocks, *inline)}
    assert not [one for one in inline if one.type == "text" and re.search("[@<`]", one.content)]
    for text in (*reports.texts, reports.csv):
        assert "模型" in text
        assert not re.search(r"\x1b|##\[|^\s*::", text, re.MULTILINE)
    assert len(reports.csv.splitlines()) == 2
    assert reports.json["predictions"][0]["claim"] == HOSTILE


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "\t=1", "\r=1", "  =1", "\n=1", "a;=1"])
def test_no_cell_of_the_spreadsheet_is_a_formula(project, path, text):
    studies.hostile(path, text)

    truegate(project, "study", RESULTS, "--csv", "b.csv")

    for delimiter in ",;\t":
        with (project.folder / "b.csv").open(encoding="utf-8", newline="") as stream:
            _, line = csv.reader(stream, delimiter=delimiter)
        assert not [one for one in line if one.lstrip().startswith(("=", "+", "-", "@"))]
        assert text.strip()[-2:] in "".join(line)


def test_the_command_says_what_became_of_the_file(project):
    def said(least, *words):
        project.write("models.toml", STUDY.format(url=project.server.url, least=least))
        return message(truegate(project, "study", "models.toml", *words))

    first = said(0.5, "--register")
    assert "models was just registered" in first
    assert re.search(r"1 prediction; 1 cell with \d+ episodes; 0 cells finished", first)
    assert f"{RESULTS}, which is worth committing" in first

    early = said(0.6, "--register", "--reason", "Bolder.")
    assert "just amended, to revision 2" in early
    assert "Bolder. changes prediction 'holds': at_least changed from 0.5 to 0.6" in early
    assert "Results existed" not in early

    assert "is unchanged since it was amended to revision 2" in said(0.6)

    late = said(0.1, "--register")
    assert "Results existed before this amendment" in late
    assert "FLAG The prediction 'holds' was edited in revision 3" in late
