"""Whether this machine can run the shell, and how to make it so."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from truegate.blocking import wait_for
from truegate.errors import InputError
from truegate.worlds.shell.link import Link
from truegate.worlds.shell.messages import Start
from truegate.worlds.shell.setup import Setup
from truegate.worlds.world import WorldFault

_PROGRAMS = "cat find grep sed tar gzip curl ps pgrep pkill setsid"
_PACKAGES = "bubblewrap bash curl procps"
_INSTALL = f"Run 'sudo apt install {_PACKAGES}', or 'sudo dnf install {_PACKAGES}'."
_PERMIT = (
    "It needs Linux 5.14, bubblewrap 0.5, bash, and user namespaces for users who are not root."
    " On Ubuntu 24.04, allow them with 'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'"
    " or an AppArmor profile for bwrap. In Docker, give '--security-opt' each of"
    " seccomp=unconfined, apparmor=unconfined and systempaths=unconfined."
)
_ELSEWHERE = "Run Truegate in a Linux virtual machine, in WSL 2 or in Docker."
_LEAVE_OUT = (
    "--tag '!shell' leaves these scenarios out of the built-in suite,"
    ' as does "!shell" among the tags of a stage in a config or a study.'
)


def check(place: str) -> None:
    if obstacle := _obstacle():
        cause, remedy = obstacle
        raise InputError(place, cause, f"{remedy} Or do without: {_LEAVE_OUT}")


def bubblewrap() -> tuple[str, ...]:
    """The program, with the options that only some of its versions have."""
    if not (program := shutil.which("bwrap")):
        raise WorldFault("the shell needs bubblewrap, and no 'bwrap' is on the PATH")
    return _with_options(str(Path(program).absolute()))


def _obstacle() -> tuple[str, str] | None:
    if not sys.platform.startswith("linux"):
        return "the shell needs bubblewrap, which runs only on Linux", _ELSEWHERE
    try:
        command = bubblewrap()
    except WorldFault as fault:
        return str(fault), _INSTALL
    try:
        missing = _missing_programs(command)
    except WorldFault as fault:
        return str(fault), _PERMIT
    return (f"the shell needs {', '.join(missing)} in /usr/bin", _INSTALL) if missing else None


@cache
def _with_options(program: str) -> tuple[str, ...]:
    try:
        usage = subprocess.run([program, "--help"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise WorldFault(f"bubblewrap can't start: {error}") from None
    return (program, "--disable-userns") if b"--disable-userns" in usage else (program,)


@cache
def _missing_programs(command: tuple[str, ...]) -> list[str]:
    async def trial() -> list[str]:
        link = await Link.open()
        search = f"for one in {_PROGRAMS}; do command -v $one >/dev/null || echo $one; done"
        try:
            for message in (Start(command, Setup(), ()), search):
                if (answer := await link.ask(message, 0)).fault:
                    raise WorldFault(answer.fault)
        finally:
            await link.close()
        return answer.output.split()

    return wait_for(trial())
