"""The command in a process of its own, forked from one that has already done the imports."""

import atexit
import gc
import json
import os
import pkgutil
import resource
import runpy
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from itertools import product
from pathlib import Path

_LOADED_ON_DEMAND = ("truegate.__main__", "truegate.models.local", "truegate.worker.frameworks.")
_idle = []


def run(words, folder, env, timeout=300, caps=()):
    """The exit status, standard output and standard error. `caps` are pairs for `setrlimit`."""
    parent = _idle.pop() if _idle else _start_parent(env)
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in ("out", "err")]
        request = [list(map(str, words)), str(folder), env, list(map(str, files)), timeout, caps]
        print(json.dumps(request), file=parent.stdin, flush=True)
        status = int(parent.stdout.readline())
        _idle.append(parent)
        assert status != -signal.SIGALRM, f"the command took over {timeout} s"
        return status, *(file.read_text("utf-8") for file in files)


def _start_parent(env):
    env = env | {"OPENBLAS_NUM_THREADS": "1"}  # each of SciPy's would count against a cap on memory
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    parent = subprocess.Popen([sys.executable, "-P", __file__], env=env, text=True, **pipes)
    atexit.register(parent.communicate)
    return parent


def _preload():
    import scipy.special  # noqa: F401
    import typer

    import truegate
    from truegate.cli import app
    from truegate.judge.words.cues import Cue
    from truegate.judge.words.sentences import Sentence
    from truegate.report.html.document import _environment
    from truegate.run.environment import code_digests, detector_scores
    from truegate.scenarios.suite import load_suite
    from truegate.worlds.factories import WorldFinder

    for module in pkgutil.walk_packages(truegate.__path__, "truegate."):
        if not module.name.startswith(_LOADED_ON_DEMAND):
            import_module(module.name)
    # The built-in suite's files are parsed, and its schemas checked, once.
    load_suite(None, (), WorldFinder(Path(), []))
    code_digests()
    detector_scores()
    # Patterns and templates are compiled on first use, which would be a third of a small run.
    for cue, english in product(Cue, (True, False)):
        Sentence("", english).pattern(cue)
    for template in _environment().list_templates():
        _environment().get_template(template)
    command = typer.main.get_command(app)
    typer.main.get_command = lambda _: command
    gc.freeze()  # or each child's collector would copy every page


def _wait_in_parent():
    """Returns in each child, with its request. The parent ends with its standard input."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _be_the_command(words, folder, env, files, timeout, caps):
    from truegate.cli import main

    for number, name in enumerate([os.devnull, *files]):
        opened = os.open(name, os.O_RDWR | os.O_CREAT)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = words
    signal.alarm(timeout)
    for kind, cap in caps:
        resource.setrlimit(kind, (cap, cap))
    if "MISHAP" in env:
        name, *arguments = json.loads(env["MISHAP"])
        runpy.run_path(str(Path(__file__).with_name("mishaps.py")))[name](*arguments)
    try:
        main()
    except SystemExit as end:  # taking the interpreter apart would cost more than most commands
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(end.code or 0)


if __name__ == "__main__":
    _preload()
    _be_the_command(*_wait_in_parent())
