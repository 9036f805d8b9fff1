/* Seeded random numbers, the same on every platform. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "math/vec.h"

/* Draw in separate statements: C does not fix the order of a call's arguments. */
uint64_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);
Vec3 random_point(uint64_t *seed, double extent);
Vec3 random_direction(uint64_t *seed);
amble_quat random_rotation(uint64_t *seed);

#endif
