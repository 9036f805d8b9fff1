#include "support/scenery.h"

static const Vec3 ladder_low = {0.9, 0, -0.4};
static const Vec3 ladder_high = {1, 4, 0.4};

static void build_tower(void) {
    add_slab();
    add_block(vec3(1, 0, -3), vec3(60, 4, 3));
}

static void take_hold(double z) {
    stand_on(vec3(-1, 0, z));
    for (int tick = 0; tick < 600 && rig.feet.y < 1; tick++) walk(EAST, 1);
    assert_true(rig.report.climbing);
}

static void go_up_and_down(double z) {
    for (int box = 0; box < 2; box++) {
        rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        take_hold(z);
        double start = rig.feet.y;
        walk(EAST, 30);
        expect_near(rig.feet.y, start + 1.5, 1e-6);
        idle(30);
        expect_near(rig.feet.y, start + 1.5, 1e-6);
        walk(WEST, 20);
        expect_near(rig.feet.y, start + 0.5, 1e-6);
        assert_true(rig.report.climbing);

        walk(EAST, 90);
        assert_true(rig.report.move.grounded && !rig.report.climbing && rig.feet.x > 1);
        expect_near(rig.feet.y, 4 + SKIN, 1e-6);
        assert_true(rig.peak < 4.25);

        /* Backing gently over the edge finds the ladder, and its foot lets it walk away. */
        for (int tick = 0; tick < 600 && rig.feet.y > 3; tick++) walk(vec3(-0.2, 0, 0), 1);
        assert_true(rig.report.climbing);
        walk(WEST, 120);
        assert_true(rig.report.move.grounded && rig.feet.x < -3);
        expect_near(rig.landing_speed, 3, 1e-6);
    }
}

TEST(a_box_is_climbed) {
    build_tower();
    add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    go_up_and_down(0);
}

TEST(a_mesh_is_climbed) {
    build_tower();
    add_mesh_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    go_up_and_down(0);
}

TEST(whole_cells_are_climbed_at_the_wall_behind_them) {
    build_tower();
    fill_cells(add_grid(amble_pose_at(v_all(0))), (amble_cell){0, 0, 0}, (amble_cell){0, 3, 0},
               LADDER_CELL);
    go_up_and_down(0.5);
    go_up_and_down(0.1);
}

TEST(a_slow_climber_with_no_air_control_steps_off) {
    build_tower();
    add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    rig.settings.climb_speed = 0.5;
    rig.settings.accel_air = 0;
    for (int box = 0; box < 2; box++) {
        rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        take_hold(0);
        walk(EAST, 460);
        assert_true(rig.report.move.grounded && rig.feet.x > 1);
    }
}

TEST(a_ladder_that_stands_free_is_not_passed_through) {
    add_slab();
    add_volume(ladder_low, vec3(1, 9, 0.4), AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = rig.feet.y;
    walk(EAST, 120);
    expect_near(rig.feet.y, start + 6, 1e-6);
    assert_true(rig.feet.x < 0.9);
}

TEST(a_deep_ladder_that_stands_free_is_climbed_near_its_flank) {
    add_slab();
    add_volume(ladder_low, vec3(2, 9, 0.03), AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = rig.feet.y;
    walk(EAST, 120);
    expect_near(rig.feet.y, start + 6, 1e-6);
}

TEST(a_leaning_ladder_is_followed) {
    add_slab();
    amble_shape_id rails;
    assert_ok(amble_shape_box(rig.world, vec3(0.05, 6, 0.4), &rails));
    amble_quat lean = amble_quat_from_axis_angle(vec3(0, 0, -1), 0.3);
    add_scaled(rails, (amble_pose){vec3(2, 5, 0), lean}, AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = rig.feet.y;
    walk(EAST, 120);
    expect_near(rig.feet.y, start + 6, 1e-6);
    walk(WEST, 100);
    expect_near(rig.feet.y, start + 1, 1e-6);
    assert_true(rig.report.climbing);
}

TEST(a_wish_along_up_climbs_too) {
    add_slab();
    add_volume(vec3(-0.5, 0, -0.5), vec3(0.5, 9, 0.5), AMBLE_ROLE_LADDER);
    stand_on(v_all(0));
    walk(vec3(0, 1, 0), 60);
    expect_vector(rig.feet, vec3(0, SKIN + 3, 0), 1e-6);
    walk(vec3(0, -0.5, 0), 60);
    expect_vector(rig.feet, vec3(0, SKIN + 1.5, 0), 1e-6);
}

TEST(jump_lets_go_until_it_lands) {
    build_tower();
    add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    take_hold(0);
    walk(EAST, 30);
    double start = rig.feet.y;
    press(JUMPING, 1);
    walk(EAST, 14);
    expect_near(rig.feet.y, start - 0.75, 1e-6);
    walk(EAST, 30);
    assert_true(rig.landings == 1 && rig.report.climbing);
}

TEST(walking_past_does_not_take_hold) {
    build_tower();
    add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    stand_on(vec3(0.69, 0, -2));
    walk(vec3(0, 0, 1), 45);
    expect_near(rig.peak, SKIN, 1e-6);
    assert_true(rig.feet.z > 1);
}

TEST(a_moving_ladder_carries_its_climber) {
    add_slab();
    amble_collider_id ladder = add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    take_hold(0);
    Vec3 start = rig.feet;
    for (int tick = 0; tick < 60; tick++) {
        drive(ladder, vec3(30, 2, -9), STILL);
        idle(1);
    }
    expect_vector(rig.feet, v_add(start, vec3(30, 2, -9)), 1e-6);
}

TEST(a_ladder_leads_out_of_water) {
    build_tower();
    add_volume(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    add_volume(vec3(-9, 0, -9), vec3(1, 2.5, 9), AMBLE_ROLE_WATER);
    spawn(vec3(-1, 1.15, 0));
    walk(EAST, 150);
    assert_true(rig.report.move.grounded && rig.exits == 1);
    expect_near(rig.feet.y, 4 + SKIN, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(a_box_is_climbed),
        DEFAULT_TEST(a_mesh_is_climbed),
        DEFAULT_TEST(whole_cells_are_climbed_at_the_wall_behind_them),
        DEFAULT_TEST(a_slow_climber_with_no_air_control_steps_off),
        DEFAULT_TEST(a_ladder_that_stands_free_is_not_passed_through),
        DEFAULT_TEST(a_deep_ladder_that_stands_free_is_climbed_near_its_flank),
        DEFAULT_TEST(a_leaning_ladder_is_followed),
        DEFAULT_TEST(a_wish_along_up_climbs_too),
        DEFAULT_TEST(jump_lets_go_until_it_lands),
        DEFAULT_TEST(walking_past_does_not_take_hold),
        DEFAULT_TEST(a_moving_ladder_carries_its_climber),
        DEFAULT_TEST(a_ladder_leads_out_of_water),
    };
    return RUN_IN_PLACINGS(tests);
}
