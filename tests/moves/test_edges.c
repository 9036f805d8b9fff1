/* Nudges past corners, and perching on them. */
#include "cases.h"

static void nudge_by(double most) { rig.settings.corner_nudge = most; }

TEST(a_rise_slips_past_a_corner_by_no_more_than_the_nudge) {
    FOR_EACH (clip, 0.02, 0.13, 0.29)
        FOR_BODIES_AT (2, 30, 240) {
            nudge_by(0.15);
            add_slab();
            add_block(vec3(0.3 - clip, 2.3, -9), vec3(9, 9, 9));
            stand_on(STILL);
            hold(JUMPING, 0.5);
            if (clip > 0.15) {
                expect(rig.peak < 0.7);
            } else {
                expect_at(-clip - SKIN, JUMP + SKIN, 0, 1e-3);
                expect(rig.bumps == 0);
            }
        }
}

TEST(one_who_steers_under_a_corner_is_nudged_past_it_without_shaking) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.15);
        add_slab();
        add_block(vec3(0.2, 2.3, -9), vec3(9, 9, 9));
        stand_on(STILL);
        hold(INPUT(.wish = v_scale(EAST, 0.02), .jump = true), 0.5);
        expect_at(0.2 - REACH, JUMP + SKIN, 0, 2e-3);
        double gone_back = 0, came_again = 0;
        for (int i = 1; i < rig.count; i++) {
            if (gone_back > 0) came_again += max_of(tick(i)->step.x, 0);
            gone_back += max_of(-tick(i)->step.x, 0);
        }
        expect(came_again < 1e-3);
    }
}

TEST(a_running_jump_goes_up_a_shaft_a_tile_wide) {
    FOR_EACH (near_edge, -0.2, -0.1, 0, 0.05)
        FOR_BODIES_AT (20, 60, 240) {
            nudge_by(0.25);
            rig.settings.radius = 0.4;
            add_slab();
            /* The head is at the ceiling after 0.11 s, at x = 0.33. */
            add_block(vec3(-9, 2.3, -9), vec3(near_edge - 0.1, 9, 9));
            add_block(vec3(near_edge + 0.9, 2.3, -9), vec3(9, 9, 9));
            stand_on(STILL);
            hold(INPUT(.wish = EAST, .jump = true), 0.5);
            expect_near(rig.feet.y, JUMP + SKIN, 0.02);
        }
}

TEST(a_dash_slips_past_a_door_post_and_over_a_lip) {
    FOR_EACH (over, 0, 1)
        FOR_BODIES_AT (20, 240) {
            nudge_by(0.15);
            rig.settings.dash_speed = 20;
            if (over == 0) add_slab();
            add_block(vec3(1, -9, over == 1 ? -9 : 0.2), vec3(2, over == 1 ? 0.1 : 9, 9));
            stand(START);
            hold(INPUT(.dash = true), 0.15);
            expect_at(3, over == 1 ? 0.1 + SKIN : SKIN, over == 1 ? 0 : -0.11, 1e-3);
        }
}

TEST(a_guarded_dash_is_not_nudged_over_a_brink) {
    FOR_BODIES_AT (20, 240) {
        nudge_by(0.15);
        rig.settings.dash_speed = 20;
        rig.settings.ledge_guard = true;
        add_block(vec3(-9, -9, -0.02), vec3(9, 0, 9));
        add_block(vec3(1, 0, 0.2), vec3(2, 9, 9));
        stand(START);
        hold(INPUT(.dash = true), 0.15);
        expect_always(each->at.z > -0.021);
    }
}

TEST(a_guarded_dash_is_nudged_through_a_door) {
    FOR_BODIES_AT (20, 240) {
        nudge_by(0.15);
        rig.settings.dash_speed = 20;
        rig.settings.ledge_guard = true;
        add_slab();
        add_block(vec3(-9, 0, -2), vec3(9, 9, -0.45));
        add_block(vec3(1, 0, 0.2), vec3(2, 9, 9));
        stand(START);
        hold(INPUT(.dash = true), 0.15);
        expect_at(3, SKIN, -0.11, 1e-3);
    }
}

TEST(a_dash_is_not_nudged_off_the_side_of_a_ramp) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.4);
        rig.settings.step_height = 0;
        rig.settings.dash_speed = 10;
        add_slab();
        put_strip(1, 0, 4, 1.5, 0.05);
        add_mesh();
        stand_on(STILL);
        hold(INPUT(.wish = EAST, .dash = true), 0.15);
        expect_always(fabs(each->at.z) < 1e-6);
        expect(rig.feet.x > 1.3 && rig.feet.y > 0.15);
    }
}

TEST(a_dash_along_a_slanting_wall_keeps_to_it) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.15);
        rig.settings.dash_speed = 20;
        add_slab();
        add_east_wall();
        stand_on(STILL);
        hold(INPUT(.wish = heading(80), .dash = true), 0.15);
        expect_always(fabs(each->at.x) < 1e-6);
        expect_near(rig.feet.z, 3 * sin(radians(80)), 1e-6);
    }
}

