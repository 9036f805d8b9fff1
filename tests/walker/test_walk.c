#include "support/scenery.h"

TEST(speed_changes_by_the_acceleration_and_the_new_speed_moves_it) {
    add_slab();
    stand_on(v_all(0));
    walk(EAST, 3);
    expect_vector(tick(-1)->velocity, vec3(2, 0, 0), EXACT);
    expect_near(rig.feet.x, (1 + 2 + 3) * 40 * DT * DT, EXACT);
    walk(vec3(3e200, 0, 4e200), 60);
    expect_vector(tick(-1)->velocity, vec3(3.6, 0, 4.8), EXACT);
    walk(vec3(0.25, 0, 0), 60);
    expect_vector(tick(-1)->velocity, vec3(1.5, 0, 0), EXACT);
    idle(3);
    expect_vector(tick(-1)->velocity, v_all(0), EXACT);
}

TEST(the_air_has_its_own_acceleration) {
    spawn(v_all(0));
    walk(vec3(0, 0, 1), 30);
    expect_vector(tick(-1)->velocity, vec3(0, -12, 4), EXACT);
}

TEST(a_fall_lies_on_the_true_path_at_any_rate_through_its_top_speed) {
    const double rates[] = {3, 7, 60, 1000};
    rig.settings.max_fall_speed = 10;
    for (size_t i = 0; i < COUNT(rates); i++) {
        rig.dt = 1 / rates[i];
        spawn(v_all(0));
        for (int n = 1; n <= rates[i]; n++) {
            idle(1);
            double time = n * rig.dt;
            double gaining = min_of(time, 10.0 / 24);
            expect_near(rig.feet.y, -12 * gaining * gaining - 10 * (time - gaining), EXACT);
            expect_near(tick(-1)->velocity.y, -24 * gaining, EXACT);
        }
    }
}

TEST(a_jump_is_a_parabola_and_lands_as_fast_as_it_left) {
    const double rates[] = {5, 30, 144};
    add_slab();
    for (size_t i = 0; i < COUNT(rates); i++) {
        rig.dt = 1 / rates[i];
        stand_on(v_all(0));
        for (int tick = 1; tick * rig.dt < 0.74; tick++) {
            press((amble_input){.jump = tick == 1}, 1);
            double time = tick * rig.dt;
            expect_near(rig.feet.y, SKIN + 9 * time - 12 * time * time, EXACT);
        }
        idle(5);
        assert_true(rig.report.move.grounded && rig.jumps == 1 && rig.landings == 1);
        expect_near(rig.landing_speed, 9, 1e-6);
    }
}

TEST(one_long_tick_holds_a_whole_jump) {
    add_slab();
    rig.dt = 1;
    rig.settings.jump_repeat = false;
    stand_on(v_all(0));
    press(JUMPING, 1);
    assert_true(rig.report.move.grounded && rig.report.jumped && rig.report.landed);
    expect_near(rig.landing_speed, 9, 1e-6);
    expect_vector(tick(-1)->velocity, v_all(0), EXACT);
}

TEST(a_held_jump_repeats_on_landing) {
    add_slab();
    stand_on(v_all(0));
    press(JUMPING, 100); /* a jump takes 45 ticks */
    assert_int_equal(rig.jumps, 3);
    expect_near(rig.peak, SKIN + 81.0 / 48, 1e-3);
}

TEST(coyote_time_lasts_as_long_as_it_is_set_to) {
    add_block(vec3(-9, -1, -9), vec3(1, 0, 9));
    for (int late = 0; late < 12; late++) {
        stand_on(v_all(0));
        while (rig.report.move.grounded) walk(EAST, 1);
        walk(EAST, late);
        press(JUMPING, 1);
        assert_int_equal(rig.jumps, late * DT < 0.12);
    }
}

TEST(neither_a_jump_nor_a_launch_leaves_coyote_time) {
    add_slab();
    rig.settings.coyote_time = 10;
    stand_on(v_all(0));
    press(JUMPING, 40);
    assert_int_equal(rig.jumps, 1);
    stand_on(v_all(0));
    set_velocity(vec3(0, 12, 0));
    press(JUMPING, 50);
    assert_int_equal(rig.jumps, 0);
    expect_near(rig.peak, SKIN + 3, EXACT);
}

TEST(a_jump_is_remembered_as_long_as_it_is_set_to) {
    add_slab();
    for (int early = 1; early < 12; early++) {
        spawn(vec3(0, 3 + SKIN, 0)); /* it lands at the end of tick 30 */
        idle(30 - early);
        press(JUMPING, 1);
        idle(20);
        assert_int_equal(rig.jumps, early * DT < 0.12);
        expect_near(rig.landing_speed, 12, 1e-6);
    }
}

