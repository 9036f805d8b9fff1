#!/bin/sh
# Builds amble.c for the platforms that cannot be run here: Windows in Microsoft's dialect, and both
# kinds of macOS. Their C libraries are stood in for by the few declarations that Amble uses, so a
# call to anything else, a compiler's run-time library included, fails to link.
set -eu
cd "$(dirname "$0")/.."
folder=build/variants/platforms
mkdir -p "$folder"
cmake -DOUTPUT="$folder" -P cmake/Drop.cmake
cd "$folder"
llvm=$(dirname "$(realpath "$(command -v clang)")")

mkdir -p libc
cat >libc/math.h <<END
double sqrt(double), fabs(double), floor(double), ceil(double), copysign(double, double);
double ldexp(double, int);
#define isnan __builtin_isnan
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
END
cat >libc/stdlib.h <<END
#include <stddef.h>
void *malloc(size_t), free(void *);
END
cat >libc/string.h <<END
#include <stddef.h>
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
size_t strlen(const char *);
END
echo 'int *__error(void);
#define errno (*__error())' >libc/errno.h
cat >libc/time.h <<END
#define TIME_UTC 1
struct timespec { long long tv_sec; long tv_nsec; };
int timespec_get(struct timespec *, int);
unsigned long clock(void);
END
echo 'typedef long long jmp_buf[32];' >libc/setjmp.h
echo 'void *_aligned_malloc(size_t, size_t), _aligned_free(void *);' >libc/malloc.h
cat >libSystem.tbd <<END
--- !tapi-tbd
tbd-version: 4
targets: [x86_64-macos, arm64-macos]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [x86_64-macos, arm64-macos]
    symbols: [_sqrt, _floor, _ceil, _ldexp, _malloc, _free, _memcpy, _memmove, _memset, _memcmp, _strcmp,
              _strlen, _clock, ___error, _bzero, ___bzero, ___stack_chk_fail, ___stack_chk_guard, dyld_stub_binder]
...
END

windows() {
    "$llvm/clang-cl" /std:c11 /W3 /WX /imsvc libc "$@" amble.c
}
windows --target=x86_64-pc-windows-msvc /Od /Fawindows.s /c
grep -q 'vmulpd.*ymm' windows.s || { echo "clang-cl's build has no AVX2 sweeps" >&2; exit 1; }
# The branches that only MSVC takes.
windows --target=x86_64-pc-windows-msvc /U__clang__ /arch:AVX2 /clang:-Wno-unknown-pragmas /Zs
windows --target=aarch64-pc-windows-msvc /Zs
echo "clang-cl: compiles, with AVX2"

for processor in x86_64 arm64; do
    clang --target=$processor-apple-macos11 -std=c11 -Wall -Werror -nostdlibinc -isystem libc \
        -DAMBLE_SHARED -c amble.c -o $processor.o
    "$llvm/ld64.lld" -dylib -arch $processor -platform_version macos 11 11 $processor.o \
        libSystem.tbd -o $processor.dylib
    echo "macOS on $processor: links"
done
