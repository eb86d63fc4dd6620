#!/bin/sh
# Installs Truegate into .venv, with the extras named in $1, at the versions in constraints.txt.
# It uses uv where there is one, and otherwise needs only Python 3.11 or later.
# TRUEGATE_VENV names another folder by its whole path, for all of these scripts.
set -eu
cd "$(dirname "$0")/.."
venv=${TRUEGATE_VENV:-$PWD/.venv}

stamp="$venv/installed-$1"
wanted=$(cat pyproject.toml constraints.txt | cksum)$(pwd)
for earlier in "$stamp" "$stamp,dev"; do
    [ "$(cat "$earlier" 2>/dev/null)" != "$wanted" ] || exit 0
done

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "error: no Python 3.11 or later is on the PATH. Install one, or install uv." >&2
    exit 2
}

install_with() {
    "$1" pip install --quiet --python "$venv" --constraint constraints.txt --editable ".[$2]"
}

echo "Installing into $venv ..." >&2
if command -v uv >/dev/null 2>&1; then
    [ -x "$venv/bin/python" ] || uv venv --quiet --seed --python '>=3.11' "$venv"
    install_with uv "$1"
else
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv "$venv" >&2 || {
            echo "error: $python can't make a virtual environment. Install python3-venv, or uv." >&2
            exit 2
        }
    fi
    # uv installs these many packages in a tenth of pip's time, but does not read pip's settings.
    { "$venv/bin/python" -m pip install --quiet uv && install_with "$venv/bin/uv" "$1"; } 2>/dev/null ||
        "$venv/bin/python" -m pip install --quiet --constraint constraints.txt --editable ".[$1]" >&2
fi
echo "$wanted" >"$stamp"
