/* The convex hull of a cloud of points: its corners, and its faces with coplanar ones merged. */
#ifndef AM_GEOMETRY_HULL_H
#define AM_GEOMETRY_HULL_H

#include "geometry/convex.h"
#include "geometry/split_tree.h"

typedef struct HullFace {
    Vec3 normal;
    double offset;
    Aabb bounds;
} HullFace;

typedef struct HullEdge {
    uint32_t from, to;
} HullEdge;

struct HullFaces {
    ARRAY(Vec3) points;
    ARRAY(HullFace) faces; /* two for a flat hull, none for a line or a point */
    ARRAY(HullEdge) edges;
    SplitTree point_tree, face_tree;
    Aabb bounds;
};

/* Fills a zeroed hull from at least one point. False if memory runs out. Either way the hull is to
 * be released. */
bool am_hull_build(HullFaces *hull, const amble_allocator *allocator, const Vec3 *cloud,
                   uint32_t count);
void am_hull_release(HullFaces *hull, const amble_allocator *allocator);

#endif
