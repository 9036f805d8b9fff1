#include "math/cull.h"

#include "math/lanes.h"

static uint32_t cull_scalar(const CullBlock *block, const CullBox *box) {
    uint32_t mask = 0;
    for (int lane = 0; lane < CULL_WIDTH; lane++) {
        uint32_t touches = 1;
        for (int axis = 0; axis < 3; axis++) {
            touches &= (block->min[axis][lane] <= box->max[axis]) &
                       (block->max[axis][lane] >= box->min[axis]);
        }
        mask |= touches << lane;
    }
    return mask;
}

#if defined(LANES_SSE2)
static __m128i eight_apart(const CullBlock *block, const CullBox *box, int first) {
    __m128i apart = _mm_setzero_si128();
    for (int axis = 0; axis < 3; axis++) {
        __m128i low = _mm_loadu_si128((const __m128i *)&block->min[axis][first]);
        __m128i high = _mm_loadu_si128((const __m128i *)&block->max[axis][first]);
        apart = _mm_or_si128(apart, _mm_cmpgt_epi16(low, _mm_set1_epi16(box->max[axis])));
        apart = _mm_or_si128(apart, _mm_cmpgt_epi16(_mm_set1_epi16(box->min[axis]), high));
    }
    return apart;
}

static uint32_t cull_128(const CullBlock *block, const CullBox *box) {
    __m128i apart = _mm_packs_epi16(eight_apart(block, box, 0), eight_apart(block, box, 8));
    return (uint32_t)_mm_movemask_epi8(apart) ^ 0xFFFF;
}
#elif defined(LANES_NEON)
static uint32_t eight_touching(const CullBlock *block, const CullBox *box, int first) {
    static const uint16_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t mask = vld1q_u16(bits);
    for (int axis = 0; axis < 3; axis++) {
        int16x8_t low = vld1q_s16(&block->min[axis][first]);
        int16x8_t high = vld1q_s16(&block->max[axis][first]);
        mask = vandq_u16(mask, vcleq_s16(low, vdupq_n_s16(box->max[axis])));
        mask = vandq_u16(mask, vcgeq_s16(high, vdupq_n_s16(box->min[axis])));
    }
    return vaddvq_u16(mask);
}

static uint32_t cull_128(const CullBlock *block, const CullBox *box) {
    return eight_touching(block, box, 0) | eight_touching(block, box, 8) << 8;
}
#elif defined(LANES_WASM)
static uint32_t eight_touching(const CullBlock *block, const CullBox *box, int first) {
    v128_t mask = wasm_i16x8_splat(-1);
    for (int axis = 0; axis < 3; axis++) {
        v128_t low = wasm_v128_load(&block->min[axis][first]);
        v128_t high = wasm_v128_load(&block->max[axis][first]);
        mask = wasm_v128_and(mask, wasm_i16x8_le(low, wasm_i16x8_splat(box->max[axis])));
        mask = wasm_v128_and(mask, wasm_i16x8_ge(high, wasm_i16x8_splat(box->min[axis])));
    }
    return (uint32_t)wasm_i16x8_bitmask(mask);
}

static uint32_t cull_128(const CullBlock *block, const CullBox *box) {
    return eight_touching(block, box, 0) | eight_touching(block, box, 8) << 8;
}
#else
#define cull_128 cull_scalar
#endif

#if defined(LANES_SSE2) && defined(__GNUC__) && !defined(_MSC_VER)
#define CULL_AVX2
#include <immintrin.h>

__attribute__((target("avx2"))) static uint32_t cull_256(const CullBlock *block,
                                                         const CullBox *box) {
    __m256i apart = _mm256_setzero_si256();
    for (int axis = 0; axis < 3; axis++) {
        __m256i low = _mm256_loadu_si256((const __m256i *)block->min[axis]);
        __m256i high = _mm256_loadu_si256((const __m256i *)block->max[axis]);
        apart = _mm256_or_si256(apart, _mm256_cmpgt_epi16(low, _mm256_set1_epi16(box->max[axis])));
        apart = _mm256_or_si256(apart, _mm256_cmpgt_epi16(_mm256_set1_epi16(box->min[axis]), high));
    }
    __m128i bytes =
        _mm_packs_epi16(_mm256_castsi256_si128(apart), _mm256_extracti128_si256(apart, 1));
    return (uint32_t)_mm_movemask_epi8(bytes) ^ 0xFFFF;
}
#endif

CullFunction *am_cull_choose(amble_simd simd) {
    if (simd == AMBLE_SIMD_SCALAR) return cull_scalar;
#ifdef CULL_AVX2
    if (simd != AMBLE_SIMD_128 && __builtin_cpu_supports("avx2")) return cull_256;
#endif
    return cull_128;
}
