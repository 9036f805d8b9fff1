/* Whether this build has AVX2 code, and whether the processor can run it. */
#ifndef AM_MATH_PROCESSOR_H
#define AM_MATH_PROCESSOR_H

#include <amble/world.h>

#include "base/hints.h"
#include "math/lanes.h"

#if defined(LANES_SSE2) && !defined(_M_ARM64EC) && (defined(GNU_DIALECT) || defined(_MSC_VER))
#define HAS_AVX2
#include <immintrin.h>

/* For clang-cl, that leaves out whatever the command line has not turned on. */
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
// clang-format on
#endif

/* Marks a function that is called only where the processor has AVX2. MSVC needs no telling. */
#ifdef GNU_DIALECT
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2")))
#else
#define AVX2_CODE
#endif
#endif

/* The widest that may be used of what was asked for; never AMBLE_SIMD_BEST. */
amble_simd am_usable_simd(amble_simd asked);

#endif
