#include "support/rig_crowd.h"

RigCrowd crowd;

void begin_crowd(const amble_allocator *allocator) {
    amble_world_def def = amble_world_defaults();
    if (allocator) def.allocator = *allocator;
    begin_with(amble_world_create, &def);
    crowd = (RigCrowd){.floor = add_block(vec3(-500, -2, -500), vec3(500, 0, 500))};
    rig.settings.solid = true;
    rig.settings.walk_speed = 3;
    rig.settings.accel_ground = rig.settings.accel_air = 1e6;
}

amble_command *add_walker(Vec3 feet, Vec3 wish) {
    assert_true(crowd.count < MOST_MEMBERS);
    amble_command *command = &crowd.commands[crowd.count++];
    command->character = create_character(feet);
    command->input.wish = direction_to_world(wish);
    return command;
}

amble_command *add_mover(Vec3 feet, Vec3 displacement) {
    amble_command *command = add_walker(feet, STILL);
    command->move_only = true;
    command->displacement = vector_to_world(displacement);
    return command;
}

void add_mob(int count) {
    int width = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        int row = i / width;
        Vec3 plan = vec3(i % width - width / 2.0, 0, row - width / 2.0);
        rig.settings.radius = 0.2 + 0.05 * (i % 4);
        rig.settings.shape = i % 5 ? AMBLE_BODY_CAPSULE : AMBLE_BODY_BOX;
        rig.settings.solid = i % 11 != 0;
        add_walker(v_add(plan, START), v_unit(v_neg(plan)))->input.jump = i % 7 == 0;
    }
}

static void step_one_by_one(void) {
    for (int i = 0; i < crowd.count; i++) {
        const amble_command *command = &crowd.commands[i];
        amble_walk_result *result = &crowd.results[i];
        assert_ok(command->move_only
                      ? amble_move(rig.world, command->character, command->displacement, rig.dt,
                                   &result->move)
                      : amble_walk(rig.world, command->character, &command->input, rig.dt, result));
    }
}

void step_crowd(int ticks) {
    for (int i = 0; i < ticks; i++) {
        advance();
        if (crowd.one_by_one) {
            step_one_by_one();
        } else {
            assert_ok(amble_crowd_step(rig.world, crowd.commands, crowd.count, rig.dt, crowd.jobs,
                                       crowd.results));
        }
    }
}

/* Not from its result: a later call may have shoved or carried it. */
Vec3 feet_of(int member) {
    amble_state state;
    assert_ok(amble_character_get_state(rig.world, crowd.commands[member].character, &state));
    return point_from_world(state.position);
}

double nearest_pair(void) {
    double nearest = ENDLESS;
    Vec3 feet[MOST_MEMBERS];
    for (int i = 0; i < crowd.count; i++) {
        feet[i] = feet_of(i);
        for (int j = 0; j < i; j++) nearest = min_of(nearest, plan_length(v_sub(feet[i], feet[j])));
    }
    return nearest;
}
