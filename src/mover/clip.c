#include "mover/clip.h"

#include "mover/move.h"

/* A wall whose line on the ground is shorter than this runs parallel to the ground. */
static const double LEAST_CREASE = 1e-9;

/* The share of `rounding` by which a result may enter a wall: so little that many legs together
 * are still rounding. */
static const double WALL_SLACK = 0.05;

static double wall_slack(Vec3 wanted, double rounding) {
    return max_of(WALL_SLACK * rounding, 4 * DBL_EPSILON * v_largest(v_abs(wanted)));
}

Vec3 am_clip(const HalfSpaces *walls, Vec3 wanted, double rounding) {
    Vec3 left;
    return am_half_spaces_nearest(walls, wanted, wall_slack(wanted, rounding), &left) ? left
                                                                                      : v_all(0);
}

HOT bool nearest_on_ground(const HalfSpaces *walls, HalfSpace plane, Vec3 wanted, double rounding,
                           Vec3 *left) {
    HalfSpaces creases;
    creases.count = walls->count;
    for (uint32_t i = 0; i < walls->count; i++) {
        const HalfSpace *wall = &walls->items[i];
        double lean = wall->normal.y / plane.normal.y;
        Vec3 normal = horizontal(v_along(wall->normal, plane.normal, -lean));
        double least = wall->least - lean * plane.least;
        double length = horizontal_length(normal);
        creases.items[i] = length < LEAST_CREASE
                               ? (HalfSpace){v_all(0), least}
                               : (HalfSpace){v_div(normal, v_all(length)), least / length};
    }
    wanted = horizontal(wanted);
    if (!am_half_spaces_nearest(&creases, wanted, wall_slack(wanted, rounding), left)) return false;
    left->y = rise_along(plane.normal, *left) + plane.least / plane.normal.y;
    return true;
}

OFTEN Vec3 am_clip_on_plane(const HalfSpaces *walls, HalfSpace plane, Vec3 wanted,
                            double rounding) {
    Vec3 left;
    return nearest_on_ground(walls, plane, wanted, rounding, &left) ? left : v_all(0);
}

/* The result may be no higher than the vertical part would end alone. */
Vec3 am_clip_in_air(const HalfSpaces *walls, Vec3 wanted, double rounding) {
    if (walls->count == 0) return wanted;
    Vec3 whole = am_clip(walls, wanted, rounding);
    double slack = wall_slack(wanted, rounding);
    if (whole.y <= wanted.y + slack) return whole;
    Vec3 vertical = am_clip(walls, vec3(0, wanted.y, 0), rounding);
    double height = max_of(vertical.y, wanted.y);
    if (whole.y <= height + slack) return whole;
    Vec3 left;
    return nearest_on_ground(walls, (HalfSpace){UPWARD, height}, wanted, rounding, &left)
               ? left
               : vertical;
}
