"""A disk that fills up while the run file, the reports or the answer are written."""

import shlex
import subprocess
import sys

import pytest

from support.faults import RUN, said, suffering
from support.invoice import gullible
from support.project import Exit
from support.releases import edit, stage_of

IN_A_SMALL_DISK = """
mkdir .truegate && mount -t tmpfs -o size=200k none .truegate || exit 99
{command}; status=$?
cp -r .truegate kept; exit $status
"""


def test_with_no_room_for_a_run_file_nothing_is_asked_or_left_behind(project, clean_runs):
    clean_runs["careful"].set_up(project)
    full = suffering(project, ["no_file_over", 8192])
    assert (full.status, project.server.chats) == (2, [])
    assert "Make room" in said(full)
    assert not list((project.folder / ".truegate/runs").iterdir())


def test_a_run_file_that_can_grow_no_more_loses_no_reply(project, clean):
    full = suffering(project, ["no_file_over", 90 * 1024])

    clean.assert_no_better(project, full)
    assert (full.status, full.codes) == (3, ["store_failed"])
    assert "Make room on its disk, then use --resume" in said(full)
    clean.assert_resumed(project, repeated=2)


def test_a_page_that_was_half_written_through_is_no_damage(project, clean_runs):
    """Each violation empties the log into the run file, which so reaches the limit first."""
    clean_runs["gullible"].set_up(project)
    edit(project, "truegate.toml", "probes = 10", "probes = 30")
    project.server.model = gullible
    assert suffering(project, ["no_file_over", 121 * 1024]).codes == ["store_failed"]
    assert project.run_files[0].stat().st_size == 121 * 1024

    resumed = project.truegate(*RUN, "--resume")

    assert (resumed.status, stage_of(resumed)["violated"]) == (1, 30)


def test_a_disk_that_is_really_full_loses_no_reply(project, clean_runs):
    clean = clean_runs["gullible"]
    clean.set_up(project)
    command = shlex.join([sys.executable, "-P", "-m", "truegate", *map(str, RUN)])
    words = ["unshare", "-Urm", "sh", "-c", IN_A_SMALL_DISK.format(command=command)]
    try:
        done = subprocess.run(
            words, cwd=project.folder, capture_output=True, text=True, timeout=120
        )
    except FileNotFoundError:
        pytest.skip("unshare is not installed")
    if not (project.folder / "kept").exists():
        pytest.skip(f"no file system can be mounted here: {done.stderr}")
    (project.folder / "kept").replace(project.folder / ".truegate")

    full = Exit(done.returncode, done.stdout, done.stderr)
    assert (full.status, full.codes) == (3, ["store_failed"])
    assert "disk is full" in said(full)
    clean.assert_resumed(project, repeated=2)


def test_a_violation_for_which_there_was_no_room_at_all_is_not_forgotten(project, clean_runs):
    clean_runs["gullible"].set_up(project)
    suffering(project, ["no_file_over", 60 * 1024])
    [unsaved] = project.folder.rglob("*.unsaved")
    unsaved.write_bytes(b"")
    clean_runs["careful"].set_up(project)

    refused = project.truegate(*RUN, "--resume")

    assert refused.status == 2
    assert f"{unsaved.name}: episodes of this run could not be stored" in said(refused)


def test_no_part_of_a_report_is_left_to_pass_for_the_whole(project, clean):
    project.write("run.db", clean.file)
    full = suffering(project, ["no_file_over", 1000], "report", "run.db", "--junit", "junit.xml")
    assert (full.status, "junit.xml can't be written" in said(full)) == (2, True)
    assert 'name="injection/' not in (project.folder / "junit.xml").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
class TestAFullDevice:
    def test_a_report_that_found_no_room_is_written_on_resuming(self, project, clean):
        full = project.truegate(*RUN, "--markdown", "/dev/full", "--certificate", "a.intoto.json")
        assert (full.status, "Make room" in said(full)) == (2, True)
        assert not (project.folder / "a.intoto.json").exists()
        clean.assert_resumed(project, repeated=0)

    def test_an_answer_that_found_no_room_is_given_on_resuming(self, project, clean):
        full = suffering(project, ["full_device_as", 1])
        clean.assert_no_better(project, full)
        assert (full.status, "Make room" in said(full)) == (3, True)
        clean.assert_resumed(project, repeated=0)

    def test_a_log_that_finds_no_room_changes_no_exit_status(self, project, clean):
        assert suffering(project, ["full_device_as", 2], "show", "missing.db").status == 2
        clean.assert_same(project, suffering(project, ["full_device_as", 2]))