TEST(a_ceiling_ends_the_rise_and_is_reported_once) {
    add_slab();
    add_block(vec3(-9, 2.5, -9), vec3(9, 3, 9));
    stand_on(v_all(0));
    set_velocity(vec3(6, 0, 0));
    press((amble_input){.wish = {1, 0, 0}, .jump = true}, 1);
    for (int n = 0; n < 20 && !rig.bumps; n++) walk(EAST, 1);
    expect_near(rig.feet.y, 2.5 - 1.8 - SKIN, 1e-6);
    expect_vector(tick(-1)->velocity, vec3(6, 0, 0), EXACT);
    idle(30);
    assert_int_equal(rig.bumps, 1);
}

TEST(a_wall_takes_only_the_speed_into_it) {
    add_wall(0, 0.31);
    rig.settings.accel_air = 0;
    spawn(v_all(0));
    set_velocity(vec3(5, 9, 2));
    idle(15);
    expect_vector(tick(-1)->velocity, vec3(0, 3, 2), EXACT);
}

TEST(a_run_at_a_steep_slope_launches_nobody) {
    amble_shape_id slope;
    assert_ok(amble_shape_plane(rig.world, vec3(-sqrt(3), 1, 0), 0, &slope));
    add_scaled(slope, amble_pose_at(vec3(1, 0, 0)), AMBLE_ROLE_SOLID);
    rig.settings.accel_air = 0;
    spawn(v_all(0));
    set_velocity(vec3(50, 0, 2));
    idle(6);
    /* It meets the slope in the first tick, and slides down it for the other five. */
    Vec3 downhill = vec3(-0.5, -sqrt(0.75), 0);
    expect_vector(tick(-1)->velocity, v_along(vec3(0, 0, 2), downhill, 24 * sqrt(0.75) * 5 * DT),
                  EXACT);
    assert_true(rig.report.sliding);
    expect_near(rig.peak, 0, EXACT);
}

static void press_into_corner(double opening) {
    add_slab();
    add_wall(90 - opening / 2, 0.81);
    add_wall(opening / 2 - 90, 0.81);
    stand_on(v_all(0));
    walk(vec3(1, 0, 0.1), 240);
    for (int n = 0; n < 30; n++) {
        walk(vec3(1, 0, 0.1), 1);
        expect_vector(rig.feet, vec3(0.5 / amble_sin(opening * AMBLE_PI / 360), SKIN, 0), 1e-5);
        expect_vector(tick(-1)->velocity, v_all(0), EXACT);
    }
}

TEST(a_sharp_corner_leaves_no_speed) { press_into_corner(40); }
TEST(a_wide_corner_leaves_no_speed) { press_into_corner(140); }

TEST(slopes_and_steps_give_no_upward_speed) {
    add_slab();
    for (int stair = 1; stair <= 5; stair++)
        add_block(vec3(0.4 * stair, 0, -9), vec3(30, 0.2 * stair, 9));
    stand_on(vec3(-2, 0, 0));
    walk(EAST, 9);
    for (int n = 0; n < 60; n++) {
        walk(EAST, 1);
        expect_vector(tick(-1)->velocity, vec3(6, 0, 0), EXACT);
    }
    expect_near(rig.peak, 1 + SKIN, 1e-6);
    assert_int_equal(rig.landings, 0);
}

TEST(with_no_gravity_it_keeps_its_ground_or_its_height) {
    add_slab();
    rig.settings.gravity = 0;
    stand_on(v_all(0));
    walk(EAST, 60);
    assert_true(rig.report.move.grounded);
    spawn(vec3(0, 2, 0));
    walk(EAST, 60);
    expect_near(rig.feet.y, 2, EXACT);
    expect_vector(tick(-1)->velocity, vec3(6, 0, 0), EXACT);
}

TEST(behind_a_crate_of_its_own_mass_it_goes_at_half_speed) {
    add_slab();
    amble_collider_id crate = add_block(vec3(0.31, 0, -1), vec3(1, 1, 1));
    amble_collider_def def;
    assert_ok(amble_collider_get(rig.world, crate, &def));
    def.mass = 80;
    assert_ok(amble_collider_set(rig.world, crate, &def));
    stand_on(v_all(0));
    set_velocity(vec3(6, 0, 0));
    walk(EAST, 1);
    expect_near(rig.feet.x, 0.05, 1e-6);
    expect_vector(tick(-1)->velocity, vec3(3, 0, 0), EXACT);
}

static void ride(amble_collider_id deck, Vec3 velocity, amble_input input, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        drive(deck, velocity, STILL);
        press(input, 1);
    }
}

TEST(a_jump_from_moving_ground_keeps_its_velocity_and_lands_on_the_same_spot) {
    const Vec3 velocity = {5, 2, -1};
    amble_collider_id deck = add_slab();
    stand_on(v_all(0));
    ride(deck, velocity, NO_INPUT, 10);
    ride(deck, velocity, JUMPING, 1);
    ride(deck, velocity, NO_INPUT, 19);
    expect_vector(rig.feet, vec3(2.5, SKIN + 1 + 3 - 12.0 / 9, -0.5), 1e-6);
    expect_vector(tick(-1)->velocity, vec3(0, 1, 0), EXACT);
    ride(deck, velocity, NO_INPUT, 90);
    expect_vector(rig.feet, vec3(10, SKIN + 4, -2), 1e-6);
    expect_near(rig.landing_speed, 9, 1e-5);
}

