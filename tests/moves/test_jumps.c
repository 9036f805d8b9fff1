/* Shaped jumps, air jumps, and the moves on walls. */
#include "cases.h"

TEST(a_cut_jump_and_a_fast_fall_lie_on_their_parabolas) {
    FOR_BODIES_AT (4, 20, 240) {
        rig.settings.jump_cut = 5;
        rig.settings.fall_gravity = 2;
        add_slab();
        stand_on(STILL);
        hold(JUMPING, 0.25);
        hold(NO_INPUT, 0.25);
        /* 0.9375 up, then 0.0625 in 0.05 s, then 0.2 s of falling. */
        expect_at(0, SKIN + 1 - 0.4, 0, EXACT);
        expect_near(tick(-1)->velocity.y, -4, EXACT);
    }
}

TEST(a_held_jump_hangs_at_its_apex_and_that_wins_over_fall_gravity) {
    FOR_BODIES_AT (2, 10, 240) {
        rig.settings.apex_gravity = 0.5;
        rig.settings.apex_speed = 2;
        rig.settings.fall_gravity = 3;
        add_slab();
        stand_on(STILL);
        hold(JUMPING, 1);
        expect_at(0, SKIN + 1.45 - 2.5 * 0.3 * 0.3, 0, EXACT);
    }
}

TEST(each_press_in_the_air_jumps_while_any_are_left_and_the_ground_restores_them) {
    FOR_BODIES_AT (4, 60, 240) {
        rig.settings.air_jumps = 2;
        rig.settings.jump_repeat = false;
        add_slab();
        stand_on(STILL);
        for (int round = 1; round <= 2; round++) {
            for (int presses = 0; presses < 4; presses++) {
                hold(JUMPING, 0.25);
                hold(NO_INPUT, 0.25);
            }
            hold(JUMPING, 1.5);
            expect(rig.jumps == 3 * round && tick(-1)->grounded);
            idle(1);
        }
        expect_near(rig.peak, SKIN + 3 * JUMP, EXACT);
    }
}

TEST(a_coyote_jump_and_a_wall_jump_use_no_air_jump) {
    FOR_BODIES_AT (30, 144) {
        rig.settings.air_jumps = 1;
        rig.settings.wall_jump_speed = 4;
        add_block(vec3(-9, -1, -9), vec3(-1.5, 0, 9));
        add_east_wall();
        stand_on(vec3(-2, 0, 0));
        while (tick(-1)->grounded) walk(EAST, 1);
        hop(EAST, 1);
        hold(WISH(1, 0, 0), 0.6);
        hop(STILL, 1);
        expect_near(tick(-1)->velocity.x, -4, EXACT);
        hold(NO_INPUT, 0.1);
        for (int i = 0; i < 4; i++) press(INPUT(.jump = i % 2 == 0), 1);
        expect(rig.jumps == 3);
    }
}

TEST(a_ladder_and_water_restore_air_jumps) {
    FOR_EACH (role, AMBLE_ROLE_LADDER, AMBLE_ROLE_WATER) {
        begin("role %g", role);
        rig.settings.air_jumps = 1;
        add_volume(vec3(0.2, -9, -1), vec3(3, 0, 1), (amble_role)role);
        spawn(vec3(0, 1, 0));
        hop(STILL, 1);
        if (role == AMBLE_ROLE_WATER) walk(EAST, 20);
        for (int i = 0; i < 200 && !rig.report.swimming && !rig.report.climbing; i++) idle(1);
        assert_ok(amble_character_set_position(rig.world, rig.hero, point_to_world(vec3(0, 9, 0))));
        idle(2);
        hop(STILL, 1);
        expect(rig.jumps == 2);
    }
}

TEST(a_wall_slide_is_steady_over_seams_and_relative_to_the_wall) {
    FOR_EACH (rise, 0, 3, -1)
        FOR_BODIES_AT (2, 60, 240) {
            rig.settings.wall_slide_speed = 2;
            for (int y = -8; y < 4; y++) put_cuboid(vec3(REACH, y, -1), vec3(2, y + 1, 1));
            amble_collider_id wall = add_mesh();
            if (rise != 0) drive(wall, vec3(0, rise, 0), STILL);
            spawn(STILL);
            hold(WISH(1, 0, 0), 0.5);
            int first = rig.count;
            hold(WISH(1, 0, 0), 1);
            expect_from(first, each->wall_sliding && fabs(each->step.y * rate - (rise - 2)) < 1e-5);
            hold(NO_INPUT, 0.5);
            expect(!tick(-1)->wall_sliding);
            expect_near(tick(-1)->velocity.y, rise - 7, 1e-5);
        }
}

TEST(a_slide_down_a_wall_that_leans_back_does_not_flicker) {
    FOR_EACH (degrees, 65, 80)
        FOR_BODIES_AT (60) {
            rig.settings.wall_slide_speed = 2;
            rig.settings.accel_air = 24;
            add_incline(degrees);
            spawn(vec3(-0.4, 0, 0));
            hold(WISH(1, 0, 0), 1);
            int first = rig.count;
            hold(WISH(1, 0, 0), 1);
            expect_from(first, each->wall_sliding && each->velocity.y >= -2 - 1e-6);
        }
}

