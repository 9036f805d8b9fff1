/* A player in a block world: it steps onto a ledge, stops at a wall, and digs its way through. */
#include <stdio.h>
#include <stdlib.h>

#include <amble/amble.h>

enum { AIR, STONE };

static void check(amble_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", status->message);
    exit(EXIT_FAILURE);
}

static amble_shape_id build_land(amble_world *world) {
    amble_voxels_def def = amble_voxels_defaults();
    amble_collider_def collider = amble_collider_defaults();
    check(amble_shape_voxels(world, &def, &collider.shape));
    check(amble_collider_create(world, &collider, NULL));

    amble_shape_id grid = collider.shape;
    check(amble_voxels_fill(world, grid, (amble_cell){-64, -8, -64}, (amble_cell){64, -1, 64},
                            STONE));
    check(amble_voxels_fill(world, grid, (amble_cell){3, 0, -64}, (amble_cell){64, 0, 64}, STONE));
    check(amble_voxels_fill(world, grid, (amble_cell){8, 1, -64}, (amble_cell){9, 6, 64}, STONE));
    return grid;
}

/* Removes the block that a ray hits, if there is one within reach. */
static void dig(amble_world *world, amble_shape_id grid, amble_vec3 from, amble_vec3 reach) {
    amble_hit hit;
    check(amble_raycast(world, from, reach, NULL, &hit));
    if (!hit.hit) return;
    amble_cell cell = hit.surface.cell;
    check(amble_voxels_set(world, grid, cell, AIR));
    printf("dug (%d, %d, %d)\n", cell.x, cell.y, cell.z);
}

int main(void) {
    amble_world *world;
    check(amble_world_create(NULL, &world));
    amble_shape_id grid = build_land(world);

    amble_character_def def = amble_character_defaults();
    def.settings = amble_settings_blocky();
    def.position = (amble_vec3){0.5, 0.5, 0.5};
    amble_character_id player;
    check(amble_character_create(world, &def, &player));

    const double dt = 1.0 / 60;
    amble_walk_result result;
    for (int tick = 0; tick < 180; tick++) {
        check(amble_world_advance(world, dt));
        check(amble_walk(world, player, &(amble_input){.wish = {1, 0, 0}}, dt, &result));
        if (!result.move.wall) continue;
        dig(world, grid, result.eye, (amble_vec3){1, 0, 0});
        dig(world, grid, result.eye, (amble_vec3){0.8, -1.5, 0});
    }

    amble_vec3 at = result.move.position;
    printf("ended at (%.3f, %.3f, %.3f)\n", at.x, at.y, at.z);
    amble_world_destroy(world);
    return at.x > 10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
