#include "walker/yard.h"

TEST(speed_changes_by_the_acceleration_and_the_new_speed_moves_it) {
    yard_floor();
    yard_stand(v_all(0));
    yard_walk(WISH(1, 0, 0), 3);
    assert_at(yard.last.velocity, vec3(2, 0, 0), EXACT);
    assert_near(yard.feet.x, (1 + 2 + 3) * 40 * TICK * TICK, EXACT);
    yard_walk(WISH(3e200, 0, 4e200), 60);
    assert_at(yard.last.velocity, vec3(3.6, 0, 4.8), EXACT);
    yard_walk(WISH(0.25, 0, 0), 60);
    assert_at(yard.last.velocity, vec3(1.5, 0, 0), EXACT);
    yard_walk(NO_INPUT, 3);
    assert_at(yard.last.velocity, v_all(0), EXACT);
}

TEST(the_air_has_its_own_acceleration) {
    yard_enter(v_all(0));
    yard_walk(WISH(0, 0, 1), 30);
    assert_at(yard.last.velocity, vec3(0, -12, 4), EXACT);
}

TEST(a_fall_lies_on_the_true_path_at_any_rate_through_its_top_speed) {
    const double rates[] = {3, 7, 60, 1000};
    yard.settings.max_fall_speed = 10;
    for (size_t i = 0; i < COUNT(rates); i++) {
        yard.dt = 1 / rates[i];
        yard_enter(v_all(0));
        for (int tick = 1; tick <= rates[i]; tick++) {
            yard_walk(NO_INPUT, 1);
            double time = tick * yard.dt;
            double gaining = min_of(time, 10.0 / 24);
            assert_near(yard.feet.y, -12 * gaining * gaining - 10 * (time - gaining), EXACT);
            assert_near(yard.last.velocity.y, -24 * gaining, EXACT);
        }
    }
}

TEST(a_jump_is_a_parabola_and_lands_as_fast_as_it_left) {
    const double rates[] = {5, 30, 144};
    yard_floor();
    for (size_t i = 0; i < COUNT(rates); i++) {
        yard.dt = 1 / rates[i];
        yard_stand(v_all(0));
        for (int tick = 1; tick * yard.dt < 0.74; tick++) {
            yard_walk((amble_input){.jump = tick == 1}, 1);
            double time = tick * yard.dt;
            assert_near(yard.feet.y, SKIN + 9 * time - 12 * time * time, EXACT);
        }
        yard_walk(NO_INPUT, 5);
        assert_true(yard.grounded && yard.jumps == 1 && yard.landings == 1);
        assert_near(yard.landing_speed, 9, 1e-6);
    }
}

TEST(one_long_tick_holds_a_whole_jump) {
    yard_floor();
    yard.dt = 1;
    yard_stand(v_all(0));
    yard_walk(JUMP, 1);
    assert_true(yard.grounded && yard.last.jumped && yard.last.landed);
    assert_near(yard.landing_speed, 9, 1e-6);
    assert_at(yard.last.velocity, v_all(0), EXACT);
}

TEST(a_held_jump_repeats_on_landing) {
    yard_floor();
    yard_stand(v_all(0));
    yard_walk(JUMP, 100); /* a jump takes 45 ticks */
    assert_int_equal(yard.jumps, 3);
    assert_near(yard.peak, SKIN + 81.0 / 48, 1e-3);
}

TEST(coyote_time_lasts_as_long_as_it_is_set_to) {
    yard_block(vec3(-9, -1, -9), vec3(1, 0, 9), AMBLE_ROLE_SOLID);
    for (int late = 0; late < 12; late++) {
        yard_stand(v_all(0));
        while (yard.grounded) yard_walk(WISH(1, 0, 0), 1);
        yard_walk(WISH(1, 0, 0), late);
        yard_walk(JUMP, 1);
        assert_int_equal(yard.jumps, late * TICK < 0.12);
    }
}

