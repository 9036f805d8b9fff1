/* The little vector arithmetic that the command needs. */
#ifndef CLI_BASE_VECTOR_H
#define CLI_BASE_VECTOR_H

#include <amble/math.h>
#include <math.h>

static inline amble_vec3 plus(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline amble_vec3 minus(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline amble_vec3 times(amble_vec3 a, double factor) {
    return (amble_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline amble_vec3 cross(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dot(amble_vec3 a, amble_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline double length(amble_vec3 a) { return sqrt(dot(a, a)); }

static inline bool is_zero(amble_vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }

/* False for NaN too. */
static inline bool is_coordinate(double value) { return fabs(value) <= AMBLE_MAX_COORDINATE; }

#endif
