/* The eye, and the report of a body as it is. */
#include <string.h>

#include "walker/tick.h"

/* Time constants in `eye_smoothing`: after that long, under 1% of a step is left. */
#define EYE_DECAYS 5

void am_smooth_eye(Tick *tick) {
    const amble_settings *settings = tick->settings;
    const Mover *mover = tick->mover;
    double offset = 0;
    if (settings->eye_smoothing > 0) {
        double most = max_of(settings->step_height, settings->snap_distance);
        offset = clamp(tick->state->eye_offset - mover->stepped + mover->snapped, -most, most);
        if (offset != 0) offset *= amble_exp(-EYE_DECAYS * tick->dt / settings->eye_smoothing);
    }
    tick->state->eye_offset = fabs(offset) > mover->profile->tolerance.graze ? offset : 0;
}

/* Above the feet. A crouch keeps its distance below the head. */
static double eye_level(const Profile *profile, const amble_state *state) {
    double lowered = 2 * (profile->standing.middle - stance_of(profile, state)->middle);
    return profile->settings.eye_height - lowered + state->eye_offset;
}

void am_walker_describe_dry(const Character *character, const amble_state *state,
                            amble_walk_result *result) {
    const Profile *profile = character->profile;
    result->velocity = state->velocity;
    result->eye = v_along(state->position, character->axes.y, eye_level(profile, state));
    result->height = 2 * stance_of(profile, state)->middle;
    result->submerged = 0;
    result->crouching = state_has(state, AMBLE_STATE_CROUCHING);
    result->swimming = state_has(state, AMBLE_STATE_SWIMMING);
    result->climbing = state_has(state, AMBLE_STATE_CLIMBING);
    result->eye_in_water = result->jumped = result->landed = result->bumped_head = false;
    result->entered_water = result->left_water = false;
    result->landing_speed = 0;
}

static bool eye_is_under(View *view, const Profile *profile, const amble_state *state, Vec3 feet) {
    Vec3 eye = vec3(feet.x, feet.y + eye_level(profile, state), feet.z);
    return am_point_is_wet(view, eye, profile->tolerance.graze);
}

void am_walker_describe_at(Mover *mover, double submerged, amble_walk_result *result) {
    am_walker_describe_dry(mover->character, &mover->state, result);
    result->submerged = submerged;
    if (submerged > 0)
        result->eye_in_water =
            eye_is_under(&mover->view, mover->profile, &mover->state, mover->feet);
}

void am_walker_describe(Mover *mover, amble_walk_result *result) {
    am_walker_describe_at(mover, volumes_may_be_near(mover) ? am_body_submerged(mover) : 0, result);
}

static void describe_ground(const amble_world *world, const Character *character,
                            amble_ground *ground) {
    const amble_state *state = &character->state;
    const Collider *collider = am_map_get(&world->collider_keys, state->ground_key);
    if (collider) ground->surface.owner = collider->actor.owner;
    if (collider && collider->is_source) ground->surface.owner.user = NULL;
    ground->surface.owner.key = state->ground_key;
    ground->surface.owner.body = state->ground_body;
    ground->surface.face = -1;
    ground->normal = mat_apply(&character->axes, state->ground_normal);
}

/* The character's own neighbourhood may not be changed, so this gathers another. */
static amble_status inspect_water(const amble_world *world, const Character *character,
                                  amble_walk_result *result) {
    const Profile *profile = character->profile;
    const amble_state *state = &character->state;
    Neighbourhood near = {0};
    View view;
    am_view_open(&view, world, character->filter, &near, state->position,
                 character->turned ? &character->axes : NULL, profile->settings.radius);
    result->submerged =
        am_water_submerged(&view, v_all(0), result->height, profile->tolerance.graze);
    result->eye_in_water = result->submerged > 0 && eye_is_under(&view, profile, state, v_all(0));
    am_neighbourhood_release(&near, world_allocator(world));
    return view.status;
}

amble_status am_walker_inspect(const amble_world *world, const Character *character,
                               amble_walk_result *result) {
    const amble_state *state = &character->state;
    amble_walk_result report = {0};
    am_walker_describe_dry(character, state, &report);
    TRY(inspect_water(world, character, &report));
    report.move.position = state->position;
    report.move.grounded = state_has(state, AMBLE_STATE_GROUNDED);
    report.move.overlap = state_has(state, AMBLE_STATE_OVERLAP);
    report.move.crushed = state_has(state, AMBLE_STATE_CRUSHED);
    if (report.move.grounded) describe_ground(world, character, &report.move.ground);
    *result = report;
    return AMBLE_OK;
}
