/* Seeded random numbers (SplitMix64). */
#ifndef CLI_BASE_RANDOM_H
#define CLI_BASE_RANDOM_H

#include <stdint.h>

static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline uint64_t draw_bits(uint64_t *seed) { return scramble(*seed += 0x9E3779B97F4A7C15); }

/* From 0 up to, but not including, 1. */
static inline double draw_share(uint64_t *seed) {
    return (double)(draw_bits(seed) >> 11) * 0x1p-53;
}

#endif
