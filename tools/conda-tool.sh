#!/bin/sh
# Usage: tools/conda-tool.sh PACKAGE PATH_IN_PACKAGE
# Prints where a program is that Debian lacks: on the PATH, or else fetched from conda-forge into build/.
set -eu
name=$(basename "$2")
if command -v "$name"; then exit 0; fi
prefix=$(cd "$(dirname "$0")/.." && pwd)/build/tools/$name
if [ ! -x "$prefix/$2" ]; then
    command -v micromamba >/dev/null || { echo "Install $name, or micromamba to fetch it" >&2; exit 1; }
    echo "Fetching conda-forge's $1 into $prefix" >&2
    micromamba create -qy -p "$prefix" -c conda-forge "$1" >&2
fi
echo "$prefix/$2"
