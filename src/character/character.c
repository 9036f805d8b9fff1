/* Reading and changing a character between moves. */
#include "character/character.h"

#include <string.h>

#include "character/neighbours.h"
#include "settings/settings.h"

/* A side whose part across up is smaller than this is parallel to it. */
static const double LEAST_SIDE = 1e-6;

#define TELEPORTED_FLAGS                                                                           \
    (AMBLE_STATE_CROUCHING | AMBLE_STATE_WET | AMBLE_STATE_JUMP_DOWN | AMBLE_STATE_DASH_DOWN)
#define GROUND_FLAGS (AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE)

Aabb am_character_box(const Character *character) {
    return character_box_at(character, character_stance(character), character->state.position);
}

OFTEN void am_character_open_view(View *view, const amble_world *world, const Character *character,
                                  Neighbourhood *near) {
    const Body *body = &character->body;
    Vec3 origin = character->state.position;
    if (RARELY(world->planar))
        origin.z = 0 - character->axes.y.z * character_stance(character)->middle;
    am_view_open(view, world, character->filter, near, origin,
                 RARELY(character->turned) ? &character->axes : NULL,
                 2 * max_of(body->standing.middle, body->radius));
}

void am_character_piece(const Character *character, const Stance *stance, Vec3 centre,
                        const Mat3 *axes, Piece *piece) {
    /* Two that stand alike are upright to each other, to the bit. */
    const Mat3 *own = &character->axes;
    bool alike = axes && v_equal(axes->x, own->x) && v_equal(axes->y, own->y);
    Mat3 turned = alike ? mat_identity() : axes ? mat_relative(axes, own) : *own;
    if (core_is_box(stance->half)) {
        piece->kind = PIECE_BOX;
        piece->box = (Box){centre, v_add(stance->half, v_all(character->body.rounding)), turned,
                           mat_is_identity(&turned)};
        return;
    }
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = CONVEX_SEGMENT,
                             .centre = centre,
                             .axes = turned,
                             .size = stance->half,
                             .rounding = character->body.rounding};
}

void am_character_piece_in(const Character *character, Vec3 feet, const View *view, Piece *piece) {
    const Stance *stance = character_stance(character);
    Vec3 to_centre = view_vector_in(view, v_scale(character->axes.y, stance->middle));
    am_character_piece(character, stance, v_add(view_point_in(view, feet), to_centre), view->axes,
                       piece);
}

void am_character_disturb(amble_world *world, Character *character) {
    character->known = (Known){0};
    if (!character->leaf) return;
    Aabb box = am_character_box(character);
    if (!place_in_leaf(world->roster, character, box))
        am_neighbours_move_leaf(world->roster, character, box);
}

Mat3 am_axes_of(Vec3 up, Vec3 side) {
    Vec3 across = v_across(v_direction(side), up);
    if (v_length(across) < LEAST_SIDE) across = v_across(vec3(0, 0, 1), up);
    if (v_length(across) < LEAST_SIDE) across = v_across(vec3(1, 0, 0), up);
    /* Twice, since a side that is nearly parallel leaves mostly rounding the first time. */
    across = v_unit(v_across(v_unit(across), up));
    return (Mat3){across, up, v_cross(across, up)};
}

bool am_character_face(Character *character, Vec3 direction) {
    /* The walker's is unit already. */
    if (!(fabs(v_length2(direction) - 1) < 0.5)) direction = v_direction(direction);
    Vec3 across = v_across(direction, character->state.up);
    if (v_length2(across) < LEAST_SIDE * LEAST_SIDE) return false;
    character->state.facing = v_unit(across);
    return true;
}

void am_character_set_state(amble_world *world, Character *character, const amble_state *state) {
    character->state = *state;
    trail_forget(&character->trail);
    /* One that has never stood anywhere has no rotation, and this leaves it so. */
    am_pose_clean(state->ground_pose, &character->state.ground_pose);
    character->axes = am_axes_of(state->up, state->side);
    character->turned = !mat_is_identity(&character->axes);
    am_character_disturb(world, character);
}

/* The next move takes it from the old size to the new, through nothing. */
static void note_resize(Character *character, const Body *body) {
    amble_state *state = &character->state;
    const Stance *before = character_stance(character), *after = stance_of(body, state);
    if (state->fit_height > 0 ||
        (after->middle == before->middle && body->radius <= character->body.radius))
        return;
    state->fit_radius = character->body.radius;
    state->fit_height = 2 * before->middle;
}

void am_character_set_settings(amble_world *world, Character *character,
                               const amble_settings *settings) {
    bool same_body = am_settings_same_for_mover(&character->settings, settings);
    character->settings = *settings;
    if (same_body) return;
    Body body = am_body_of(settings);
    note_resize(character, &body);
    character->body = body;
    am_neighbours_set_solid(world->roster, character, settings->solid);
    am_character_disturb(world, character);
}

amble_status amble_character_get(const amble_world *world, amble_character_id character,
                                 amble_character_def *def) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_GIVEN(def);
    *def = (amble_character_def){.size = sizeof *def,
                                 .position = found->state.position,
                                 .up = found->axes.y,
                                 .side = found->state.side,
                                 .settings = found->settings,
                                 .filter = *found->filter,
                                 .key = found->key,
                                 .user = found->user};
    return AMBLE_OK;
}

