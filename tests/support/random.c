#include "support/random.h"

uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * ((double)(random_bits(seed) >> 11) * 0x1p-53);
}

Vec3 random_point(uint64_t *seed, double extent) {
    double x = random_between(seed, -extent, extent);
    double y = random_between(seed, -extent, extent);
    return vec3(x, y, random_between(seed, -extent, extent));
}

Vec3 random_direction(uint64_t *seed) {
    for (;;) {
        Vec3 point = random_point(seed, 1);
        if (v_length2(point) <= 1 && v_length2(point) > 1e-4) return v_unit(point);
    }
}

amble_quat random_rotation(uint64_t *seed) {
    Vec3 axis = random_direction(seed);
    return amble_quat_from_axis_angle(axis, random_between(seed, -AMBLE_PI, AMBLE_PI));
}
