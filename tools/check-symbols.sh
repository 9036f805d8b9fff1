#!/bin/sh
# Usage: tools/check-symbols.sh STATIC_LIBRARY SHARED_LIBRARY
# The shared library exports the API and nothing else. The static one keeps to its prefixes, has no
# variables, and takes from the C library only what gives the same result everywhere,
# and the time, which tells worlds apart.
set -eu
include=$(dirname "$0")/../include/amble
failed=0

refuse() {
    [ -n "$2" ] || return 0
    printf '%s:\n%s\n' "$1" "$2" >&2
    failed=1
}

declared=$(cat "$include"/*.h | tr '\n' ' ' | grep -oE 'AMBLE_API [a-z][^(;#]*\(' |
    grep -oE 'amble2?_[a-z0-9_]+\($' | tr -d '(')
exported=$(nm -D --defined-only "$2" | awk '{ print $3 }')
refuse "Declared, but not exported" "$(echo "$declared" | grep -vxF "$exported")"
refuse "Exported, but not declared" "$(echo "$exported" | grep -vxF "$declared")"

refuse "Names without a prefix" \
    "$(nm -g --defined-only "$1" | awk 'NF == 3 && $3 !~ /^(amble2?|am)_/ { print $3 }')"
refuse "Variables" "$(objdump -t "$1" | awk '/ O \.t?(bss|data)/ && !/\.data\.rel\.ro/ { print $NF }')"

allowed='[mc]alloc|free|mem(cpy|move|set|cmp)|bcmp|strlen|sqrt|copysign|fabs|floor|ceil|ldexp|timespec_get|__.*'
refuse "Taken from the C library" "$(nm -D --undefined-only "$2" |
    awk '$1 == "U" { sub(/@.*/, "", $2); print $2 }' | grep -vxE "$allowed")"
exit $failed
