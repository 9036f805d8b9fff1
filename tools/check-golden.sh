#!/bin/sh
# Usage: tools/check-golden.sh VARIANT
# Builds the golden scenes in one way, and compares what they print with tests/determinism/hashes.txt.
# Each run covers the scalar, 128-bit and 256-bit paths, as far as the processor has them.
set -eu
cd "$(dirname "$0")/.."
variant=$1
folder=build/variants/$variant
mkdir -p "$folder"

# from_cmake COMPILER FLAGS [OPTION...]: the library as its own CMake files build it.
from_cmake() {
    compiler=$1 flags=$2
    shift 2
    cmake -S . -B "$folder" -G Ninja -DCMAKE_C_COMPILER="$compiler" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="$flags" -DAMBLE_BUILD_PROGRAMS=OFF -DAMBLE_BUILD_SHARED=OFF "$@" >/dev/null
    ninja -C "$folder" --quiet
    library=$folder/libamble.a include=include
}

# from_drop COMPILER FLAG...: amble.c with none of those flags, so that its pragmas must do the job.
from_drop() {
    cmake -DOUTPUT="$folder/amble" -P cmake/Drop.cmake
    library=$folder/amble.o include=$folder
    "$@" -c "$folder/amble/amble.c" -o "$library"
}

# link COMPILER FLAG...
link() {
    "$@" -ffp-contract=off -I"$include" -Iinclude -Isrc -Itests tests/support/random.c \
        tests/determinism/golden.c tests/determinism/scenes/*.c "$library" -lm -o "$folder/golden.exe"
}

# compare [RUNNER...]
compare() {
    "$@" "$folder/golden.exe" >"$folder/hashes.txt"
    diff --strip-trailing-cr tests/determinism/hashes.txt "$folder/hashes.txt"
}

node_wasi() {
    node --no-warnings -e '
        const { WASI } = require("node:wasi");
        const wasi = new WASI({ version: "preview1", args: ["golden"], returnOnExit: false });
        const compiled = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
        wasi.start(new WebAssembly.Instance(compiled, wasi.getImportObject()));' "$1"
}

case $variant in
gcc-Og | clang-O0)
    from_cmake "${variant%-*}" "-${variant#*-}" -DAMBLE_SINGLE_FILE=OFF
    link "${variant%-*}"
    compare
    ;;
gcc-native | clang-native)
    from_cmake "${variant%-*}" "-O3 -march=native" -DAMBLE_WERROR=ON
    link "${variant%-*}"
    compare
    ;;
gcc-drop | clang-drop)
    from_drop "${variant%-*}" -O3 -march=native
    link "${variant%-*}"
    compare
    ;;
no-avx) # the library that `make` builds, on a processor without AVX
    library=build/libamble.a include=include
    link cc
    compare qemu-x86_64 -cpu Nehalem
    ;;
aarch64)
    from_drop aarch64-linux-gnu-gcc -O2
    link aarch64-linux-gnu-gcc -static
    compare qemu-aarch64
    ;;
wasm)
    from_drop clang --target=wasm32-wasi -O2 -msimd128 -mbulk-memory
    link clang --target=wasm32-wasi -Wl,-z,stack-size=1048576
    compare node_wasi
    ;;
windows) # as a DLL with the pool's Win32 threads, then as an unoptimised amble.c
    mingw=x86_64-w64-mingw32-gcc
    export WINEPREFIX="$PWD/$folder/wine" WINEDEBUG=-all
    from_cmake $mingw -O2 -DCMAKE_SYSTEM_NAME=Windows -DAMBLE_BUILD_SHARED=ON
    library="$folder/libamble.dll.a"
    link $mingw -DAMBLE_SHARED -DWITH_POOL pool/pool.c
    compare wine
    from_drop $mingw -O0
    link $mingw
    compare wine
    ;;
fused) # flags that do break the bits, which the self-check must report
    if [ "$(uname -m)" = x86_64 ] && ! grep -qw fma /proc/cpuinfo; then
        echo "$variant: left out, since this processor has no fused multiply-add"
        exit 0
    fi
    from_drop clang -O1 -march=native -ffp-contract=fast
    link clang
    "$folder/golden.exe" 2>&1 | grep 'self-check: .*-ffp-contract=off'
    exit 0
    ;;
*)
    echo "There is no variant \"$variant\"." >&2
    exit 2
    ;;
esac
echo "$variant: the same bits"
