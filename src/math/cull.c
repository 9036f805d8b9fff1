#include "math/cull.h"

#include "math/processor.h"

static uint32_t steps_beyond(uint32_t a, uint32_t b) { return a > b ? a - b : 0; }

static uint32_t cull_scalar(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < CULL_WIDTH; i++) {
        uint32_t squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t apart = steps_beyond(rows[axis * pitch + i], query->core.max[axis]) |
                             steps_beyond(query->core.min[axis], rows[(3 + axis) * pitch + i]);
            squared += apart * apart >> 16;
        }
        mask |= (uint32_t)(squared <= query->reach_squared) << i;
    }
    return mask;
}

#if defined(LANES_SSE2)
HOT uint32_t eight_reaching(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    __m128i squared = _mm_setzero_si128();
    for (int axis = 0; axis < 3; axis++) {
        __m128i low = _mm_loadu_si128((const __m128i *)&rows[axis * pitch]);
        __m128i high = _mm_loadu_si128((const __m128i *)&rows[(3 + axis) * pitch]);
        __m128i apart =
            _mm_or_si128(_mm_subs_epu16(low, _mm_set1_epi16((short)query->core.max[axis])),
                         _mm_subs_epu16(_mm_set1_epi16((short)query->core.min[axis]), high));
        squared = _mm_adds_epu16(squared, _mm_mulhi_epu16(apart, apart));
    }
    __m128i excess = _mm_subs_epu16(squared, _mm_set1_epi16((short)query->reach_squared));
    __m128i reaching = _mm_cmpeq_epi16(excess, _mm_setzero_si128());
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(reaching, _mm_setzero_si128()));
}
#elif defined(LANES_NEON)
HOT uint32_t eight_reaching(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    static const uint16_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t squared = vdupq_n_u16(0);
    for (int axis = 0; axis < 3; axis++) {
        uint16x8_t low = vld1q_u16(&rows[axis * pitch]);
        uint16x8_t high = vld1q_u16(&rows[(3 + axis) * pitch]);
        uint16x8_t apart = vorrq_u16(vqsubq_u16(low, vdupq_n_u16(query->core.max[axis])),
                                     vqsubq_u16(vdupq_n_u16(query->core.min[axis]), high));
        uint16x4_t half = vshrn_n_u32(vmull_u16(vget_low_u16(apart), vget_low_u16(apart)), 16);
        squared = vqaddq_u16(squared, vshrn_high_n_u32(half, vmull_high_u16(apart, apart), 16));
    }
    uint16x8_t reaching = vcleq_u16(squared, vdupq_n_u16(query->reach_squared));
    return vaddvq_u16(vandq_u16(reaching, vld1q_u16(bits)));
}
#elif defined(LANES_WASM)
HOT uint32_t eight_reaching(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    v128_t squared = wasm_u16x8_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        v128_t low = wasm_v128_load(&rows[axis * pitch]);
        v128_t high = wasm_v128_load(&rows[(3 + axis) * pitch]);
        v128_t apart =
            wasm_v128_or(wasm_u16x8_sub_sat(low, wasm_u16x8_splat(query->core.max[axis])),
                         wasm_u16x8_sub_sat(wasm_u16x8_splat(query->core.min[axis]), high));
        v128_t lower = wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(apart, apart), 16);
        v128_t upper = wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(apart, apart), 16);
        squared = wasm_u16x8_add_sat(squared, wasm_u16x8_narrow_i32x4(lower, upper));
    }
    return wasm_i16x8_bitmask(wasm_u16x8_le(squared, wasm_u16x8_splat(query->reach_squared)));
}
#endif

#if defined(LANES_SSE2) || defined(LANES_NEON) || defined(LANES_WASM)
static uint32_t cull_128(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    uint32_t mask = 0;
    for (int i = 0; i < CULL_WIDTH; i += 8) mask |= eight_reaching(rows + i, pitch, query) << i;
    return mask;
}
#else
#define cull_128 cull_scalar
#endif

#ifdef HAS_AVX2
/* A lane is zero if its box reaches the query. */
AVX2_CODE HOT __m256i sixteen_excesses(const uint16_t *rows, size_t pitch, const CullQuery *query) {
    __m256i squared = _mm256_setzero_si256();
    for (int axis = 0; axis < 3; axis++) {
        __m256i low = _mm256_loadu_si256((const __m256i *)&rows[axis * pitch]);
        __m256i high = _mm256_loadu_si256((const __m256i *)&rows[(3 + axis) * pitch]);
        __m256i apart = _mm256_or_si256(
            _mm256_subs_epu16(low, _mm256_set1_epi16((short)query->core.max[axis])),
            _mm256_subs_epu16(_mm256_set1_epi16((short)query->core.min[axis]), high));
        __m256i square = _mm256_mulhi_epu16(apart, apart);
        squared = axis == 0 ? square : _mm256_adds_epu16(squared, square);
    }
    return _mm256_subs_epu16(squared, _mm256_set1_epi16((short)query->reach_squared));
}

BUSY AVX2_CODE static uint32_t cull_256(const uint16_t *rows, size_t pitch,
                                        const CullQuery *query) {
    __m256i bytes = _mm256_packs_epi16(sixteen_excesses(rows, pitch, query),
                                       sixteen_excesses(rows + 16, pitch, query));
    __m256i reaching = _mm256_cmpeq_epi8(bytes, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(reaching, 0xD8));
}
#endif

CullFunction *am_cull_choose(amble_simd simd) {
    if (simd == AMBLE_SIMD_SCALAR) return cull_scalar;
#ifdef HAS_AVX2
    if (simd == AMBLE_SIMD_256) return cull_256;
#endif
    return cull_128;
}
