/* Convex shapes, known by their support points. */
#ifndef AM_GEOMETRY_CONVEX_H
#define AM_GEOMETRY_CONVEX_H

#include "geometry/gap.h"

typedef enum ConvexKind {
    CONVEX_SEGMENT,   /* size.y is its half length; rounded, it is a capsule or a sphere */
    CONVEX_BOX,       /* size is its half extents */
    CONVEX_CYLINDER,  /* size is (radius, half height, radius) */
    CONVEX_CONE,      /* likewise */
    CONVEX_ELLIPSOID, /* size is its radii */
    CONVEX_HULL       /* size scales `points` */
} ConvexKind;

typedef struct HullFaces HullFaces;

typedef struct Convex {
    ConvexKind kind;
    uint32_t point_count;
    const Vec3 *points;
    const HullFaces *faces; /* null for a bare cloud of points */
    Vec3 centre;
    Mat3 axes;
    Vec3 size;
    double rounding; /* it is grown by this much */
} Convex;

/* A capsule that stands as a capsule's core does: another character, most often. */
static inline bool is_post_for(const Convex *convex, Vec3 half) {
    return convex->kind == CONVEX_SEGMENT && convex->rounding > 0 && !core_is_box(half) &&
           convex->axes.y.x == 0 && convex->axes.y.z == 0;
}

/* The gap to a post, unless the two are deep in each other. Crowds ask this most. */
HOT bool apart_from_post(const Convex *convex, Vec3 half, Vec3 centre, Gap *gap) {
    if (!is_post_for(convex, half)) return false;
    Vec3 offset = v_sub(centre, convex->centre);
    Vec3 away = v_sub(offset, clamp_to_half(offset, vec3(0, half.y + convex->size.y, 0)));
    double distance = v_length(away);
    if (distance < convex->rounding / 2) return false;
    Vec3 normal = v_div(away, v_all(distance));
    Vec3 on_axis = v_add(convex->centre, clamp_to_half(offset, vec3(0, convex->size.y, 0)));
    *gap = (Gap){distance - convex->rounding, normal, v_along(on_axis, normal, convex->rounding),
                 FEATURE_CURVE};
    return true;
}

/* These are am_piece_gap, am_piece_extent and am_piece_face for a convex shape. */
Gap am_convex_gap(const Convex *convex, Vec3 half, Vec3 centre);
double am_convex_extent(const Convex *convex, Vec3 direction);
Vec3 am_convex_face(const Convex *convex, Vec3 point, Vec3 normal, double slack);

#endif
