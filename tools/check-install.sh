#!/bin/sh
# Usage: tools/check-install.sh BUILD_FOLDER
# Builds and runs a user's program outside the checkout, in each way that docs/install.md offers.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
cp -R "$root/tests/install" game
cc="${CC:-cc} -std=c99 -Wall -Wextra -Werror"

echo "cmake --install, then moved"
cmake --install "$build" --prefix first >/dev/null
mv first prefix
prefix/bin/amble --version

echo "find_package"
cmake -S game -B found -G Ninja -DCMAKE_PREFIX_PATH="$outside/prefix" >/dev/null
cmake --build found
for program in game game_shared game_cpp; do found/$program; done

echo "pkg-config"
PKG_CONFIG_PATH=$(dirname "$(find "$outside/prefix" -name amble.pc)")
export PKG_CONFIG_PATH
# shellcheck disable=SC2046 # one word a flag
{
    $cc game/game.c -o shared $(pkg-config --cflags --libs amble)
    $cc game/game.c -o static -static -DWITH_POOL $(pkg-config --cflags --libs amble-pool)
}
LD_LIBRARY_PATH=$(pkg-config --variable=libdir amble) ./shared
./static

echo "FetchContent, with a C compiler alone"
# A repository of the files as they are now, committed or not.
mkdir origin
(cd "$root" && cp -R CMakeLists.txt LICENSE cmake include src "$outside/origin")
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=check -c user.email= -c commit.gpgsign=false commit -q -m Amble
CXX=false cmake -S game -B fetched -G Ninja -DAMBLE_URL="file://$outside/origin" >/dev/null
cmake --build fetched
fetched/game

echo "amble.c and amble.h"
cmake -DOUTPUT=drop/amble -P "$root/cmake/Drop.cmake"
if grep -e '^#line' -e "$root/" drop/amble/amble.[ch]; then exit 1; fi
$cc -std=c11 -Idrop game/game.c drop/amble/amble.c -o dropped -lm
./dropped