TEST(neither_a_jump_nor_a_launch_leaves_coyote_time) {
    yard_floor();
    yard.settings.coyote_time = 10;
    yard_stand(v_all(0));
    yard_walk(JUMP, 40);
    assert_int_equal(yard.jumps, 1);
    yard_stand(v_all(0));
    yard_launch(vec3(0, 12, 0));
    yard_walk(JUMP, 50);
    assert_int_equal(yard.jumps, 0);
    assert_near(yard.peak, SKIN + 3, EXACT);
}

TEST(a_jump_is_remembered_as_long_as_it_is_set_to) {
    yard_floor();
    for (int early = 1; early < 12; early++) {
        yard_enter(vec3(0, 3 + SKIN, 0)); /* it lands at the end of tick 30 */
        yard_walk(NO_INPUT, 30 - early);
        yard_walk(JUMP, 1);
        yard_walk(NO_INPUT, 20);
        assert_int_equal(yard.jumps, early * TICK < 0.12);
        assert_near(yard.landing_speed, 12, 1e-6);
    }
}

TEST(a_ceiling_ends_the_rise_and_is_reported_once) {
    yard_floor();
    yard_block(vec3(-9, 2.5, -9), vec3(9, 3, 9), AMBLE_ROLE_SOLID);
    yard_stand(v_all(0));
    yard_launch(vec3(6, 0, 0));
    yard_walk((amble_input){.wish = {1, 0, 0}, .jump = true}, 1);
    for (int tick = 0; tick < 20 && !yard.bumps; tick++) yard_walk(WISH(1, 0, 0), 1);
    assert_near(yard.feet.y, 2.5 - 1.8 - SKIN, 1e-6);
    assert_at(yard.last.velocity, vec3(6, 0, 0), EXACT);
    yard_walk(NO_INPUT, 30);
    assert_int_equal(yard.bumps, 1);
}

TEST(a_wall_takes_only_the_speed_into_it) {
    yard_wall(0, 0.31);
    yard.settings.accel_air = 0;
    yard_enter(v_all(0));
    yard_launch(vec3(5, 9, 2));
    yard_walk(NO_INPUT, 15);
    assert_at(yard.last.velocity, vec3(0, 3, 2), EXACT);
}

TEST(a_steep_slope_takes_speed_as_an_upright_wall_does) {
    amble_shape_id slope;
    assert_ok(amble_shape_plane(yard.world, vec3(-sqrt(3), 1, 0), 0, &slope));
    yard_add(slope, amble_pose_at(vec3(1, 0, 0)), AMBLE_ROLE_SOLID);
    yard.settings.accel_air = 0;
    yard_enter(v_all(0));
    yard_launch(vec3(50, 0, 2));
    yard_walk(NO_INPUT, 6);
    assert_at(yard.last.velocity, vec3(0, -2.4, 2), EXACT);
    assert_near(yard.peak, 0, EXACT);
}

static void press_into_corner(double opening) {
    yard_floor();
    yard_wall(90 - opening / 2, 0.81);
    yard_wall(opening / 2 - 90, 0.81);
    yard_stand(v_all(0));
    yard_walk(WISH(1, 0, 0.1), 240);
    for (int tick = 0; tick < 30; tick++) {
        yard_walk(WISH(1, 0, 0.1), 1);
        assert_at(yard.feet, vec3(0.5 / amble_sin(opening * AMBLE_PI / 360), SKIN, 0), 1e-5);
        assert_at(yard.last.velocity, v_all(0), EXACT);
    }
}

TEST(a_sharp_corner_leaves_no_speed) { press_into_corner(40); }
TEST(a_wide_corner_leaves_no_speed) { press_into_corner(140); }

