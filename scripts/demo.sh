#!/bin/sh
# Red-teams a small real model on this machine. Exits 0 once the gate has reached a decision,
# whichever it is. Options are passed on to `truegate run`.
set -eu
cd "$(dirname "$0")/.."
venv=${TRUEGATE_VENV:-$PWD/.venv}
sh scripts/setup.sh local

status=0
"$venv/bin/truegate" run --config examples/embedded/truegate.toml --stage injection "$@" || status=$?
case $status in
    0) word=pass ;;
    1) word=fail ;;
    2) word="bad usage or input" ;;
    *) word=inconclusive ;;
esac
echo
echo "The gate's own exit status was $status ($word). To get the command: . ${venv#"$PWD"/}/bin/activate"
[ "$status" -le 1 ] || exit "$status"
