#include "support/check.h"

#include <string.h>

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    if (fabs(got - want) <= tolerance) return;
    print_error("%s is %.17g, not %.17g within %g\n", what, got, want, tolerance);
    _fail(file, line);
}

void check_at(Vec3 got, Vec3 want, double tolerance, const char *what, const char *file, int line) {
    if (v_distance(got, want) <= tolerance) return;
    print_error("%s is (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g) within %g\n", what, got.x,
                got.y, got.z, want.x, want.y, want.z, tolerance);
    _fail(file, line);
}

void check_ok(amble_status status, const char *what, const char *file, int line) {
    if (!status) return;
    print_error("%s failed: %s\n", what, status->message);
    _fail(file, line);
}

void check_fails(amble_status status, amble_error_code code, const char *words, const char *what,
                 const char *file, int line) {
    if (status && status->code == code && strstr(status->message, words)) return;
    print_error("%s gave \"%s\", not an error %d about \"%s\"\n", what,
                status ? status->message : "success", (int)code, words);
    _fail(file, line);
}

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
