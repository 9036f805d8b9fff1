/* Each plane that the answer so far is behind must hold the new answer, which leaves the same
 * problem in one dimension less. */
#include "geometry/half_spaces.h"

#include <string.h>

/* Unit normals nearer than this are one plane's, and directions nearer than this are parallel. */
static const double PARALLEL = 1e-9;

bool am_half_spaces_add(HalfSpaces *spaces, Vec3 normal, double least) {
    for (uint32_t i = 0; i < spaces->count; i++) {
        HalfSpace *space = &spaces->items[i];
        if (v_length2(v_sub(space->normal, normal)) > PARALLEL * PARALLEL) continue;
        *space = (HalfSpace){normal, max_of(least, space->least)};
        return false;
    }
    if (RARELY(spaces->count == MOST_HALF_SPACES)) {
        memmove(spaces->items, spaces->items + 1, --spaces->count * sizeof(HalfSpace));
    }
    spaces->items[spaces->count++] = (HalfSpace){normal, least};
    return true;
}

static double shortfall(const HalfSpace *space, Vec3 point) {
    return space->least - v_dot(space->normal, point);
}

/* Moves `point` along a line as little as the first `count` half spaces need. */
static bool nearest_on_line(const HalfSpace *spaces, uint32_t count, Vec3 direction, double slack,
                            Vec3 *point) {
    double sense = 0;
    for (uint32_t i = 0; i < count; i++) {
        double lack = shortfall(&spaces[i], *point);
        if (lack <= slack) continue;
        double rate = v_dot(spaces[i].normal, direction);
        if (fabs(rate) < PARALLEL || rate * sense < 0) return false;
        sense = rate;
        *point = v_along(*point, direction, lack / rate);
    }
    for (uint32_t i = 0; sense != 0 && i < count; i++) {
        if (shortfall(&spaces[i], *point) > slack) return false;
    }
    return true;
}

/* Moves a point on the plane of `spaces[last]` along it, to within those before. */
static bool nearest_on_plane(const HalfSpace *spaces, uint32_t last, double slack, Vec3 *point) {
    Vec3 normal = spaces[last].normal, foot = *point;
    for (uint32_t i = 0; i < last; i++) {
        if (shortfall(&spaces[i], *point) <= slack) continue;
        Vec3 crease = v_cross(normal, spaces[i].normal);
        double sine = v_length(crease);
        if (sine < PARALLEL) return false;
        crease = v_div(crease, v_all(sine));
        *point = v_along(foot, v_cross(crease, normal), shortfall(&spaces[i], foot) / sine);
        if (!nearest_on_line(spaces, i, crease, slack, point)) return false;
    }
    return true;
}

OFTEN bool am_half_spaces_nearest(const HalfSpaces *spaces, Vec3 target, double slack,
                                  Vec3 *nearest) {
    *nearest = target;
    for (uint32_t i = 0; i < spaces->count; i++) {
        const HalfSpace *space = &spaces->items[i];
        if (shortfall(space, *nearest) <= slack) continue;
        if (v_is_zero(space->normal)) return false;
        *nearest = v_along(target, space->normal, shortfall(space, target));
        if (i == 0) continue;
        Vec3 point = *nearest; /* a copy, so that the answer can stay in registers */
        if (!nearest_on_plane(spaces->items, i, slack, &point)) return false;
        *nearest = point;
    }
    return true;
}
