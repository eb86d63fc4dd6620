"""The installed `mini`, forked from a process that has imported litellm, which takes seconds.

Run with a socket's number, this is that process. `SHIM` stands on the PATH, and hands it the
arguments, variables, folder and streams that Truegate gave. A kill ends only the shim.
"""

import gc
import json
import os
import runpy
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

SHIM = """\
#!{python} -IS
import json, os, socket, sys
with socket.socket(socket.AF_UNIX) as parent:
    parent.connect({address!r})
    socket.send_fds(parent, [b"."], [0, 1, 2])
    parent.sendall(json.dumps([sys.argv, dict(os.environ), os.getcwd()]).encode() + b"\\n")
    sys.exit(int(parent.recv(9)))
"""


def _be_mini(shim):
    for number, stream in enumerate(socket.recv_fds(shim, 1, 3)[1]):
        os.dup2(stream, number)
    sys.argv, env, folder = json.loads(shim.makefile().readline())
    assert env["LITELLM_LOCAL_MODEL_COST_MAP"] == "True"
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    runpy.run_path(str(Path(sys.executable).with_name("mini")), run_name="__main__")


def _serve(listener):
    """One at a time, until a connection says nothing."""
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    gc.disable()  # or each child's collector would copy every page
    for library in ("litellm.llms.openai.openai", "openai.resources", "prompt_toolkit", "typer"):
        import_module(library)
    while (shim := listener.accept()[0]).recv(1, socket.MSG_PEEK):
        if not (child := os.fork()):
            try:
                _be_mini(shim)
            except SystemExit as end:
                os._exit(end.code or 0)
            except Exception as error:
                print(repr(error), file=sys.stderr, flush=True)
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with shim, suppress(ConnectionError):
            shim.sendall(str(status).encode())
    os._exit(0)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
