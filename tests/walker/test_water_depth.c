#include "support/scenery.h"

static double depth_at(Vec3 point) {
    double depth = -1;
    assert_ok(
        amble_water_depth(rig.world, point_to_world(point), vector_to_world(UP), NULL, &depth));
    return depth / length_to_world(1);
}

static void pour(amble_shape_id shape, Vec3 at) {
    add_scaled(shape, amble_pose_at(at), AMBLE_ROLE_WATER);
}

TEST(a_turned_box_is_measured_along_up) {
    amble_shape_id box;
    assert_ok(amble_shape_box(rig.world, v_all(1), &box));
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, 0, 1), AMBLE_PI / 4);
    add_scaled(box, (amble_pose){v_all(0), turn}, AMBLE_ROLE_WATER);
    expect_near(depth_at(vec3(0.5, -0.25, 0.9)), sqrt(2) - 0.25, EXACT);
    expect_near(depth_at(vec3(0.9, -0.9, 0)), 0, 0);
    expect_near(depth_at(vec3(0, 2, 0)), 0, 0);
}

TEST(curved_shapes_are_measured_to_their_true_surfaces) {
    amble_shape_id shape;
    assert_ok(amble_shape_sphere(rig.world, 5, &shape));
    pour(shape, v_all(0));
    expect_near(depth_at(vec3(3, -1, 0)), 5, 1e-7);
    assert_ok(amble_shape_cylinder(rig.world, 2, 6, &shape));
    pour(shape, vec3(20, 0, 0));
    expect_near(depth_at(vec3(21, -2, 1)), 5, 1e-7);
    assert_ok(amble_shape_cone(rig.world, 2, 4, &shape));
    pour(shape, vec3(40, 0, 0));
    expect_near(depth_at(vec3(41, -1.5, 0)), 1.5, 1e-7);
    assert_ok(amble_shape_torus(rig.world, 8, 2.5, &shape));
    pour(shape, vec3(70, 0, 0));
    expect_near(depth_at(vec3(79.5, -1, 0)), 3, 1e-7);
    expect_near(depth_at(vec3(70, 0, 0)), 0, 0);
}

TEST(volumes_that_touch_or_overlap_are_one) {
    add_volume(vec3(-1, 0, -1), vec3(1, 2, 1), AMBLE_ROLE_WATER);
    add_volume(vec3(-1, 0, -1), vec3(1, 1, 1), AMBLE_ROLE_WATER);
    add_volume(vec3(0, 2, -1), vec3(1, 5, 1), AMBLE_ROLE_WATER);
    add_volume(vec3(-1, 5.1, -1), vec3(1, 9, 1), AMBLE_ROLE_WATER);
    expect_near(depth_at(vec3(-0.5, 0.5, 0)), 1.5, EXACT);
    expect_near(depth_at(vec3(0.5, 0.5, 0)), 4.5, EXACT);
}

TEST(cells_follow_their_grid_and_have_no_seams) {
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, 0, 1), AMBLE_PI / 3);
    amble_shape_id grid = add_grid((amble_pose){v_all(0), turn});
    fill_cells(grid, (amble_cell){-70, -70, -2}, (amble_cell){70, -1, 2}, WATER_CELL);
    expect_near(depth_at(vec3(0, -50, 0)), 50, 1e-6);
    expect_near(depth_at(vec3(1, -3, 1)), 3 + sqrt(3), 1e-6);
}

TEST(a_plane_is_a_sea) {
    amble_shape_id sea;
    assert_ok(amble_shape_plane(rig.world, vec3(0, 1, 0), 3, &sea));
    pour(sea, v_all(0));
    expect_near(depth_at(vec3(500, -997, 0)), 1000, 1e-7);
    expect_near(depth_at(vec3(500, 4, 0)), 0, 0);
}

TEST(a_closed_mesh_holds_water_also_under_its_edges) {
    add_mesh_volume(v_all(-4), v_all(4), AMBLE_ROLE_WATER);
    expect_near(depth_at(v_all(0)), 4, EXACT);
    expect_near(depth_at(vec3(1, -3, 2)), 7, EXACT);
    expect_near(depth_at(vec3(0, -5, 0)), 0, 0);
    expect_near(depth_at(vec3(5, 0, 0)), 0, 0);
}

TEST(only_water_that_the_filter_admits_counts) {
    add_volume(v_all(-1e5), v_all(1e5), AMBLE_ROLE_SENSOR);
    expect_near(depth_at(v_all(0)), 0, 0);
    amble_collider_id ignored[] = {add_volume(v_all(-1e3), v_all(1e3), AMBLE_ROLE_WATER),
                                   add_mesh_volume(v_all(-1e3), v_all(1e3), AMBLE_ROLE_WATER)};
    amble_filter filter = amble_filter_defaults();
    filter.ignore = ignored;
    for (filter.ignore_count = 1; filter.ignore_count <= 2; filter.ignore_count++) {
        double depth;
        assert_ok(
            amble_water_depth(rig.world, point_to_world(v_all(0)), v_all(1), &filter, &depth));
        assert_int_equal(depth > 0, filter.ignore_count == 1);
    }
}

TEST(a_flat_mesh_is_the_surface_of_a_lake) {
    FOR_EACH (ripple, 0, 0.2) {
        begin_by_default(NULL);
        put_strip(-5, 0, 0, ripple, 5);
        put_strip(0, ripple, 5, 0, 5);
        rig.next.role = AMBLE_ROLE_WATER;
        add_mesh();
        expect_near(depth_at(vec3(2.5, -40, 1)), 40 + ripple / 2, 1e-6);
        expect_near(depth_at(vec3(2.5, 1, 1)), 0, 0);
        expect_near(depth_at(vec3(6, -1, 1)), 0, 0);
        spawn(vec3(2.5, -20, 1));
        idle(1200);
        expect_at(2.5, ripple / 2 - 0.75 * 1.8, 1, 1e-3);
    }
}

