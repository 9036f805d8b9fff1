/* Four doubles at a time, with AVX2. Code that uses them is chosen at run time, and does the very
 * operations of the scalar code that it stands in for, in the same order. */
#ifndef AM_MATH_QUAD_H
#define AM_MATH_QUAD_H

#include "math/lanes.h"
#include "math/vec.h"

/* For Windows, gcc puts these on a stack that it has not aligned for them. */
#if defined(LANES_SSE2) && defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER) &&       \
    (defined(__clang__) || !defined(_WIN64))
#define QUADS
#include <immintrin.h>

#define QUAD_CODE __attribute__((target("avx2,bmi,bmi2")))
#define QUAD_HOT QUAD_CODE static inline __attribute__((always_inline))

static inline bool processor_has_quads(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

/* C's + - * and / work on it. A comparison gives one whose lanes have all bits set, or none. */
typedef __m256d Quad;

QUAD_HOT Quad q_all(double x) { return _mm256_set1_pd(x); }
QUAD_HOT Quad q_min(Quad a, Quad b) { return _mm256_min_pd(a, b); }
QUAD_HOT Quad q_max(Quad a, Quad b) { return _mm256_max_pd(a, b); }
QUAD_HOT Quad q_sqrt(Quad a) { return _mm256_sqrt_pd(a); }
QUAD_HOT Quad q_less(Quad a, Quad b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
QUAD_HOT Quad q_at_most(Quad a, Quad b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
QUAD_HOT Quad q_and(Quad a, Quad b) { return _mm256_and_pd(a, b); }
QUAD_HOT Quad q_or(Quad a, Quad b) { return _mm256_or_pd(a, b); }
QUAD_HOT Quad q_unless(Quad condition, Quad a) { return _mm256_andnot_pd(condition, a); }
QUAD_HOT Quad q_choose(Quad condition, Quad a, Quad b) { return _mm256_blendv_pd(b, a, condition); }
QUAD_HOT uint32_t q_bits(Quad condition) { return (uint32_t)_mm256_movemask_pd(condition); }
QUAD_HOT Quad q_abs(Quad a) { return q_unless(q_all(-0.0), a); }

/* a * copysign(1, b) */
QUAD_HOT Quad q_flip(Quad a, Quad b) { return _mm256_xor_pd(a, q_and(b, q_all(-0.0))); }

/* In each lane, the least of `first` and of the lanes before that one. */
QUAD_HOT Quad q_least_before(Quad first, Quad a) {
    Quad by_one = _mm256_blend_pd(_mm256_permute4x64_pd(a, 0x90), first, 1);
    Quad by_two = _mm256_permute2f128_pd(first, a, 0x20);
    Quad by_three = _mm256_blend_pd(first, _mm256_permute4x64_pd(a, 0), 8);
    return q_min(q_min(by_one, by_two), q_min(by_three, first));
}

static inline uint32_t highest_lane(uint64_t mask) { return 63 - (uint32_t)__builtin_clzll(mask); }

typedef struct QuadVec {
    Quad x, y, z;
} QuadVec;

QUAD_HOT QuadVec qv_all(Vec3 a) { return (QuadVec){q_all(a.x), q_all(a.y), q_all(a.z)}; }
QUAD_HOT QuadVec qv_add(QuadVec a, QuadVec b) { return (QuadVec){a.x + b.x, a.y + b.y, a.z + b.z}; }
QUAD_HOT QuadVec qv_sub(QuadVec a, QuadVec b) { return (QuadVec){a.x - b.x, a.y - b.y, a.z - b.z}; }
QUAD_HOT QuadVec qv_scale(QuadVec a, Quad s) { return (QuadVec){a.x * s, a.y * s, a.z * s}; }
QUAD_HOT Quad qv_dot(QuadVec a, QuadVec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
QUAD_HOT Quad qv_cross_y(QuadVec a, QuadVec b) { return a.z * b.x - a.x * b.z; }
QUAD_HOT QuadVec qv_apply(const Mat3 *m, QuadVec a) {
    return qv_add(qv_add(qv_scale(qv_all(m->x), a.x), qv_scale(qv_all(m->y), a.y)),
                  qv_scale(qv_all(m->z), a.z));
}
QUAD_HOT Vec3 qv_lane(const QuadVec *a, uint32_t lane) {
    return vec3(a->x[lane], a->y[lane], a->z[lane]);
}

#else
static inline bool processor_has_quads(void) { return false; }
#endif

#endif
