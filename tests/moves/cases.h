/* Each move is tried with both bodies, and at several tick rates. */
#ifndef TESTS_MOVES_CASES_H
#define TESTS_MOVES_CASES_H

#include "support/scenery.h"

/* Runs the statement that follows in a new world for each body and each of a list of rates. */
#define FOR_BODIES_AT(...)                                                                         \
    FOR_EACH (body, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX)                                            \
        FOR_EACH (rate, __VA_ARGS__)                                                               \
            for (bool once = begin_case(body, rate); once; once = false)

#define INPUT(...) ((amble_input){__VA_ARGS__})

static inline bool begin_case(double body, double rate) {
    begin("%s at %g", body == AMBLE_BODY_BOX ? "box" : "capsule", rate);
    rig.settings.shape = (amble_body_shape)body;
    rig.dt = 1 / rate;
    return true;
}

/* For the nearest whole number of ticks. */
static inline void hold(amble_input input, double seconds) {
    press(input, (int)lround(seconds / rig.dt));
}

static inline bool ever_mantled(void) {
    bool ever = false;
    for (int i = 0; i < rig.count; i++) ever |= tick(i)->mantling;
    return ever;
}

/* A tall one, a skin from a body at the origin. */
static inline amble_collider_id add_east_wall(void) {
    return add_block(vec3(REACH, -60, -30), vec3(3, 60, 30));
}

#endif
