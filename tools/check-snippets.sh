#!/bin/sh
# Compiles every ```c block of the manual, after Amble's headers and the standard ones.
# check-tutorial.sh has the tutorials'.
set -eu
cd "$(dirname "$0")/.."
folder=build/snippets
rm -rf $folder
mkdir -p $folder

for header in amble/amble float math stdint stdio stdlib string; do
    echo "#include <$header.h>"
done >$folder/prelude.h

find README.md docs -name '*.md' ! -name 'tutorial*' -exec awk -v folder=$folder '
    /^ *```c *$/ { out = folder "/" ++count ".c"; printf "#line %d \"%s\"\n", FNR + 1, FILENAME >out; next }
    /^ *```/ && out { close(out); out = "" }
    out { print >out }' {} +

${CC:-cc} -std=c11 -fsyntax-only -Wall -Werror -Wno-unused -Iinclude -include $folder/prelude.h $folder/*.c
