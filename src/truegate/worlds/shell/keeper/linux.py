"""The system calls that Python 3.11 lacks, or a Python built for old kernels, as conda's is."""

import ctypes
import fcntl
import os
import signal

_NS_GET_USERNS = 0xB701
_REMOUNT_WITHOUT_SUID_AND_DEVICES = 32 | 2 | 4
_KEYCTL = {"x86_64": 250, "aarch64": 219, "riscv64": 219}
_JOIN_SESSION_KEYRING = 1
_PIDFD_SEND_SIGNAL, _PIDFD_OPEN = 424, 434
_MFD_CLOEXEC = 1

_libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: int | bytes | None) -> int:
    result: int = getattr(_libc, name)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def handle_on(pid: int) -> int:
    """A descriptor that stands for the process, even once another has its number."""
    return call("syscall", _PIDFD_OPEN, pid, 0)


def kill(handle: int) -> None:
    """The descriptor of a process's folder in /proc is a handle too."""
    call("syscall", _PIDFD_SEND_SIGNAL, handle, signal.SIGKILL, None, 0)


def in_memory(text: str) -> int:
    descriptor = call("memfd_create", b"file", _MFD_CLOEXEC)
    os.pwrite(descriptor, text.encode(), 0)
    return descriptor


def join(pid: int) -> None:
    """Enter a process's network and mounts, with all capabilities over them and none beyond."""
    network, mounts = (os.open(f"/proc/{pid}/ns/{kind}", os.O_RDONLY) for kind in ("net", "mnt"))
    for namespace in (fcntl.ioctl(network, _NS_GET_USERNS), network, mounts):
        call("setns", namespace, 0)
        os.close(namespace)


def remount(path: str, options: str) -> None:
    call("mount", None, path.encode(), None, _REMOUNT_WITHOUT_SUID_AND_DEVICES, options.encode())


def leave_keyring() -> None:
    """No namespace hides the session's keyring. Where this call is barred, so is the keyring."""
    if number := _KEYCTL.get(os.uname().machine):
        _libc.syscall(number, _JOIN_SESSION_KEYRING, None)
