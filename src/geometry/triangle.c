#include "geometry/triangle_gap.h"

SELDOM Gap am_triangle_as_hull(const Triangle *triangle, Vec3 half, Vec3 centre) {
    Convex hull = {.kind = CONVEX_HULL,
                   .point_count = 3,
                   .points = triangle->corner,
                   .axes = mat_identity(),
                   .size = v_all(1)};
    return am_convex_gap(&hull, half, centre);
}

Gap am_triangle_gap(const Triangle *triangle, Vec3 half, Vec3 centre) {
    return triangle_gap(triangle, half, centre);
}
