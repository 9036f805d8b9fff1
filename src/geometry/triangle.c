#include "geometry/flat.h"

/* An edge's normal this near the face's, as 1 - cosine, is the face's with rounding on it. */
static const double EDGE_IS_FACE = 1e-14;

/* Whether a point, seen along the normal, is on the triangle. */
static bool triangle_covers(const Triangle *triangle, Vec3 point) {
    Vec3 a = v_sub(triangle->corner[0], point);
    Vec3 b = v_sub(triangle->corner[1], point);
    Vec3 c = v_sub(triangle->corner[2], point);
    Vec3 across_a = v_cross(triangle->normal, a);
    return v_dot(across_a, b) >= 0 && v_dot(across_a, c) <= 0 &&
           v_dot(v_cross(triangle->normal, b), c) >= 0;
}

/* The point of the edge from a to b that is nearest to an upright segment about the origin. */
static Vec3 edge_nearest(Vec3 a, Vec3 b, double half_length) {
    Vec3 edge = v_sub(b, a);
    double plan2 = edge.x * edge.x + edge.z * edge.z;
    double plan_along = -(a.x * edge.x + a.z * edge.z);
    double share = plan_along <= 0 ? 0 : plan_along >= plan2 ? 1 : plan_along / plan2;
    double height = a.y + share * edge.y;
    if (fabs(height) > half_length) {
        double end = height > 0 ? half_length : -half_length;
        double along = plan_along + (end - a.y) * edge.y;
        double length2 = plan2 + edge.y * edge.y;
        share = along <= 0 ? 0 : along >= length2 ? 1 : along / length2;
    }
    return v_along(a, edge, share);
}

static Gap triangle_as_hull(const Triangle *triangle, Vec3 half, Vec3 centre) {
    Convex hull = {.kind = CONVEX_HULL,
                   .point_count = 3,
                   .points = triangle->corner,
                   .axes = mat_identity(),
                   .size = v_all(1)};
    return am_convex_gap(&hull, half, centre);
}

static Gap edges_gap(const Triangle *triangle, Vec3 half, Vec3 centre) {
    Vec3 nearest = v_all(0);
    Vec3 away = v_all(0);
    double least2 = DBL_MAX;
    Vec3 from = v_sub(triangle->corner[2], centre);
    for (int i = 0; i < 3; i++) {
        Vec3 to = v_sub(triangle->corner[i], centre);
        Vec3 point = edge_nearest(from, to, half.y);
        Vec3 between = vec3(-point.x, clamp(point.y, -half.y, half.y) - point.y, -point.z);
        if (v_length2(between) < least2) {
            least2 = v_length2(between);
            nearest = point;
            away = between;
        }
        from = to;
    }
    if (least2 == 0) return triangle_as_hull(triangle, half, centre);
    double distance = sqrt(least2);
    return (Gap){distance, v_div(away, v_all(distance)), v_add(centre, nearest), FEATURE_EDGE};
}

Gap am_triangle_gap(const Triangle *triangle, Vec3 half, Vec3 centre) {
    double height = v_dot(triangle->normal, v_sub(centre, triangle->corner[0]));
    Vec3 normal = height < 0 ? v_neg(triangle->normal) : triangle->normal;
    double distance = fabs(height) - core_extent(half, normal);
    if (distance > 0) {
        Vec3 under = v_along(v_sub(centre, core_support(half, normal)), normal, -distance);
        if (triangle_covers(triangle, under)) return (Gap){distance, normal, under, FEATURE_FACE};
    } else if (!core_is_box(half) && !v_is_zero(normal)) {
        Vec3 crossing = centre;
        if (normal.y != 0) crossing.y -= fabs(height) / normal.y;
        if (triangle_covers(triangle, crossing)) return triangle_as_hull(triangle, half, centre);
    }
    Gap gap = core_is_box(half) ? triangle_as_hull(triangle, half, centre)
                                : edges_gap(triangle, half, centre);
    if (v_dot(gap.normal, normal) > 1 - EDGE_IS_FACE) {
        gap.normal = normal;
        gap.feature = FEATURE_FACE;
    }
    return gap;
}

Screen am_triangle_screen(const Triangle *triangle, const Sweep *sweep, Hit *hit, Rest *rest) {
    double height = v_dot(triangle->normal, v_sub(sweep->from, triangle->corner[0]));
    FacePass pass = face_pass(triangle->normal, height, sweep);
    if (pass_stays_clear(&pass, sweep)) {
        if (v_is_zero(pass.normal)) return SCREEN_UNSURE;
        if (!pass_rests(&pass, sweep, rest)) return SCREEN_MISS;
        rest->gap = pass_gap(&pass, sweep, 1);
        return triangle_covers(triangle, rest->gap.point) ? SCREEN_RESTS : SCREEN_MISS;
    }
    if (!pass_enters(&pass, sweep)) return SCREEN_UNSURE;
    double time = pass_time(&pass, sweep);
    if (time >= hit->time) return SCREEN_MISS;
    Gap gap = pass_gap(&pass, sweep, time);
    if (!triangle_covers(triangle, gap.point)) return SCREEN_UNSURE;
    *hit = (Hit){time, gap};
    return SCREEN_HIT;
}
