/* The built-in moves, a file each. They use only what amble/tick.h gives a game. */
#ifndef AM_MOVES_MOVES_H
#define AM_MOVES_MOVES_H

#include <amble/tick.h>

#include "math/vec.h"

/* A share of a velocity or a wish that is only the rounding of a change of axes. */
#define SPEED_ROUNDING 1e-9

/* A mode sets its flag again on every tick for which it goes on. */
#define MODE_FLAGS                                                                                 \
    (AMBLE_STATE_SWIMMING | AMBLE_STATE_CLIMBING | AMBLE_STATE_CLIMBING_OUT |                      \
     AMBLE_STATE_DASHING | AMBLE_STATE_MANTLING | AMBLE_STATE_WALL_SLIDING)

#define VOLUME_FLAGS (AMBLE_STATE_SWIMMING | AMBLE_STATE_CLIMBING | AMBLE_STATE_CLIMBING_OUT)

/* What one who is in the air is wishing into. */
typedef enum Ahead { AHEAD_CLEAR, AHEAD_EDGE, AHEAD_TOUCHED } Ahead;

static inline bool was_so(const amble_tick *tick, uint64_t flags) {
    return tick->flags_before & flags;
}
static inline bool is_so(const amble_tick *tick, uint64_t flags) {
    return tick->state->flags & flags;
}

static inline void set_flags(amble_tick *tick, uint64_t flags, bool on) {
    tick->state->flags = on ? tick->state->flags | flags : tick->state->flags & ~flags;
}

static inline bool is_flier(const amble_tick *tick) {
    return RARELY(tick->settings->mode != AMBLE_MODE_WALK);
}

static inline bool is_animated(const amble_input *input) {
    return RARELY(input->animated) || RARELY(input->root_motion_lifts) ||
           RARELY(!v_is_zero(input->root_motion));
}

static inline bool is_ghost(const amble_tick *tick) {
    return RARELY(tick->settings->when_stuck == AMBLE_STUCK_GHOST) &&
           is_so(tick, AMBLE_STATE_OVERLAP);
}

/* On the ground, or in the coyote time after it. */
static inline bool has_footing(const amble_tick *tick) {
    return tick->grounded ||
           (tick->state->coyote_left > 0 &&
            tick->velocity.y <= SPEED_ROUNDING * horizontal_length(tick->velocity));
}

/* The unit direction of the horizontal wish; zero if there is none. */
static inline Vec3 wish_heading(const amble_tick *tick) {
    Vec3 wish = horizontal(tick->wish);
    return v_length2(wish) > SPEED_ROUNDING * SPEED_ROUNDING ? v_unit(wish) : v_all(0);
}

/* Ends this part of the tick when so much time has passed, if that is sooner by more than rounding.
 */
static inline void split_after(amble_tick *tick, double time) {
    if (time < tick->dt * (1 - SPEED_ROUNDING)) tick->dt = max_of(time, tick->dt * SPEED_ROUNDING);
}

static inline void go_steadily(amble_tick *tick, Vec3 velocity) {
    tick->velocity = velocity;
    tick->travel = v_scale(velocity, tick->dt);
}

/* From now on its own velocity is measured against something else, and its whole stays the same. */
static inline void change_frame(amble_tick *tick, Vec3 inherited) {
    if (is_so(tick, AMBLE_STATE_GROUNDED)) return;
    tick->velocity = v_add(tick->velocity, v_sub(tick->inherited, inherited));
    tick->inherited = inherited;
    if (!tick->steered) tick->state->launch = v_all(0); /* root motion keeps it apart */
}

/* The speed that lifts the feet by `height`, with half a radius to spare for getting over an edge.
 */
static inline double hop_speed(const amble_tick *tick, double height) {
    return sqrt(2 * tick->settings->gravity * (max_of(height, 0) + tick->settings->radius / 2));
}

/* Whether a press would now jump: from the ground or the air; or off a wall, which may be null. */
bool am_can_jump(const amble_tick *tick);
bool am_can_wall_jump(amble_tick *tick, amble_tick_hit *wall);

/* The horizontal velocity that is not its own to steer: a launch, or a slide down a steep face.
 * It takes what is against that slide out of `wanted`. */
Vec3 am_unsteerable(const amble_tick *tick, Vec3 *wanted);

Ahead am_feel_ahead(amble_tick *tick);

/* What `gravity` is multiplied by at a vertical speed that is going down. */
double am_gravity_factor(const amble_tick *tick, double speed);

/* Sets the vertical velocity and travel of a body that is partly or wholly in water. */
void am_float(amble_tick *tick, double stroke, double drag);

/* These shift a body whose travel is set past a corner, or into a gap. */
void am_nudge_rise(amble_tick *tick);
void am_nudge_dash(amble_tick *tick);
bool am_slip_into_gap(amble_tick *tick);

/* These two come before the game's own, which can then build on them. */
void am_crouch_plan(amble_tick *tick);
void am_pace_plan(amble_tick *tick);

void am_root_motion_plan(amble_tick *tick);
void am_wall_jump_plan(amble_tick *tick);
void am_jump_plan(amble_tick *tick);
void am_mantle_from_takeoff(amble_tick *tick);
void am_wall_slide_plan(amble_tick *tick);

/* The modes. */
bool am_lifted_plan(amble_tick *tick);
bool am_mantle_plan(amble_tick *tick);
bool am_dash_plan(amble_tick *tick);
bool am_fly_plan(amble_tick *tick);
bool am_climb_plan(amble_tick *tick);
bool am_swim_plan(amble_tick *tick);
void am_walk_plan(amble_tick *tick);

void am_mantle_after(amble_tick *tick);
void am_dash_after(amble_tick *tick);
void am_perch_after(amble_tick *tick);
void am_climb_after(amble_tick *tick);
void am_swim_after(amble_tick *tick);
void am_jump_after(amble_tick *tick);
void am_face_after(amble_tick *tick);

#endif
