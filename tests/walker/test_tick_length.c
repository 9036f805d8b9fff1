/* What happens does not hang on where the ticks fall, nor on which call moves the body. */
#include "support/scenery.h"

static void walk_seconds(amble_input input, double seconds) {
    press(input, (int)(seconds / rig.dt + 0.5));
}

static void add_tower(double ladder_top) {
    add_slab();
    add_block(vec3(1, 0, -3), vec3(60, 4, 3));
    add_volume(vec3(0.9, 0, -0.4), vec3(1, ladder_top, 0.4), AMBLE_ROLE_LADDER);
}

TEST(long_ticks_bring_a_swimmer_to_where_short_ones_do) {
    Vec3 ends[2];
    for (int lags = 0; lags < 2; lags++) {
        begin_by_default(NULL);
        rig.dt = lags ? 1 : DT;
        add_volume(vec3(-50, -20, -50), vec3(50, 0, 50), AMBLE_ROLE_WATER);
        spawn(vec3(0, -5, 0));
        walk_seconds(JUMPING, 4);
        expect(rig.peak < 1);
        ends[lags] = rig.feet;
    }
    expect_vector(ends[1], ends[0], 1e-5);
}

TEST(long_ticks_do_not_carry_it_over_a_pit) {
    FOR_EACH (dt, 0.5, 1) {
        begin_by_default(NULL);
        add_block(vec3(-30, -40, -5), vec3(2.9, 0, 5));
        add_block(vec3(5.9, -40, -5), vec3(60, 0, 5));
        stand_on(STILL);
        rig.dt = dt;
        walk_seconds(WISH(1, 0, 0), 2);
        expect(rig.feet.y < -1 && rig.feet.x < 5.9);
    }
}

TEST(a_long_tick_on_a_ladder_ends_on_the_roof) {
    add_tower(4);
    stand_on(vec3(1 - REACH, 0, 0));
    rig.dt = 1;
    walk(EAST, 1);
    expect_near(rig.feet.y, 3 + SKIN, 1e-6);
    walk(EAST, 1);
    expect(tick(-1)->grounded && rig.feet.x > 1);
    expect_near(rig.feet.y, 4 + SKIN, 1e-6);
}

TEST(it_rests_at_the_top_of_a_ladder_that_leads_nowhere) {
    FOR_EACH (dt, 1.0 / 144, 1.0 / 30, 1) {
        begin_by_default(NULL);
        add_tower(2);
        stand_on(vec3(1 - REACH, 0, 0));
        rig.dt = dt;
        walk_seconds(WISH(1, 0, 0), 1);
        int arrived = rig.count - 1;
        walk_seconds(WISH(1, 0, 0), 2);
        expect(rig.report.climbing);
        expect_at(1 - REACH, 2 + SKIN, 0, 1e-6);
        expect_rest_from(arrived);
        expect_vector(tick(-1)->velocity, STILL, 1e-6);
    }
}

TEST(walking_off_across_a_ladder_takes_hold_of_it) {
    FOR_EACH (rate, 20, 30, 144)
        FOR_EACH (speed, 1, 6, 9) {
            begin("%g m/s at %g Hz", speed, rate);
            rig.settings.walk_speed = speed;
            rig.dt = 1 / rate;
            add_tower(4);
            stand_on(vec3(2, 4, 0));
            while (rig.feet.y > 3) walk(WEST, 1);
            expect(rig.report.climbing);
        }
}

TEST(stairs_under_a_low_ceiling_are_run_down_at_full_speed) {
    FOR_EACH (rate, 30, 144) {
        begin("%g Hz", rate);
        rig.settings.walk_speed = 6;
        rig.dt = 1 / rate;
        add_floor();
        for (int i = 0; i < 12; i++) add_block(vec3(0.3 * i, 0, -2), vec3(30, 0.18 * (i + 1), 2));
        /* A box is on a tread until its heel leaves it, and has a corner at its head. */
        double room = rig.settings.shape == AMBLE_BODY_BOX ? 2.5 : 2.18;
        ADD_PROFILE({0.3, room + 0.18}, {9, room + 5.4});
        stand_on(vec3(5, 2.16, 0));
        walk_seconds(WISH(-1, 0, 0), 1);
        expect_from(1, each->step.x < -0.95 * 6 * rig.dt);
    }
}

