/* The scenario that every binding plays, call for call. It prints the hashes of a 3D and a 2D
 * world. */
#include <amble/amble.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1.0 / 60)

enum { PLAYERS = 4, TICKS = 300 };

static void check(amble_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", status->message);
    exit(1);
}

static uint64_t finish(amble_world *world) {
    uint64_t hash;
    check(amble_world_hash(world, &hash));
    amble_world_destroy(world);
    return hash;
}

/* A ramp and a wall of voxels. Gives the lift. */
static amble_collider_id build_level(amble_world *world) {
    static const float corners[] = {-9, 0, -9, 9, 1, -9, 9, 1, 9, -9, 0, 9};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    amble_collider_def collider = amble_collider_defaults();
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){.data = corners, .count = 4};
    mesh.indices = indices;
    mesh.triangle_count = 2;
    check(amble_shape_mesh(world, &mesh, &collider.shape));
    check(amble_collider_create(world, &collider, NULL));

    amble_voxels_def voxels = amble_voxels_defaults();
    check(amble_shape_voxels(world, &voxels, &collider.shape));
    check(
        amble_voxels_fill(world, collider.shape, (amble_cell){3, 0, -4}, (amble_cell){4, 1, 4}, 1));
    check(amble_collider_create(world, &collider, NULL));

    amble_collider_id lift;
    check(amble_shape_box(world, (amble_vec3){1.5, 0.5, 1.5}, &collider.shape));
    check(amble_collider_create(world, &collider, &lift));
    return lift;
}

static uint64_t in_space(void) {
    amble_world *world;
    check(amble_world_create(NULL, &world));
    amble_collider_id lift = build_level(world);
    amble_command commands[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        amble_character_def def = amble_character_defaults();
        def.position = (amble_vec3){i - 2, 2, 0};
        def.settings.solid = true;
        def.settings.jump_speed = 5 + i;
        check(amble_character_create(world, &def, &commands[i].character));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        amble_quat turn = amble_quat_from_axis_angle((amble_vec3){0, 1, 0}, tick * DT);
        check(amble_collider_move(world, lift, (amble_pose){{0, tick / 600.0, 0}, turn}));
        check(amble_world_advance(world, DT));
        for (int i = 0; i < PLAYERS; i++) {
            amble_vec3 wish = {amble_cos(tick / 30.0 + i), 0, amble_sin(tick / 20.0)};
            commands[i].input = (amble_input){.wish = wish, .jump = tick % 70 == i};
        }
        check(amble_crowd_step(world, commands, PLAYERS, DT, NULL, NULL));
    }
    return finish(world);
}

static uint64_t in_plane(void) {
    static const amble2_vec points[] = {{-9, 3}, {0, 0}, {4, 0.25}, {9, 3}};
    amble_world *world;
    check(amble2_world_create(NULL, &world));
    amble2_collider_def collider = amble2_collider_defaults();
    amble2_chain_def chain = amble2_chain_defaults();
    chain.points = points;
    chain.count = 4;
    check(amble2_shape_chain(world, &chain, &collider.shape));
    check(amble2_collider_create(world, &collider, NULL));
    amble2_character_def def = amble2_character_defaults();
    def.position.y = 1;
    amble_character_id hero;
    check(amble2_character_create(world, &def, &hero));
    for (int tick = 0; tick < TICKS; tick++) {
        amble2_input input = {.wish = {amble_cos(tick / 30.0), 0}, .jump = tick % 70 == 0};
        check(amble_world_advance(world, DT));
        check(amble2_walk(world, hero, &input, DT, NULL));
    }
    return finish(world);
}

int main(void) { printf("%016" PRIx64 " %016" PRIx64 "\n", in_space(), in_plane()); }
