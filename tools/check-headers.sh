#!/bin/sh
# Each public header compiles alone as C99 and as C++, and has a comment above each function, type
# and macro.
set -eu
cd "$(dirname "$0")/.."

for header in include/amble/*.h; do
    ${CC:-cc} -x c -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only "$header"
    ${CXX:-c++} -x c++ -std=c++11 -pedantic -Wall -Wextra -Werror -fsyntax-only "$header"
done

# Macros in a row share a comment, as do the branches that define AMBLE_API.
awk '
    FNR == 1 { documented = 0 }
    /^#define AMBLE2?_[A-Z0-9_]+_H$/ || /^#(if|elif|else)/ || /^extern "C"/ { next }
    /^(#define |[A-Za-z])/ && !documented && !continued {
        printf "%s:%d: no comment documents: %s\n", FILENAME, FNR, $0
        failed = 1
    }
    {
        continued = /^AMBLE_API [^(]*$/
        documented = /^( \*|\/\*).*\*\/$/ || /^ \*\/$/ || (documented && /^#define /)
    }
    END { exit failed }' include/amble/*.h
