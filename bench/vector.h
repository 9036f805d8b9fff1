/* The benchmark's own vector arithmetic: the oracle must share no code with what it judges. */
#ifndef BENCH_VECTOR_H
#define BENCH_VECTOR_H

#include <amble/math.h>
#include <math.h>

typedef amble_vec3 Vec;

static inline Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec times(Vec a, double factor) {
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}
static inline Vec mix(Vec a, Vec b, double share) { return add(a, times(sub(b, a), share)); }
static inline Vec raised(Vec a, double height) { return (Vec){a.x, a.y + height, a.z}; }
static inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(Vec a) { return sqrt(dot(a, a)); }
static inline double distance(Vec a, Vec b) { return length(sub(a, b)); }
static inline double plan_distance(Vec a, Vec b) { return length((Vec){a.x - b.x, 0, a.z - b.z}); }
static inline Vec lowest(Vec a, Vec b) {
    return (Vec){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}
static inline Vec highest(Vec a, Vec b) {
    return (Vec){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}
static inline Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
