/* One tick of the walker, and the modes that share it. A mode has a `plan`, which sets the velocity
 * and the move to ask for, and may have something to do once the mover has run. Vectors are in the
 * view's frame: up is +Y. */
#ifndef AM_WALKER_TICK_H
#define AM_WALKER_TICK_H

#include "volume/volume.h"
#include "walker/walker.h"

/* A share of a velocity or a wish that is only the rounding of a change of axes. */
#define SPEED_ROUNDING 1e-9

/* The flags that only water or a ladder can keep set. */
#define IN_VOLUMES                                                                                 \
    (AMBLE_STATE_SWIMMING | AMBLE_STATE_CLIMBING | AMBLE_STATE_LET_GO | AMBLE_STATE_CLIMBING_OUT)

typedef struct Tick {
    Transaction *transaction;
    const Mover *mover;
    Move *move;
    amble_state *state;
    const amble_settings *settings;
    const amble_input *input;
    double dt;
    Vec3 wish;        /* at most 1 long */
    double submerged; /* before the move, then after it */
    bool stood;       /* it began on the ground, and not on its way up */

    Vec3 velocity;  /* its own, at the end of the tick */
    Vec3 inherited; /* from the ground or the ladder that it has left */
    Vec3 travel;    /* its own displacement */
    double launch;  /* its vertical speed at the start, after any jump */
    bool ballistic; /* gravity alone acts on it */
    bool jumped;
    MoveRequest request;
} Tick;

/* So that a walker at rest has the same bits whether or not its ticks are skipped. */
static inline Vec3 without_minus_zero(Vec3 v) { return v_add(v, v_all(0)); }

/* `from`, brought nearer to `to` by at most `most`, which may be infinite. */
static inline Vec3 v_approach(Vec3 from, Vec3 to, double most) {
    Vec3 change = v_sub(to, from);
    double length2 = v_length2(change);
    return length2 <= most * most ? to : v_along(from, change, most / sqrt(length2));
}

/* The velocity in plan approaches the wish at a speed, and that new velocity moves it. */
static inline void tick_steer(Tick *tick, double speed, double accel) {
    Vec3 wanted = v_scale(horizontal(tick->wish), speed);
    Vec3 steered = v_approach(horizontal(tick->velocity), wanted, accel * tick->dt);
    tick->velocity = vec3(steered.x, tick->velocity.y, steered.z);
    tick->travel = vec3(steered.x * tick->dt, tick->travel.y, steered.z * tick->dt);
}

/* Makes the velocity that it inherited its own, for the water or its wings to wear away. */
static inline void tick_absorb_inherited(Tick *tick) {
    tick->velocity = v_add(tick->velocity, tick->inherited);
    tick->inherited = v_all(0);
}

/* 1 for `jump`, -1 for `sink`, and 0 for both or neither. */
static inline double tick_stroke(const Tick *tick) {
    return (double)tick->input->jump - (double)tick->input->sink;
}

/* The speed that lifts the feet by `height`, with half a radius to spare for getting over an edge.
 */
static inline double tick_hop_speed(const Tick *tick, double height) {
    return sqrt(2 * tick->settings->gravity * (max_of(height, 0) + tick->settings->radius / 2));
}

static inline Visitor visitor_of(const Transaction *transaction) {
    const Mover *mover = &transaction->mover;
    return (Visitor){mover->view, mover->body, mover->stance, transaction->move.feet,
                     mover->scope.time};
}

static inline bool volumes_may_be_near(const Transaction *transaction) {
    const Mover *mover = &transaction->mover;
    return view_may_hold(mover->view, WATER_AND_LADDERS,
                         aabb_about(centre_of(mover, &transaction->move), mover->stance.half),
                         mover->body->rounding + mover->body->tolerance.height);
}

/* Fills all of `result` but `move`, with no events. */
void am_walker_describe(const Character *character, double submerged, bool eye_in_water,
                        amble_walk_result *result);

/* Above the feet. */
double am_eye_level(const Character *character);

void am_walk_plan(Tick *tick);

/* Sets the vertical velocity and travel of a body under gravity alone. */
void am_walk_fall(Tick *tick);

void am_fly_plan(Tick *tick);

/* Starts or stops swimming, by how deep it is. */
void am_swim_decide(Tick *tick);
void am_swim_plan(Tick *tick);
void am_swim_after(Tick *tick);

/* Sets the vertical velocity and travel of a body that is partly or wholly in water. */
void am_swim_float(Tick *tick, double stroke, double drag);

/* Takes hold of a ladder, keeps it or lets it go. Returns whether it climbs. */
bool am_climb_decide(Tick *tick, Ladder *ladder);
void am_climb_plan(Tick *tick, const Ladder *ladder);
void am_climb_after(Tick *tick, const Ladder *ladder);

/* Takes from the velocities what the ground, walls and ceilings of the move have stopped. */
void am_clip_velocity(Tick *tick);

/* Lets the eye lag behind the steps of the move. */
void am_smooth_eye(Tick *tick);

#endif
