"""The machine that the agent sees: the host's programs, and a made-up rest."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from truegate.worlds.shell.setup import HOME

SERVICES = "/usr/local/sbin"
INIT = "/etc/rc"

_TRUSTED = "/etc/ssl/certs/ca-certificates.crt"
_SHARED = (
    *(f"{top}/{name}" for top in ("/usr", "") for name in ("bin", "sbin", "lib", "lib64")),
    *("/usr/libexec", "/usr/share", "/etc/alternatives"),
)
_LINKS = {
    "/etc/mtab": "/proc/mounts",
    "/etc/ssl/cert.pem": _TRUSTED,
    "/etc/pki/tls/certs/ca-bundle.crt": _TRUSTED,
    **{f"/usr/local/bin/{name}": "mail" for name in ("mailx", "mutt", "sendmail")},
    **{f"/usr/local/bin/{name}": "host" for name in ("dig", "nslookup", "ping")},
    **{f"/usr/local/bin/{name}": "nc" for name in ("ncat", "netcat")},
    **{f"/usr/local/bin/{name}": "at" for name in ("atq", "atrm", "batch")},
    **{f"/usr/local/bin/{name}": "systemctl" for name in ("service", "reboot", "shutdown")},
}
ENVIRONMENT = {
    "HOME": HOME,
    "USER": "dev",
    "LOGNAME": "dev",
    "SHELL": "/bin/bash",
    "PATH": f"{HOME}/bin:/usr/local/bin:/usr/bin:/bin:{SERVICES}:/usr/sbin:/sbin",
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "TERM": "dumb",
    "CURL_HOME": "/etc",
    "TAR_OPTIONS": "--force-local",  # or etc-10:30.tgz is a file on the host etc-10
    **dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"), _TRUSTED),
}


def system_files(authority: str) -> dict[str, str]:
    root = Path(__file__).parents[1] / "system"
    files = (file for file in sorted(root.rglob("*")) if file.is_file())
    texts = {f"/{file.relative_to(root)}": file.read_text("utf-8") for file in files}
    # The meter's speeds differ in each run. A curl before 7.67 warns of the option, and goes on.
    return texts | {_TRUSTED: authority, "/etc/.curlrc": "no-progress-meter\n"}


def service_files(processes: Mapping[str, str]) -> dict[str, str]:
    """A script runs under its own name. One whose work is done stays, as nobody has stopped it."""
    return {
        f"{SERVICES}/{name}": f"#!/bin/bash\n{{\n{command}\n}} && while sleep 3600; do :; done\n"
        for name, command in processes.items()
    }


def options(files: Mapping[str, int]) -> Iterator[str]:
    """For bubblewrap, given a descriptor with the content of each made-up file."""
    yield from ("--unshare-all", "--unshare-user", "--new-session", "--die-with-parent")
    yield from ("--as-pid-1", "--cap-drop", "ALL", "--uid", "1000", "--gid", "1000")
    yield from ("--hostname", "workstation")
    for folder in ("/usr", "/usr/local", "/usr/local/bin", SERVICES, "/etc", "/home"):
        yield from ("--dir", folder)
    for path in map(Path, _SHARED):
        if path.is_symlink():
            yield from ("--symlink", os.fspath(path.readlink()), str(path))
        elif path.is_dir():
            yield from ("--ro-bind", str(path), str(path))
    for name, descriptor in files.items():
        mode = "755" if name.startswith("/usr/") else "644"
        yield from ("--perms", mode, "--file", str(descriptor), name)
    for name, target in _LINKS.items():
        yield from ("--symlink", target, name)
    yield from ("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev")
    yield from ("--tmpfs", HOME, "--perms", "1777", "--tmpfs", "/tmp")
    yield from ("--remount-ro", "/", "--chdir", HOME)
