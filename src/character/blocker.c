#include "character/blocker.h"

/* No real stack is taller; a state that was put together by hand may go round in a circle. */
enum { TALLEST_STACK = 256 };

Character *am_carrier_of(const amble_world *world, const amble_state *state) {
    if (!stands_on_a_character(state)) return NULL;
    Character *carrier = am_map_get(&world->roster->keys, state->ground_key);
    return carrier && carrier->leaf ? carrier : NULL;
}

/* How far its ground is about to carry one that has yet to move in this tick. Riders that move one
 * by one must meet there, or the first would be carried into the second. */
static Vec3 coming_carry(const amble_world *world, const Character *character) {
    for (int i = 0; i < TALLEST_STACK; i++) {
        const Character *carrier = am_carrier_of(world, &character->state);
        if (!carrier) break;
        if (carrier->blocker) return v_all(0); /* it would have taken its riders along */
        character = carrier;
    }
    const amble_state *state = &character->state;
    bool grounded = state_has(state, AMBLE_STATE_GROUNDED);
    if (state->tick + 1 != world->tick || (!grounded && v_is_zero(state->velocity)))
        return v_all(0);
    const Collider *collider = grounded && !state->ground_body
                                   ? am_map_get(&world->collider_keys, state->ground_key)
                                   : NULL;
    if (!collider) return v_scale(state->inherited, world->dt);
    const Actor *ground = &collider->actor;
    Vec3 belt = v_scale(amble_rotate(ground->pose.rotation, ground->surface_velocity), world->dt);
    if (!ground->moving) return belt;
    Vec3 on_it = amble_pose_to_local(ground->previous, state->position);
    return v_add(belt, v_sub(amble_pose_to_world(ground->pose, on_it), state->position));
}

Blocker am_bystander(const amble_world *world, Character *character, bool carried) {
    const amble_state *state = &character->state;
    Blocker blocker = {.character = character,
                       .stance = character_stance(character),
                       .key = character->key,
                       .stands_on = key_underfoot(state),
                       .start = state->position,
                       .base = v_add(state->position, coming_carry(world, character)),
                       .velocity = state->tick + 1 >= world->tick ? state->motion : v_all(0),
                       .lid = ENDLESS,
                       .arrived = true,
                       .heaped = is_heaped(character)};
    blocker.end = blocker.base;
    if (carried) {
        blocker.start = blocker.base;
    } else if (state->tick == world->tick) {
        blocker.start = v_along(blocker.base, state->motion, -world->dt);
    }
    blocker.box = blocker_box(&blocker, state->position);
    return blocker;
}

Blocker am_blocker_at_start(const Blocker *blocker) {
    return (Blocker){
        .character = blocker->character,
        .stance = blocker->first_stance,
        .start = blocker->start,
        .velocity = blocker->first_velocity,
        .arrived = true,
        .box = character_box_at(blocker->character, blocker->first_stance, blocker->start)};
}

/* The second, in the frame of the first, whose centre is the origin. */
static void piece_seen_from(const Blocker *one, Vec3 feet, const Blocker *other, Vec3 other_feet,
                            Piece *piece) {
    const Mat3 *axes = one->character->turned ? &one->character->axes : NULL;
    Vec3 offset = v_add(v_sub(other_feet, feet),
                        v_sub(blocker_centre(other, v_all(0)), blocker_centre(one, v_all(0))));
    am_character_piece(other->character, other->stance, axes ? mat_unapply(axes, offset) : offset,
                       axes, piece);
}

static Vec3 in_world(const Blocker *blocker, Vec3 v) {
    return blocker->character->turned ? mat_apply(&blocker->character->axes, v) : v;
}

Separation am_separation(const Blocker *one, Vec3 feet, const Blocker *other, Vec3 other_feet) {
    Piece piece;
    piece_seen_from(one, feet, other, other_feet, &piece);
    Gap gap = piece_gap(&piece, one->stance->half, v_all(0));
    return (Separation){in_world(one, gap.normal),
                        gap.distance - one->character->body.rounding - skin_between(one, other)};
}

bool am_blockers_meet(const Blocker *one, Vec3 feet, Vec3 travel, const Blocker *other,
                      Vec3 other_feet, Separation *separation) {
    const Character *character = one->character;
    Piece piece;
    piece_seen_from(one, feet, other, other_feet, &piece);
    double reach = character->body.rounding + skin_between(one, other);
    Sweep sweep = {.half = one->stance->half,
                   .delta = character->turned ? mat_unapply(&character->axes, travel) : travel,
                   .reach = reach,
                   .graze = reach - character->body.tolerance.clear};
    Hit hit = {.time = 1};
    if (!am_piece_sweep(&piece, &sweep, &hit)) return false;
    *separation =
        (Separation){in_world(one, hit.gap.normal), -v_dot(sweep.delta, hit.gap.normal) * hit.time};
    return true;
}
