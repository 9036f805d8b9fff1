/* Every field of amble_state, in the order in which they are saved. Saving and checks follow. */
#ifndef AM_STATE_STATE_FIELDS_H
#define AM_STATE_STATE_FIELDS_H

#include <amble/state.h>

#include "math/vec.h"

/* One or more items of a kind, each saved as a word. */
typedef struct StateField {
    size_t offset, size, item_size;
    bool is_real;
    unsigned format;  /* the first that holds it */
    double min, max;  /* of a real */
    uint64_t largest; /* of an integer's bits */
    amble_error error;
} StateField;

#define STATE_SIZE(name) sizeof(((amble_state *)0)->name)
#define STATE_ROW(name, since, rule)                                                               \
    .offset = offsetof(amble_state, name), .size = STATE_SIZE(name), .format = (since),            \
    .error = {AMBLE_ERROR_INVALID, #name, #name " " rule}

/* clang-format off */

/* A double, or a struct or array of them. */
#define STATE_REALS(name, since, least, most, rule) \
    {STATE_ROW(name, since, rule), .item_size = 8, .is_real = true, .min = (least), .max = (most)}
#define STATE_LENGTHS(name, since) \
    STATE_REALS(name, since, -AMBLE_MAX_COORDINATE, AMBLE_MAX_COORDINATE, "must be finite, and at most 1e9 in size")
#define STATE_TIME(name, since) \
    STATE_REALS(name, since, 0, AMBLE_MAX_COORDINATE, "must be a number from 0 to 1e9")
/* Speeds that come from a collider's motion over a tiny dt may be far beyond a user's limit. */
#define STATE_FINITE(name, since) \
    STATE_REALS(name, since, -ENDLESS, ENDLESS, "must be finite")

/* An integer of any width; then a struct or array of integers, with any values. */
#define STATE_INTEGER(name, since, most) \
    {STATE_ROW(name, since, "is out of range"), .item_size = STATE_SIZE(name), .largest = (most)}
#define STATE_INTEGERS(name, since, type) \
    {STATE_ROW(name, since, ""), .item_size = sizeof(type), .largest = UINT64_MAX}

/* Each row has the field and the format that first holds it; after an earlier one it is zero. Rows
 * of one format keep their order. */
static const StateField STATE_FIELDS[] = {
    STATE_LENGTHS(position, 1),
    STATE_FINITE(velocity, 1),
    STATE_FINITE(inherited, 1),
    STATE_LENGTHS(support_normal, 1),
    STATE_LENGTHS(ground_normal, 1),
    STATE_LENGTHS(ground_pose, 1),
    STATE_INTEGER(ground_key, 1, UINT64_MAX),
    STATE_INTEGER(ground_body, 1, UINT64_MAX),
    STATE_INTEGER(tick, 1, UINT64_MAX),
    STATE_FINITE(base, 1),
    STATE_TIME(coyote_left, 1),
    STATE_TIME(buffer_left, 1),
    STATE_LENGTHS(eye_offset, 1),
    STATE_INTEGER(flags, 1, 2 * (uint64_t)AMBLE_STATE_CORRECTED - 1),
    STATE_LENGTHS(up, 1),
    STATE_REALS(side, 1, -DBL_MAX, DBL_MAX, "must be finite"),
    STATE_INTEGER(ground_part.child, 2, UINT32_MAX),
    STATE_INTEGER(ground_part.triangle, 2, UINT32_MAX),
    STATE_INTEGERS(ground_part.cell, 2, int32_t),
    STATE_INTEGER(ground_part.material, 2, UINT16_MAX),
    STATE_INTEGER(ground_part.face, 2, UINT8_MAX),
    STATE_INTEGER(ground_part.role, 2, AMBLE_ROLE_ONE_WAY),
    STATE_FINITE(lead, 2),
    STATE_TIME(fit_radius, 2),
    STATE_REALS(fit_height, 2, 0, ENDLESS, "must be finite, and not negative"),
    STATE_FINITE(motion, 2),
    STATE_LENGTHS(aim, 2),
    STATE_FINITE(swing, 2),
    STATE_LENGTHS(facing, 2),
    STATE_FINITE(launch, 2),
    STATE_FINITE(pressing, 2),
    STATE_LENGTHS(downhill, 2),
    STATE_LENGTHS(heading, 2),
    STATE_FINITE(move_left, 2),
    STATE_FINITE(rise_left, 2),
    STATE_INTEGER(held_key, 2, UINT64_MAX),
    STATE_INTEGER(held_body, 2, UINT64_MAX),
    STATE_TIME(dash_cooldown, 2),
    STATE_TIME(steering_lock, 2),
    STATE_FINITE(crouch_offset, 2),
    STATE_INTEGER(air_jumps_used, 2, UINT32_MAX),
    STATE_INTEGER(air_dashes_used, 2, UINT32_MAX),
    STATE_INTEGER(buttons, 2, UINT32_MAX),
    STATE_INTEGER(diversions, 2, UINT16_MAX),
    STATE_INTEGER(reversals, 2, UINT16_MAX),
    STATE_INTEGERS(data, 2, uint64_t),
    {0},
};

/* clang-format on */

#endif
