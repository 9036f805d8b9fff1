/* What an engine's binding relies on: its contexts come back once, and its rounding is forgiven. */
#include "support/check.h"
#include "support/ledger.h"

static void count_release(void *context) { ++*(int *)context; }

static double ball(void *context, amble_vec3 point) {
    (void)context;
    return v_length(point) - 1;
}

static bool nothing_loaded(void *context, amble_cell cell, uint16_t *material) {
    (void)context, (void)cell, (void)material;
    return false;
}

static void gather_box_with_margin(void *context, amble_aabb box, amble_sink *sink) {
    (void)context, (void)box;
    amble_source_body body = amble_source_body_defaults();
    amble_source_convex convex = amble_source_convex_defaults();
    body.id = 1;
    convex.half = v_all(1);
    convex.margin = 0.25;
    amble_sink_body(sink, &body);
    amble_sink_convex(sink, &convex);
}

/* A field, a grid and a source. Gives how many were made before one failed. */
static int make_all(amble_world *world, int *releases, amble_shape_id shapes[2]) {
    amble_sdf_def field = amble_sdf_defaults();
    amble_voxels_def grid = amble_voxels_defaults();
    amble_source_def source = amble_source_defaults();
    field.context = grid.context = source.context = releases;
    field.release = grid.release = source.release = count_release;
    field.distance = ball;
    field.bounds = aabb_about(v_all(0), v_all(2));
    grid.read = nothing_loaded;
    source.gather = gather_box_with_margin;
    source.key = 7;
    if (amble_shape_sdf(world, &field, &shapes[0])) return 0;
    if (amble_shape_voxels(world, &grid, &shapes[1])) return 1;
    return amble_source_create(world, &source, NULL) ? 2 : 3;
}

TEST(a_context_is_released_with_the_last_user_of_its_shape) {
    amble_world *world;
    amble_shape_id shapes[2] = {0};
    amble_collider_id collider;
    int releases = 0;
    assert_ok(amble_world_create(NULL, &world));
    assert_int_equal(make_all(world, &releases, shapes), 3);
    amble_collider_def def = amble_collider_defaults();
    def.shape = shapes[0];
    assert_ok(amble_collider_create(world, &def, &collider));
    assert_ok(amble_shape_release(world, shapes[0]));
    assert_int_equal(releases, 0);
    assert_ok(amble_collider_destroy(world, collider));
    assert_int_equal(releases, 1);
    assert_ok(amble_collider_destroy(world, amble_collider_find(world, 7)));
    assert_int_equal(releases, 2);
    amble_world_destroy(world);
    assert_int_equal(releases, 3);
}

TEST(a_call_that_fails_releases_nothing) {
    for (int made = 0, refused = 2; made < 3; refused++) {
        Ledger ledger = {.refuse = (size_t)refused};
        amble_world_def def = amble_world_defaults();
        def.allocator = ledger_allocator(&ledger);
        amble_world *world;
        int releases = 0;
        assert_ok(amble_world_create(&def, &world));
        made = make_all(world, &releases, (amble_shape_id[2]){0});
        assert_int_equal(releases, 0);
        amble_world_destroy(world);
        assert_int_equal(releases, made);
    }
}

TEST(a_margin_grows_a_piece_and_rounds_its_edges) {
    amble_world *world;
    amble_hit hit;
    assert_ok(amble_world_create(NULL, &world));
    int releases = 0;
    assert_int_equal(make_all(world, &releases, (amble_shape_id[2]){0}), 3);
    assert_ok(amble_raycast(world, vec3(0, 3, 0), vec3(0, -3, 0), NULL, &hit));
    assert_near(hit.distance, 1.75, 1e-6);
    assert_ok(amble_closest_point(world, vec3(4, 5, 0), 9, NULL, &hit));
    assert_near(hit.distance, 4.75, 1e-6);
    amble_world_destroy(world);
}

TEST(an_even_scale_may_be_off_by_rounding) {
    amble_world *world;
    amble_collider_id collider;
    amble_collider_def def = amble_collider_defaults();
    assert_ok(amble_world_create(NULL, &world));
    assert_ok(amble_shape_sphere(world, 1, &def.shape));
    def.scale = vec3(1, 0.9999999999999999, 1.0000001192092896);
    assert_ok(amble_collider_create(world, &def, &collider));
    assert_ok(amble_collider_get(world, collider, &def));
    assert_at(def.scale, v_all(1), 0);
    const Vec3 bad[] = {{1, 1.001, 1}, {-1, -1, -1}, {1, -1, 1}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        def.scale = bad[i];
        assert_fails(amble_collider_set(world, collider, &def), AMBLE_ERROR_INVALID, "scale");
    }
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_is_released_with_the_last_user_of_its_shape),
        cmocka_unit_test(a_call_that_fails_releases_nothing),
        cmocka_unit_test(a_margin_grows_a_piece_and_rounds_its_edges),
        cmocka_unit_test(an_even_scale_may_be_off_by_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