TEST(falling_or_rising_it_enters_a_gap_that_only_just_fits) {
    FOR_EACH (height, 0.85, 0.97)
        FOR_EACH (speed, -20, -17, -11, -6, 0, 9, 13, 16)
            FOR_EACH (nudge, 0.15, 0.03)
                FOR_BODIES_AT (2, 20, 144) {
                    nudge_by(nudge);
                    rig.settings.height = rig.settings.crouch_height = height;
                    add_block(vec3(REACH, -60, -9), vec3(9, 0, 9));
                    add_block(vec3(REACH, 1, -9), vec3(9, 60, 9));
                    spawn(vec3(0, speed > 0 ? -2 : 1.5, 0));
                    set_velocity(vec3(0, speed, 0));
                    hold(WISH(1, 0, 0), 1);
                    expect(tick(-1)->grounded && rig.feet.x > 1);
                    expect_always(!each->overlap);
                }
}

TEST(a_held_jump_in_the_mouth_of_a_gap_does_not_shake) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.15);
        add_block(vec3(0.05, -9, -9), vec3(9, 0, 9));
        add_block(vec3(0.25, 1.83, -9), vec3(9, 9, 9));
        stand_on(STILL);
        hold(INPUT(.wish = v_scale(EAST, 0.01), .jump = true), 0.3);
        expect(rig.peak > JUMP / 2);
    }
}

/* The lift rises at 3 m/s. In the mouth of the gap the body may fall by the nudge, at most. */
TEST(slipping_into_a_gap_in_a_rising_lift_keeps_the_rise_of_the_lift) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.15);
        rig.settings.jump_buffer = 0;
        Vec3 rise = vec3(0, 3, 0);
        drive(add_block(vec3(-9, -1, -9), vec3(9, 0, 9)), rise, STILL);
        drive(add_block(vec3(REACH, 0, -9), vec3(9, 0.6, 9)), rise, STILL);
        drive(add_block(vec3(REACH, 2.45, -9), vec3(9, 9, 9)), rise, STILL);
        stand_on(STILL);
        hold(INPUT(.wish = EAST, .jump = true), 0.05);
        hold(WISH(1, 0, 0), 0.5);
        expect(tick(-1)->grounded && rig.feet.x > 0.5);
        expect_from(1, each->world_velocity.y > 3 - sqrt(2 * rig.settings.gravity * 0.15));
    }
}

TEST(one_who_is_going_away_from_a_gap_is_not_put_into_it) {
    FOR_BODIES_AT (60, 240) {
        nudge_by(0.15);
        rig.settings.accel_air = 0.5;
        add_block(vec3(REACH, -60, -9), vec3(9, 0, 9));
        add_block(vec3(REACH, 1.9, -9), vec3(9, 60, 9));
        spawn(vec3(0, -0.1, 0));
        set_velocity(vec3(-0.3, 0, 0));
        hold(WISH(1, 0, 0), 0.2);
        expect_at(-0.3 * 0.2 + 0.25 * 0.04, -0.1 - 5 * 0.04, 0, 0.002);
    }
}

TEST(a_gap_that_is_too_low_does_not_catch_it) {
    FOR_BODIES_AT (60) {
        nudge_by(0.15);
        add_block(vec3(REACH, -60, -9), vec3(9, 0, 9));
        add_block(vec3(REACH, 1.3, -9), vec3(9, 60, 9));
        spawn(vec3(0, 1.5, 0));
        hold(WISH(1, 0, 0), 1);
        expect_at(0, 1.5 - 5, 0, 0.01);
    }
}

static void perch_at(Vec3 feet) {
    rig.settings.perch_radius = 0.1;
    spawn(feet);
    hold(NO_INPUT, 1.5);
}

TEST(it_stands_up_to_its_radius_past_an_edge_or_a_corner) {
    FOR_EACH (past, 0.09, 0.11)
        FOR_EACH (corner, 0, 1)
            FOR_BODIES_AT (2, 60, 240) {
                add_block(vec3(-9, -9, -9), vec3(0, 0, corner == 1 ? 0 : 9));
                Vec3 start = v_along(START, heading(45 * corner), past);
                perch_at(start);
                expect(tick(-1)->grounded == (past < 0.1));
                expect(past < 0.1 ? plan_length(v_sub(rig.feet, start)) < 1e-6 : rig.feet.y < -1);
                expect(rig.landings == (past < 0.1));
            }
}

TEST(it_rests_over_a_crack_and_on_stairs) {
    FOR_BODIES_AT (60) {
        add_block(vec3(-9, -9, -9), vec3(-0.2, 0, 9));
        add_block(vec3(0.2, -9, -9), vec3(9, 0, 9));
        perch_at(START);
        expect_from(40, each->grounded && fabs(each->at.x) < 1e-6);
    }
    FOR_EACH (rise, 0.15, 0.3)
        FOR_BODIES_AT (60) {
            rig.settings.perch_radius = 0;
            add_stairs(ONE_MESH, 1, rise, 6);
            stand_on(STILL);
            for (int i = 0; i < 60; i++) {
                walk(i < 30 ? EAST : WEST, 2);
                idle(2);
            }
            expect_always(each->grounded && !each->sliding);
            expect_near(rig.peak, 6 * rise + SKIN, 1e-6);
        }
}

