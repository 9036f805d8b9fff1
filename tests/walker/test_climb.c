#include "walker/yard.h"

#define EAST WISH(1, 0, 0)
#define WEST WISH(-1, 0, 0)

static const Vec3 ladder_low = {0.9, 0, -0.4};
static const Vec3 ladder_high = {1, 4, 0.4};

static void build_tower(void) {
    yard_floor();
    yard_block(vec3(1, 0, -3), vec3(60, 4, 3), AMBLE_ROLE_SOLID);
}

static void take_hold(double z) {
    yard_stand(vec3(-1, 0, z));
    for (int tick = 0; tick < 600 && yard.feet.y < 1; tick++) yard_walk(EAST, 1);
    assert_true(yard.last.climbing);
}

static void go_up_and_down(double z) {
    for (int box = 0; box < 2; box++) {
        yard.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        take_hold(z);
        double start = yard.feet.y;
        yard_walk(EAST, 30);
        assert_near(yard.feet.y, start + 1.5, 1e-6);
        yard_walk(NO_INPUT, 30);
        assert_near(yard.feet.y, start + 1.5, 1e-6);
        yard_walk(WEST, 20);
        assert_near(yard.feet.y, start + 0.5, 1e-6);
        assert_true(yard.last.climbing);

        yard_walk(EAST, 90);
        assert_true(yard.grounded && !yard.last.climbing && yard.feet.x > 1);
        assert_near(yard.feet.y, 4 + SKIN, 1e-6);
        assert_true(yard.peak < 4.25);

        /* Backing gently over the edge finds the ladder, and its foot lets it walk away. */
        for (int tick = 0; tick < 600 && yard.feet.y > 3; tick++) yard_walk(WISH(-0.2, 0, 0), 1);
        assert_true(yard.last.climbing);
        yard_walk(WEST, 120);
        assert_true(yard.grounded && yard.feet.x < -3);
        assert_near(yard.landing_speed, 3, 1e-6);
    }
}

TEST(a_box_is_climbed) {
    build_tower();
    yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    go_up_and_down(0);
}

TEST(a_mesh_is_climbed) {
    build_tower();
    yard_mesh_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    go_up_and_down(0);
}

TEST(whole_cells_are_climbed_at_the_wall_behind_them) {
    build_tower();
    yard_fill(yard_grid(amble_pose_at(v_all(0))), (amble_cell){0, 0, 0}, (amble_cell){0, 3, 0}, 3);
    go_up_and_down(0.5);
    go_up_and_down(0.1);
}

TEST(a_slow_climber_with_no_air_control_steps_off) {
    build_tower();
    yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    yard.settings.climb_speed = 0.5;
    yard.settings.accel_air = 0;
    for (int box = 0; box < 2; box++) {
        yard.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        take_hold(0);
        yard_walk(EAST, 460);
        assert_true(yard.grounded && yard.feet.x > 1);
    }
}

TEST(a_ladder_that_stands_free_is_not_passed_through) {
    yard_floor();
    yard_block(ladder_low, vec3(1, 9, 0.4), AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = yard.feet.y;
    yard_walk(EAST, 120);
    assert_near(yard.feet.y, start + 6, 1e-6);
    assert_true(yard.feet.x < 0.9);
}

TEST(a_deep_ladder_that_stands_free_is_climbed_near_its_flank) {
    yard_floor();
    yard_block(ladder_low, vec3(2, 9, 0.03), AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = yard.feet.y;
    yard_walk(EAST, 120);
    assert_near(yard.feet.y, start + 6, 1e-6);
}

TEST(a_leaning_ladder_is_followed) {
    yard_floor();
    amble_shape_id rails;
    assert_ok(amble_shape_box(yard.world, vec3(0.05, 6, 0.4), &rails));
    amble_quat lean = amble_quat_from_axis_angle(vec3(0, 0, -1), 0.3);
    yard_add(rails, (amble_pose){vec3(2, 5, 0), lean}, AMBLE_ROLE_LADDER);
    take_hold(0);
    double start = yard.feet.y;
    yard_walk(EAST, 120);
    assert_near(yard.feet.y, start + 6, 1e-6);
    yard_walk(WEST, 100);
    assert_near(yard.feet.y, start + 1, 1e-6);
    assert_true(yard.last.climbing);
}

TEST(a_wish_along_up_climbs_too) {
    yard_floor();
    yard_block(vec3(-0.5, 0, -0.5), vec3(0.5, 9, 0.5), AMBLE_ROLE_LADDER);
    yard_stand(v_all(0));
    yard_walk(WISH(0, 1, 0), 60);
    assert_at(yard.feet, vec3(0, SKIN + 3, 0), 1e-6);
    yard_walk(WISH(0, -0.5, 0), 60);
    assert_at(yard.feet, vec3(0, SKIN + 1.5, 0), 1e-6);
}

TEST(jump_lets_go_until_it_lands) {
    build_tower();
    yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    take_hold(0);
    yard_walk(EAST, 30);
    double start = yard.feet.y;
    yard_walk(JUMP, 1);
    yard_walk(EAST, 14);
    assert_near(yard.feet.y, start - 0.75, 1e-6);
    yard_walk(EAST, 30);
    assert_true(yard.landings == 1 && yard.last.climbing);
}

TEST(walking_past_does_not_take_hold) {
    build_tower();
    yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    yard_stand(vec3(0.69, 0, -2));
    yard_walk(WISH(0, 0, 1), 45);
    assert_near(yard.peak, SKIN, 1e-6);
    assert_true(yard.feet.z > 1);
}

TEST(a_moving_ladder_carries_its_climber) {
    yard_floor();
    amble_collider_id ladder = yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    take_hold(0);
    Vec3 start = yard.feet;
    for (int tick = 0; tick < 60; tick++) {
        yard_drive(ladder, vec3(30, 2, -9));
        yard_walk(NO_INPUT, 1);
    }
    assert_at(yard.feet, v_add(start, vec3(30, 2, -9)), 1e-6);
}

TEST(a_ladder_leads_out_of_water) {
    build_tower();
    yard_block(ladder_low, ladder_high, AMBLE_ROLE_LADDER);
    yard_block(vec3(-9, 0, -9), vec3(1, 2.5, 9), AMBLE_ROLE_WATER);
    yard_enter(vec3(-1, 1.15, 0));
    yard_walk(EAST, 150);
    assert_true(yard.grounded && yard.exits == 1);
    assert_near(yard.feet.y, 4 + SKIN, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_box_is_climbed),
        YARD_TEST(a_mesh_is_climbed),
        YARD_TEST(whole_cells_are_climbed_at_the_wall_behind_them),
        YARD_TEST(a_slow_climber_with_no_air_control_steps_off),
        YARD_TEST(a_ladder_that_stands_free_is_not_passed_through),
        YARD_TEST(a_deep_ladder_that_stands_free_is_climbed_near_its_flank),
        YARD_TEST(a_leaning_ladder_is_followed),
        YARD_TEST(a_wish_along_up_climbs_too),
        YARD_TEST(jump_lets_go_until_it_lands),
        YARD_TEST(walking_past_does_not_take_hold),
        YARD_TEST(a_moving_ladder_carries_its_climber),
        YARD_TEST(a_ladder_leads_out_of_water),
    };
    return yard_run(tests, COUNT(tests));
}
