/* What a move's contacts take from the velocity. */
#include "walker/tick.h"

/* A move meets few walls; past this many, the earliest no longer matter. */
enum { MOST_WALLS = 8 };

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

/* A crate that gives way takes no speed: its mass has already slowed the move. */
static bool gave_way(const Character *character, const amble_owner *owner) {
    for (uint32_t i = 0; i < character->pushes.count; i++)
        if (owner_compare(&character->pushes.items[i].owner, owner) == 0) return true;
    return false;
}

static bool contact_is_moving(View *view, const amble_contact *contact, double slack) {
    const amble_owner *owner = &contact->surface.owner;
    if (owner->character.index) return false;
    if (owner->body) { /* a host's body is known only while the neighbourhood holds it */
        Cursor cursor;
        Aabb there = aabb_about(view_point_in(view, contact->point), v_all(slack));
        am_view_find(view, there, ENDLESS, &cursor);
    }
    const Actor *actor = am_view_actor(view, owner->key, owner->body);
    return actor && actor->moving;
}

/* Sorts the move's walls into those that stand in the way of what it inherited, and the rest. The
 * walls of the train that it jumped in are among the rest. Returns whether a ceiling so stands. */
static bool find_walls(const Tick *tick, bool grounded, WallSet *still, WallSet *others) {
    const Character *character = tick->mover->character;
    View *view = &tick->mover->view;
    double slack = tick->mover->profile->tolerance.height;
    bool drifting = !grounded && !v_is_zero(tick->inherited);
    bool still_ceiling = false;
    still->count = others->count = 0;
    for (uint32_t i = 0; i < tick->mover->hindrance_count; i++)
        others->normals[others->count++] = tick->mover->hindrances[i];
    for (uint32_t i = character->contacts.count; i-- > 0;) {
        const amble_contact *contact = &character->contacts.items[i];
        bool ceiling = contact->kind == AMBLE_CONTACT_CEILING;
        if (contact->kind != AMBLE_CONTACT_WALL && !ceiling) continue;
        bool stops_drift = drifting && !contact_is_moving(view, contact, slack);
        still_ceiling = still_ceiling || (ceiling && stops_drift);
        /* A sloped ceiling is a wall to one whom the ground keeps from ducking under it. */
        if ((ceiling && !grounded) || gave_way(character, &contact->surface.owner)) continue;

        Vec3 normal =
            am_wall_in_plan(tick->mover, view_vector_in(view, contact->normal), tick->velocity);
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
        Vec3 whole = along_walls(&still, in_plan(v_add(tick->velocity, tick->inherited)));
        tick->velocity.x = whole.x - tick->inherited.x;
        tick->velocity.z = whole.z - tick->inherited.z;
    }
    tick->velocity = along_walls(&others, tick->velocity);

    if (still_ceiling) {
        /* Only the sum is rising, so the two speeds are cut as one. */
        double whole = min_of(tick->velocity.y + tick->inherited.y, 0);
        tick->inherited.y = min_of(tick->inherited.y, 0);
        tick->velocity.y = whole - tick->inherited.y;
    } else if (tick->mover->ceiling) {
        tick->velocity.y = min_of(tick->velocity.y, 0);
    }
}

void am_clip_velocity(Tick *tick) {
    const Mover *mover = tick->mover;
    bool grounded = state_has(tick->state, AMBLE_STATE_GROUNDED);
    if (mover->wall || mover->ceiling || mover->hindrance_count) clip_by_contacts(tick, grounded);
    if (grounded) tick->velocity.y = 0;
    if (mover->ghosted && tick->request.hovers) tick->velocity.y = tick->inherited.y = 0;
    if (mover->held) tick->velocity = tick->inherited = v_all(0);
}
