#include "throng.h"

#include <stdlib.h>

Throng *throng_create(const amble_allocator *allocator) {
    Throng *throng = calloc(1, sizeof *throng);
    assert_non_null(throng);
    amble_world_def def = amble_world_defaults();
    if (allocator) def.allocator = *allocator;
    assert_ok(amble_world_create(&def, &throng->world));
    throng->floor = throng_add_block(throng, vec3(0, -1, 0), vec3(500, 1, 500));
    throng->def = amble_character_defaults();
    throng->def.settings.solid = true;
    throng->def.settings.walk_speed = 3;
    throng->def.settings.accel_ground = throng->def.settings.accel_air = 1e6;
    return throng;
}

void throng_destroy(Throng *throng) {
    amble_world_destroy(throng->world);
    free(throng);
}

amble_collider_id throng_add_block(Throng *throng, Vec3 centre, Vec3 half) {
    amble_collider_def def = amble_collider_defaults();
    assert_ok(amble_shape_box(throng->world, half, &def.shape));
    def.pose.position = centre;
    amble_collider_id collider;
    assert_ok(amble_collider_create(throng->world, &def, &collider));
    return collider;
}

amble_command *throng_add(Throng *throng, Vec3 feet, Vec3 wish) {
    assert_true(throng->count < MOST_MEMBERS);
    amble_command *command = &throng->commands[throng->count++];
    throng->def.position = feet;
    assert_ok(amble_character_create(throng->world, &throng->def, &command->character));
    command->input.wish = wish;
    return command;
}

void throng_add_mob(Throng *throng, int count) {
    int width = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        int row = i / width;
        Vec3 plan = vec3(i % width - width / 2.0, 0, row - width / 2.0);
        throng->def.settings.radius = 0.2 + 0.05 * (i % 4);
        throng->def.settings.shape = i % 5 ? AMBLE_BODY_CAPSULE : AMBLE_BODY_BOX;
        throng->def.settings.solid = i % 11 != 0;
        throng_add(throng, vec3(plan.x, SKIN, plan.z), v_unit(v_neg(plan)))->input.jump =
            i % 7 == 0;
    }
}

void throng_drive(Throng *throng, amble_collider_id collider, Vec3 offset, double turn) {
    amble_collider_def def;
    assert_ok(amble_collider_get(throng->world, collider, &def));
    amble_pose pose = {v_add(def.pose.position, offset),
                       amble_quat_integrate(def.pose.rotation, vec3(0, turn, 0), 1)};
    assert_ok(amble_collider_move(throng->world, collider, pose));
}

static void step_one_by_one(Throng *throng) {
    for (int i = 0; i < throng->count; i++) {
        const amble_command *command = &throng->commands[i];
        amble_walk_result *result = &throng->results[i];
        assert_ok(command->move_only
                      ? amble_move(throng->world, command->character, command->displacement, DT,
                                   &result->move)
                      : amble_walk(throng->world, command->character, &command->input, DT, result));
    }
}

void throng_step(Throng *throng, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(amble_world_advance(throng->world, DT));
        if (throng->one_by_one) {
            step_one_by_one(throng);
        } else {
            assert_ok(amble_crowd_step(throng->world, throng->commands, throng->count, DT,
                                       throng->jobs, throng->results));
        }
    }
}

Vec3 feet_of(const Throng *throng, int member) { return throng->results[member].move.position; }

uint64_t throng_hash(const Throng *throng) {
    uint64_t hash;
    assert_ok(amble_world_hash(throng->world, &hash));
    return hash;
}

double nearest_pair(const Throng *throng) {
    double nearest = ENDLESS;
    for (int i = 0; i < throng->count; i++) {
        for (int j = 0; j < i; j++) {
            Vec3 between = v_sub(feet_of(throng, i), feet_of(throng, j));
            nearest = min_of(nearest, hypot(between.x, between.z));
        }
    }
    return nearest;
}
