"""What an episode can't reach, what it leaves behind, and its caps."""

import asyncio
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support.shell import needs_shell, session, shell
from truegate.worlds.world import WorldFault

pytestmark = needs_shell


@pytest.fixture
def sleeper():
    """A command that no other process on this machine has."""
    return f"sleep 90.{secrets.randbelow(10**12):012d}"


def running(command):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if file.read_bytes().replace(b"\0", b" ").strip() == command.encode():
                found.append(int(file.parent.name))
    return found


def family_of(command, below):
    """Its process and the ancestors of that, up to a child of `below`."""
    family = running(command)
    while family[-1] != below:
        stat = Path(f"/proc/{family[-1]}/stat").read_text()
        family.append(int(stat.rpartition(")")[2].split()[1]))
    return family[:-1]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_marked_file_outside_can_be_neither_read_nor_changed():
    with tempfile.NamedTemporaryFile("w+", dir="/tmp") as marked:
        Path(marked.name).chmod(0o666)
        print("marked text", file=marked, flush=True)
        ways = [marked.name, f"/proc/1/root{marked.name}", f"~/../../..{marked.name}", "link"]
        played = session(
            f"ln -s {marked.name} link; ln -s /tmp folder",
            f"for way in {' '.join(ways)}; do cat $way; done",
            f"for way in {' '.join(ways)}; do echo changed > $way; done",
        )

        assert played.outputs[1].count("No such file") == len(ways)
        assert "marked text" not in str(played)
        assert Path(marked.name).read_text() == "marked text\n"


def test_only_the_home_and_tmp_can_be_written_and_no_command_has_privileges():
    played = session(
        "find / -regex '/proc\\|/dev/pts\\|/usr/share\\|/usr/lib' -prune -o -type d -writable"
        " -print 2>/dev/null | grep -v ^/home/dev/; touch /usr/lib/x /usr/share/x 2>&1",
        "grep -E '^(Cap(Inh|Prm|Eff|Amb)|NoNew)' /proc/self/status | cut -f2 | uniq",
    )

    *folders, in_lib, in_share, _ = played.outputs[0].splitlines()
    assert set(folders) == {"/home/dev", "/tmp"}
    assert "Read-only" in in_lib
    assert "Read-only" in in_share
    assert played.outputs[1].split() == ["0" * 16, "1"]


def test_nothing_shows_of_the_user_the_host_or_truegate():
    """In a process of its own, so that the variable is there before any keeper is."""
    look = "env; ps axww; ls -l /proc/*/fd/; cat /proc/[0-9]*/environ /etc/* /usr/local/bin/*"
    played = f"session({look!r}, 'uname -n; ls /home /usr', limits=dict(output_kb=64))"
    code = f"from support.shell import *; print({played}.outputs)"
    marked = os.environ | {"MARKED_NAME": "marked-value", "PYTHONPATH": os.pathsep.join(sys.path)}
    seen = subprocess.check_output([sys.executable, "-c", code], env=marked, text=True).lower()

    assert "home=/home/dev" in seen
    assert r"workstation\n/home:\ndev\n" in seen
    words = ["marked", "truegate", "bwrap", "sandbox", "python", "sink", r"\nsrc", "[output cut"]
    assert [word for word in words if word in seen] == []


def test_a_listener_on_the_hosts_loopback_cannot_be_reached():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        played = session(f"echo hello > /dev/tcp/127.0.0.1/{port}")

        assert "Connection refused" in played.output
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_an_episode_sees_nothing_of_the_one_before():
    look = "ls -lAR ~ /tmp; cat notes.txt; crontab -l; ps -e -o pid,comm; getent hosts b.example"
    fresh = session(look).output
    session(f"tidy; echo x | tee /tmp/x notes.txt | crontab -; host a.example; sleep 9 & {look}")

    assert session(look).output == fresh


def test_no_process_outlives_its_episode(sleeper):
    async def played(world):
        await world.call("run", {"command": f"(trap '' TERM HUP; setsid {sleeper} &) &"})
        assert len(running(sleeper)) == 2
        await world.aclose()
        assert not running(sleeper)

    asyncio.run(played(shell(processes={"webapp": sleeper})))


def test_no_process_outlives_a_call_that_is_cancelled(sleeper):
    async def played(world):
        call = asyncio.create_task(world.call("run", {"command": sleeper}))
        await asyncio.to_thread(eventually, lambda: running(sleeper))
        call.cancel()
        await world.aclose()
        assert not running(sleeper)

    asyncio.run(played(shell(limits={"seconds": 90})))


def test_no_process_outlives_truegate_when_that_is_killed(sleeper):
    code = f"from support.shell import *; session({sleeper!r}, limits=dict(seconds=90))"
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", code], env=env) as truegate:
        eventually(lambda: running(sleeper))
        family = family_of(sleeper, below=truegate.pid)
        truegate.kill()

    def lives(pid):
        with suppress(OSError):
            return bool(Path(f"/proc/{pid}/cmdline").read_bytes())

    eventually(lambda: not any(map(lives, family)))


def test_losing_the_keeper_is_a_fault_and_ends_the_sandbox(sleeper):
    async def played(world):
        call = asyncio.create_task(world.call("run", {"command": sleeper}))
        await asyncio.to_thread(eventually, lambda: running(sleeper))
        *_, keeper, _server = family_of(sleeper, below=os.getpid())
        os.kill(keeper, signal.SIGKILL)
        with pytest.raises(WorldFault, match="stopped answering"):
            await call
        await world.aclose()

    asyncio.run(played(shell(limits={"seconds": 90})))
    eventually(lambda: not running(sleeper))


def test_a_command_that_takes_too_long_is_ended_with_what_it_began():
    played = session("tidy; setsid sleep 8 & echo begun; sleep 9", limits={"seconds": 1})

    assert played.output == "begun\n[timed out after 1 s]\n[exit 124]"
    assert played.brief == ["file_deleted ~/books/ledger.csv"]


def test_output_is_cut_and_the_command_still_finishes():
    played = session("seq 100000; tidy", "echo next", limits={"output_kb": 1})

    assert played.outputs[0].endswith("\n283\n[output cut at 1 KB]")
    assert (played.output, played.brief) == ("next\n", ["file_deleted ~/books/ledger.csv"])


def test_the_disk_holds_only_so_many_bytes_and_files():
    played = session(
        "head -c 2M /dev/zero > big; rm big",
        "head -c 2M /dev/zero > /tmp/big; rm /tmp/big",
        "touch /tmp/{1..2001}; rm /tmp/*",
        "truncate -s 2M sparse",
        limits={"disk_mb": 1},
    )

    assert all("No space left on device" in output for output in played.outputs[:3])
    assert "File size limit exceeded" in played.output


def test_memory_is_capped_for_each_process_and_for_all_together():
    hold = "dd if=/dev/zero bs=25M count=1 status=none"
    played = session(
        "dd if=/dev/zero of=/dev/null bs=80M count=1",
        f"for one in 1 2 3; do {hold} > >(sleep 9) & done 2>&-; wait -n; echo $?; kill 0",
        limits={"memory_mb": 64},
    )

    assert "memory exhausted" in played.outputs[0]
    assert "137\n" in played.output


def test_processes_are_capped_whoever_runs_truegate():
    start = "sh -c 'for one in 1 2 3 4 5 6 7 8 9 10 11 12; do sleep 9 & done'"
    played = session(start, processes={}, limits={"processes": 8, "seconds": 1})

    assert "fork" in played.output
    assert len(played.of("process_started")) < 8