TEST(a_still_wall_stops_what_it_inherited) {
    amble_collider_id deck = add_slab();
    add_block(vec3(1.31, 0.1, -9), vec3(2, 3, 9));
    stand_on(v_all(0));
    ride(deck, vec3(6, 0, 0), NO_INPUT, 1);
    ride(deck, vec3(6, 0, 0), JUMPING, 1);
    ride(deck, vec3(6, 0, 0), NO_INPUT, 18);
    expect_near(rig.feet.x, 1, 1e-6);
    ride(deck, vec3(6, 0, 0), WISH(-1, 0, 0), 1);
    expect_near(rig.feet.x, 1 - 8 * DT * DT, 1e-6);
}

TEST(a_wall_that_moves_with_its_ground_does_not) {
    amble_collider_id deck = add_slab();
    amble_collider_id bulkhead = add_block(vec3(0.31, 0, -9), vec3(1, 5, 9));
    stand_on(v_all(0));
    for (int tick = 1; tick <= 60; tick++) {
        drive(bulkhead, vec3(6, 0, 0), STILL);
        ride(deck, vec3(6, 0, 0), (amble_input){.wish = {1, 0, 0}, .jump = tick == 5}, 1);
        expect_near(rig.feet.x, 0.1 * tick, 1e-6);
    }
}

TEST(dropping_through_a_shelf_leaves_no_coyote_time) {
    add_slab();
    add_volume(vec3(-2, 2.9, -2), vec3(2, 3, 2), AMBLE_ROLE_ONE_WAY);
    stand_on(vec3(0, 3, 0));
    press((amble_input){.drop = true}, 1);
    press(JUMPING, 2);
    idle(60);
    assert_int_equal(rig.jumps, 0);
    expect_near(rig.feet.y, SKIN, 1e-6);
}

TEST(a_ghost_does_not_fall_and_moves_along_up_at_its_walking_speed) {
    add_block(v_all(-9), v_all(9));
    rig.settings.when_stuck = AMBLE_STUCK_GHOST;
    spawn(v_all(0));
    idle(30);
    expect_vector(rig.feet, v_all(0), EXACT);
    press((amble_input){.sink = true}, 10);
    expect_near(rig.feet.y, -1, EXACT);
    press(JUMPING, 30);
    expect_near(rig.feet.y, 2, EXACT);
    assert_int_equal(rig.jumps, 0);
}

TEST(a_body_that_is_held_gathers_no_speed) {
    add_block(v_all(-9), v_all(9));
    rig.settings.when_stuck = AMBLE_STUCK_HOLD;
    spawn(v_all(0));
    walk(EAST, 30);
    expect_vector(tick(-1)->velocity, v_all(0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(speed_changes_by_the_acceleration_and_the_new_speed_moves_it),
        DEFAULT_TEST(the_air_has_its_own_acceleration),
        DEFAULT_TEST(a_fall_lies_on_the_true_path_at_any_rate_through_its_top_speed),
        DEFAULT_TEST(a_jump_is_a_parabola_and_lands_as_fast_as_it_left),
        DEFAULT_TEST(one_long_tick_holds_a_whole_jump),
        DEFAULT_TEST(a_held_jump_repeats_on_landing),
        DEFAULT_TEST(coyote_time_lasts_as_long_as_it_is_set_to),
        DEFAULT_TEST(neither_a_jump_nor_a_launch_leaves_coyote_time),
        DEFAULT_TEST(a_jump_is_remembered_as_long_as_it_is_set_to),
        DEFAULT_TEST(a_ceiling_ends_the_rise_and_is_reported_once),
        DEFAULT_TEST(a_wall_takes_only_the_speed_into_it),
        DEFAULT_TEST(a_run_at_a_steep_slope_launches_nobody),
        DEFAULT_TEST(a_sharp_corner_leaves_no_speed),
        DEFAULT_TEST(a_wide_corner_leaves_no_speed),
        DEFAULT_TEST(slopes_and_steps_give_no_upward_speed),
        DEFAULT_TEST(with_no_gravity_it_keeps_its_ground_or_its_height),
        DEFAULT_TEST(behind_a_crate_of_its_own_mass_it_goes_at_half_speed),
        DEFAULT_TEST(a_jump_from_moving_ground_keeps_its_velocity_and_lands_on_the_same_spot),
        DEFAULT_TEST(a_still_wall_stops_what_it_inherited),
        DEFAULT_TEST(a_wall_that_moves_with_its_ground_does_not),
        DEFAULT_TEST(dropping_through_a_shelf_leaves_no_coyote_time),
        DEFAULT_TEST(a_ghost_does_not_fall_and_moves_along_up_at_its_walking_speed),
        DEFAULT_TEST(a_body_that_is_held_gathers_no_speed),
    };
    return RUN_IN_PLACINGS(tests);
}
