#!/bin/sh
# Installs what the shell world needs, where it can. Fails, with the reason, if that can't run here.
# A copy from micromamba goes to .venv/bubblewrap/bin, which the caller must have on the PATH.
set -eu
cd "$(dirname "$0")/.."
venv=${TRUEGATE_VENV:-$PWD/.venv}

have() {
    for program; do
        command -v "$program" >/dev/null 2>&1 || return 1
    done
}

with_apt() {
    have apt-get || return 1
    [ "$(id -u)" = 0 ] || set -- sudo -n
    "$@" apt-get update -qq &&
        "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y bubblewrap curl procps
}

with_micromamba() {
    ! have bwrap && have micromamba &&
        micromamba create --yes --quiet --prefix "$venv/bubblewrap" --channel conda-forge bubblewrap
}

if [ "$(uname)" = Linux ] && ! have bwrap curl pgrep; then
    echo "Installing bubblewrap, curl and procps ..." >&2
    { with_apt || with_micromamba; } >/dev/null 2>&1 || :
fi

exec "$venv/bin/python" -c '
from truegate import InputError
from truegate.worlds.shell.world import Shell
try:
    Shell.check_machine("world: shell")
except InputError as error:
    raise SystemExit(error)
'
