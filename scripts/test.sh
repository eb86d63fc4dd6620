#!/bin/sh
# Runs the tests. Options are passed on to pytest.
set -eu
cd "$(dirname "$0")/.."
sh scripts/setup.sh local,dev
unset PYTHONDONTWRITEBYTECODE # or each command that a test starts would compile it all anew
export PATH="$PATH:$PWD/.venv/bubblewrap/bin"
sh scripts/bubblewrap.sh || echo "So the tests of the shell world are skipped." >&2

if [ $# -gt 0 ]; then
    exec .venv/bin/pytest "$@"
fi

# The tests on a real model share its download and its server, so they get one process of their own.
log=$(mktemp)
.venv/bin/pytest -m real_model -p no:cacheprovider >"$log" 2>&1 &
real=$!
trap 'kill "$real" 2>/dev/null || :; rm -f "$log"' EXIT
status=0
.venv/bin/pytest --numprocesses auto --dist worksteal -m "not real_model" || status=$?
wait "$real" || status=$?
cat "$log"
exit "$status"
