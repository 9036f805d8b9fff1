/* The gap between a triangle and a core, to be inlined into a sweep's search. */
#ifndef AM_GEOMETRY_TRIANGLE_GAP_H
#define AM_GEOMETRY_TRIANGLE_GAP_H

#include "geometry/triangle.h"

/* The general way, for a box or a core that cuts the triangle. */
Gap am_triangle_as_hull(const Triangle *triangle, Vec3 half, Vec3 centre);

/* An edge's normal this near the face's, as 1 - cosine, is the face's with rounding on it. */
static const double EDGE_IS_FACE = 1e-14;

/* The point of the edge from a to b that is nearest to an upright segment about the origin: the one
 * nearest in plan, then the one nearest to the segment's point at that height. */
HOT Vec3 edge_nearest(Vec3 a, Vec3 b, double half_length) {
    Vec3 edge = v_sub(b, a);
    double plan2 = edge.x * edge.x + edge.z * edge.z + DBL_MIN;
    double length2 = plan2 + edge.y * edge.y;
    double plan_along = -(a.x * edge.x + a.z * edge.z);
    double height = a.y + min_of(positive_part(plan_along), plan2) / plan2 * edge.y;
    double along = plan_along + (clamp(height, -half_length, half_length) - a.y) * edge.y;
    return v_along(a, edge, min_of(positive_part(along), length2) / length2);
}

HOT Vec3 to_segment(Vec3 point, double half_length) {
    return vec3(-point.x, clamp(point.y, -half_length, half_length) - point.y, -point.z);
}

/* Starts from the edge across from corner `likeliest`, which is nearly always the one. */
HOT Gap edges_gap(const Triangle *triangle, Vec3 half, Vec3 centre, int likeliest) {
    static const int AFTER[4] = {1, 2, 0, 1};
    Vec3 a = v_sub(triangle->corner[AFTER[likeliest]], centre);
    Vec3 b = v_sub(triangle->corner[AFTER[likeliest + 1]], centre);
    Vec3 across = v_sub(triangle->corner[likeliest], centre);
    Vec3 nearest = edge_nearest(a, b, half.y);
    Vec3 away = to_segment(nearest, half.y);
    bool settled = v_dot(away, v_sub(across, nearest)) <= 0;
    for (int i = 0; i < 2 && !settled; i++) {
        Vec3 other = edge_nearest(i == 0 ? a : b, across, half.y);
        if (v_length2(to_segment(other, half.y)) >= v_length2(away)) continue;
        nearest = other;
        away = to_segment(other, half.y);
    }
    double distance = v_length(away);
    if (!(distance > 0)) return am_triangle_as_hull(triangle, half, centre);
    return (Gap){distance, v_div(away, v_all(distance)), v_add(centre, nearest), FEATURE_EDGE};
}

HOT Gap triangle_gap(const Triangle *triangle, Vec3 half, Vec3 centre) {
    double height = v_dot(triangle->normal, v_sub(centre, triangle->corner[0]));
    Vec3 normal = v_scale(triangle->normal, copysign(1, height));
    double distance = fabs(height) - core_extent(half, normal);
    /* Under the core's nearest point, or where the plane cuts its axis. */
    Vec3 point = centre;
    if (distance > 0) {
        point = v_along(v_sub(centre, core_support(half, normal)), normal, -distance);
    } else if (normal.y != 0) {
        point.y -= fabs(height) / normal.y;
    }
    Vec3 weights = triangle_weights(triangle, point);
    double least = v_smallest(weights);
    if (distance > 0 && weights_cover(weights)) return (Gap){distance, normal, point, FEATURE_FACE};
    bool pierced = least >= 0 && !v_is_zero(normal);
    /* Branches, not an index: a processor guesses them, and need not wait for the weights. */
    Gap gap = RARELY(pierced) || RARELY(core_is_box(half))
                  ? am_triangle_as_hull(triangle, half, centre)
              : weights.x <= least ? edges_gap(triangle, half, centre, 0)
              : weights.y <= least ? edges_gap(triangle, half, centre, 1)
                                   : edges_gap(triangle, half, centre, 2);
    if (v_dot(gap.normal, normal) > 1 - EDGE_IS_FACE) {
        gap.normal = normal;
        gap.feature = FEATURE_FACE;
    }
    return gap;
}

#endif
