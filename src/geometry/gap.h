/* What the kernels take and give. See piece.h for the frame and for a body's core. */
#ifndef AM_GEOMETRY_GAP_H
#define AM_GEOMETRY_GAP_H

#include "base/hints.h"
#include "math/transform.h"

typedef enum Feature {
    FEATURE_FACE,  /* the normal is that of a flat face of the piece */
    FEATURE_CURVE, /* it is that of a smooth surface */
    FEATURE_EDGE   /* it comes from the body, which touches an edge, a rim or a corner */
} Feature;

typedef struct Gap {
    /* From the piece's surface to the core. Where they intersect it is minus the shortest
     * translation that parts them. For a convex piece, the plane across `normal` parts the two by
     * this much even where the search has not converged: it is never too large. */
    double distance;
    Vec3 normal; /* unit, towards the core */
    Vec3 point;  /* on the piece */
    Feature feature;
} Gap;

/* A core that goes from `from` to `from + delta`. It misses if it stays `graze` away, or never gets
 * nearer than it starts. Otherwise it stops `reach` away, or at once if it starts nearer. The small
 * band between the two is what lets a body slide over a flush seam without meeting it. */
typedef struct Sweep {
    Vec3 half, from, delta;
    double reach, graze;
    /* No straight path follows a hollow surface, so a field's is taken as chords, which stray from
     * it by up to this much. */
    double give;
} Sweep;

typedef struct Hit {
    double time; /* from 0 to 1 */
    Gap gap;     /* at that time */
} Hit;

static inline bool core_is_box(Vec3 half) { return half.x + half.z > 0; }

/* How far a core reaches from its centre along a unit direction. */
static inline double core_extent(Vec3 half, Vec3 direction) {
    return v_dot(half, v_abs(direction));
}

/* The nearest point of a box about the origin. */
static inline Vec3 clamp_to_half(Vec3 point, Vec3 half) {
    return v_min(v_max(point, v_neg(half)), half);
}

/* The point of a core that is furthest along a direction; the middle of them, if several are. */
HOT Vec3 core_support(Vec3 half, Vec3 direction) {
    if (core_is_box(half)) return v_mul(half, v_sign(direction));
    return vec3(0, fabs(direction.y) > 0 ? copysign(half.y, direction.y) : 0, 0);
}

#endif
