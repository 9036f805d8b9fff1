/* The shortest translation that parts a core from a shape that it intersects. */
#include "geometry/convex_pair.h"

/* How far clear the core is set to find where it leaves, in units of the noise: a millionth of the
 * pair's size, at which normals are still good to ten digits. */
#define CLEAR_OF_CONVEX 1e8
/* Each round gains the ratio of the depth to the radius of curvature. */
enum { DEPTH_REFINEMENTS = 24 };

static void try_way_out(const ConvexPair *pair, Vec3 normal, Gap *best) {
    double separation = pair_separation(pair, normal);
    if (separation <= best->distance + CONVEX_TIE * pair->noise) return;
    best->distance = separation;
    best->normal = normal;
}

static void try_both_ways(const ConvexPair *pair, Vec3 direction, Gap *best) {
    if (v_is_zero(direction)) return;
    Vec3 normal = v_direction(direction);
    try_way_out(pair, v_neg(normal), best);
    try_way_out(pair, normal, best);
}

/* The separating axis test, for a shape whose edges run three ways at most. */
static void try_faces_and_edges(const ConvexPair *pair, const Vec3 edges[3], Gap *best) {
    for (int i = 0; i < (pair->is_triangle ? 1 : 3); i++) {
        try_both_ways(pair, v_cross(edges[i], edges[(i + 1) % 3]), best);
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) try_both_ways(pair, v_cross(v_axis(axis, 1), edges[i]), best);
    }
}

/* The gap from just outside along a way out. Its point is where the core leaves the shape, and its
 * normal is a way out that is no longer. */
static Gap gap_once_out(const ConvexPair *pair, const Gap *way) {
    Vec3 shift = v_scale(way->normal, CLEAR_OF_CONVEX * pair->noise - way->distance);
    ConvexPair moved = *pair;
    moved.convex.centre = v_sub(pair->convex.centre, shift);
    for (int i = 0; i < 3; i++) moved.corners[i] = v_sub(pair->corners[i], shift);
    Gap gap;
    if (!am_pair_apart(&moved, &gap)) {
        gap = *way;
        gap.point = pair_support(&moved, way->normal);
    }
    gap.point = v_add(gap.point, shift);
    return gap;
}

static Vec3 searched_way_out(const ConvexPair *pair) {
    Gap way = {.normal = am_pair_epa(pair)};
    way.distance = pair_separation(pair, way.normal);
    for (int round = 0; round < DEPTH_REFINEMENTS; round++) {
        Vec3 normal = gap_once_out(pair, &way).normal;
        double gain = pair_separation(pair, normal) - way.distance;
        if (gain <= 0) break;
        way.normal = normal;
        way.distance += gain;
        if (gain <= pair->noise) break;
    }
    return way.normal;
}

Gap am_pair_depth(const ConvexPair *pair) {
    const Convex *convex = &pair->convex;
    Gap best = {.distance = -DBL_MAX, .normal = {-1, 0, 0}};
    /* The axes come first, in the order in which they win ties. */
    for (int axis = 0; axis < 3; axis++) try_both_ways(pair, v_axis(axis, 1), &best);
    if (pair->is_triangle) {
        Vec3 edges[3];
        for (int i = 0; i < 3; i++) edges[i] = v_sub(pair->corners[(i + 1) % 3], pair->corners[i]);
        try_faces_and_edges(pair, edges, &best);
    } else if (convex->kind == CONVEX_BOX || convex->kind == CONVEX_SEGMENT) {
        try_faces_and_edges(pair, (Vec3[3]){convex->axes.x, convex->axes.y, convex->axes.z}, &best);
    } else if (convex->kind != CONVEX_HULL && v_is_zero(pair->half)) {
        try_way_out(pair, am_convex_point_gap(convex, v_all(0)).normal, &best);
    } else {
        try_way_out(pair, searched_way_out(pair), &best);
    }
    best.point = gap_once_out(pair, &best).point;
    return best;
}
