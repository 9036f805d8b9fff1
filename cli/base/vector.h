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

static const amble_aabb NO_BOUNDS = {{INFINITY, INFINITY, INFINITY},
                                     {-INFINITY, -INFINITY, -INFINITY}};

static inline amble_aabb grown_to(amble_aabb box, amble_vec3 point) {
    return (amble_aabb){
        {fmin(box.min.x, point.x), fmin(box.min.y, point.y), fmin(box.min.z, point.z)},
        {fmax(box.max.x, point.x), fmax(box.max.y, point.y), fmax(box.max.z, point.z)}};
}

static inline amble_vec3 size_of(amble_aabb box) { return minus(box.max, box.min); }

static inline double largest(amble_vec3 a) { return fmax(a.x, fmax(a.y, a.z)); }

/* False for NaN too. */
static inline bool is_coordinate(double value) { return fabs(value) <= AMBLE_MAX_COORDINATE; }

#endif
