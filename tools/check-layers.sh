#!/bin/sh
# A folder of src/ includes only from itself and from those before it in this list. The programs
# use the public headers alone.
set -eu
cd "$(dirname "$0")/.."
layers="base math settings geometry shape world character volume mover query moves walker smooth state crowd draw planar self_check"

awk -v layers="$layers" '
    function fail(why) { printf "%s:%d: %s\n", FILENAME, FNR, why; failed = 1 }
    BEGIN { for (i = split(layers, names); i > 0; i--) rank[names[i]] = i }
    FNR == 1 {
        split(FILENAME, path, "/")
        own = path[2]
        if (!(own in rank)) fail("tools/check-layers.sh does not list the layer " own)
    }
    /^#include "/ && split($2, path, /["\/]/) > 3 && (!(path[2] in rank) || rank[path[2]] > rank[own]) {
        fail(own " must not include from " path[2])
    }
    END { exit failed }' src/*/*

if grep -nE '^#include "' src/moves/* | grep -vE '"(moves/moves|math/vec)\.h"'; then
    echo "The built-in moves must use only what a game's own can." >&2
    exit 1
fi

# src/ is not on their include path, so they could reach it only by name.
if grep -rnE '^#include "(\.\./)*src/' cli bench examples; then
    echo "These programs must use the public headers alone." >&2
    exit 1
fi
