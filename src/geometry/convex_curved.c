/* A segment or a box against a cylinder, cone or ellipsoid, from the shape's formula for a point.
 * GJK would only creep up on a curved surface, and leave half the normal's digits wrong. */
#include "geometry/convex_pair.h"
#include "geometry/search.h"

enum { CORE_EDGES = 12 };

/* The derivative of half the squared distance along an axis. Unlike that of the distance, it has no
 * sudden step where the line passes close to a rim. */
static double pull_along(const Gap *gap, int axis) {
    return gap->distance * v_at(gap->normal, axis);
}

static Gap gap_on_edge(const ConvexPair *pair, Vec3 middle, int axis, double along) {
    return am_convex_point_gap(&pair->convex, v_add(middle, v_axis(axis, along)));
}

/* The nearest place on an edge of the core, or any place where the edge touches the shape. */
static Gap nearest_on_edge(const ConvexPair *pair, Vec3 middle, int axis) {
    double half = v_at(pair->half, axis);
    Gap low = gap_on_edge(pair, middle, axis, -half);
    if (low.distance <= pair->noise || v_at(low.normal, axis) >= -CONVEX_NOISE) return low;
    Gap gap = gap_on_edge(pair, middle, axis, half);
    if (gap.distance <= pair->noise || v_at(gap.normal, axis) <= CONVEX_NOISE) return gap;

    Bracket bracket = {-half, pull_along(&low, axis), half, pull_along(&gap, axis)};
    for (int step = 0; step < 2 * SEARCH_STEPS; step++) {
        double along = bracket_next(&bracket, step);
        gap = gap_on_edge(pair, middle, axis, along);
        if (gap.distance <= pair->noise) return gap;
        bracket_narrow(&bracket, along, pull_along(&gap, axis));
        if (fabs(v_at(gap.normal, axis)) <= CONVEX_NOISE) break;
        if (bracket_width(&bracket) <= pair->noise / CONVEX_TIE) break;
    }
    gap.normal = v_unit(v_across(gap.normal, v_axis(axis, 1)));
    return gap;
}

/* Whether the shape's nearest point lies over a face of the core. Where a whole line or cap is
 * nearest and this misses it, that crosses an edge of the face, and is found there. */
static bool over_core_face(const ConvexPair *pair, Gap *gap) {
    for (int axis = 0; axis < 3; axis++) {
        Vec3 normal = v_axis(axis, v_at(pair->convex.centre, axis) > 0 ? -1 : 1);
        Vec3 point = pair_support(pair, normal);
        double distance = -v_dot(point, normal) - v_at(pair->half, axis);
        Vec3 in_face = v_across(point, normal);
        if (distance <= pair->noise || !v_equal(in_face, clamp_to_half(in_face, pair->half)))
            continue;
        *gap = (Gap){.distance = distance, .normal = normal, .point = point};
        return true;
    }
    return false;
}

/* Edges 4a to 4a + 3 run along axis a. */
static Vec3 core_edge_middle(Vec3 half, int edge) {
    int axis = edge / 4;
    Vec3 first = v_axis((axis + 1) % 3, edge & 1 ? 1 : -1);
    return v_mul(half, v_add(first, v_axis((axis + 2) % 3, edge & 2 ? 1 : -1)));
}

/* The untried edge that reaches furthest against a normal. */
static int likeliest_core_edge(Vec3 half, Vec3 normal, unsigned tried) {
    int likeliest = 0;
    double least = DBL_MAX;
    for (int edge = 0; edge < CORE_EDGES; edge++) {
        double along = v_dot(core_edge_middle(half, edge), normal);
        if (tried >> edge & 1 || along >= least) continue;
        least = along;
        likeliest = edge;
    }
    return likeliest;
}

/* An edge is the nearest once the plane across its normal parts the whole core by as much. */
static bool nearest_core_edge(const ConvexPair *pair, Gap *best) {
    Vec3 near_convex = clamp_to_half(pair->convex.centre, pair->half);
    Gap gap = am_convex_point_gap(&pair->convex, near_convex);
    unsigned tried = 0;
    double nearest = DBL_MAX;
    best->distance = -DBL_MAX;
    for (int i = 0; i < CORE_EDGES && gap.distance > pair->noise; i++) {
        int edge = likeliest_core_edge(pair->half, gap.normal, tried);
        tried |= 1U << edge;
        gap = nearest_on_edge(pair, core_edge_middle(pair->half, edge), edge / 4);
        double separation = pair_separation(pair, gap.normal);
        if (separation > best->distance) {
            best->normal = gap.normal;
            best->distance = separation;
        }
        if (gap.distance < nearest) {
            nearest = gap.distance;
            best->point = gap.point;
        }
        if (separation >= gap.distance - pair->noise) break;
    }
    return best->distance > pair->noise;
}

bool am_pair_curved(const ConvexPair *pair, Gap *gap) {
    if (core_is_box(pair->half)) return over_core_face(pair, gap) || nearest_core_edge(pair, gap);
    *gap = nearest_on_edge(pair, v_all(0), 1);
    if (gap->distance > pair->noise) gap->distance = pair_separation(pair, gap->normal);
    return gap->distance > pair->noise;
}
