"""Mutation testing of the gate and the judge: `python benchmarks/mutants/run.py gate judge`.

No file is changed. Each mutant lives in a fork of a pytest session, and meets the tests that ran
its line, until one fails. Tests that are slow or need a fixture are left out, and with them all
that go through the command, so the number killed is a lower bound.
"""

import argparse
import gc
import json
import os
import pkgutil
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from _pytest.runner import runtestprotocol
from changes import Mutant, live_functions, mutants_of
from hypothesis import Phase, settings

import truegate
from truegate.records.remembering import forget

TESTS = ("tests/gate", "tests/judge", "tests/detectors", "tests/false_greens")
_MEMORY = 4 << 30


def modules_of(names):
    every = (one.name for one in pkgutil.walk_packages(truegate.__path__, "truegate."))
    starts = tuple(f"truegate.{name}." for name in names)
    return [import_module(name) for name in every if f"{name}.".startswith(starts)]


def _parameters(test):
    return test.callspec.params if hasattr(test, "callspec") else {}


def passes(test):
    """Most tests take less time than pytest does to report on them."""
    if any(mark.args != (False,) for mark in test.iter_markers("xfail")):
        return not any(report.failed for report in runtestprotocol(test, log=False))
    try:
        test.obj(**_parameters(test))
    except (Exception, pytest.fail.Exception):
        return False
    return True


def _seconds_of(test):
    start = time.process_time()
    if not passes(test):
        pytest.exit(f"{test.nodeid} fails with no mutant", 2)
    return time.process_time() - start


class Trial:
    """A pytest plugin that takes the place of its loop over the tests."""

    def __init__(self, options):
        self.options, self.modules = options, modules_of(options.names)
        self.mutants = [one for module in self.modules for one in mutants_of(module)]
        kept = options.keep
        self.fates = json.loads(kept.read_text()) if kept and kept.exists() else {}
        """For each mutant's name, the test that killed it, or None."""
        self.tests, self.seconds, self.by_line = [], [], defaultdict(list)
        self.killers = defaultdict(Counter)
        self.caches = []

    def pytest_sessionstart(self):
        settings.register_profile("unshrunk", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")

    def pytest_runtestloop(self, session):
        found = (one for module in self.modules for one in vars(module).values())
        self.caches = [one for one in found if callable(getattr(one, "cache_clear", None))]
        for test in session.items:
            if set(test.fixturenames) <= {*_parameters(test), "request"}:
                self._enlist(test)
        print(f"\n{len(self.mutants)} mutants, {len(self.tests)} tests", flush=True)
        gc.unfreeze()
        live_functions()
        gc.freeze()
        try:
            for mutant in self.mutants:
                self.fates[mutant.name] = self.fates.get(mutant.name) or self._killer_of(mutant)
        finally:
            if self.options.keep:
                self.options.keep.write_text(json.dumps(self.fates, indent=0))
        return True

    def _forget(self):
        forget()
        for cache in self.caches:
            cache.cache_clear()

    def _enlist(self, test):
        files, lines = {module.__file__ for module in self.modules}, set()

        def trace(frame, event, argument):
            if frame.f_code.co_filename not in files:
                return None
            lines.add((frame.f_code.co_filename, frame.f_lineno))
            return trace

        _seconds_of(test)  # the first use of an import or a pattern takes time of its own
        if (seconds := _seconds_of(test)) > self.options.slowest:
            return
        self._forget()
        sys.settrace(trace)
        passes(test)
        sys.settrace(None)
        for line in lines:
            self.by_line[line].append(len(self.tests))
        self.tests.append(test)
        self.seconds.append(seconds)

    def _killer_of(self, mutant: Mutant):
        killers, file = self.killers[mutant.module, mutant.scope], mutant.module.__file__
        reaching = {number for line in mutant.lines or () for number in self.by_line[file, line]}
        reaching = reaching if mutant.lines else range(len(self.tests))
        order = sorted(reaching, key=lambda number: (-killers[number], self.seconds[number]))
        if not order:
            return None
        with TemporaryFile(buffering=0) as progress:
            if not (child := os.fork()):
                self._try(mutant, order, progress)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            begun = progress.tell()
        if not status:
            return None
        if not begun:
            return "it can't be imported"
        killers[order[begun - 1]] += 1
        return self.tests[order[begun - 1]].nodeid + " (no end)" * (status < 0)

    def _try(self, mutant, order, progress):
        """In the fork, which ends with status 0 if the mutant survives."""
        status = 1
        try:
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
            mutant.apply()
            self._forget()
            for number in order:
                progress.write(b".")
                signal.setitimer(signal.ITIMER_PROF, 1 + 10 * self.seconds[number])
                signal.alarm(60)
                if not passes(self.tests[number]):
                    break
            else:
                status = 0
        finally:
            os._exit(status)


def report(trial):
    made, killed = Counter(), Counter()
    for mutant in trial.mutants:
        package = mutant.module.__package__.removeprefix("truegate.")
        made[package] += 1
        killed[package] += bool(trial.fates[mutant.name])
        if not trial.fates[mutant.name]:
            print(f"{mutant.line:>4} {mutant.name}")
    for package in made:
        print(f"{package:<24} {killed[package]:>5} of {made[package]:>5} killed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", help="packages or modules, such as judge.evidence")
    parser.add_argument("--tests", nargs="+", default=TESTS)
    parser.add_argument("--slowest", type=float, default=0.02, help="seconds that a test may take")
    parser.add_argument("--keep", type=Path, help="a file by which the killed are not tried again")
    trial = Trial(parser.parse_args())
    words = [*trial.options.tests, "-qq", "-s", "--assert=plain", "-p", "no:cacheprovider"]
    if status := pytest.main(words, plugins=[trial]):
        sys.exit(status)
    report(trial)


if __name__ == "__main__":
    main()
