/* Floating, swimming, the leap, and climbing out. */
#include "moves/moves.h"

/* The share under water at which the default body floats. `swim_enter` and `swim_exit` suit it. */
#define USUAL_DRAUGHT 0.75

/* Below this much decay in a step, a series is more exact than a difference of exponentials. */
#define SLIGHT_DECAY 1e-3

/* Enough to keep the default body's bobbing stable in a tick of several seconds. */
#define MOST_BOB_STEPS 64

static bool is_deep_enough(const amble_tick *tick, bool swam) {
    const amble_settings *settings = tick->settings;
    if (tick->submerged == 0) return false;
    double usual_gravity = settings->buoyancy * USUAL_DRAUGHT;
    double scale = settings->gravity < usual_gravity ? settings->gravity / usual_gravity : 1;
    return tick->submerged >= (swam ? settings->swim_exit : settings->swim_enter) * scale;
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
void am_float(amble_tick *tick, double stroke, double drag) {
    const amble_settings *settings = tick->settings;
    double height = tick->height;
    bool at_surface = tick->submerged < 1;
    double swing = at_surface ? sqrt(settings->buoyancy / height) * tick->dt : 0;
    int steps = (int)clamp(ceil(2 * swing), 1, MOST_BOB_STEPS);
    double dt = tick->dt / steps;
    double terminal = -tick->max_fall_speed;

    double speed = max_of(tick->velocity.y, terminal);
    double risen = 0;
    for (int step = 0; step < steps; step++) {
        double emerged = at_surface ? (risen + speed * dt / 2) / height : 0;
        double lift = settings->buoyancy * clamp(tick->submerged - emerged, 0, 1);
        double gravity = tick->gravity *
                         (is_so(tick, AMBLE_STATE_SWIMMING) ? 1 : am_gravity_factor(tick, speed));
        risen += max_of(glide(&speed, lift - gravity + stroke, drag, dt), terminal * dt);
        speed = max_of(speed, terminal);
    }
    tick->velocity.y = speed;
    tick->travel.y = risen;
}

static bool leaps(const amble_tick *tick) {
    return tick->input->jump && tick->submerged < 1 && tick->settings->jump_speed > 0 &&
           !is_so(tick, AMBLE_STATE_JUMP_HELD);
}

/* Climbing out is one heave, which the water does not slow, and which lasts to the top of its arc.
 */
static void heave(amble_tick *tick) {
    double gravity = tick->gravity * tick->dt;
    tick->travel.y = (tick->velocity.y - gravity / 2) * tick->dt;
    tick->velocity.y -= gravity;
    set_flags(tick, AMBLE_STATE_CLIMBING_OUT, true);
}

bool am_swim_plan(amble_tick *tick) {
    const amble_settings *settings = tick->settings;
    bool swims = is_deep_enough(tick, was_so(tick, AMBLE_STATE_SWIMMING));
    if (!swims && !was_so(tick, AMBLE_STATE_CLIMBING_OUT)) return false;
    set_flags(tick, AMBLE_STATE_SWIMMING, swims);
    if (swims) change_frame(tick, tick->water_velocity);
    tick->top_speed = settings->swim_speed;
    tick->accel = settings->swim_accel;
    amble_tick_steer(tick);
    if (was_so(tick, AMBLE_STATE_CLIMBING_OUT)) {
        heave(tick);
        return true;
    }

    if (leaps(tick)) {
        set_flags(tick, AMBLE_STATE_JUMP_HELD, true);
        amble_tick_jump(tick, settings->jump_speed);
        am_float(tick, 0, 0);
    } else {
        double stroke = (double)tick->input->jump - (double)tick->input->sink;
        am_float(tick, stroke * settings->swim_accel, settings->water_drag);
    }
    tick->no_snap = tick->floats = !tick->grounded;
    return true;
}

static bool has_slides_left(const amble_tick *tick) {
    uint32_t walls = 0;
    for (uint32_t i = 0; i < tick->contact_count; i++)
        walls += tick->contacts[i].kind == AMBLE_CONTACT_WALL;
    return walls < tick->settings->max_slides;
}

/* Under a ceiling, or with no slide left, a heave would end at once and start again. */
static bool finds_bank(amble_tick *tick, amble_ledge *bank) {
    Vec3 heading = wish_heading(tick);
    double reach = tick->submerged * tick->height + tick->settings->step_height;
    return tick->wall && !tick->ceiling && tick->submerged < 1 && !tick->input->sink &&
           tick->gravity > 0 && !v_is_zero(heading) && has_slides_left(tick) &&
           amble_tick_ledge(tick, v_all(0), heading, reach, bank) && !bank->crouched;
}

void am_swim_after(amble_tick *tick) {
    bool swam = is_so(tick, AMBLE_STATE_SWIMMING);
    bool heaving = is_so(tick, AMBLE_STATE_CLIMBING_OUT);
    amble_ledge bank;
    if (heaving && tick->velocity.y <= 0) set_flags(tick, AMBLE_STATE_CLIMBING_OUT, false);
    if (swam && !heaving && finds_bank(tick, &bank)) {
        tick->velocity.y = hop_speed(tick, bank.point.y);
        set_flags(tick, AMBLE_STATE_CLIMBING_OUT, true);
    }
    if (!tick->input->jump) set_flags(tick, AMBLE_STATE_JUMP_HELD, false);
    set_flags(tick, AMBLE_STATE_SWIMMING,
              is_deep_enough(tick, swam) && !is_flier(tick) && !is_so(tick, AMBLE_STATE_CLIMBING));
}
