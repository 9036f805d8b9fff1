#include "state/park.h"

#define PARK_DT (1.0 / 30)

typedef struct Prop {
    amble_vec3 centre, half;
    amble_role role;
} Prop;

static const Prop props[] = {[FLOOR] = {{0, -1, 0}, {99, 1, 99}, AMBLE_ROLE_SOLID},
                             [LIFT] = {{0, 1, 10}, {3, 0.1, 3}, AMBLE_ROLE_SOLID},
                             [TURNTABLE] = {{0, 0.1, 20}, {4, 0.1, 4}, AMBLE_ROLE_SOLID},
                             [POOL] = {{0, 1.5, 32}, {4, 1.5, 4}, AMBLE_ROLE_WATER},
                             [TOWER] = {{6, 1.5, 42}, {5, 1.5, 3}, AMBLE_ROLE_SOLID},
                             [LADDER] = {{0.95, 1.5, 42}, {0.05, 1.5, 1}, AMBLE_ROLE_LADDER},
                             [GATE] = {{0, 1, 0}, {0.5, 1, 3}, AMBLE_ROLE_SENSOR},
                             [CURTAIN] = {{1, 1, 50}, {0.1, 1, 3}, AMBLE_ROLE_SOLID},
                             [BELT] = {{0, 0, 50}, {9, 0.1, 3}, AMBLE_ROLE_SOLID}};

/* The last five are solid, and meet in the gate. */
static const amble_vec3 starts[PLAYERS] = {{0, 1.2, 10}, {2, 0.3, 20},   {0, 4, 32},   {0, 0.1, 42},
                                           {0, 0.2, 50}, {2, 0.1, 0},    {-2, 0.1, 0}, {0, 0.1, 2},
                                           {0, 0.1, -2}, {1.5, 0.1, 1.5}};

enum { CLIMBER = 3, BELT_RIDER = 4, FIRST_SOLID = 5 };

static void add_prop(uint64_t key) {
    const Prop *prop = &props[key];
    rig.next.key = key;
    rig.next.surface_velocity.x = key == BELT ? 0.5 : 0;
    add_volume(v_sub(prop->centre, prop->half), v_add(prop->centre, prop->half), prop->role);
}

static void add_player(int player, bool plain) {
    static const amble_material_role leaves = {7, AMBLE_ROLE_PASSABLE};
    amble_collider_id curtain = amble_collider_find(rig.world, CURTAIN);
    amble_character_def def = character_def(plain ? STILL : starts[player]);
    def.key = (uint64_t)player + 1;
    if (!plain) {
        def.settings.solid = player >= FIRST_SOLID;
        def.settings.eye_smoothing = 0.2;
    }
    if (!plain && player == BELT_RIDER) {
        def.up = vec3(0.1, 1, 0);
        def.side = vec3(1, 0, 2);
        def.settings.shape = AMBLE_BODY_BOX;
        def.filter.ignore = &curtain;
        def.filter.ignore_count = 1;
        def.filter.roles = &leaves;
        def.filter.role_count = 1;
        def.filter.mask = 5;
    }
    create_character_from(&def);
}

amble_world *park_create(const amble_world_def *def, bool backwards) {
    begin_with(amble_world_create, def);
    for (uint64_t i = FLOOR; i <= BELT; i++) add_prop(backwards ? BELT + FLOOR - i : i);
    for (int i = 0; i < PLAYERS; i++) add_player(backwards ? PLAYERS - 1 - i : i, backwards);
    return take_world();
}

static amble_input script(int player, uint64_t tick) {
    uint64_t beat = tick + 7 * (uint64_t)player;
    double angle = 0.2 * (double)beat;
    amble_input input = {.wish = {0.3 * amble_cos(angle), 0, 0.3 * amble_sin(angle)},
                         .jump = beat % 47 < 3,
                         .sink = beat % 60 > 40,
                         .crouch = beat % 31 > 22};
    double inward = tick % 50 < 35 ? -0.3 : 0.3;
    if (player == CLIMBER) input.wish = (amble_vec3){tick % 60 < 40 ? 0.6 : -0.6, 0, 0};
    if (player >= FIRST_SOLID)
        input.wish = (amble_vec3){starts[player].x * inward, 0, starts[player].z * inward};
    return input;
}

/* These moves are for the next tick, so a save has to hold them. */
static amble_status drive_props(amble_world *world, uint64_t tick) {
    double time = (double)tick * PARK_DT;
    amble_pose lift = amble_pose_at(props[LIFT].centre);
    lift.position.x += amble_sin(time);
    lift.position.y += 0.5 * amble_sin(3 * time);
    amble_pose table = {props[TURNTABLE].centre,
                        amble_quat_from_axis_angle((amble_vec3){0, 1, 0}, time)};
    amble_status status = amble_collider_move(world, amble_collider_find(world, LIFT), lift);
    if (status) return status;
    amble_collider_id turntable = amble_collider_find(world, TURNTABLE);
    return tick % 20 == 0 ? amble_collider_teleport(world, turntable, table)
                          : amble_collider_move(world, turntable, table);
}

amble_status park_step(amble_world *world, amble_walk_result results[PLAYERS]) {
    amble_status status = amble_world_advance(world, PARK_DT);
    uint64_t tick = amble_world_tick(world);
    amble_command commands[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        commands[i] = (amble_command){.character = amble_character_find(world, (uint64_t)i + 1),
                                      .input = script(i, tick)};
    if (!status) status = amble_crowd_step(world, commands, PLAYERS, PARK_DT, NULL, results);
    return status ? status : drive_props(world, tick);
}
