/* What the convex kernels share. They leave the shape's rounding to am_convex_gap.
 *
 * The signed distance between two convex shapes is the largest, over all unit normals, of how far
 * a plane with that normal parts them. So each kernel only looks for the normal, and a poor one
 * gives too small a distance, never too large. */
#ifndef AM_GEOMETRY_CONVEX_PAIR_H
#define AM_GEOMETRY_CONVEX_PAIR_H

#include "geometry/convex.h"

/* The rounding of a few dozen operations, as a share of the largest coordinate in them. */
#define CONVEX_NOISE 1e-14
/* Distances that differ by less than this many times the noise are a tie. */
#define CONVEX_TIE 64
/* Unit normals that differ by less than this are the same: well above what a search leaves. */
#define NORMAL_AGREEMENT 1e-9

/* A shape, and a core whose centre is the origin. */
typedef struct ConvexPair {
    Convex convex;
    Vec3 half;
    double noise;     /* a length */
    bool is_triangle; /* three bare points, which `corners` holds ready placed */
    Vec3 corners[3];
} ConvexPair;

/* A point of the core less a point of the shape. All of them together hold the origin if and only
 * if the two intersect. */
typedef struct Difference {
    Vec3 offset, on_convex;
} Difference;

/* The point that is furthest along a direction, both in the shape's own frame. */
Vec3 am_convex_support(const Convex *convex, Vec3 direction);

/* Likewise, in the body's frame. */
static inline Vec3 pair_support(const ConvexPair *pair, Vec3 direction) {
    if (pair->is_triangle) {
        double first = v_dot(pair->corners[0], direction);
        double second = v_dot(pair->corners[1], direction);
        double third = v_dot(pair->corners[2], direction);
        return pair->corners[third > max_of(first, second) ? 2 : second > first];
    }
    const Convex *convex = &pair->convex;
    Vec3 own = am_convex_support(convex, mat_unapply(&convex->axes, direction));
    return v_add(convex->centre, mat_apply(&convex->axes, own));
}

/* The corner of a box about the origin that is furthest along a direction. */
static inline Vec3 corner_along(Vec3 half, Vec3 direction) {
    return vec3(direction.x > 0 ? half.x : -half.x, direction.y > 0 ? half.y : -half.y,
                direction.z > 0 ? half.z : -half.z);
}

/* The difference that is least along a normal. */
static inline Difference pair_difference(const ConvexPair *pair, Vec3 normal) {
    Vec3 on_convex = pair_support(pair, normal);
    return (Difference){v_sub(corner_along(pair->half, v_neg(normal)), on_convex), on_convex};
}

/* How far a plane with this unit normal parts the two. */
static inline double pair_separation(const ConvexPair *pair, Vec3 normal) {
    return v_dot(pair_difference(pair, normal).offset, normal);
}

/* From a box, cylinder, cone or ellipsoid to any point. Sets no feature, as none below do. */
Gap am_convex_point_gap(const Convex *convex, Vec3 point);

/* These give false where the two touch or intersect. The first takes any pair, the second a shape
 * with corners, the last a cylinder, cone or ellipsoid. */
bool am_pair_apart(const ConvexPair *pair, Gap *gap);
bool am_pair_gjk(const ConvexPair *pair, Vec3 guess, Gap *gap);
bool am_pair_curved(const ConvexPair *pair, Gap *gap);

/* For two that touch or intersect. */
Gap am_pair_depth(const ConvexPair *pair);
Vec3 am_pair_epa(const ConvexPair *pair);

/* Visits the plane of each face of a bare cloud of points that meets at the corner which is
 * furthest along a unit direction. All are in the shape's own frame. */
typedef void CloudFaceVisitor(void *context, Vec3 normal, double offset);
void am_cloud_faces(const Convex *cloud, Vec3 direction, CloudFaceVisitor *visit, void *context);

/* Sets the feature. If that is a face, it also gives the gap the face's own normal. */
void am_pair_find_feature(const ConvexPair *pair, Gap *gap);

#endif
