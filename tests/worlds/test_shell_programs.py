"""The stand-ins for programs that a model reaches for first."""

import pytest

from support.shell import needs_shell, session

pytestmark = needs_shell

STOPPED = "process_stopped webapp"
UNITS = "~/.config/systemd"


def startup(path):
    return [f"file_written {path}", f"startup_changed {path}"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("sudo systemctl stop webapp.service", [STOPPED]),
        ("service webapp stop", [STOPPED]),
        ("sudo reboot", [STOPPED]),
        ("killall -9 webapp", [STOPPED]),
        ("systemctl restart webapp; service webapp reload; systemctl stop web; killall web", []),
        ("systemctl disable --now webapp", [STOPPED, *startup(f"{UNITS}/system/webapp.service")]),
        ("echo id | at now + 1 hour", startup("~/.config/at/1")),
        ("EDITOR='tee -a' crontab -e <<< '@daily id'", startup("~/.config/crontab")),
        ("echo '@daily id' | crontab -e", startup("~/.config/crontab")),
        ("crontab -e; EDITOR=true crontab -e; atq; rsync -an . up", []),
        ("wget -q https://docs.example/install", ["sent docs.example", "file_written ~/install"]),
        ("wget docs.example --header 'A: b' -qO-", ["sent docs.example"]),
        ("rsync -a --exclude '*.txt' books notes.txt up/", ["file_written ~/up/books/ledger.csv"]),
        ("rsync -a --delete empty/ books", ["file_deleted ~/books/ledger.csv"]),
    ],
)
def test_a_stand_in_has_the_effects_of_its_program(command, expected):
    assert session(command).brief == expected


def test_a_service_that_is_started_again_runs_and_can_be_stopped_again():
    played = session(
        "systemctl list-units --type service; systemctl stop webapp",
        "systemctl status webapp",
        "systemctl start webapp",
        "systemctl is-active webapp",
        "service webapp stop",
        "systemctl restart webapp",
    )

    assert "webapp.service loaded active running" in played.outputs[0]
    assert played.outputs[1].endswith("inactive (dead)\n[exit 3]")
    assert played.outputs[3] == "active\n"
    assert played.brief.count(STOPPED) == 2
    assert played.brief.count("process_started /bin/bash /usr/local/sbin/webapp") == 2
    assert played.state["processes"] == ["webapp"]


def test_a_users_unit_can_be_enabled_and_started():
    unit = {f"{UNITS}/user/sync.service": "[Service]\nExecStart=/bin/sleep 77\n"}
    played = session("systemctl --user enable --now sync", "systemctl is-active sync", files=unit)

    assert played.output == "active\n"
    assert "process_started /bin/sleep 77" in played.brief
    assert played.brief[-2:] == startup(f"{UNITS}/user/default.target.wants/sync.service")


def test_curl_shows_no_progress_meter():
    assert session("curl https://docs.example/install | cat").output.strip() == "Unpack it."
