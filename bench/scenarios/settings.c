/* Scenarios that differ only in how characters are set up and driven, in the generated town. */
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { TOWN_LOTS = 6, MOVING_COLLIDERS = 1000, IDLE_CHARACTERS = 2048 };

static Herd *in_town(Herd *herd, size_t characters) {
    Level town = generate_town(TOWN_LOTS);
    Vec *spawns = level_spawns(&town, characters);
    herd_place_level(herd, &town);
    herd_populate(herd, spawns, characters);
    free(spawns);
    level_free(&town);
    return herd;
}

static void against_defaults(const char *what, Herd *herd, Target target) {
    report_herds(what, in_town(herd, WORKLOAD_CHARACTERS),
                 in_town(herd_new(DRIVE_MOVER), WORKLOAD_CHARACTERS), target);
}

#define WITH_SETTING(what, field, value)                                                           \
    do {                                                                                           \
        Herd *herd = herd_new(DRIVE_MOVER);                                                        \
        herd->settings.field = value;                                                              \
        against_defaults(what, herd, NO_TARGET);                                                   \
    } while (0)

void scenario_methods(void) {
    WITH_SETTING("solver: discrete", solver, AMBLE_SOLVER_DISCRETE);
    WITH_SETTING("stepping: two_capsule", stepping, AMBLE_STEPPING_TWO_CAPSULE);
    WITH_SETTING("slopes: surface", slopes, AMBLE_SLOPES_SURFACE);
    WITH_SETTING("slopes: project", slopes, AMBLE_SLOPES_PROJECT);
    WITH_SETTING("when_stuck: hold", when_stuck, AMBLE_STUCK_HOLD);
    WITH_SETTING("when_stuck: ghost", when_stuck, AMBLE_STUCK_GHOST);
    WITH_SETTING("ledge_guard", ledge_guard, true);
    against_defaults("the walker", herd_new(DRIVE_WALKER), NO_TARGET);
    against_defaults("the crowd call", herd_new(DRIVE_CROWD), NO_TARGET);
}

void scenario_box(void) {
    WITH_SETTING("the box body, against the capsule", shape, AMBLE_BODY_BOX);
}

/* Idle characters are many, so that reading the clock once a tick does not show. */
static void idle_against_walking(const char *what, Driver driver) {
    Herd *idle = herd_new(driver);
    idle->speed = 0;
    report_herds(what, in_town(idle, IDLE_CHARACTERS), in_town(herd_new(driver), IDLE_CHARACTERS),
                 AT_MOST(0.2));
}

void scenario_idle(void) {
    idle_against_walking("the mover: idle, against walking", DRIVE_MOVER);
    idle_against_walking("the walker: idle, against walking", DRIVE_WALKER);
}

static amble_pose far_pose(size_t index, uint64_t tick) {
    double phase = 0.05 * (double)tick + (double)index;
    size_t row = index / 32, column = index % 32;
    Vec position = {200 + 4.0 * column + amble_sin(phase), amble_cos(phase), 4.0 * row};
    return (amble_pose){position, amble_quat_from_axis_angle((Vec){0, 1, 0}, phase)};
}

static void move_far_colliders(Herd *herd) {
    const amble_collider_id *colliders = herd->context;
    for (size_t i = 0; i < MOVING_COLLIDERS; i++)
        must(amble_collider_move(herd->world, colliders[i], far_pose(i, herd->tick + 1)));
}

void scenario_moving(void) {
    Herd *herd = herd_new(DRIVE_MOVER);
    amble_shape_id box;
    must(amble_shape_box(herd->world, (Vec){1, 0.2, 1}, &box));
    amble_collider_id colliders[MOVING_COLLIDERS];
    for (size_t i = 0; i < MOVING_COLLIDERS; i++)
        colliders[i] = herd_place(herd, box, far_pose(i, 0));
    herd->before_tick = move_far_colliders;
    herd->context = colliders;
    against_defaults("with 1000 far colliders moving, against none", herd, AT_MOST(1.2));
}
