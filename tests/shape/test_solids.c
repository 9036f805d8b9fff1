/* Round shapes, hulls, height fields, distance fields and compounds, seen through rays. */
#include "support/ledger.h"
#include "support/placing.h"

static const amble_pose unmoved = {{0, 0, 0}, {0, 0, 0, 1}};

static amble_hit drop_at(const amble_world *world, double x, double z) {
    return scenery_ray(world, vec3(x, 10, z), vec3(0, -20, 0));
}

static void place_scaled(amble_world *world, amble_shape_id shape, Vec3 scale) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.scale = scale;
    amble_collider_id collider;
    assert_ok(amble_collider_create(world, &def, &collider));
}

static amble_status make_terrain(amble_world *world, amble_shape_id *shape) {
    static const float heights[] = {0, 1, 2, 0, 1, NAN};
    static const uint16_t materials[] = {7, 8};
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = heights;
    def.materials = materials;
    def.columns = 3;
    def.rows = 2;
    def.cell_z = 2;
    return amble_shape_heightfield(world, &def, shape);
}

static amble_status make_slab(amble_world *world, amble_shape_id *shape) {
    static const float values[] = {-1, -1, 1, 1, -1, -1, 1, 1};
    amble_sdf_def def = amble_sdf_defaults();
    def.values = values;
    def.counts[0] = def.counts[1] = def.counts[2] = 2;
    def.cell = 2;
    return amble_shape_sdf(world, &def, shape);
}

static amble_status make_wedge(amble_world *world, amble_shape_id *shape) {
    return amble_shape_wedge(world, vec3(2, 1, 1), shape);
}

TEST(a_mirrored_wedge_rises_the_other_way) {
    amble_world *world = scenery_world();
    amble_shape_id wedge;
    assert_ok(make_wedge(world, &wedge));
    place_scaled(world, wedge, vec3(-2, 3, 1));
    amble_hit hit = drop_at(world, -2, 0);
    assert_near(hit.point.y, 1.5, 1e-12);
    assert_at(hit.normal, vec3(0.6, 0.8, 0), 1e-14);
    amble_world_destroy(world);
}

static size_t count_in_box(const amble_world *world, Aabb box) {
    amble_hits hits = {0};
    assert_ok(amble_colliders_in_box(world, box, NULL, &hits));
    return hits.count;
}

TEST(a_torus_has_an_open_hole) {
    amble_world *world = scenery_world();
    amble_shape_id torus;
    assert_ok(amble_shape_torus(world, 2, 0.5, &torus));
    place_scaled(world, torus, v_all(2));
    assert_false(drop_at(world, 0, 2.999).hit);
    assert_near(drop_at(world, 0, 4.6).point.y, 0.8, 1e-10);
    /* The hole has a radius of 3. */
    assert_int_equal(count_in_box(world, aabb_about(v_all(0), vec3(2.399, 1e6, 1.8))), 0);
    assert_int_equal(count_in_box(world, aabb_about(v_all(0), vec3(2.401, 1e6, 1.8))), 1);
    amble_world_destroy(world);
}

TEST(a_height_field_has_holes_cells_and_materials) {
    amble_world *world = scenery_world();
    amble_shape_id terrain;
    assert_ok(make_terrain(world, &terrain));
    place_scaled(world, terrain, vec3(1, 2, -1));
    amble_hit hit = drop_at(world, 0.25, -1.5);
    assert_near(hit.point.y, 0.5, 1e-14);
    assert_true(hit.surface.material == 7 && hit.surface.triangle == 1 && hit.surface.cell.x == 0);
    assert_int_equal(drop_at(world, 0.75, -0.5).surface.triangle, 0);
    assert_false(drop_at(world, 1.5, -0.5).hit);
    amble_world_destroy(world);
}

TEST(a_sampled_field_is_posed_scaled_and_cut_by_its_grid) {
    amble_world *world = scenery_world();
    amble_shape_id slab;
    assert_ok(make_slab(world, &slab));
    place_scaled(world, slab, v_all(3));
    assert_near(drop_at(world, 5.9, 1).point.y, 3, 1e-10);
    assert_false(drop_at(world, 6.001, 1).hit);
    assert_near(scenery_ray(world, vec3(10, 1, 1), vec3(-9, 0, 0)).distance, 4, 1e-10);
    assert_int_equal(count_in_box(world, (Aabb){{-1e6, 3.001, -1e6}, v_all(1e6)}), 0);
    assert_int_equal(count_in_box(world, (Aabb){{-1e6, 2.999, -1e6}, v_all(1e6)}), 1);
    amble_world_destroy(world);
}

TEST(a_nested_compound_names_its_own_child_and_outlives_its_parts) {
    amble_world *world = scenery_world();
    amble_child row[40];
    for (int i = 0; i < 40; i++) {
        row[i].pose = amble_pose_at(vec3(4 * i, i * 0.125, 0));
        assert_ok(make_terrain(world, &row[i].shape));
    }
    amble_child rows[2] = {{.pose = unmoved}, {.pose = amble_pose_at(vec3(0, 1, 5))}};
    assert_ok(amble_shape_compound(world, row, 40, &rows[0].shape));
    rows[1].shape = rows[0].shape;
    amble_shape_id both;
    assert_ok(amble_shape_compound(world, rows, 2, &both));
    for (int i = 0; i < 40; i++) assert_ok(amble_shape_release(world, row[i].shape));
    assert_ok(amble_shape_release(world, rows[0].shape));
    place_scaled(world, both, v_all(0.5));
    for (int i = 0; i < 40; i++) {
        amble_hit hit = drop_at(world, 2 * i + 0.125, 3.25);
        assert_near(hit.point.y, (1.25 + i * 0.125) / 2, 1e-13);
        assert_true(hit.surface.child == 1 && hit.surface.material == 7);
    }
    amble_world_destroy(world);
}

