/* Four floats at a time, for boxes. Only IEEE operations, so every version agrees.
 * Defining AMBLE_NO_SIMD leaves all vector instructions out of the library. */
#ifndef AM_MATH_LANES_H
#define AM_MATH_LANES_H

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "base/hints.h"

#if !defined(AMBLE_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define LANES_SSE2
#include <emmintrin.h>
typedef __m128 Lanes;
static inline Lanes lanes_load(const float *from) { return _mm_loadu_ps(from); }
static inline void lanes_store(float *to, Lanes a) { _mm_storeu_ps(to, a); }
static inline Lanes lanes_all(float value) { return _mm_set1_ps(value); }
static inline Lanes lanes_min(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
static inline Lanes lanes_add(Lanes a, Lanes b) { return _mm_add_ps(a, b); }
static inline Lanes lanes_mul(Lanes a, Lanes b) { return _mm_mul_ps(a, b); }
static inline uint32_t lanes_at_most(Lanes a, Lanes b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}
static inline void lanes_transpose(Lanes rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}
static inline void lanes_store_short(uint16_t *to, Lanes a) {
    __m128i pairs = _mm_shufflehi_epi16(_mm_shufflelo_epi16(_mm_cvttps_epi32(a), 8), 8);
    _mm_storel_epi64((__m128i *)to, _mm_shuffle_epi32(pairs, 8));
}

#elif !defined(AMBLE_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#define LANES_NEON
#include <arm_neon.h>
typedef float32x4_t Lanes;
static inline Lanes lanes_load(const float *from) { return vld1q_f32(from); }
static inline void lanes_store(float *to, Lanes a) { vst1q_f32(to, a); }
static inline Lanes lanes_all(float value) { return vdupq_n_f32(value); }
static inline Lanes lanes_min(Lanes a, Lanes b) { return vminq_f32(a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return vmaxq_f32(a, b); }
static inline Lanes lanes_add(Lanes a, Lanes b) { return vaddq_f32(a, b); }
static inline Lanes lanes_mul(Lanes a, Lanes b) { return vmulq_f32(a, b); }
static inline uint32_t lanes_at_most(Lanes a, Lanes b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}
static inline void lanes_transpose(Lanes rows[4]) {
    float32x4x2_t even = vzipq_f32(rows[0], rows[2]), odd = vzipq_f32(rows[1], rows[3]);
    for (int i = 0; i < 2; i++) {
        rows[2 * i] = vzip1q_f32(even.val[i], odd.val[i]);
        rows[2 * i + 1] = vzip2q_f32(even.val[i], odd.val[i]);
    }
}
static inline void lanes_store_short(uint16_t *to, Lanes a) {
    vst1_u16(to, vmovn_u32(vcvtq_u32_f32(a)));
}

#elif !defined(AMBLE_NO_SIMD) && defined(__wasm_simd128__)
#define LANES_WASM
#include <wasm_simd128.h>
typedef v128_t Lanes;
static inline Lanes lanes_load(const float *from) { return wasm_v128_load(from); }
static inline void lanes_store(float *to, Lanes a) { wasm_v128_store(to, a); }
static inline Lanes lanes_all(float value) { return wasm_f32x4_splat(value); }
static inline Lanes lanes_min(Lanes a, Lanes b) { return wasm_f32x4_pmin(a, b); }
static inline Lanes lanes_max(Lanes a, Lanes b) { return wasm_f32x4_pmax(a, b); }
static inline Lanes lanes_add(Lanes a, Lanes b) { return wasm_f32x4_add(a, b); }
static inline Lanes lanes_mul(Lanes a, Lanes b) { return wasm_f32x4_mul(a, b); }
static inline uint32_t lanes_at_most(Lanes a, Lanes b) {
    return (uint32_t)wasm_i32x4_bitmask(wasm_f32x4_le(a, b));
}
static inline void lanes_transpose(Lanes rows[4]) {
    Lanes even[2] = {wasm_i32x4_shuffle(rows[0], rows[2], 0, 4, 1, 5),
                     wasm_i32x4_shuffle(rows[0], rows[2], 2, 6, 3, 7)};
    Lanes odd[2] = {wasm_i32x4_shuffle(rows[1], rows[3], 0, 4, 1, 5),
                    wasm_i32x4_shuffle(rows[1], rows[3], 2, 6, 3, 7)};
    for (int i = 0; i < 2; i++) {
        rows[2 * i] = wasm_i32x4_shuffle(even[i], odd[i], 0, 4, 1, 5);
        rows[2 * i + 1] = wasm_i32x4_shuffle(even[i], odd[i], 2, 6, 3, 7);
    }
}
static inline void lanes_store_short(uint16_t *to, Lanes a) {
    v128_t whole = wasm_i32x4_trunc_sat_f32x4(a);
    wasm_v128_store64_lane(to, wasm_u16x8_narrow_i32x4(whole, whole), 0);
}

#else
typedef struct Lanes {
    float lane[4];
} Lanes;
static inline Lanes lanes_load(const float *from) {
    return (Lanes){{from[0], from[1], from[2], from[3]}};
}
static inline void lanes_store(float *to, Lanes a) {
    for (int i = 0; i < 4; i++) to[i] = a.lane[i];
}
static inline Lanes lanes_all(float value) { return (Lanes){{value, value, value, value}}; }
static inline Lanes lanes_min(Lanes a, Lanes b) {
    for (int i = 0; i < 4; i++) a.lane[i] = a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i];
    return a;
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    for (int i = 0; i < 4; i++) a.lane[i] = a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i];
    return a;
}
static inline Lanes lanes_add(Lanes a, Lanes b) {
    for (int i = 0; i < 4; i++) a.lane[i] += b.lane[i];
    return a;
}
static inline Lanes lanes_mul(Lanes a, Lanes b) {
    for (int i = 0; i < 4; i++) a.lane[i] *= b.lane[i];
    return a;
}
static inline uint32_t lanes_at_most(Lanes a, Lanes b) {
    uint32_t mask = 0;
    for (int i = 0; i < 4; i++) mask |= (uint32_t)(a.lane[i] <= b.lane[i]) << i;
    return mask;
}
static inline void lanes_transpose(Lanes rows[4]) {
    Lanes given[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 16; i++) rows[i / 4].lane[i % 4] = given[i % 4].lane[i / 4];
}
/* Truncates numbers from 0 to 65535. */
static inline void lanes_store_short(uint16_t *to, Lanes a) {
    for (int i = 0; i < 4; i++) to[i] = (uint16_t)a.lane[i];
}
#endif

/* Floats on the far side of a double, so that a box never shrinks. */
static inline float float_well_below(double x) {
    return (float)(x - fabs(x) * FLT_EPSILON - FLT_MIN);
}
static inline float float_well_above(double x) { return -float_well_below(-x); }
static inline float float_below(double x) { return (float)x <= x ? (float)x : float_well_below(x); }
static inline float float_above(double x) { return -float_below(-x); }

/* A box in the first three lanes. The fourth holds anything. */
typedef struct FloatBounds {
    Lanes min, max;
} FloatBounds;

static inline Lanes lanes_of(float x, float y, float z) {
    const float values[4] = {x, y, z, 1};
    return lanes_load(values);
}

/* The place of the lowest set bit of a mask that is not zero. */
static inline uint32_t lowest_lane(uint64_t mask) {
#ifdef GNU_DIALECT
    return (uint32_t)__builtin_ctzll(mask);
#elif defined(_M_X64) || defined(_M_ARM64)
    unsigned long lane;
    _BitScanForward64(&lane, mask);
    return lane;
#else
    uint32_t lane = 0;
    while (!(mask >> lane & 1)) lane++;
    return lane;
#endif
}

#endif
