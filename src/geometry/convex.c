/* Between a core and a convex shape: picks the quickest kernel that is exact for the pair. */
#include "geometry/convex_pair.h"
#include "geometry/hull.h"

/* About the largest coordinate of a shape in its own frame. */
static double convex_scale(const Convex *convex) {
    Vec3 most = v_all(convex->kind == CONVEX_HULL ? 0 : 1);
    if (convex->kind == CONVEX_HULL && convex->faces) {
        most = v_max(v_abs(convex->faces->bounds.min), v_abs(convex->faces->bounds.max));
    } else if (convex->kind == CONVEX_HULL) {
        for (uint32_t i = 0; i < convex->point_count; i++)
            most = v_max(most, v_abs(convex->points[i]));
    }
    return v_largest(v_mul(most, v_abs(convex->size)));
}

static void pair_set(ConvexPair *pair, const Convex *convex, Vec3 half, Vec3 centre) {
    pair->convex = *convex;
    pair->convex.centre = v_sub(convex->centre, centre);
    pair->half = half;
    pair->noise = CONVEX_NOISE *
                  (convex_scale(convex) + v_largest(half) + v_largest(v_abs(pair->convex.centre)));
    pair->is_triangle = convex->kind == CONVEX_HULL && convex->point_count == 3 && !convex->faces;
    for (int i = 0; i < 3; i++) {
        pair->corners[i] = pair->convex.centre;
        if (!pair->is_triangle) continue;
        Vec3 placed = mat_apply(&convex->axes, v_mul(convex->points[i], convex->size));
        pair->corners[i] = v_add(pair->corners[i], placed);
    }
}

static bool apart_from_point(const ConvexPair *pair, Vec3 point, Gap *gap) {
    Vec3 away = v_sub(clamp_to_half(point, pair->half), point);
    *gap = (Gap){.distance = v_length(away), .normal = v_unit(away), .point = point};
    return gap->distance > pair->noise;
}

/* The nearest place in plan, then clamped to each segment in turn. */
static bool apart_from_segment(const ConvexPair *pair, Gap *gap) {
    Vec3 centre = pair->convex.centre;
    Vec3 axis = pair->convex.axes.y;
    double half = pair->convex.size.y;
    double lean2 = axis.x * axis.x + axis.z * axis.z;
    double along = lean2 > 0 ? -(centre.x * axis.x + centre.z * axis.z) / lean2 : 0;
    Vec3 on_core = clamp_to_half(v_along(centre, axis, clamp(along, -half, half)), pair->half);
    along = clamp(v_dot(v_sub(on_core, centre), axis), -half, half);
    if (!apart_from_point(pair, v_along(centre, axis, along), gap)) return false;
    /* Where the two nearly cross, the difference of their points is too rough a normal. */
    if (pair_separation(pair, gap->normal) >= gap->distance - CONVEX_TIE * pair->noise) return true;
    return am_pair_gjk(pair, gap->normal, gap);
}

/* Most often the corner of the core that points at the box is the nearest. */
static bool apart_from_box(const ConvexPair *pair, Gap *gap) {
    Vec3 guess = am_convex_point_gap(&pair->convex, vec3(0, -pair->half.y, 0)).normal;
    Vec3 corner = corner_along(pair->half, v_neg(guess));
    *gap = am_convex_point_gap(&pair->convex, corner);
    double behind_corner = v_dot(corner, gap->normal) + core_extent(pair->half, gap->normal);
    if (gap->distance <= pair->noise) return false;
    return behind_corner <= pair->noise || am_pair_gjk(pair, gap->normal, gap);
}

/* Most often the core's nearest corner is over the face. */
static bool apart_from_triangle(const ConvexPair *pair, Gap *gap) {
    const Vec3 *corners = pair->corners;
    Vec3 winding = v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0]));
    Vec3 normal = v_unit(v_dot(winding, corners[0]) > 0 ? v_neg(winding) : winding);
    Vec3 nearest = core_support(pair->half, v_neg(normal));
    for (int i = 0; i < 3; i++) {
        Vec3 edge = v_sub(corners[(i + 1) % 3], corners[i]);
        Vec3 inward = v_cross(winding, edge);
        if (v_dot(inward, v_sub(nearest, corners[i])) <= 0) return am_pair_gjk(pair, normal, gap);
    }
    double distance = pair_separation(pair, normal);
    *gap =
        (Gap){.distance = distance, .normal = normal, .point = v_along(nearest, normal, -distance)};
    return distance > 0 || am_pair_gjk(pair, normal, gap);
}

bool am_pair_apart(const ConvexPair *pair, Gap *gap) {
    const Convex *convex = &pair->convex;
    if (pair->is_triangle) return apart_from_triangle(pair, gap);
    if (convex->kind == CONVEX_HULL) return am_pair_gjk(pair, v_neg(convex->centre), gap);
    if (convex->kind == CONVEX_SEGMENT) {
        if (convex->size.y == 0) return apart_from_point(pair, convex->centre, gap);
        if (!core_is_box(pair->half)) return apart_from_segment(pair, gap);
        return am_pair_gjk(pair, v_neg(convex->centre), gap);
    }
    if (v_is_zero(pair->half)) {
        *gap = am_convex_point_gap(convex, v_all(0));
        return gap->distance > pair->noise;
    }
    return convex->kind == CONVEX_BOX ? apart_from_box(pair, gap) : am_pair_curved(pair, gap);
}

Gap am_convex_gap(const Convex *convex, Vec3 half, Vec3 centre) {
    Gap gap;
    if (apart_from_post(convex, half, centre, &gap)) return gap;
    ConvexPair pair;
    pair_set(&pair, convex, half, centre);
    if (!am_pair_apart(&pair, &gap)) gap = am_pair_depth(&pair);
    am_pair_find_feature(&pair, &gap);
    gap.distance -= convex->rounding;
    gap.point = v_add(v_along(gap.point, gap.normal, convex->rounding), centre);
    return gap;
}
