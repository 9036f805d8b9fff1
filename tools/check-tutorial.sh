#!/bin/sh
# Follows the tutorials as a reader would, after `make drop`. Each ```c block goes to the file that
# its first line names. In a ```console block the lines after "$ " are run, and must print the rest.
set -eu
cd "$(dirname "$0")/.."
folder=build/tutorial
rm -rf $folder
mkdir -p $folder
cp build/drop/amble.c build/drop/amble.h $folder

awk -v folder=$folder '
    /^```/ { kind = substr($0, 4); file = ""; next }
    kind == "c" && !file { file = folder "/" $2 }
    kind == "c" { print >file }
    kind == "console" && sub(/^\$ /, "") { print >(folder "/commands"); next }
    kind == "console" { print >(folder "/expected") }' docs/tutorial.md docs/tutorial-online.md

cd $folder
sh -e commands >printed
diff expected printed