TEST(a_jump_that_wets_only_the_head_falls_back) {
    add_floor();
    add_volume(vec3(-9, 3, -9), vec3(9, 4, 9), AMBLE_ROLE_WATER);
    stand_on(STILL);
    hop(STILL, 1);
    idle(120);
    expect(rig.entries == 1 && rig.exits == 1 && rig.landings == 1);
    expect_at(0, SKIN, 0, EXACT);
}

TEST(coyote_time_runs_under_the_mover) {
    FOR_EACH (ticks, 5, 9) {
        begin_by_default(NULL);
        add_block(vec3(-9, -1, -9), vec3(0, 0, 9));
        stand_on(STILL);
        move(vec3(2, 0, 0), 1);
        move(STILL, (int)ticks);
        hop(STILL, 1);
        expect(rig.jumps == ((ticks + 1) * DT < 0.12));
    }
}

TEST(a_buffered_jump_runs_out_under_the_mover) {
    FOR_EACH (ticks, 3, 9) {
        begin_by_default(NULL);
        add_floor();
        spawn(UP);
        hop(STILL, 1);
        move(vec3(0, -1, 0), (int)ticks);
        idle(1);
        expect(rig.jumps == ((ticks + 1) * DT < 0.12));
    }
}

TEST(two_calls_in_a_tick_take_a_belt_and_the_time_once) {
    FOR_EACH (mover_first, false, true) {
        begin_by_default(NULL);
        rig.next.surface_velocity = vec3(2, 0, 0);
        add_block(vec3(-9, -1, -9), vec3(9, 0, 9));
        stand_on(STILL);
        for (int i = 0; i < 30; i++) {
            if (mover_first) {
                move(STILL, 1);
                assert_ok(amble_walk(rig.world, rig.hero, NULL, DT, &rig.report));
            } else {
                idle(1);
                assert_ok(amble_move(rig.world, rig.hero, STILL, DT, &rig.report.move));
            }
        }
        expect_vector(point_from_world(rig.report.move.position), vec3(1, SKIN, 0), 1e-6);

        move(vec3(0, 0, 12), 1);
        for (int i = 0; i < 5; i++) {
            idle(1);
            assert_ok(amble_move(rig.world, rig.hero, STILL, DT, NULL));
        }
        hop(STILL, 1);
        expect(rig.jumps == 1);
    }
}

TEST(with_no_snap_distance_a_run_downhill_leaves_the_ground) {
    begin("no snap");
    rig.settings.snap_distance = 0;
    rig.settings.walk_speed = 10;
    add_incline(45);
    spawn(vec3(0, 0.5, 0));
    idle(30);
    expect(tick(-1)->grounded);
    walk(WEST, 30);
    expect_from(30, !each->grounded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_ticks_bring_a_swimmer_to_where_short_ones_do),
        cmocka_unit_test(long_ticks_do_not_carry_it_over_a_pit),
        DEFAULT_TEST(a_long_tick_on_a_ladder_ends_on_the_roof),
        cmocka_unit_test(it_rests_at_the_top_of_a_ladder_that_leads_nowhere),
        cmocka_unit_test(walking_off_across_a_ladder_takes_hold_of_it),
        cmocka_unit_test(stairs_under_a_low_ceiling_are_run_down_at_full_speed),
        DEFAULT_TEST(a_jump_that_wets_only_the_head_falls_back),
        cmocka_unit_test(coyote_time_runs_under_the_mover),
        cmocka_unit_test(a_buffered_jump_runs_out_under_the_mover),
        cmocka_unit_test(two_calls_in_a_tick_take_a_belt_and_the_time_once),
        cmocka_unit_test(with_no_snap_distance_a_run_downhill_leaves_the_ground),
    };
    return RUN_IN_EVERY_WAY(tests);
}
