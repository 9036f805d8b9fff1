/* A crowd large enough to be fetched ahead, whose plain moves take the shortcuts. */
#include <amble/pool.h>
#include <stdlib.h>

#include "support/check.h"

enum { MANY = 20000, TICKS = 12 };

static const double DT = 1.0 / 60;

static amble_collider_id place_floor(amble_world *world, float height) {
    const float corners[3][3] = {{-100, height, -100}, {300, height, -100}, {-100, height, 300}};
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){.data = corners, .count = 3};
    mesh.triangle_count = 1;
    amble_collider_def def = amble_collider_defaults();
    assert_ok(amble_shape_mesh(world, &mesh, &def.shape));
    amble_collider_id floor;
    assert_ok(amble_collider_create(world, &def, &floor));
    assert_ok(amble_shape_release(world, def.shape));
    return floor;
}

/* From x = 10 on, up to a height of 0.5. */
static void place_water(amble_world *world) {
    amble_collider_def def = amble_collider_defaults();
    assert_ok(amble_shape_box(world, vec3(20, 1, 20), &def.shape));
    def.pose.position = vec3(30, -0.5, 0);
    def.role = AMBLE_ROLE_WATER;
    assert_ok(amble_collider_create(world, &def, NULL));
}

static double start_of(size_t index) { return 0.001 * (double)index - 10 + 0.0005; }

TEST(all_wade_in_and_follow_a_floor_that_is_replaced) {
    amble_world *world;
    assert_ok(amble_world_create(NULL, &world));
    amble_collider_id floor = place_floor(world, 0);
    place_water(world);
    amble_command *commands = calloc(MANY, sizeof *commands);
    amble_walk_result *results = calloc(MANY, sizeof *results);
    assert_true(commands && results);
    for (size_t i = 0; i < MANY; i++) {
        amble_character_def def = amble_character_defaults();
        def.position = vec3(start_of(i), 0.01, 0);
        commands[i] = (amble_command){.move_only = true, .displacement = {1, -0.2, 0}};
        assert_ok(amble_character_create(world, &def, &commands[i].character));
    }
    amble_pool_def threads = amble_pool_defaults();
    threads.threads = 2;
    amble_pool *pool;
    assert_ok(amble_pool_create(&threads, &pool));
    double feet = 0.01;
    for (int tick = 1; tick <= TICKS; tick++) {
        if (tick == TICKS - 2) {
            assert_ok(amble_collider_destroy(world, floor));
            place_floor(world, -0.125F);
            feet -= 0.125;
        }
        assert_ok(amble_world_advance(world, DT));
        assert_ok(amble_crowd_step(world, commands, MANY, DT, amble_pool_jobs(pool), results));
        for (size_t i = 0; i < MANY; i++) {
            double x = start_of(i) + tick;
            assert_at(results[i].move.position, vec3(x, feet, 0), 1e-9);
            assert_near(results[i].submerged, x > 10 ? (0.5 - feet) / 1.8 : 0, 1e-6);
        }
    }
    amble_pool_destroy(pool);
    free(commands);
    free(results);
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_wade_in_and_follow_a_floor_that_is_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
