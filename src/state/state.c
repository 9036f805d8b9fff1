/* A character's amble_state: checking it, saving it, and copying it in and out. */
#include "base/field.h"
#include "state/record.h"
#include "state/state_fields.h"

/* How far from 1 the squared length of a stored normal may be: far above any rounding. */
#define NORMAL_SLACK 1e-6

/* And that of up, from which the axes are made: a few roundings. */
#define UP_SLACK 1e-14

/* Gives the fields that format 1 lacks their values, where those follow from the rest. */
static void upgrade_from_format_1(const amble_world *world, amble_state *state) {
    const Collider *ground = am_map_get(&world->collider_keys, state->ground_key);
    state->ground_part.face = -1;
    if (v_is_direction(state->up)) state->facing = am_axes_of(state->up, state->side).x;
    if (!ground || ground->is_source) return;
    state->ground_part.material = ground->actor.material;
    state->ground_part.role = (uint8_t)ground->actor.role;
}

/* The world may be null. */
static bool suits_world(const amble_world *world, const amble_state *state) {
    return !world || !world->planar || state->up.z == 0 || (state->up.x == 0 && state->up.y == 0);
}

void am_state_write(Stream *stream, const amble_state *state) {
    for (const StateField *field = STATE_FIELDS; field->size; field++) {
        const char *item = (const char *)state + field->offset;
        for (size_t at = 0; at < field->size; at += field->item_size)
            am_put_word(stream, field_load(item + at, field->item_size));
    }
}

amble_status am_state_read(Stream *stream, const amble_world *world, amble_state *state) {
    *state = (amble_state){0};
    for (const StateField *field = STATE_FIELDS; field->size; field++) {
        char *item = (char *)state + field->offset;
        uint64_t largest = field_largest(field->item_size);
        for (size_t at = 0; at < field->size && stream->version >= field->format;
             at += field->item_size)
            field_store(item + at, field->item_size, am_get_word(stream, largest));
    }
    if (stream->version == 1) upgrade_from_format_1(world, state);
    REQUIRE_INTACT(!stream->broken && !am_state_check(state) && suits_world(world, state),
                   "holds a state that is out of range");
    return AMBLE_OK;
}

static bool item_is_in_range(const StateField *field, const void *item) {
    if (!field->is_real) return field_load(item, field->item_size) <= field->largest;
    double value = *(const double *)item;
    return value >= field->min && value <= field->max;
}

static bool is_unit_normal(Vec3 normal) { return fabs(v_length2(normal) - 1) <= NORMAL_SLACK; }

amble_status am_state_check(const amble_state *state) {
    for (const StateField *field = STATE_FIELDS; field->size; field++) {
        const char *item = (const char *)state + field->offset;
        for (size_t at = 0; at < field->size; at += field->item_size)
            if (!item_is_in_range(field, item + at)) return &field->error;
    }
    REQUIRE(fabs(v_length2(state->up) - 1) <= UP_SLACK, "up", "must be a unit vector");
    REQUIRE_DIRECTION(state->side, "side");
    REQUIRE(is_unit_normal(state->facing), "facing", "must be a unit vector");
    if (!state_has(state, AMBLE_STATE_GROUNDED)) return AMBLE_OK;
    REQUIRE(is_unit_normal(state->support_normal), "support_normal",
            "must be a unit vector, while grounded");
    REQUIRE(is_unit_normal(state->ground_normal), "ground_normal",
            "must be a unit vector, while grounded");
    REQUIRE(!am_pose_clean(state->ground_pose, &(amble_pose){0}), "ground_pose",
            "must have a rotation that is not zero, while grounded");
    return AMBLE_OK;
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
    TRY(character_to_edit(world, character, &found));
    REQUIRE_GIVEN(state);
    TRY(am_state_check(state));
    REQUIRE(suits_world(world, state), "up", "must lie in the plane of a 2D world, or across it");
    am_character_set_state(world, found, state);
    return AMBLE_OK;
}