TEST(a_stream_that_falls_by_more_than_its_width_is_deep_to_its_end) {
    put_strip(0, 6, 100, 0, 2);
    rig.next.role = AMBLE_ROLE_WATER;
    add_mesh();
    expect_near(depth_at(vec3(99, -2, 0.3)), 2.06, 1e-6);
    expect_near(depth_at(vec3(99, -2, 2.1)), 0, 0);
}

TEST(under_a_flat_closed_mesh_it_is_dry) {
    add_mesh_volume(vec3(-50, -2, -50), vec3(50, 0, 50), AMBLE_ROLE_WATER);
    expect_near(depth_at(vec3(1, -1.5, 2)), 1.5, EXACT);
    expect_near(depth_at(vec3(1, -30, 2)), 0, 0);
}

/* A host with one body of water, 10 across. It culls as a broad phase does, and repeats itself. */
typedef struct Lake {
    double bed, surface;
    bool closed;
} Lake;

static Aabb box_to_world(Vec3 low, Vec3 high) {
    Aabb box = aabb_empty();
    for (int i = 0; i < 8; i++) {
        Vec3 corner = vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
        box = aabb_with(box, point_to_world(corner));
    }
    return box;
}

static void gather_lake(void *context, amble_aabb box, amble_sink *sink) {
    const Lake *lake = context;
    if (!aabb_overlaps(box, box_to_world(vec3(-5, lake->bed, -5), vec3(5, lake->surface, 5))))
        return;
    amble_source_body body = amble_source_body_defaults();
    body.id = 7;
    body.role = AMBLE_ROLE_WATER;
    amble_sink_body(sink, &body);
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t id = i % (lake->closed ? 4 : 2);
        double y = id < 2 ? lake->surface : lake->bed, side = id % 2 ? 5 : -5;
        if (!aabb_overlaps(box, box_to_world(vec3(-5, y, -5), vec3(5, y, 5)))) continue;
        Vec3 corners[] = {point_to_world(vec3(-5, y, -5)), point_to_world(vec3(5, y, 5)),
                          point_to_world(vec3(side, y, -side))};
        amble_sink_triangle(sink, id, corners, 0);
    }
}

TEST(a_hosts_triangles_hold_water) {
    FOR_EACH (closed, 0, 1) {
        static Lake lake;
        lake = (Lake){-50, 2, closed > 0};
        begin_by_default(NULL);
        amble_source_def def = amble_source_defaults();
        def.gather = gather_lake;
        def.context = &lake;
        assert_ok(amble_source_create(rig.world, &def, NULL));
        expect_near(depth_at(vec3(2.5, -40, 1)), 42, 1e-6);
        expect_near(depth_at(vec3(2.5, 3, 1)), 0, 0);
        expect_near(depth_at(vec3(6, -1, 1)), 0, 0);
        if (lake.closed) expect_near(depth_at(vec3(2.5, -50.001, 1)), 0, 0);
        spawn(vec3(0, -20, 0));
        idle(1);
        expect(rig.report.swimming && rig.report.eye_in_water);
        idle(1200);
        expect_at(0, 2 - 0.75 * 1.8, 0, 1e-3);
        expect(rig.report.swimming && !rig.report.eye_in_water);
    }
}

static void gather_sheets(void *count, amble_aabb box, amble_sink *sink) {
    (void)box;
    amble_source_body body = amble_source_body_defaults();
    body.id = 1;
    body.role = AMBLE_ROLE_WATER;
    amble_sink_body(sink, &body);
    for (uint32_t i = 1; i <= *(const uint32_t *)count; i++)
        amble_sink_triangle(sink, i, (Vec3[]){{-1, i, -1}, {1, i, -1}, {0, i, 1}}, 0);
}

TEST(too_many_sheets_of_a_host_are_refused) {
    static uint32_t count;
    amble_source_def def = amble_source_defaults();
    def.gather = gather_sheets;
    def.context = &count;
    assert_ok(amble_source_create(rig.world, &def, NULL));
    double depth = -1;
    count = 63;
    assert_ok(amble_water_depth(rig.world, v_all(0), UP, NULL, &depth));
    expect_near(depth, 1, EXACT);
    count = 65;
    amble_status status = amble_water_depth(rig.world, v_all(0), UP, NULL, &depth);
    assert_true(status && status->code == AMBLE_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(a_turned_box_is_measured_along_up),
        DEFAULT_TEST(curved_shapes_are_measured_to_their_true_surfaces),
        DEFAULT_TEST(volumes_that_touch_or_overlap_are_one),
        DEFAULT_TEST(cells_follow_their_grid_and_have_no_seams),
        DEFAULT_TEST(a_plane_is_a_sea),
        DEFAULT_TEST(a_closed_mesh_holds_water_also_under_its_edges),
        DEFAULT_TEST(only_water_that_the_filter_admits_counts),
        DEFAULT_TEST(a_flat_mesh_is_the_surface_of_a_lake),
        DEFAULT_TEST(a_stream_that_falls_by_more_than_its_width_is_deep_to_its_end),
        DEFAULT_TEST(under_a_flat_closed_mesh_it_is_dry),
        DEFAULT_TEST(a_hosts_triangles_hold_water),
        DEFAULT_TEST(too_many_sheets_of_a_host_are_refused),
    };
    return RUN_IN_PLACINGS(tests);
}
