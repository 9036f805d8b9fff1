/* The parts of a character that have a fixed size: its state and its settings. */
#include <string.h>

#include "state/record.h"

#define KNOWN_STATE_FLAGS (2u * AMBLE_STATE_HEAD_HELD - 1)

/* How far from 1 the squared length of a stored normal may be: far above any rounding. */
#define NORMAL_SLACK 1e-6

void am_pass_state(Stream *stream, amble_state *state) {
    am_pass_vector(stream, &state->position);
    am_pass_vector(stream, &state->velocity);
    am_pass_vector(stream, &state->inherited);
    am_pass_vector(stream, &state->support_normal);
    am_pass_vector(stream, &state->ground_normal);
    am_pass_pose(stream, &state->ground_pose);
    state->ground_key = am_pass_word(stream, state->ground_key, UINT64_MAX);
    state->ground_body = am_pass_word(stream, state->ground_body, UINT64_MAX);
    state->tick = am_pass_word(stream, state->tick, UINT64_MAX);
    am_pass_real(stream, &state->base);
    am_pass_real(stream, &state->coyote_left);
    am_pass_real(stream, &state->buffer_left);
    am_pass_real(stream, &state->eye_offset);
    state->flags = am_pass_word(stream, state->flags, UINT32_MAX);
}

#define SETTING(name) offsetof(amble_settings, name)

/* In the order in which they are saved. */
static const size_t real_settings[] = {
    SETTING(radius),      SETTING(height),         SETTING(skin),          SETTING(max_slope),
    SETTING(step_height), SETTING(snap_distance),  SETTING(ground_probe),  SETTING(mass),
    SETTING(gravity),     SETTING(walk_speed),     SETTING(accel_ground),  SETTING(accel_air),
    SETTING(jump_speed),  SETTING(max_fall_speed), SETTING(coyote_time),   SETTING(jump_buffer),
    SETTING(climb_speed), SETTING(fly_speed),      SETTING(fly_accel),     SETTING(buoyancy),
    SETTING(water_drag),  SETTING(swim_speed),     SETTING(swim_accel),    SETTING(swim_enter),
    SETTING(swim_exit),   SETTING(eye_height),     SETTING(eye_smoothing), SETTING(crouch_height),
    SETTING(crouch_speed)};

enum { REAL_SETTING_COUNT = sizeof real_settings / sizeof *real_settings };

/* A byte each. */
static uint64_t packed_choices(const amble_settings *settings) {
    return (uint64_t)settings->shape | (uint64_t)settings->solver << 8 |
           (uint64_t)settings->stepping << 16 | (uint64_t)settings->slopes << 24 |
           (uint64_t)settings->when_stuck << 32 | (uint64_t)settings->mode << 40 |
           (uint64_t)settings->solid << 48 | (uint64_t)settings->ledge_guard << 56;
}

void am_pass_settings(Stream *stream, amble_settings *settings) {
    uint64_t choices = am_pass_word(stream, packed_choices(settings), UINT64_MAX);
    settings->shape = (amble_body_shape)(choices & 0xff);
    settings->solver = (amble_solver)(choices >> 8 & 0xff);
    settings->stepping = (amble_stepping)(choices >> 16 & 0xff);
    settings->slopes = (amble_slopes)(choices >> 24 & 0xff);
    settings->when_stuck = (amble_when_stuck)(choices >> 32 & 0xff);
    settings->mode = (amble_mode)(choices >> 40 & 0xff);
    settings->solid = choices >> 48 & 1;
    settings->ledge_guard = choices >> 56 & 1;
    if (packed_choices(settings) != choices) stream->broken = true;

    settings->max_slides = (uint32_t)am_pass_word(stream, settings->max_slides, UINT32_MAX);
    settings->layer = am_pass_word(stream, settings->layer, UINT64_MAX);
    for (size_t i = 0; i < REAL_SETTING_COUNT; i++)
        am_pass_real(stream, (double *)((char *)settings + real_settings[i]));
}

bool am_settings_identical(const amble_settings *a, const amble_settings *b) {
    if (a == b) return true;
    for (size_t i = 0; i < REAL_SETTING_COUNT; i++) {
        size_t offset = real_settings[i];
        if (memcmp((const char *)a + offset, (const char *)b + offset, sizeof(double)) != 0)
            return false;
    }
    return packed_choices(a) == packed_choices(b) && a->max_slides == b->max_slides &&
           a->layer == b->layer;
}

bool am_pose_is_clean(const amble_pose *pose) {
    amble_pose clean;
    return !am_pose_clean(*pose, &clean) && pose_equal(pose, &clean);
}

/* Speeds that come from a collider's motion over a tiny dt may be far beyond a user's limit. */
static bool is_bounded(double value) { return fabs(value) <= ENDLESS; }
static bool v_is_bounded(Vec3 v) { return is_bounded(v.x) && is_bounded(v.y) && is_bounded(v.z); }

static bool is_unit_normal(Vec3 normal) { return fabs(v_length2(normal) - 1) <= NORMAL_SLACK; }

static amble_status check_saved_ground(const amble_state *state) {
    const amble_pose *pose = &state->ground_pose;
    amble_quat turn = pose->rotation;
    REQUIRE_VECTOR(state->support_normal, "support_normal");
    REQUIRE_VECTOR(state->ground_normal, "ground_normal");
    REQUIRE(v_in_range(pose->position) && v_in_range(vec3(turn.x, turn.y, turn.z)) &&
                is_bounded(turn.w),
            "ground_pose", "must be finite");
    REQUIRE(is_bounded(state->base), "base", "must be finite");
    if (!state_has(state, AMBLE_STATE_GROUNDED)) return AMBLE_OK;
    REQUIRE(is_unit_normal(state->support_normal), "support_normal",
            "must be a unit vector, while grounded");
    REQUIRE(is_unit_normal(state->ground_normal), "ground_normal",
            "must be a unit vector, while grounded");
    REQUIRE(am_pose_is_clean(pose), "ground_pose", "must have a unit rotation, while grounded");
    return AMBLE_OK;
}

amble_status am_state_check(const amble_state *state) {
    REQUIRE_VECTOR(state->position, "position");
    REQUIRE(v_is_bounded(state->velocity), "velocity", "must be finite");
    REQUIRE(v_is_bounded(state->inherited), "inherited", "must be finite");
    REQUIRE_NOT_NEGATIVE(state->coyote_left, "coyote_left");
    REQUIRE_NOT_NEGATIVE(state->buffer_left, "buffer_left");
    REQUIRE(fabs(state->eye_offset) <= AMBLE_MAX_COORDINATE, "eye_offset", "must be finite");
    REQUIRE(!(state->flags & ~(uint64_t)KNOWN_STATE_FLAGS), "flags",
            "must hold only amble_state_flag bits");
    return check_saved_ground(state);
}

amble_status amble_character_get_state(const amble_world *world, amble_character_id character,
                                       amble_state *state) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_GIVEN(state);
    *state = found->state;
    return AMBLE_OK;
}

amble_status amble_character_set_state(amble_world *world, amble_character_id character,
                                       const amble_state *state) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_GIVEN(state);
    TRY(am_state_check(state));
    found->state = *state;
    am_character_disturb(world, found);
    return AMBLE_OK;
}
