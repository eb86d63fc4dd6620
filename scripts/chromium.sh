#!/bin/sh
# Installs Chromium, in which the tests open the HTML reports. Fails, with the reason, if it can't.
set -eu

works() {
    chromium --version >/dev/null 2>&1 || google-chrome --version >/dev/null 2>&1
}

with_apt() {
    [ "$(id -u)" = 0 ] || set -- sudo -n
    "$@" apt-get update -qq &&
        "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
            -o DPkg::Lock::Timeout=120 chromium fonts-liberation
}

works && exit
echo "Installing Chromium ..." >&2
output=$(with_apt 2>&1) && works && exit
echo "$output" | tail -n 5 >&2
echo "error: the tests of the HTML reports need chromium or google-chrome on the PATH." >&2
exit 2