TEST(a_slide_down_an_overhang_is_as_slow_after_leaving_ground_that_sinks) {
    FOR_BODIES_AT (60, 240) {
        rig.settings.wall_slide_speed = 1;
        rig.settings.walk_speed = 8;
        Vec3 normal = vec3(-cos(radians(10)), -sin(radians(10)), 0);
        add_plane(normal, -0.65);
        spawn(STILL);
        amble_state state;
        assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
        state.inherited = vector_to_world(vec3(6 * tan_of(10), -6, 0));
        assert_ok(amble_character_set_state(rig.world, rig.hero, &state));
        hold(WISH(1, 0, 0), 2);
        expect(tick(-1)->wall_sliding);
        expect_near(tick(-1)->step.y / rig.dt, -1, 0.05);
    }
}

TEST(a_wall_slide_keeps_a_launch_along_the_wall_after_leaving_ground_that_sinks) {
    FOR_BODIES_AT (60) {
        rig.settings.wall_slide_speed = 1;
        add_east_wall();
        drive(add_block(vec3(-1, -1, -1), vec3(0.3, 0, 1)), vec3(0, -0.05, 0), STILL);
        stand(START);
        idle(2);
        launch(vec3(0, 5, 6));
        hold(WISH(1, 0, 0), 1.5);
        expect(tick(-1)->wall_sliding);
        expect_near(tick(-1)->velocity.z, 6, 1e-6);
    }
}

TEST(a_wall_jump_locks_the_steering_for_just_its_time) {
    FOR_BODIES_AT (2, 10, 24, 240) {
        rig.settings.wall_jump_speed = 4;
        rig.settings.wall_jump_lock = 0.31;
        add_east_wall();
        spawn(vec3(-0.09, 0, 0));
        hold(INPUT(.wish = NORTH, .jump = true), 0.5);
        expect_at(-0.09 - 4 * 0.31, JUMP, 3 * 0.19, 1e-6);
        spawn(vec3(-0.11, 0, 0));
        hop(STILL, 1);
        expect(rig.jumps == 0);
    }
}

TEST(wall_jumps_climb_a_shaft) {
    FOR_BODIES_AT (20, 240) {
        rig.settings.wall_jump_speed = 4;
        rig.settings.wall_jump_lock = 0.5;
        add_east_wall();
        add_block(vec3(-5, -60, -9), vec3(-2 - REACH, 60, 9));
        spawn(STILL);
        for (int i = 1; i <= 6; i++) {
            hold(JUMPING, 0.25);
            hold(NO_INPUT, 0.25);
            expect_at(i % 2 ? -2 : 0, i * JUMP, 0, 1e-6);
        }
    }
}

TEST(a_wall_jump_takes_the_speed_of_a_moving_wall) {
    FOR_BODIES_AT (60) {
        rig.settings.wall_jump_speed = 4;
        drive(add_east_wall(), vec3(0, 2, 0), STILL);
        spawn(STILL);
        hop(STILL, 1);
        expect_vector(vector_from_world(rig.report.world_velocity), vec3(-4, 7 - 10 * DT, 0), 1e-6);
    }
}

TEST(a_floor_or_a_ceiling_is_no_wall_to_jump_off) {
    FOR_EACH (build, BOXES, ONE_MESH)
        FOR_BODIES_AT (60) {
            rig.settings.wall_jump_speed = 4;
            rig.settings.jump_buffer = rig.settings.ground_probe = rig.settings.gravity = 0;
            add_cubes((Build)build);
            for (int x = -1; x < 2; x++) add_block(vec3(x, 1.85, -2), vec3(x + 1, 3, 0.5));
            for (int i = 0; i < 20; i++) {
                spawn(vec3(0.05 * i, 0.03, 0));
                hop(STILL, 1);
                expect(rig.jumps == 0);
            }
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_jump_and_a_fast_fall_lie_on_their_parabolas),
        cmocka_unit_test(a_held_jump_hangs_at_its_apex_and_that_wins_over_fall_gravity),
        cmocka_unit_test(
            each_press_in_the_air_jumps_while_any_are_left_and_the_ground_restores_them),
        cmocka_unit_test(a_coyote_jump_and_a_wall_jump_use_no_air_jump),
        cmocka_unit_test(a_ladder_and_water_restore_air_jumps),
        cmocka_unit_test(a_wall_slide_is_steady_over_seams_and_relative_to_the_wall),
        cmocka_unit_test(a_slide_down_a_wall_that_leans_back_does_not_flicker),
        cmocka_unit_test(a_slide_down_an_overhang_is_as_slow_after_leaving_ground_that_sinks),
        cmocka_unit_test(
            a_wall_slide_keeps_a_launch_along_the_wall_after_leaving_ground_that_sinks),
        cmocka_unit_test(a_wall_jump_locks_the_steering_for_just_its_time),
        cmocka_unit_test(wall_jumps_climb_a_shaft),
        cmocka_unit_test(a_wall_jump_takes_the_speed_of_a_moving_wall),
        cmocka_unit_test(a_floor_or_a_ceiling_is_no_wall_to_jump_off),
    };
    return RUN_WITH_EVERY_METHOD(tests);
}
