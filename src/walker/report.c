/* The eye, and the report of a body as it is. */
#include "character/blocker.h"
#include "walker/walk.h"

double am_eye_above_feet(const Character *character) {
    double height = 2 * character_stance(character)->middle;
    return eye_above_feet(&character->body, character->settings.eye_height, height) +
           character->state.eye_offset + character->state.crouch_offset;
}

void am_walker_describe(const Character *character, double submerged, bool eye_in_water,
                        amble_walk_result *result) {
    const amble_state *state = &character->state;
    result->velocity = state->velocity;
    result->world_velocity = v_add(state->velocity, state->inherited);
    result->facing = state->facing;
    result->smooth_position = v_along(state->position, state->up, state->eye_offset);
    result->eye = v_along(state->position, state->up, am_eye_above_feet(character));
    result->height = 2 * character_stance(character)->middle;
    result->submerged = submerged;
    result->eye_in_water = eye_in_water;
    result->crouching = state_has(state, AMBLE_STATE_CROUCHING);
    result->swimming = state_has(state, AMBLE_STATE_SWIMMING);
    result->climbing = state_has(state, AMBLE_STATE_CLIMBING);
    result->sliding = state_has(state, AMBLE_STATE_SLIDING);
    result->dashing = state_has(state, AMBLE_STATE_DASHING);
    result->wall_sliding = state_has(state, AMBLE_STATE_WALL_SLIDING);
    result->mantling = state_has(state, AMBLE_STATE_MANTLING);
    result->jumped = result->landed = result->bumped_head = false;
    result->entered_water = result->left_water = false;
    result->landing_speed = 0;
}

bool am_rests_dry(amble_world *world, Character *character, const MoveRequest *request,
                  amble_walk_result *result) {
    if (character->near.roles & WATER_AND_LADDERS ||
        !am_mover_rests(world, character, request, result ? &result->move : NULL))
        return false;
    if (result) am_walker_describe(character, 0, false, result);
    return true;
}

static double submerged_of(const Character *character, const PlacedBody *placed) {
    return am_water_round(placed, state_has(&character->state, AMBLE_STATE_SWIMMING)).submerged;
}

amble_status am_move_and_describe(Transaction *transaction, const MoveRequest *request,
                                  amble_walk_result *result) {
    const Character *character = transaction->mover.character;
    am_mover_run(transaction, request);
    if (!result) return am_mover_finish(transaction, NULL);
    PlacedBody placed = placed_body_of(transaction);
    double submerged = is_surely_dry(transaction) ? 0 : submerged_of(character, &placed);
    bool eye_in_water = submerged > 0 && am_is_wet_at(&placed, am_eye_above_feet(character));
    TRY(am_mover_finish(transaction, &result->move));
    am_walker_describe(character, submerged, eye_in_water, result);
    return AMBLE_OK;
}

static amble_owner owner_of_ground(View *view, const Character *character) {
    const amble_world *world = view->world;
    const amble_state *state = &character->state;
    const Character *carrier = am_carrier_of(world, state);
    if (carrier) return character_owner(carrier);
    if (state->ground_body == AMBLE_CHARACTER_BODY) return (amble_owner){.key = state->ground_key};
    const Collider *collider = am_map_get(&world->collider_keys, state->ground_key);
    amble_owner owner = collider ? collider->actor.owner : (amble_owner){.key = state->ground_key};
    owner.body = state->ground_body;
    if (owner.body) am_view_find_user(view, character_probe(character), &owner);
    return owner;
}

/* The point of the skin that faces it. For a box on an edge, that is the middle of its foot. */
static Vec3 point_of_ground(const Character *character) {
    const Stance *stance = character_stance(character);
    Vec3 normal = character->state.support_normal;
    Vec3 offset = v_along(v_sub(vec3(0, stance->middle, 0), core_support(stance->half, normal)),
                          normal, -character->body.reach);
    return v_add(character->state.position, mat_apply(&character->axes, offset));
}

/* The character's own neighbourhood may not be changed, so this gathers another. */
amble_status am_walker_inspect(const amble_world *world, const Character *character,
                               amble_walk_result *result) {
    const amble_state *state = &character->state;
    Neighbourhood near = {0};
    View view;
    am_character_open_view(&view, world, character, &near);
    PlacedBody placed = {&view, &character->body, *character_stance(character), v_all(0), 1};
    double submerged = submerged_of(character, &placed);
    bool eye_in_water = submerged > 0 && am_is_wet_at(&placed, am_eye_above_feet(character));
    amble_owner owner = owner_of_ground(&view, character);
    am_neighbourhood_release(&near, world_allocator(world));
    TRY(view.status);

    result->move = (amble_move_result){.position = state->position,
                                       .grounded = state_has(state, AMBLE_STATE_GROUNDED),
                                       .overlap = state_has(state, AMBLE_STATE_OVERLAP),
                                       .crushed = state_has(state, AMBLE_STATE_CRUSHED)};
    character_ground(character, &owner, point_of_ground(character), &result->move.ground);
    am_walker_describe(character, submerged, eye_in_water, result);
    return AMBLE_OK;
}
