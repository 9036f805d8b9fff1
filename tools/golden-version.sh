#!/bin/sh
# Usage: tools/golden-version.sh check
#        tools/golden-version.sh update GOLDEN_PROGRAM SELF_CHECK_PROGRAM
# Ties the behaviour version to the golden hashes. `update` records the present results, and raises
# the version if any recorded one has changed. `check` fails if they were changed in another way.
set -eu
root=$(dirname "$0")/..
hashes=$root/tests/determinism/hashes.txt
header=$root/src/base/behaviour.h

recorded() { sed -n "s/^#define $1 \([0-9a-fx]*\)u$/\1/p" "$header"; }
seal() { { echo "$version $self_check" && cat "$hashes"; } | cksum | cut -d ' ' -f 1; }

version=$(recorded BEHAVIOUR_VERSION)
self_check=$(recorded SELF_CHECK_HASH)

if [ "$1" = check ]; then
    grep -q "Seal: $(seal)\." "$header" && exit 0
    echo "The golden hashes do not belong to behaviour version $version. Run: make golden" >&2
    exit 1
fi

new_hashes=$("$2" --without-self-check)
new_self_check=$("$3")
if [ "$new_self_check" != "$self_check" ] || grep -qvxF "$new_hashes" "$hashes" ||
    ! grep -q "Seal: $(seal)\." "$header"; then
    version=$((version + 1))
fi
self_check=$new_self_check
echo "$new_hashes" >"$hashes"
cat >"$header" <<END
/* Written by \`make golden\`, with tests/determinism/hashes.txt. Seal: $(seal). */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION ${version}u
#define SELF_CHECK_HASH ${self_check}u

#endif
END
echo "The behaviour version is $version."
