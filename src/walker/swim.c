/* Floating, swimming, the leap, and climbing out. */
#include "walker/tick.h"

/* The share under water at which the default body floats. `swim_enter` and `swim_exit` suit it. */
#define USUAL_DRAUGHT 0.75

/* Below this much decay in a step, a series is more exact than a difference of exponentials. */
#define SLIGHT_DECAY 1e-3

/* Enough to keep the default body's bobbing stable in a tick of several seconds. */
#define MOST_BOB_STEPS 64

void am_swim_decide(Tick *tick) {
    const amble_settings *settings = tick->settings;
    double usual_gravity = settings->buoyancy * USUAL_DRAUGHT;
    double scale = settings->gravity < usual_gravity ? settings->gravity / usual_gravity : 1;
    bool swam = state_has(tick->state, AMBLE_STATE_SWIMMING);
    double least = (swam ? settings->swim_exit : settings->swim_enter) * scale;
    bool swims = tick->submerged > 0 && tick->submerged >= least &&
                 !state_has(tick->state, AMBLE_STATE_CLIMBING);
    state_set(tick->state, AMBLE_STATE_SWIMMING, swims);
}

/* Solves speed' = accel - drag * speed over dt. Returns the distance covered. */
static double glide(double *speed, double accel, double drag, double dt) {
    double decay = drag * dt;
    double first;  /* (1 - e^-decay) / decay */
    double second; /* (1 - first) / decay */
    if (decay < SLIGHT_DECAY) {
        second = 0.5 - decay * (1.0 / 6 - decay * (1.0 / 24 - decay / 120));
        first = 1 - decay * second;
    } else {
        first = (1 - amble_exp(-decay)) / decay;
        second = (1 - first) / decay;
    }
    double distance = (*speed * first + accel * dt * second) * dt;
    *speed += (accel - drag * *speed) * dt * first;
    return distance;
}

/* At the surface buoyancy is a spring. Taking its force at the middle of each step, in steps of at
 * most half a radian of its swing, keeps a slow tick rate from feeding the bobbing. */
void am_swim_float(Tick *tick, double stroke, double drag) {
    const amble_settings *settings = tick->settings;
    double height = 2 * tick->mover->stance.middle;
    bool at_surface = tick->submerged < 1;
    double swing = at_surface ? sqrt(settings->buoyancy / height) * tick->dt : 0;
    int steps = (int)clamp(ceil(2 * swing), 1, MOST_BOB_STEPS);
    double dt = tick->dt / steps;
    double terminal = -settings->max_fall_speed;

    double speed = max_of(tick->velocity.y, terminal);
    double risen = 0;
    for (int step = 0; step < steps; step++) {
        double emerged = at_surface ? (risen + speed * dt / 2) / height : 0;
        double lift = settings->buoyancy * clamp(tick->submerged - emerged, 0, 1);
        risen += max_of(glide(&speed, lift - settings->gravity + stroke, drag, dt), terminal * dt);
        speed = max_of(speed, terminal);
    }
    tick->velocity.y = speed;
    tick->travel.y = risen;
}

static bool leaps(const Tick *tick) {
    return tick->input->jump && tick->submerged < 1 && tick->settings->jump_speed > 0 &&
           !state_has(tick->state, AMBLE_STATE_JUMP_HELD);
}

/* How high above the feet a bank may be for it to climb out; 0 if it is not trying to. */
static double bank_reach(const Tick *tick) {
    if (tick->submerged >= 1 || tick->input->sink || v_is_zero(horizontal(tick->wish))) return 0;
    double surface = tick->submerged * 2 * tick->mover->stance.middle;
    return surface - tick->travel.y + tick->settings->step_height;
}

void am_swim_plan(Tick *tick) {
    const amble_settings *settings = tick->settings;
    tick_absorb_inherited(tick);
    tick_steer(tick, settings->swim_speed, settings->swim_accel);
    if (state_has(tick->state, AMBLE_STATE_CLIMBING_OUT)) {
        am_walk_fall(tick);
        return;
    }

    if (leaps(tick)) {
        state_set(tick->state, AMBLE_STATE_JUMP_HELD, true);
        tick->velocity.y = tick->launch = settings->jump_speed;
        tick->jumped = true;
        am_swim_float(tick, 0, 0);
    } else {
        am_swim_float(tick, tick_stroke(tick) * settings->swim_accel, settings->water_drag);
    }
    tick->request.no_snap = tick->request.floats = !tick->stood;
}

/* Climbing out is one heave, which the water does not slow, and which lasts to the top of its arc.
 * Under a ceiling it would end at once, and start again. */
void am_swim_after(Tick *tick) {
    double top;
    bool heaving = state_has(tick->state, AMBLE_STATE_CLIMBING_OUT) && tick->velocity.y > 0;
    if (tick->move->wall && !tick->move->ceiling && tick->settings->gravity > 0 &&
        !state_has(tick->state, AMBLE_STATE_CLIMBING_OUT) && bank_reach(tick) > 0 &&
        am_ledge_ahead(tick->mover, tick->move, horizontal(tick->wish), bank_reach(tick), &top)) {
        tick->velocity.y = tick_hop_speed(tick, top - tick->move->feet.y);
        heaving = true;
    }
    state_set(tick->state, AMBLE_STATE_CLIMBING_OUT, heaving);
}
