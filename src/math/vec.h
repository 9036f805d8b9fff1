/* Vectors and boxes. Only + - * / and sqrt appear in the library, in a fixed order, because those
 * alone give the same bits everywhere. */
#ifndef AM_MATH_VEC_H
#define AM_MATH_VEC_H

#include <amble/math.h>
#include <float.h>
#include <math.h>

#include "base/hints.h"

#ifdef __FAST_MATH__
#error "Amble needs IEEE arithmetic: compile it without -ffast-math"
#endif

/* MinGW's sqrt, which an unoptimised build calls, works on the x87 unit and so rounds twice. */
#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#define sqrt(x) _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)))
#endif

typedef amble_vec3 Vec3;
typedef amble_aabb Aabb;

/* Stands for "without end" in boxes and distances, and is still safe to square. */
#define ENDLESS 1e30

/* Turns by this angle spread evenly round a circle, however many there are. */
#define GOLDEN_ANGLE 2.399963229728653

HOT double min_of(double a, double b) { return a < b ? a : b; }
HOT double max_of(double a, double b) { return a > b ? a : b; }
HOT double clamp(double x, double low, double high) { return min_of(max_of(x, low), high); }
/* max_of(x, 0), in a form that compilers do not turn into a branch. */
HOT double positive_part(double x) { return (x + fabs(x)) / 2; }
HOT double sign_of(double x) { return (double)((x > 0) - (x < 0)); }
HOT bool is_finite(double x) { return fabs(x) <= DBL_MAX; }

