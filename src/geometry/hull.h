/* The convex hull of a cloud of points: its corners, and its faces with coplanar ones merged. */
#ifndef AM_GEOMETRY_HULL_H
#define AM_GEOMETRY_HULL_H

#include "geometry/convex.h"
#include "geometry/split_tree.h"

/* Points within this share of the hull's size of one plane may be taken as in it: a few steps of
 * the grid that it is built on. */
#define HULL_FLUSH 1e-10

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
    /* Point i is joined, by the sides of the hull's triangles, to those in `links` from
     * first_links[i] up to first_links[i + 1]. */
    ARRAY(uint32_t) first_links, links;
    Aabb bounds;
};

static inline Convex convex_of_hull(const HullFaces *hull, Vec3 centre, const Mat3 *axes,
                                    Vec3 scale) {
    return (Convex){
        CONVEX_HULL, hull->points.count, hull->points.items, hull, centre, *axes, scale, 0};
}

/* Fills a zeroed hull from at least one point. False if memory runs out. Either way the hull is to
 * be released. */
bool am_hull_build(HullFaces *hull, const amble_allocator *allocator, const Vec3 *cloud,
                   uint32_t count);
/* The last step of that: the two trees, from the points and faces. */
bool am_hull_build_trees(HullFaces *hull, const amble_allocator *allocator);
void am_hull_release(HullFaces *hull, const amble_allocator *allocator);

#endif