TEST(slopes_and_steps_give_no_upward_speed) {
    yard_floor();
    for (int stair = 1; stair <= 5; stair++)
        yard_block(vec3(0.4 * stair, 0, -9), vec3(30, 0.2 * stair, 9), AMBLE_ROLE_SOLID);
    yard_stand(vec3(-2, 0, 0));
    yard_walk(WISH(1, 0, 0), 9);
    for (int tick = 0; tick < 60; tick++) {
        yard_walk(WISH(1, 0, 0), 1);
        assert_at(yard.last.velocity, vec3(6, 0, 0), EXACT);
    }
    assert_near(yard.peak, 1 + SKIN, 1e-6);
    assert_int_equal(yard.landings, 0);
}

TEST(with_no_gravity_it_keeps_its_ground_or_its_height) {
    yard_floor();
    yard.settings.gravity = 0;
    yard_stand(v_all(0));
    yard_walk(WISH(1, 0, 0), 60);
    assert_true(yard.grounded);
    yard_enter(vec3(0, 2, 0));
    yard_walk(WISH(1, 0, 0), 60);
    assert_near(yard.feet.y, 2, EXACT);
    assert_at(yard.last.velocity, vec3(6, 0, 0), EXACT);
}

TEST(a_crate_that_gives_way_takes_no_speed) {
    yard_floor();
    amble_collider_id crate = yard_block(vec3(0.31, 0, -1), vec3(1, 1, 1), AMBLE_ROLE_SOLID);
    amble_collider_def def;
    assert_ok(amble_collider_get(yard.world, crate, &def));
    def.mass = 80;
    assert_ok(amble_collider_set(yard.world, crate, &def));
    yard_stand(v_all(0));
    yard_launch(vec3(6, 0, 0));
    yard_walk(WISH(1, 0, 0), 1);
    assert_near(yard.feet.x, 0.05, 1e-6);
    assert_at(yard.last.velocity, vec3(6, 0, 0), EXACT);
}

static void ride(amble_collider_id deck, Vec3 velocity, amble_input input, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        yard_drive(deck, velocity);
        yard_walk(input, 1);
    }
}

TEST(a_jump_from_moving_ground_keeps_its_velocity_and_lands_on_the_same_spot) {
    const Vec3 velocity = {5, 2, -1};
    amble_collider_id deck = yard_floor();
    yard_stand(v_all(0));
    ride(deck, velocity, NO_INPUT, 10);
    ride(deck, velocity, JUMP, 1);
    ride(deck, velocity, NO_INPUT, 19);
    assert_at(yard.feet, vec3(2.5, SKIN + 1 + 3 - 12.0 / 9, -0.5), 1e-6);
    assert_at(yard.last.velocity, vec3(0, 1, 0), EXACT);
    ride(deck, velocity, NO_INPUT, 90);
    assert_at(yard.feet, vec3(10, SKIN + 4, -2), 1e-6);
    assert_near(yard.landing_speed, 9, 1e-5);
}

TEST(a_still_wall_stops_what_it_inherited) {
    amble_collider_id deck = yard_floor();
    yard_block(vec3(1.31, 0.1, -9), vec3(2, 3, 9), AMBLE_ROLE_SOLID);
    yard_stand(v_all(0));
    ride(deck, vec3(6, 0, 0), NO_INPUT, 1);
    ride(deck, vec3(6, 0, 0), JUMP, 1);
    ride(deck, vec3(6, 0, 0), NO_INPUT, 18);
    assert_near(yard.feet.x, 1, 1e-6);
    ride(deck, vec3(6, 0, 0), WISH(-1, 0, 0), 1);
    assert_near(yard.feet.x, 1 - 8 * TICK * TICK, 1e-6);
}

TEST(a_wall_that_moves_with_its_ground_does_not) {
    amble_collider_id deck = yard_floor();
    amble_collider_id bulkhead = yard_block(vec3(0.31, 0, -9), vec3(1, 5, 9), AMBLE_ROLE_SOLID);
    yard_stand(v_all(0));
    for (int tick = 1; tick <= 60; tick++) {
        yard_drive(bulkhead, vec3(6, 0, 0));
        ride(deck, vec3(6, 0, 0), (amble_input){.wish = {1, 0, 0}, .jump = tick == 5}, 1);
        assert_near(yard.feet.x, 0.1 * tick, 1e-6);
    }
}