TEST(a_compound_follows_a_child_that_grows) {
    amble_world *world = scenery_world();
    amble_voxels_def def = amble_voxels_defaults();
    amble_child child = {.pose = amble_pose_at(vec3(0, 2, 0))};
    amble_shape_id compound;
    assert_ok(amble_shape_voxels(world, &def, &child.shape));
    assert_ok(amble_shape_compound(world, &child, 1, &compound));
    scenery_place(world, compound, unmoved);
    assert_false(drop_at(world, 90.5, 0.5).hit);
    assert_ok(amble_voxels_set(world, child.shape, (amble_cell){90, 0, 0}, 1));
    assert_near(drop_at(world, 90.5, 0.5).point.y, 3, 1e-13);
    amble_world_destroy(world);
}

TEST(doubling_a_compound_meets_the_limit) {
    amble_world *world = scenery_world();
    amble_child pair[2] = {{.pose = unmoved}, {.pose = unmoved}};
    assert_ok(amble_shape_sphere(world, 1, &pair[0].shape));
    for (int doublings = 0; doublings < 16; doublings++) {
        pair[1].shape = pair[0].shape;
        assert_ok(amble_shape_compound(world, pair, 2, &pair[0].shape));
    }
    assert_fails(amble_shape_compound(world, (amble_child[]){pair[0], pair[0]}, 2, &pair[1].shape),
                 AMBLE_ERROR_LIMIT, "children");
    amble_world_destroy(world);
}

TEST(shapes_with_no_size_or_bad_numbers_are_refused) {
    amble_world *world = scenery_world();
    amble_shape_id shape;
    assert_fails(amble_shape_sphere(world, 0, &shape), AMBLE_ERROR_INVALID, "radius");
    assert_fails(amble_shape_cone(world, 1, 0, &shape), AMBLE_ERROR_INVALID, "height");
    assert_fails(amble_shape_ellipsoid(world, vec3(1, NAN, 1), &shape), AMBLE_ERROR_INVALID,
                 "radii");
    assert_fails(amble_shape_torus(world, 1, 0, &shape), AMBLE_ERROR_INVALID, "minor");
    assert_fails(amble_shape_hull(world, &(amble_points){0}, &shape), AMBLE_ERROR_INVALID,
                 "points");
    assert_fails(amble_shape_compound(world, &(amble_child){.pose = unmoved}, 1, &shape),
                 AMBLE_ERROR_STALE_ID, "shape");

    const float numbers[8] = {0, 0, 0, INFINITY};
    amble_heightfield_def terrain = amble_heightfield_defaults();
    terrain.heights = numbers;
    terrain.columns = 2;
    terrain.rows = 1;
    assert_fails(amble_shape_heightfield(world, &terrain, &shape), AMBLE_ERROR_INVALID, "rows");
    terrain.rows = 2;
    assert_fails(amble_shape_heightfield(world, &terrain, &shape), AMBLE_ERROR_INVALID, "heights");
    terrain.rows = UINT32_MAX;
    assert_fails(amble_shape_heightfield(world, &terrain, &shape), AMBLE_ERROR_LIMIT, "samples");

    amble_sdf_def field = amble_sdf_defaults();
    assert_fails(amble_shape_sdf(world, &field, &shape), AMBLE_ERROR_INVALID, "values or distance");
    field.values = numbers;
    field.counts[0] = field.counts[1] = field.counts[2] = 2;
    assert_fails(amble_shape_sdf(world, &field, &shape), AMBLE_ERROR_INVALID, "finite");
    amble_world_destroy(world);
}

static amble_status make_family(amble_world *world, amble_shape_id *shape) {
    amble_child children[3] = {{.pose = unmoved}, {.pose = unmoved}, {.pose = unmoved}};
    amble_status status = make_wedge(world, &children[0].shape);
    if (!status) status = make_terrain(world, &children[1].shape);
    if (!status) status = make_slab(world, &children[2].shape);
    return status ? status : amble_shape_compound(world, children, 3, shape);
}

TEST(each_allocation_may_fail) {
    amble_status status = AMBLE_OK;
    for (size_t refused = 1; refused == 1 || status; refused++) {
        Ledger ledger = {0};
        amble_world_def def = amble_world_defaults();
        def.allocator = ledger_allocator(&ledger);
        amble_world *world;
        assert_ok(amble_world_create(&def, &world));
        ledger.refuse = ledger.requests + refused;
        amble_shape_id shape;
        status = make_family(world, &shape);
        assert_int_equal(status ? status->code : 0,
                         ledger.requests >= ledger.refuse ? AMBLE_ERROR_NO_MEMORY : 0);
        amble_world_destroy(world);
        assert_int_equal(ledger.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_wedge_rises_the_other_way),
        cmocka_unit_test(a_torus_has_an_open_hole),
        cmocka_unit_test(a_height_field_has_holes_cells_and_materials),
        cmocka_unit_test(a_sampled_field_is_posed_scaled_and_cut_by_its_grid),
        cmocka_unit_test(a_nested_compound_names_its_own_child_and_outlives_its_parts),
        cmocka_unit_test(a_compound_follows_a_child_that_grows),
        cmocka_unit_test(doubling_a_compound_meets_the_limit),
        cmocka_unit_test(shapes_with_no_size_or_bad_numbers_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
