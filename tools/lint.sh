#!/bin/sh
# Usage: tools/lint.sh BUILD_FOLDER
# Runs clang-format, clang-tidy and ShellCheck. The folder holds a configured per-file build.
set -u
cd "$(dirname "$0")/.." || exit
failed=0

sources() {
    find bench bindings/scenario.c cli cmake examples fuzz include js/wasm pool src tests "$@"
}

sources \( -name '*.[ch]' -o -name '*.[ch]pp' \) -exec clang-format --dry-run --Werror {} + || failed=1
shellcheck .ci/run bench/run bench/inputs bindings/check bindings/natives bindings/csharp/dotnet tools/*.sh \
    tools/manual/build.sh || failed=1

# A file that this build leaves out borrows a neighbour's flags. C++ is tidied only if it is built,
# since it needs the headers of another engine.
{
    sources -name '*.c' ! -path 'js/*'
    sed -n 's/^ *"file": "\(.*\.cpp\)".*/\1/p' "$1/compile_commands.json" | sort -u
} | xargs -P "$(nproc)" -n 4 clang-tidy --quiet -p "$1" \
    --extra-arg=-fno-caret-diagnostics --extra-arg=-I"$PWD/include" || failed=1
exit $failed
