#!/bin/sh
# Runs the tests. Options are passed on to pytest.
set -eu
cd "$(dirname "$0")/.."
sh scripts/setup.sh local,dev

# The real model gets every core to itself, so its tests run after the others.
if [ $# -gt 0 ]; then
    exec .venv/bin/pytest "$@"
fi
.venv/bin/pytest --numprocesses auto -m "not real_model"
.venv/bin/pytest -m real_model