amble_status amble_character_set_settings(amble_world *world, amble_character_id character,
                                          const amble_settings *settings) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    TRY(amble_settings_check(settings));
    if (settings->solid && !found->leaf && !am_neighbours_reserve(world, 1)) return am_no_memory();
    am_character_set_settings(world, found, settings);
    return AMBLE_OK;
}

amble_status amble_character_set_filter(amble_world *world, amble_character_id character,
                                        const amble_filter *filter) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    amble_filter defaults = amble_filter_defaults();
    if (!filter) filter = &defaults;
    TRY(am_filter_check(world, filter));
    const amble_filter *copy = am_filter_keep(filter, world_allocator(world));
    if (!copy) return am_no_memory();
    am_filter_release(found->filter, world_allocator(world));
    found->filter = copy;
    found->near.valid = false;
    am_character_disturb(world, found);
    return AMBLE_OK;
}

amble_status amble_character_set_user(amble_world *world, amble_character_id character,
                                      void *user) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    found->user = user;
    return AMBLE_OK;
}

/* What is horizontal turns along with up, and so does the velocity of one who stands. */
static void turn_walker(amble_state *state, const Mat3 *before, const Mat3 *after) {
    amble_quat turn = amble_quat_between(before->y, after->y);
    /* Upside down at once, it rolls about the way that it faces. That also keeps 2D in its plane.
     */
    if (v_length(v_add(before->y, after->y)) < LEAST_SIDE)
        turn = amble_quat_from_axis_angle(state->facing, AMBLE_PI);
    Vec3 *in_frame[] = {&state->launch, &state->pressing, &state->downhill, &state->heading};
    for (size_t i = 0; i < sizeof in_frame / sizeof *in_frame; i++) {
        if (!v_is_zero(*in_frame[i]))
            *in_frame[i] = mat_unapply(after, amble_rotate(turn, mat_apply(before, *in_frame[i])));
    }
    state->downhill.y = 0;
    if (v_equal(before->y, after->y)) return;
    state->facing = v_unit(v_across(amble_rotate(turn, state->facing), after->y));
    if (state_has(state, AMBLE_STATE_GROUNDED))
        state->velocity = amble_rotate(turn, state->velocity);
}

/* The ground stays as it is in the world, and stays ground if it is still walkable. */
static void reorient(amble_world *world, Character *character, Vec3 up, Vec3 side) {
    amble_state state = character->state;
    Mat3 axes = am_axes_of(up, side);
    Mat3 change = mat_relative(&axes, &character->axes);
    state.support_normal = v_unit(mat_apply(&change, state.support_normal));
    state.ground_normal = v_unit(mat_apply(&change, state.ground_normal));
    /* It is the smaller body that turns, while a change of height has yet to be made. But of one
     * that overlaps something, only the old centre is known to be on the right side of that. */
    double middle = character_stance(character)->middle;
    if (state.fit_height > 0 && state_has(&state, AMBLE_STATE_OVERLAP)) {
        middle = state.fit_height / 2;
    } else if (state.fit_height > 0) {
        middle = min_of(middle, state.fit_height / 2);
        state.fit_height = min_of(state.fit_height, 2 * character->body.standing.middle);
    }
    state.position = v_along(state.position, v_sub(state.up, up), middle);
    turn_walker(&state, &character->axes, &axes);
    double least_rise = state_has(&state, AMBLE_STATE_ON_LEDGE) ? 0 : character->body.walkable_rise;
    if (state.support_normal.y <= least_rise) state_set(&state, GROUND_FLAGS, false);
    state.up = up;
    state.side = side;
    Trail trail = character->trail;
    trail_before_turn(&trail, &character->state, world->tick);
    am_character_set_state(world, character, &state);
    character->trail = trail;
}

amble_status amble_character_set_up(amble_world *world, amble_character_id character,
                                    amble_vec3 up) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_DIRECTION(up, "up");
    if (!v_equal(up, found->axes.y)) reorient(world, found, v_direction(up), found->state.side);
    return AMBLE_OK;
}

amble_status amble_character_set_side(amble_world *world, amble_character_id character,
                                      amble_vec3 side) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_DIRECTION(side, "side");
    if (!v_equal(side, found->state.side)) reorient(world, found, found->axes.y, side);
    return AMBLE_OK;
}

amble_status amble_character_set_position(amble_world *world, amble_character_id character,
                                          amble_vec3 position) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_VECTOR(position, "position");
    trail_shift(&found->trail, v_sub(position, found->state.position));
    found->trail.start.flags &= ~(uint64_t)AMBLE_STATE_GROUNDED; /* its ground's arc is elsewhere */
    found->state.position = position;
    state_set(&found->state, AMBLE_STATE_MANTLING, false);
    am_character_disturb(world, found);
    return AMBLE_OK;
}

amble_status amble_character_teleport(amble_world *world, amble_character_id character,
                                      amble_vec3 position) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    REQUIRE_VECTOR(position, "position");
    const amble_state before = found->state, *old = &before;
    found->state = (amble_state){.position = position,
                                 .up = old->up,
                                 .side = old->side,
                                 .tick = world->tick,
                                 .facing = old->facing,
                                 .buttons = old->buttons,
                                 .flags = old->flags & TELEPORTED_FLAGS};
    memcpy(found->state.data, old->data, sizeof old->data);
    trail_forget(&found->trail);
    am_character_disturb(world, found);
    return AMBLE_OK;
}
