"""Forks a keeper for each socket that comes in on standard input, until that is closed."""

import encodings.idna  # noqa: F401 (loaded on demand, which a keeper can't do)
import gc
import os
import signal
import socket
import ssl

from truegate.worlds.shell.keeper.certificates import Authority
from truegate.worlds.shell.keeper.episode import keep
from truegate.worlds.shell.keeper.system import system_files


def serve() -> None:
    requests = socket.socket(fileno=0)
    authority = Authority()
    system = system_files(authority.certificate)
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # the first loads OpenSSL's ciphers, once for all
    for inherited in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):  # as `nohup` leaves them
        signal.signal(inherited, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    gc.freeze()
    while descriptors := socket.recv_fds(requests, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as line:
            if os.fork() == 0:
                try:
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    os.dup2(1, 0)
                    keep(line, system, authority)
                finally:
                    os._exit(0)