TEST(an_animation_does_not_keep_it_on_a_perch) {
    FOR_BODIES_AT (60) {
        rig.settings.perch_radius = 0.1;
        add_block(vec3(-9, -9, -9), vec3(0, 0, 9));
        spawn(vec3(0.15, SKIN, 0));
        hold(INPUT(.animated = true), 1.5);
        expect(rig.feet.y < -1);
    }
}

TEST(one_whom_a_ceiling_stops_on_the_way_up_an_edge_rests_there) {
    FOR_EACH (rate, 30, 240) {
        begin("%g Hz", rate);
        rig.dt = 1 / rate;
        rig.settings.perch_radius = 0.1;
        add_block(vec3(-9, -9, -9), vec3(0, 0, 9));
        Vec3 feet = vec3(0.15, sqrt(REACH * REACH - 0.15 * 0.15) - 0.3, 0);
        Vec3 normal = v_unit(vec3(1, -3, 0));
        add_plane(normal, v_dot(normal, v_along(feet, UP, 1.5)) - REACH);
        spawn(feet);
        hold(WISH(-1, 0, 0), 1);
        expect_always(each->grounded && v_distance(each->at, feet) < 1e-4);
    }
}

TEST(a_perch_does_not_stop_a_jump_or_a_mantle_onto_a_ledge) {
    FOR_EACH (top, 1.2, 2)
        FOR_BODIES_AT (20, 240) {
            rig.settings.perch_radius = 0;
            rig.settings.mantle_height = top > JUMP;
            add_slab();
            add_block(vec3(REACH, 0, -9), vec3(9, top, 9));
            stand_on(STILL);
            hop(EAST, 1);
            hold(WISH(1, 0, 0), 1.5);
            expect_near(rig.feet.y, top + SKIN, 1e-6);
        }
}

TEST(a_slip_off_a_perch_is_no_faster_than_a_fall) {
    FOR_BODIES_AT (30, 144, 480) {
        rig.settings.perch_radius = 0.1;
        add_block(vec3(-9, -9, -9), vec3(0, 0, 9));
        stand_on(vec3(-0.5, 0, 0));
        hold(WISH(0.7, 0, 0), 0.7);
        expect_always(-each->velocity.y <= sqrt(20 * max_of(SKIN - each->at.y, 0)) + 20 * rig.dt);
    }
}

TEST(a_walkable_slope_is_no_perch) {
    FOR_BODIES_AT (60) {
        rig.settings.step_height = 0.1;
        add_incline(44);
        perch_at(vec3(0, 0.5, 0));
        expect_from(40, each->grounded && !each->sliding && fabs(each->at.x) < 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rise_slips_past_a_corner_by_no_more_than_the_nudge),
        cmocka_unit_test(one_who_steers_under_a_corner_is_nudged_past_it_without_shaking),
        cmocka_unit_test(a_running_jump_goes_up_a_shaft_a_tile_wide),
        cmocka_unit_test(a_dash_slips_past_a_door_post_and_over_a_lip),
        cmocka_unit_test(a_guarded_dash_is_not_nudged_over_a_brink),
        cmocka_unit_test(a_guarded_dash_is_nudged_through_a_door),
        cmocka_unit_test(a_dash_is_not_nudged_off_the_side_of_a_ramp),
        cmocka_unit_test(a_dash_along_a_slanting_wall_keeps_to_it),
        cmocka_unit_test(falling_or_rising_it_enters_a_gap_that_only_just_fits),
        cmocka_unit_test(a_held_jump_in_the_mouth_of_a_gap_does_not_shake),
        cmocka_unit_test(slipping_into_a_gap_in_a_rising_lift_keeps_the_rise_of_the_lift),
        cmocka_unit_test(one_who_is_going_away_from_a_gap_is_not_put_into_it),
        cmocka_unit_test(a_gap_that_is_too_low_does_not_catch_it),
        cmocka_unit_test(it_stands_up_to_its_radius_past_an_edge_or_a_corner),
        cmocka_unit_test(it_rests_over_a_crack_and_on_stairs),
        cmocka_unit_test(an_animation_does_not_keep_it_on_a_perch),
        cmocka_unit_test(one_whom_a_ceiling_stops_on_the_way_up_an_edge_rests_there),
        cmocka_unit_test(a_perch_does_not_stop_a_jump_or_a_mantle_onto_a_ledge),
        cmocka_unit_test(a_slip_off_a_perch_is_no_faster_than_a_fall),
        cmocka_unit_test(a_walkable_slope_is_no_perch),
    };
    return RUN_WITH_EVERY_METHOD(tests);
}
