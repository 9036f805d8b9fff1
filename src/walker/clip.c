/* What a move's contacts take from the velocity. */
#include "mover/stages.h"
#include "walker/tick.h"

/* A move meets few walls; past this many, the earliest no longer matter. */
enum { MOST_WALLS = MOST_LIMITS };

typedef struct WallSet {
    Vec3 normals[MOST_WALLS]; /* unit, in plan */
    uint32_t count;
} WallSet;

static bool walls_allow(const WallSet *walls, Vec3 velocity, double slack) {
    for (uint32_t i = 0; i < walls->count; i++)
        if (v_dot(velocity, walls->normals[i]) < -slack) return false;
    return true;
}

/* The nearest velocity that enters no wall. Upright walls have an upright crease, so where no one
 * wall leaves a way, nothing is left in plan. */
static Vec3 along_walls(const WallSet *walls, Vec3 velocity) {
    if (walls_allow(walls, velocity, 0)) return velocity;
    double slack = SPEED_ROUNDING * (fabs(velocity.x) + fabs(velocity.z));
    for (uint32_t i = 0; i < walls->count; i++) {
        if (v_dot(velocity, walls->normals[i]) >= 0) continue;
        Vec3 along = v_across(velocity, walls->normals[i]);
        if (walls_allow(walls, along, slack)) return along;
    }
    return vec3(0, velocity.y, 0);
}

/* Sorts the move's walls into those that stand in the way of what it inherited, and the rest. The
 * walls of the train that it jumped in are among the rest. Returns whether a ceiling so stands. */
static bool find_walls(const Tick *tick, bool grounded, WallSet *still, WallSet *others) {
    bool drifting = !grounded && !v_is_zero(tick->inherited);
    bool still_ceiling = false;
    still->count = others->count = 0;
    for (uint32_t i = tick->move->limits; i-- > 0;) {
        const Limit *limit = &tick->mover->limits[i];
        bool stops_drift = drifting && !limit->moving;
        still_ceiling = still_ceiling || (limit->ceiling && stops_drift);
        /* A sloped ceiling is a wall to one whom the ground keeps from ducking under it. */
        if (limit->ceiling && !grounded) continue;

        Vec3 plane = grounded ? am_ground_ahead(tick->mover, tick->move, tick->velocity) : UPWARD;
        Vec3 normal = horizontal(v_along(limit->normal, plane, -limit->normal.y / plane.y));
        WallSet *walls = stops_drift ? still : others;
        if (walls->count < MOST_WALLS && v_length2(normal) > SPEED_ROUNDING)
            walls->normals[walls->count++] = v_unit(normal);
    }
    return still_ceiling;
}

static void clip_by_contacts(Tick *tick, bool grounded) {
    WallSet still;
    WallSet others;
    bool still_ceiling = find_walls(tick, grounded, &still, &others);
    if (still.count) {
        tick->inherited = along_walls(&still, tick->inherited);
        Vec3 whole = along_walls(&still, horizontal(v_add(tick->velocity, tick->inherited)));
        tick->velocity.x = whole.x - tick->inherited.x;
        tick->velocity.z = whole.z - tick->inherited.z;
    }
    tick->velocity = along_walls(&others, tick->velocity);

    if (still_ceiling) {
        /* Only the sum is rising, so the two speeds are cut as one. */
        double whole = min_of(tick->velocity.y + tick->inherited.y, 0);
        tick->inherited.y = min_of(tick->inherited.y, 0);
        tick->velocity.y = whole - tick->inherited.y;
    } else if (tick->move->ceiling) {
        tick->velocity.y = min_of(tick->velocity.y, 0);
    }
}

void am_clip_velocity(Tick *tick) {
    bool grounded = tick->move->grounded;
    if (tick->move->limits) clip_by_contacts(tick, grounded);
    if (grounded) tick->velocity.y = 0;
    if (tick->move->ghosted && tick->request.hovers) tick->velocity.y = tick->inherited.y = 0;
    if (tick->move->held) tick->velocity = tick->inherited = v_all(0);
}
