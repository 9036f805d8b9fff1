#include <stdlib.h>

#include "scene/space.h"

const amble_error SPACE_NO_MEMORY = {AMBLE_ERROR_NO_MEMORY, "", "out of memory"};

static amble_pose solid_pose(Pose pose) { return (amble_pose){pose.position, pose.rotation}; }

static amble_status create_compound(amble_world *world, const amble_shape_id *shapes,
                                    const Pose *poses, size_t count, amble_shape_id *shape) {
    amble_child *children = calloc(count + 1, sizeof *children);
    if (!children) return &SPACE_NO_MEMORY;
    for (size_t i = 0; i < count; i++) children[i] = (amble_child){shapes[i], solid_pose(poses[i])};
    amble_status status = amble_shape_compound(world, children, count, shape);
    free(children);
    return status;
}

static amble_status create_collider(amble_world *world, const amble_collider_def *def, Pose pose,
                                    amble_collider_id *collider) {
    amble_collider_def posed = *def;
    posed.pose = solid_pose(pose);
    return amble_collider_create(world, &posed, collider);
}

static amble_status move_collider(amble_world *world, amble_collider_id collider, Pose pose) {
    return amble_collider_move(world, collider, solid_pose(pose));
}

static amble_status teleport_collider(amble_world *world, amble_collider_id collider, Pose pose) {
    return amble_collider_teleport(world, collider, solid_pose(pose));
}

static amble_status create_character(amble_world *world, const amble_character_def *def,
                                     bool top_down, amble_character_id *character) {
    (void)top_down;
    return amble_character_create(world, def, character);
}

static amble_status step(amble_world *world, Crowd *crowd, double dt) {
    return amble_crowd_step(world, crowd->commands, crowd->count, dt, NULL, crowd->results);
}

const Space SPACE_3D = {
    .dimensions = 3,
    .create_world = amble_world_create,
    .create_grid = amble_shape_voxels,
    .define = amble_voxels_define,
    .fill = amble_voxels_fill,
    .write = amble_voxels_write,
    .create_compound = create_compound,
    .create_collider = create_collider,
    .set_collider = amble_collider_set,
    .move_collider = move_collider,
    .teleport_collider = teleport_collider,
    .create_character = create_character,
    .set_up = amble_character_set_up,
    .teleport = amble_character_teleport,
    .set_position = amble_character_set_position,
    .set_velocity = amble_character_set_velocity,
    .step = step,
};
