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

#define WITH_SETTING(what, field, value, target)                                                   \
    do {                                                                                           \
        Herd *herd = herd_new(DRIVE_MOVER);                                                        \
        herd->settings.field = value;                                                              \
        against_defaults(what, herd, target);                                                      \
    } while (0)

/* They keep the preset's moves, and run and jump as the workload's movers do. */
static Herd *walkers_from(amble_settings preset) {
    Herd *herd = herd_new(DRIVE_WALKER);
    herd->settings = walker_like_the_workload(preset);
    return herd;
}

void scenario_methods(void) {
    WITH_SETTING("solver: discrete", solver, AMBLE_SOLVER_DISCRETE, NO_TARGET);
    WITH_SETTING("stepping: two_capsule", stepping, AMBLE_STEPPING_TWO_CAPSULE, NO_TARGET);
    WITH_SETTING("slopes: surface", slopes, AMBLE_SLOPES_SURFACE, NO_TARGET);
    WITH_SETTING("slopes: project", slopes, AMBLE_SLOPES_PROJECT, NO_TARGET);
    WITH_SETTING("when_stuck: hold", when_stuck, AMBLE_STUCK_HOLD, NO_TARGET);
    WITH_SETTING("when_stuck: ghost", when_stuck, AMBLE_STUCK_GHOST, NO_TARGET);
    WITH_SETTING("ledge_guard", ledge_guard, true, AT_MOST(2));
    against_defaults("the walker, with its moves off", walkers_from(amble_settings_defaults()),
                     AT_MOST(1.15));
    report_herds("the action preset, against that walker",
                 in_town(walkers_from(amble_settings_action()), WORKLOAD_CHARACTERS),
                 in_town(walkers_from(amble_settings_defaults()), WORKLOAD_CHARACTERS),
                 AT_MOST(1.25));
    against_defaults("the crowd call", herd_new(DRIVE_CROWD), NO_TARGET);
}

void scenario_box(void) {
    WITH_SETTING("the box body, against the capsule", shape, AMBLE_BODY_BOX, NO_TARGET);
}

static void against_y_up(const char *what, Herd *herd, const Level *level, amble_quat rotation) {
    Level town = generate_town(TOWN_LOTS);
    Vec *spawns = level_spawns(&town, WORKLOAD_CHARACTERS);
    herd_place(herd, level_shape(level, herd->world), (amble_pose){{0, 0, 0}, rotation});
    herd_populate(herd, spawns, WORKLOAD_CHARACTERS);
    report_herds(what, herd, in_town(herd_new(DRIVE_MOVER), WORKLOAD_CHARACTERS), AT_MOST(1.1));
    free(spawns);
    level_free(&town);
}

void scenario_turned(void) {
    Level town = generate_town(TOWN_LOTS);
    amble_quat turn = amble_quat_from_axis_angle((Vec){0, 1, 0}, 0.6);
    Herd *herd = herd_new(DRIVE_MOVER);
    for (int i = 0; i < 3; i++) herd->axes[i] = amble_rotate(turn, herd->axes[i]);
    herd->axes[1] = (Vec){0, 1, 0};
    against_y_up("a mesh that is turned, against one that is not", herd, &town, turn);

    for (size_t i = 0; i < town.vertex_count; i++) {
        Vec point = level_vertex(&town, i);
        town.coordinates[3 * i + 1] = (float)-point.z;
        town.coordinates[3 * i + 2] = (float)point.y;
    }
    herd = herd_new(DRIVE_MOVER);
    herd->axes[1] = (Vec){0, 0, 1};
    herd->axes[2] = (Vec){0, -1, 0};
    against_y_up("+Z up, against +Y", herd, &town, (amble_quat){0, 0, 0, 1});
    level_free(&town);
}

/* Where one of the moving colliders stays, in plan. */
typedef Vec Layout(size_t index);

static Vec to_one_side(size_t index) {
    size_t row = index / 32, column = index % 32;
    return (Vec){200 + 4.0 * column, 0, 4.0 * row};
}

static Vec all_round(size_t index) {
    uint64_t seed = index;
    double distance = draw_between(&seed, 200, 400);
    return draw_heading(&seed, distance);
}

typedef struct Traffic {
    Layout *layout;
    amble_collider_id colliders[MOVING_COLLIDERS];
} Traffic;

static amble_pose traffic_pose(const Traffic *traffic, size_t index, uint64_t tick) {
    double phase = 0.05 * (double)tick + (double)index;
    Vec position = add(traffic->layout(index), (Vec){amble_sin(phase), amble_cos(phase), 0});
    return (amble_pose){position, amble_quat_from_axis_angle((Vec){0, 1, 0}, phase)};
}

static void move_traffic(Herd *herd) {
    const Traffic *traffic = herd->context;
    for (size_t i = 0; i < MOVING_COLLIDERS; i++)
        must(amble_collider_move(herd->world, traffic->colliders[i],
                                 traffic_pose(traffic, i, herd->tick + 1)));
}

static Herd *with_traffic(Herd *herd, Traffic *traffic) {
    amble_shape_id box;
    must(amble_shape_box(herd->world, (Vec){1, 0.2, 1}, &box));
    for (size_t i = 0; i < MOVING_COLLIDERS; i++)
        traffic->colliders[i] = herd_place(herd, box, traffic_pose(traffic, i, 0));
    herd->before_tick = move_traffic;
    herd->context = traffic;
    return herd;
}

static void against_no_traffic(const char *what, Layout *layout) {
    Traffic traffic = {.layout = layout};
    against_defaults(what, with_traffic(herd_new(DRIVE_MOVER), &traffic), AT_MOST(1.2));
}

static void advance_other_world(Herd *herd) {
    Herd *other = herd->context;
    move_traffic(other);
    must(amble_world_advance(other->world, TICK_SECONDS));
    other->tick++;
}

void scenario_moving(void) {
    against_no_traffic("with 1000 colliders moving far to one side, against none", to_one_side);
    against_no_traffic("with them far all round", all_round);

    Traffic traffic = {.layout = to_one_side};
    Herd *herd = herd_new(DRIVE_MOVER), *other = with_traffic(herd_new(DRIVE_MOVER), &traffic);
    herd->before_tick = advance_other_world;
    herd->context = other;
    against_defaults("with them in another world: the processor's caches alone", herd, NO_TARGET);
    herd_free(other);
}

/* Idle characters are many, so that reading the clock once a tick does not show. */
static void idle_against_walking(const char *what, Herd *idle) {
    idle->speed = 0;
    report_herds(what, in_town(idle, IDLE_CHARACTERS),
                 in_town(herd_new(idle->driver), IDLE_CHARACTERS), AT_MOST(0.2));
}

void scenario_idle(void) {
    Traffic traffic = {.layout = to_one_side};
    idle_against_walking("the mover: idle, against walking", herd_new(DRIVE_MOVER));
    idle_against_walking("the walker", herd_new(DRIVE_WALKER));
    idle_against_walking("the walker, while colliders move elsewhere",
                         with_traffic(herd_new(DRIVE_WALKER), &traffic));
    idle_against_walking("the crowd call", herd_new(DRIVE_CROWD));
}
