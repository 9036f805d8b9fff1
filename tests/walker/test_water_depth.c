#include "walker/yard.h"

static void pour(amble_shape_id shape, Vec3 at) {
    yard_add(shape, amble_pose_at(at), AMBLE_ROLE_WATER);
}

TEST(a_turned_box_is_measured_along_up) {
    amble_shape_id box;
    assert_ok(amble_shape_box(yard.world, v_all(1), &box));
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, 0, 1), AMBLE_PI / 4);
    yard_add(box, (amble_pose){v_all(0), turn}, AMBLE_ROLE_WATER);
    assert_near(yard_depth(vec3(0.5, -0.25, 0.9)), sqrt(2) - 0.25, EXACT);
    assert_near(yard_depth(vec3(0.9, -0.9, 0)), 0, 0);
    assert_near(yard_depth(vec3(0, 2, 0)), 0, 0);
}

TEST(curved_shapes_are_measured_to_their_true_surfaces) {
    amble_shape_id shape;
    assert_ok(amble_shape_sphere(yard.world, 5, &shape));
    pour(shape, v_all(0));
    assert_near(yard_depth(vec3(3, -1, 0)), 5, 1e-7);
    assert_ok(amble_shape_cylinder(yard.world, 2, 6, &shape));
    pour(shape, vec3(20, 0, 0));
    assert_near(yard_depth(vec3(21, -2, 1)), 5, 1e-7);
    assert_ok(amble_shape_cone(yard.world, 2, 4, &shape));
    pour(shape, vec3(40, 0, 0));
    assert_near(yard_depth(vec3(41, -1.5, 0)), 1.5, 1e-7);
    assert_ok(amble_shape_torus(yard.world, 8, 2.5, &shape));
    pour(shape, vec3(70, 0, 0));
    assert_near(yard_depth(vec3(79.5, -1, 0)), 3, 1e-7);
    assert_near(yard_depth(vec3(70, 0, 0)), 0, 0);
}

TEST(volumes_that_touch_or_overlap_are_one) {
    yard_block(vec3(-1, 0, -1), vec3(1, 2, 1), AMBLE_ROLE_WATER);
    yard_block(vec3(-1, 0, -1), vec3(1, 1, 1), AMBLE_ROLE_WATER);
    yard_block(vec3(0, 2, -1), vec3(1, 5, 1), AMBLE_ROLE_WATER);
    yard_block(vec3(-1, 5.1, -1), vec3(1, 9, 1), AMBLE_ROLE_WATER);
    assert_near(yard_depth(vec3(-0.5, 0.5, 0)), 1.5, EXACT);
    assert_near(yard_depth(vec3(0.5, 0.5, 0)), 4.5, EXACT);
}

TEST(cells_follow_their_grid_and_have_no_seams) {
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, 0, 1), AMBLE_PI / 3);
    amble_shape_id grid = yard_grid((amble_pose){v_all(0), turn});
    yard_fill(grid, (amble_cell){-70, -70, -2}, (amble_cell){70, -1, 2}, 2);
    assert_near(yard_depth(vec3(0, -50, 0)), 50, 1e-6);
    assert_near(yard_depth(vec3(1, -3, 1)), 3 + sqrt(3), 1e-6);
}

TEST(a_plane_is_a_sea) {
    amble_shape_id sea;
    assert_ok(amble_shape_plane(yard.world, vec3(0, 1, 0), 3, &sea));
    pour(sea, v_all(0));
    assert_near(yard_depth(vec3(500, -997, 0)), 1000, 1e-7);
    assert_near(yard_depth(vec3(500, 4, 0)), 0, 0);
}

TEST(a_closed_mesh_holds_water_also_under_its_edges) {
    yard_mesh_block(v_all(-4), v_all(4), AMBLE_ROLE_WATER);
    assert_near(yard_depth(v_all(0)), 4, EXACT);
    assert_near(yard_depth(vec3(1, -3, 2)), 7, EXACT);
    assert_near(yard_depth(vec3(0, -5, 0)), 0, 0);
    assert_near(yard_depth(vec3(5, 0, 0)), 0, 0);
}

TEST(only_water_that_the_filter_admits_counts) {
    yard_block(v_all(-1e5), v_all(1e5), AMBLE_ROLE_SENSOR);
    assert_near(yard_depth(v_all(0)), 0, 0);
    amble_collider_id ignored[] = {yard_block(v_all(-1e3), v_all(1e3), AMBLE_ROLE_WATER),
                                   yard_mesh_block(v_all(-1e3), v_all(1e3), AMBLE_ROLE_WATER)};
    amble_filter filter = amble_filter_defaults();
    filter.ignore = ignored;
    for (filter.ignore_count = 1; filter.ignore_count <= 2; filter.ignore_count++) {
        double depth;
        assert_ok(amble_water_depth(yard.world, v_all(0), v_all(1), &filter, &depth));
        assert_int_equal(depth > 0, filter.ignore_count == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_turned_box_is_measured_along_up),
        YARD_TEST(curved_shapes_are_measured_to_their_true_surfaces),
        YARD_TEST(volumes_that_touch_or_overlap_are_one),
        YARD_TEST(cells_follow_their_grid_and_have_no_seams),
        YARD_TEST(a_plane_is_a_sea),
        YARD_TEST(a_closed_mesh_holds_water_also_under_its_edges),
        YARD_TEST(only_water_that_the_filter_admits_counts),
    };
    return yard_run(tests, COUNT(tests));
}
