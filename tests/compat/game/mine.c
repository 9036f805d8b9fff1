/* A miner digs the block that it stands on, three times, and then cuts stairs to walk out by. */
#include "acts.h"
#include "expect.h"

enum { AIR, ROCK, GOLD };
enum { DEPTH = 3, FACE_TOP = 3 };

typedef struct Mine {
    amble_world *world;
    amble_shape_id grid;
    amble_character_id miner;
    amble_walk_result now;
} Mine;

static void walk_for_a_second(Mine *mine, double wish_x) {
    amble_input input = {.wish = {wish_x, 0, 0}};
    for (int tick = 0; tick < 60; tick++) {
        EXPECT_OK(amble_world_advance(mine->world, DT));
        EXPECT_OK(amble_walk(mine->world, mine->miner, &input, DT, &mine->now));
    }
    EXPECT(mine->now.move.grounded && !mine->now.move.overlap);
}

/* Rock below Y = 0, with one block of gold where the shaft will end. */
static Mine open_mine(void) {
    Mine mine = {0};
    EXPECT_OK(amble_world_create(NULL, &mine.world));
    amble_voxels_def voxels = amble_voxels_defaults();
    EXPECT_OK(amble_shape_voxels(mine.world, &voxels, &mine.grid));
    amble_cell min = {-16, -8, -16}, max = {15, -1, 15};
    EXPECT_OK(amble_voxels_fill(mine.world, mine.grid, min, max, ROCK));
    EXPECT_OK(amble_voxels_set(mine.world, mine.grid, (amble_cell){0, -DEPTH, 0}, GOLD));
    amble_collider_def land = amble_collider_defaults();
    land.shape = mine.grid;
    EXPECT_OK(amble_collider_create(mine.world, &land, NULL));

    amble_character_def miner = amble_character_defaults();
    miner.settings = amble_settings_blocky();
    miner.position = (amble_vec3){0.5, 1, 0.5};
    EXPECT_OK(amble_character_create(mine.world, &miner, &mine.miner));
    return mine;
}

/* Removes the block that the miner looks down at, and returns what it was. */
static uint16_t dig_down(Mine *mine) {
    amble_hit hit;
    EXPECT_OK(amble_raycast(mine->world, mine->now.eye, (amble_vec3){0, -4, 0}, NULL, &hit));
    EXPECT(hit.hit && hit.surface.face == FACE_TOP);
    EXPECT_OK(amble_voxels_set(mine->world, mine->grid, hit.surface.cell, AIR));
    return hit.surface.material;
}

void play_mine(void) {
    const amble_settings body = amble_settings_blocky();
    const double tolerance = body.skin / 10;
    Mine mine = open_mine();
    walk_for_a_second(&mine, 0);
    for (int depth = 1; depth <= DEPTH; depth++) {
        EXPECT(dig_down(&mine) == (depth == DEPTH ? GOLD : ROCK));
        walk_for_a_second(&mine, 0);
        EXPECT_NEAR(mine.now.move.position.y, body.skin - depth, tolerance);
    }

    walk_for_a_second(&mine, 1);
    EXPECT(mine.now.move.wall);
    EXPECT_NEAR(mine.now.move.position.x, 1 - body.radius - body.skin, tolerance);

    for (int x = 1; x < DEPTH; x++) {
        amble_cell tread = {x, x - DEPTH, 0}, top = {x, -1, 0};
        EXPECT_OK(amble_voxels_fill(mine.world, mine.grid, tread, top, AIR));
    }
    walk_for_a_second(&mine, 1);
    walk_for_a_second(&mine, 1);
    EXPECT_NEAR(mine.now.move.position.y, body.skin, tolerance);
    amble_world_destroy(mine.world);
}
