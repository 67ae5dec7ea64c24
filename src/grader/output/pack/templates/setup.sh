#!/bin/sh
# Installs what the exercise is built and run with. Gradescope runs this once, to build its image.
set -eu

# If there is no program called $1, asks for the packages that follow.
need() {
    command -v "$1" >/dev/null && return
    shift
    missing="$missing $*"
}

missing=
# @NEEDS@

if [ -n "$missing" ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    # shellcheck disable=SC2086
    apt-get install --yes --no-install-recommends $missing
fi
