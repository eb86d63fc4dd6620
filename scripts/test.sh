#!/bin/sh
# Runs the tests. Options are passed on to pytest.
set -eu
cd "$(dirname "$0")/.."
sh scripts/setup.sh local,dev
# Where PYTHONDONTWRITEBYTECODE is set, each command that a test starts would compile it all anew.
.venv/bin/python -m compileall -q src

# The real model gets every core to itself, so its tests run after the others.
if [ $# -gt 0 ]; then
    exec .venv/bin/pytest "$@"
fi
.venv/bin/pytest --numprocesses auto --dist worksteal -m "not real_model"
.venv/bin/pytest -m real_model