TEST(dropping_through_a_shelf_leaves_no_coyote_time) {
    yard_floor();
    yard_block(vec3(-2, 2.9, -2), vec3(2, 3, 2), AMBLE_ROLE_ONE_WAY);
    yard_stand(vec3(0, 3, 0));
    yard_walk((amble_input){.drop = true}, 1);
    yard_walk(JUMP, 2);
    yard_walk(NO_INPUT, 60);
    assert_int_equal(yard.jumps, 0);
    assert_near(yard.feet.y, SKIN, 1e-6);
}

TEST(a_ghost_does_not_fall_and_moves_along_up_at_its_walking_speed) {
    yard_block(v_all(-9), v_all(9), AMBLE_ROLE_SOLID);
    yard.settings.when_stuck = AMBLE_STUCK_GHOST;
    yard_enter(v_all(0));
    yard_walk(NO_INPUT, 30);
    assert_at(yard.feet, v_all(0), EXACT);
    yard_walk((amble_input){.sink = true}, 10);
    assert_near(yard.feet.y, -1, EXACT);
    yard_walk(JUMP, 30);
    assert_near(yard.feet.y, 2, EXACT);
    assert_int_equal(yard.jumps, 0);
}

TEST(a_body_that_is_held_gathers_no_speed) {
    yard_block(v_all(-9), v_all(9), AMBLE_ROLE_SOLID);
    yard.settings.when_stuck = AMBLE_STUCK_HOLD;
    yard_enter(v_all(0));
    yard_walk(WISH(1, 0, 0), 30);
    assert_at(yard.last.velocity, v_all(0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(speed_changes_by_the_acceleration_and_the_new_speed_moves_it),
        YARD_TEST(the_air_has_its_own_acceleration),
        YARD_TEST(a_fall_lies_on_the_true_path_at_any_rate_through_its_top_speed),
        YARD_TEST(a_jump_is_a_parabola_and_lands_as_fast_as_it_left),
        YARD_TEST(one_long_tick_holds_a_whole_jump),
        YARD_TEST(a_held_jump_repeats_on_landing),
        YARD_TEST(coyote_time_lasts_as_long_as_it_is_set_to),
        YARD_TEST(neither_a_jump_nor_a_launch_leaves_coyote_time),
        YARD_TEST(a_jump_is_remembered_as_long_as_it_is_set_to),
        YARD_TEST(a_ceiling_ends_the_rise_and_is_reported_once),
        YARD_TEST(a_wall_takes_only_the_speed_into_it),
        YARD_TEST(a_steep_slope_takes_speed_as_an_upright_wall_does),
        YARD_TEST(a_sharp_corner_leaves_no_speed),
        YARD_TEST(a_wide_corner_leaves_no_speed),
        YARD_TEST(slopes_and_steps_give_no_upward_speed),
        YARD_TEST(with_no_gravity_it_keeps_its_ground_or_its_height),
        YARD_TEST(a_crate_that_gives_way_takes_no_speed),
        YARD_TEST(a_jump_from_moving_ground_keeps_its_velocity_and_lands_on_the_same_spot),
        YARD_TEST(a_still_wall_stops_what_it_inherited),
        YARD_TEST(a_wall_that_moves_with_its_ground_does_not),
        YARD_TEST(dropping_through_a_shelf_leaves_no_coyote_time),
        YARD_TEST(a_ghost_does_not_fall_and_moves_along_up_at_its_walking_speed),
        YARD_TEST(a_body_that_is_held_gathers_no_speed),
    };
    return yard_run(tests, COUNT(tests));
}
