#!/bin/sh
# Runs the tests. Options are passed on to pytest.
set -eu
cd "$(dirname "$0")/.."
venv=${TRUEGATE_VENV:-$PWD/.venv}
sh scripts/setup.sh local,dev
unset PYTHONDONTWRITEBYTECODE # or each command that a test starts would compile it all anew
export PATH="$PATH:$venv/bubblewrap/bin"
sh scripts/bubblewrap.sh || echo "So the tests of the shell world are skipped." >&2

if [ $# -gt 0 ]; then
    exec "$venv/bin/pytest" "$@"
fi

# The tests on a real model share its download and its server, so they get one process of their own.
# It collects only their files. Beside the other tests, a second thread would mostly wait.
log=$(mktemp)
files=$(grep -rl --include='test_*.py' real_model tests)
# shellcheck disable=SC2086
OMP_THREAD_LIMIT=1 "$venv/bin/pytest" -m real_model -p no:cacheprovider $files >"$log" 2>&1 &
real=$!
trap 'kill "$real" 2>/dev/null || :; rm -f "$log"' EXIT
status=0
"$venv/bin/pytest" --numprocesses auto --dist worksteal -m "not real_model" || status=$?
wait "$real" || status=$?
cat "$log"
exit "$status"
