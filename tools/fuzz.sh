#!/bin/sh
# Usage: tools/fuzz.sh BUILD_FOLDER "LIBFUZZER_OPTIONS" [NAME...]
# Runs fuzz/fuzz_NAME.c for each name, or all of them. What they find is kept in the build folder.
set -eu
cd "$(dirname "$0")/.."
build=$1 options=$2
shift 2
[ $# -gt 0 ] || set -- fuzz/fuzz_*.c

for name in "$@"; do
    name=${name#fuzz/fuzz_}
    name=${name%.c}
    corpus=$build/corpus/$name log=$build/$name.log extras=
    mkdir -p "$corpus"
    [ ! -d "fuzz/seeds/$name" ] || extras=fuzz/seeds/$name
    [ ! -f "fuzz/$name.dict" ] || extras="$extras -dict=fuzz/$name.dict"
    # shellcheck disable=SC2086 # one word an option
    "$build/fuzz_$name" $options -timeout=30 -artifact_prefix="$build/$name-" "$corpus" $extras \
        >"$log" 2>&1 || { grep -v "^#[0-9]" "$log" | tail -n 60; exit 1; }
    echo "$name: $(grep '^Done' "$log")"
done
