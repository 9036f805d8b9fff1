/* No one call does the work of many. Work is counted here, never timed. */
#include "support/check.h"
#include "support/ledger.h"
#include "support/placing.h"
#include "world/world.h"

static amble_shape_id crate_in(amble_world *world) {
    amble_shape_id crate;
    assert_ok(amble_shape_box(world, v_all(0.5), &crate));
    return crate;
}

TEST(no_creation_of_a_collider_copies_a_whole_table) {
    Ledger ledger = {0};
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_world *world;
    assert_ok(amble_world_create(&def, &world));
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        size_t before = ledger.most_bytes = ledger.bytes;
        scenery_place(world, crate_in(world), amble_pose_at(random_point(&seed, 500)));
        assert_in_range(ledger.most_bytes - before, 0, 300000);
    }
    amble_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

TEST(colliders_that_set_off_together_take_turns_at_new_leaves) {
    enum { COUNT = 320 };
    amble_world *world = scenery_world();
    amble_shape_id crate = crate_in(world);
    amble_collider_id ids[COUNT];
    double fronts[COUNT] = {0};
    for (int i = 0; i < COUNT; i++)
        ids[i] = scenery_place(world, crate, amble_pose_at(vec3(0, 0, 3 * i)));
    for (int tick = 1; tick < 60; tick++) {
        for (int i = 0; i < COUNT; i++)
            assert_ok(
                amble_collider_move(world, ids[i], amble_pose_at(vec3(0.05 * tick, 0, 3 * i))));
        assert_ok(amble_world_advance(world, 1.0 / 60));
        int renewed = 0;
        for (int i = 0; i < COUNT; i++) {
            Collider *collider;
            assert_ok(am_collider_lookup(world, ids[i], &collider));
            double front = tree_node(&world->mobile, collider->leaf)->box.max.x;
            renewed += front != fronts[i];
            fronts[i] = front;
        }
        if (tick > 1) assert_in_range(renewed, 0, COUNT / 8);
    }
    amble_world_destroy(world);
}

static bool read_far_wall(void *reads, amble_cell cell, uint16_t *material) {
    ++*(int *)reads;
    *material = cell.x == 3000;
    return true;
}

TEST(a_cast_over_the_games_cells_reads_those_on_its_way) {
    amble_world *world = scenery_world();
    int reads = 0;
    amble_voxels_def def = amble_voxels_defaults();
    def.read = read_far_wall;
    def.context = &reads;
    amble_shape_id grid;
    assert_ok(amble_shape_voxels(world, &def, &grid));
    scenery_place(world, grid, amble_pose_at(v_all(0)));
    /* To the wall it crosses 3000 + 2000 + 6000 faces of cells, and 7 units for each 3 of X. */
    Vec3 from = {0, 0.37, 0.21}, path = {3300, -2200, 6600};
    assert_near(scenery_ray(world, from, path).distance, 7000, 1e-6);
    assert_in_range(reads, 11000, 15000);

    reads = 0;
    amble_volume ball = amble_volume_sphere(from, 0.75);
    amble_hit hit;
    assert_ok(amble_cast(world, &ball, path, NULL, &hit));
    assert_near(hit.distance, 7000 - 0.75 * 7 / 3, 1e-6);
    assert_in_range(reads, 11000, 15000 * 2.5 * 2.5);
    amble_world_destroy(world);
}

static bool read_deep_ground(void *reads, amble_cell cell, uint16_t *material) {
    ++*(int *)reads;
    *material = cell.y < 1500;
    return true;
}

TEST(a_body_that_is_buried_very_deep_gets_out_over_several_ticks) {
    amble_world *world = scenery_world();
    int reads = 0;
    amble_voxels_def def = amble_voxels_defaults();
    def.read = read_deep_ground;
    def.context = &reads;
    amble_shape_id grid;
    assert_ok(amble_shape_voxels(world, &def, &grid));
    scenery_place(world, grid, amble_pose_at(v_all(0)));
    amble_character_def person = amble_character_defaults();
    amble_character_id id;
    assert_ok(amble_character_create(world, &person, &id));
    amble_move_result result;
    for (int tick = 0; tick < 12; tick++) {
        reads = 0;
        assert_ok(amble_world_advance(world, 1.0 / 60));
        assert_ok(amble_move(world, id, v_all(0), 1.0 / 60, &result));
        assert_in_range(reads, 0, 2 * 768 * 12 * 64); /* searches, steps, bricks and cells */
    }
    assert_at(result.position, vec3(0, 1500.01, 0), 1e-6);
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_creation_of_a_collider_copies_a_whole_table),
        cmocka_unit_test(colliders_that_set_off_together_take_turns_at_new_leaves),
        cmocka_unit_test(a_cast_over_the_games_cells_reads_those_on_its_way),
        cmocka_unit_test(a_body_that_is_buried_very_deep_gets_out_over_several_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
