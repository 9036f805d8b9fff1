/* Four doubles at a time, with AVX2. Code that uses them is chosen at run time, and does the very
 * operations of the scalar code that it stands in for, in the same order. */
#ifndef AM_MATH_QUAD_H
#define AM_MATH_QUAD_H

#include "math/processor.h"
#include "math/transform.h"

/* For Windows, gcc puts these on a stack that it has not aligned for them. */
#if defined(HAS_AVX2) && (defined(__x86_64__) || defined(_M_X64)) &&                               \
    !(defined(__MINGW64__) && !defined(__clang__)) && !defined(__CYGWIN__)
#define QUADS

#define QUAD_HOT AVX2_CODE static ALWAYS_INLINE

/* A struct, so that no compiler takes C's operators on it: MSVC would not. A comparison gives one
 * whose lanes have all bits set, or none. */
typedef struct Quad {
    __m256d lanes;
} Quad;

#define DEFINE_QUAD_OPERATION(name, intrinsic)                                                     \
    QUAD_HOT Quad name(Quad a, Quad b) { return (Quad){intrinsic(a.lanes, b.lanes)}; }

DEFINE_QUAD_OPERATION(q_add, _mm256_add_pd)
DEFINE_QUAD_OPERATION(q_sub, _mm256_sub_pd)
DEFINE_QUAD_OPERATION(q_mul, _mm256_mul_pd)
DEFINE_QUAD_OPERATION(q_div, _mm256_div_pd)
DEFINE_QUAD_OPERATION(q_min, _mm256_min_pd)
DEFINE_QUAD_OPERATION(q_max, _mm256_max_pd)
DEFINE_QUAD_OPERATION(q_and, _mm256_and_pd)
DEFINE_QUAD_OPERATION(q_or, _mm256_or_pd)
DEFINE_QUAD_OPERATION(q_xor, _mm256_xor_pd)
DEFINE_QUAD_OPERATION(q_unless, _mm256_andnot_pd)  /* the second, where the first is not set */
DEFINE_QUAD_OPERATION(q_evens, _mm256_unpacklo_pd) /* a0 b0 a2 b2 */
DEFINE_QUAD_OPERATION(q_odds, _mm256_unpackhi_pd)  /* a1 b1 a3 b3 */

QUAD_HOT Quad q_all(double x) { return (Quad){_mm256_set1_pd(x)}; }
QUAD_HOT Quad q_of_floats(__m128 four) { return (Quad){_mm256_cvtps_pd(four)}; }
QUAD_HOT Quad q_of_integers(__m128i four) { return (Quad){_mm256_cvtepi32_pd(four)}; }
QUAD_HOT Quad q_scale(Quad a, double factor) { return q_mul(a, q_all(factor)); }
QUAD_HOT Quad q_sqrt(Quad a) { return (Quad){_mm256_sqrt_pd(a.lanes)}; }
QUAD_HOT Quad q_abs(Quad a) { return q_unless(q_all(-0.0), a); }
QUAD_HOT Quad q_less(Quad a, Quad b) { return (Quad){_mm256_cmp_pd(a.lanes, b.lanes, _CMP_LT_OQ)}; }
QUAD_HOT Quad q_at_most(Quad a, Quad b) {
    return (Quad){_mm256_cmp_pd(a.lanes, b.lanes, _CMP_LE_OQ)};
}
QUAD_HOT Quad q_choose(Quad condition, Quad a, Quad b) {
    return (Quad){_mm256_blendv_pd(b.lanes, a.lanes, condition.lanes)};
}
QUAD_HOT uint32_t q_bits(Quad condition) { return (uint32_t)_mm256_movemask_pd(condition.lanes); }

QUAD_HOT double q_lane(Quad a, uint32_t lane) {
    double values[4];
    _mm256_storeu_pd(values, a.lanes);
    return values[lane];
}

/* a * copysign(1, b) */
QUAD_HOT Quad q_flip(Quad a, Quad b) { return q_xor(a, q_and(b, q_all(-0.0))); }

/* a * b - c * d */
QUAD_HOT Quad q_cross(Quad a, Quad b, Quad c, Quad d) { return q_sub(q_mul(a, b), q_mul(c, d)); }

QUAD_HOT Quad q_length2(Quad a, Quad b) { return q_add(q_mul(a, a), q_mul(b, b)); }

/* In each lane, the least of `first` and of the lanes before that one. */
QUAD_HOT Quad q_least_before(Quad first, Quad a) {
    Quad by_one = {_mm256_blend_pd(_mm256_permute4x64_pd(a.lanes, 0x90), first.lanes, 1)};
    Quad by_two = {_mm256_permute2f128_pd(first.lanes, a.lanes, 0x20)};
    Quad by_three = {_mm256_blend_pd(first.lanes, _mm256_permute4x64_pd(a.lanes, 0), 8)};
    return q_min(q_min(by_one, by_two), q_min(by_three, first));
}

static inline uint32_t highest_lane(uint64_t mask) {
#ifdef GNU_DIALECT
    return 63 - (uint32_t)__builtin_clzll(mask);
#else
    unsigned long lane;
    _BitScanReverse64(&lane, mask);
    return lane;
#endif
}

typedef struct QuadVec {
    Quad x, y, z;
} QuadVec;

QUAD_HOT QuadVec qv_all(Vec3 a) { return (QuadVec){q_all(a.x), q_all(a.y), q_all(a.z)}; }
QUAD_HOT QuadVec qv_add(QuadVec a, QuadVec b) {
    return (QuadVec){q_add(a.x, b.x), q_add(a.y, b.y), q_add(a.z, b.z)};
}
QUAD_HOT QuadVec qv_sub(QuadVec a, QuadVec b) {
    return (QuadVec){q_sub(a.x, b.x), q_sub(a.y, b.y), q_sub(a.z, b.z)};
}
QUAD_HOT QuadVec qv_scale(QuadVec a, Quad s) {
    return (QuadVec){q_mul(a.x, s), q_mul(a.y, s), q_mul(a.z, s)};
}
QUAD_HOT Quad qv_dot(QuadVec a, QuadVec b) {
    return q_add(q_add(q_mul(a.x, b.x), q_mul(a.y, b.y)), q_mul(a.z, b.z));
}
QUAD_HOT Quad qv_cross_y(QuadVec a, QuadVec b) { return q_cross(a.z, b.x, a.x, b.z); }
QUAD_HOT QuadVec qv_apply(const Mat3 *m, QuadVec a) {
    return qv_add(qv_add(qv_scale(qv_all(m->x), a.x), qv_scale(qv_all(m->y), a.y)),
                  qv_scale(qv_all(m->z), a.z));
}
QUAD_HOT QuadVec qv_unapply(const Mat3 *m, QuadVec a) {
    return (QuadVec){qv_dot(qv_all(m->x), a), qv_dot(qv_all(m->y), a), qv_dot(qv_all(m->z), a)};
}
QUAD_HOT Vec3 qv_lane(const QuadVec *a, uint32_t lane) {
    return vec3(q_lane(a->x, lane), q_lane(a->y, lane), q_lane(a->z, lane));
}

#endif
#endif