HOT Vec3 vec3(double x, double y, double z) { return (Vec3){x, y, z}; }
HOT Vec3 v_all(double s) { return vec3(s, s, s); }
HOT Vec3 v_add(Vec3 a, Vec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
HOT Vec3 v_sub(Vec3 a, Vec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
HOT Vec3 v_neg(Vec3 a) { return vec3(-a.x, -a.y, -a.z); }
HOT Vec3 v_scale(Vec3 a, double s) { return vec3(a.x * s, a.y * s, a.z * s); }
HOT Vec3 v_mul(Vec3 a, Vec3 b) { return vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
HOT Vec3 v_div(Vec3 a, Vec3 b) { return vec3(a.x / b.x, a.y / b.y, a.z / b.z); }
HOT Vec3 v_abs(Vec3 a) { return vec3(fabs(a.x), fabs(a.y), fabs(a.z)); }
HOT Vec3 v_sign(Vec3 a) { return vec3(sign_of(a.x), sign_of(a.y), sign_of(a.z)); }
/* a + b * s */
HOT Vec3 v_along(Vec3 a, Vec3 b, double s) { return v_add(a, v_scale(b, s)); }
HOT Vec3 v_lerp(Vec3 a, Vec3 b, double t) { return v_along(a, v_sub(b, a), t); }
HOT double v_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HOT double v_length2(Vec3 a) { return v_dot(a, a); }
HOT double v_length(Vec3 a) { return sqrt(v_dot(a, a)); }
HOT double v_distance(Vec3 a, Vec3 b) { return v_length(v_sub(a, b)); }
HOT bool v_equal(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
/* No less than its length, and quicker. */
HOT double v_bound(Vec3 a) { return fabs(a.x) + fabs(a.y) + fabs(a.z); }
HOT bool v_is_zero(Vec3 a) { return v_bound(a) <= 0; }
HOT double v_largest(Vec3 a) { return max_of(a.x, max_of(a.y, a.z)); }
HOT double v_smallest(Vec3 a) { return min_of(a.x, min_of(a.y, a.z)); }
HOT double v_at(Vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

/* `from`, brought nearer to `to` by at most `most`, which may be infinite. */
static inline Vec3 v_approach(Vec3 from, Vec3 to, double most) {
    Vec3 change = v_sub(to, from);
    double length2 = v_length2(change);
    return length2 <= most * most ? to : v_along(from, change, most / sqrt(length2));
}

HOT Vec3 v_axis(int axis, double length) {
    return vec3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

HOT Vec3 v_min(Vec3 a, Vec3 b) {
    return vec3(min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z));
}

HOT Vec3 v_max(Vec3 a, Vec3 b) {
    return vec3(max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z));
}

HOT Vec3 v_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* In a frame whose up is +Y. */
static inline Vec3 horizontal(Vec3 v) { return vec3(v.x, 0, v.z); }
static inline double horizontal_length(Vec3 v) { return sqrt(v.x * v.x + v.z * v.z); }

/* What is left of `a` across a unit direction. */
HOT Vec3 v_across(Vec3 a, Vec3 unit) { return v_along(a, unit, -v_dot(a, unit)); }

/* Zero stays zero. Dividing, where a reciprocal would not, keeps a vector along an axis exact. */
HOT Vec3 v_unit(Vec3 a) {
    double length = v_length(a);
    return length > 0 ? v_div(a, v_all(length)) : v_all(0);
}

/* As v_unit, for a user's vector, whose square may overflow or vanish. */
HOT Vec3 v_direction(Vec3 a) {
    double largest = v_largest(v_abs(a));
    if (largest > 1e-100 && largest < 1e100) return v_unit(a);
    return largest > 0 ? v_unit(v_div(a, v_all(largest))) : v_all(0);
}

/* Some unit vector at right angles to one that is not zero. */
HOT Vec3 v_perpendicular(Vec3 a) {
    return v_unit(fabs(a.x) > fabs(a.z) ? vec3(-a.y, a.x, 0) : vec3(0, -a.z, a.y));
}

HOT bool v_is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }
HOT bool v_is_direction(Vec3 a) { return v_is_finite(a) && !v_is_zero(a); }

HOT bool v_in_range(Vec3 a) {
    return fabs(a.x) <= AMBLE_MAX_COORDINATE && fabs(a.y) <= AMBLE_MAX_COORDINATE &&
           fabs(a.z) <= AMBLE_MAX_COORDINATE;
}

HOT Aabb aabb_empty(void) { return (Aabb){v_all(ENDLESS), v_all(-ENDLESS)}; }
HOT Aabb aabb_endless(void) { return (Aabb){v_all(-ENDLESS), v_all(ENDLESS)}; }
HOT Aabb aabb_about(Vec3 centre, Vec3 half) {
    return (Aabb){v_sub(centre, half), v_add(centre, half)};
}
HOT Aabb aabb_spanning(Vec3 a, Vec3 b) { return (Aabb){v_min(a, b), v_max(a, b)}; }
HOT Aabb aabb_grown(Aabb box, Vec3 by) { return (Aabb){v_sub(box.min, by), v_add(box.max, by)}; }
HOT Aabb aabb_shifted(Aabb box, Vec3 by) { return (Aabb){v_add(box.min, by), v_add(box.max, by)}; }
HOT Aabb aabb_union(Aabb a, Aabb b) { return (Aabb){v_min(a.min, b.min), v_max(a.max, b.max)}; }
HOT Aabb aabb_common(Aabb a, Aabb b) { return (Aabb){v_max(a.min, b.min), v_min(a.max, b.max)}; }
HOT Aabb aabb_with(Aabb box, Vec3 point) { return aabb_union(box, (Aabb){point, point}); }
HOT Vec3 aabb_centre(Aabb box) { return v_scale(v_add(box.min, box.max), 0.5); }
HOT Vec3 aabb_half(Aabb box) { return v_scale(v_sub(box.max, box.min), 0.5); }

HOT Aabb aabb_swept(Aabb box, Vec3 delta) {
    return (Aabb){v_add(box.min, v_min(delta, v_all(0))), v_add(box.max, v_max(delta, v_all(0)))};
}

HOT bool aabb_is_empty(Aabb box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

HOT bool aabb_is_endless(Aabb box) { return v_largest(aabb_half(box)) > ENDLESS * 1e-6; }

/* Touching counts. */
HOT bool aabb_overlaps(Aabb a, Aabb b) {
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z &&
           a.min.y <= b.max.y && a.max.y >= b.min.y;
}

HOT bool aabb_contains(Aabb outer, Aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

#endif
