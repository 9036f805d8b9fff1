/* Four floats at a time, for boxes. Only IEEE operations, so every version agrees.
 * Defining AMBLE_NO_SIMD leaves all vector instructions out of the library. */
#ifndef AM_MATH_LANES_H
#define AM_MATH_LANES_H

#include <stdint.h>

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

#elif !defined(AMBLE_NO_SIMD) && defined(__aarch64__)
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
#endif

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
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(mask);
#else
    uint32_t lane = 0;
    while (!(mask >> lane & 1)) lane++;
    return lane;
#endif
}

#endif
