/* Braking, sprinting, launches, root motion, surfaces and facing. */
#include "cases.h"

enum { ICE = 3 };

static void use_default_rates(void) {
    rig.settings.accel_ground = 40;
    rig.settings.accel_air = 8;
}

static void make_ice(double friction) {
    assert_ok(amble_world_set_surface(rig.world, ICE, (amble_surface_def){friction, 0.5}));
    rig.next.material = ICE;
}

TEST(braking_slows_only_coasting_and_extra_speed) {
    const struct {
        double speed, wish, after;
    } cases[] = {{3, 0, 1}, {9, 1, 7}, {4, 1, 3}, {30, -1, 10}, {-25, 1, -5}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        FOR_BODIES_AT (2, 240) {
            use_default_rates();
            rig.settings.ground_braking = 0.1;
            add_slab();
            stand_on(STILL);
            set_velocity(vec3(cases[i].speed, 0, 0));
            hold(WISH(cases[i].wish, 0, 0), 0.5);
            expect_near(tick(-1)->velocity.x, cases[i].after, 1e-6);
        }
    }
}

TEST(a_crouch_is_slower_than_a_sprint_whatever_the_button) {
    FOR_BODIES_AT (60) {
        rig.settings.crouch_speed = 2;
        add_slab();
        stand_on(STILL);
        press(INPUT(.wish = EAST, .sprint = true), 1);
        press(INPUT(.wish = EAST, .sprint = true, .crouch = true), 1);
        expect_near(rig.feet.x, (9 + 2) * DT, EXACT);
    }
}

TEST(a_launch_is_neither_braked_nor_cut_and_steering_is_relative_to_it) {
    FOR_EACH (in_two_calls, 0, 1)
        FOR_BODIES_AT (2, 240) {
            rig.settings.jump_cut = 4;
            rig.settings.air_braking = 3;
            add_slab();
            stand_on(STILL);
            launch(vec3(6, in_two_calls == 1 ? 0 : 10, 0));
            if (in_two_calls == 1) launch(vec3(0, 10, 0));
            hold(NO_INPUT, 0.5);
            hold(WISH(-1, 0, 0), 0.5);
            expect_at(4.5, 5 + SKIN, 0, 1e-6);
            hold(NO_INPUT, 1.5);
            expect_vector(tick(-1)->velocity, STILL, EXACT);
        }
}

TEST(on_the_ground_a_launch_is_braked) {
    FOR_BODIES_AT (10, 240) {
        use_default_rates();
        add_slab();
        stand_on(STILL);
        launch(vec3(6, 0, 0));
        hold(NO_INPUT, 0.1);
        expect_vector(tick(-1)->velocity, vec3(2, 0, 0), EXACT);
    }
}

TEST(a_wall_takes_a_launch_for_good) {
    FOR_BODIES_AT (2, 240) {
        add_block(vec3(1 + REACH, -9, -30), vec3(2, 3, 30));
        spawn(STILL);
        launch(vec3(8, 10, 2));
        hold(NO_INPUT, 1);
        expect_at(1, 5, 2, 1e-3);
    }
}

TEST(an_animation_that_presses_on_a_wall_does_not_use_up_a_launch) {
    FOR_BODIES_AT (60) {
        add_east_wall();
        spawn(STILL);
        launch(vec3(-4, 0, 0));
        press(INPUT(.root_motion = {5 * DT, 0, 0}), 1);
        hold(NO_INPUT, 0.5);
        expect_near(tick(-1)->velocity.x, -4, 1e-6);
    }
}

TEST(root_motion_goes_on_through_a_jump_and_adds_to_a_launch) {
    FOR_BODIES_AT (2, 240) {
        amble_input stride = {.root_motion = {2 * rig.dt, rig.dt, 0}, .wish = NORTH};
        add_slab();
        stand_on(STILL);
        hold(stride, 0.5);
        stride.jump = true;
        hold(stride, 0.5);
        expect_at(2, JUMP + SKIN, 0, 1e-6);
        launch(vec3(0, 5, 4));
        hold(stride, 0.5);
        expect_at(3, 2 * JUMP + SKIN, 2, 1e-6);
    }
}

TEST(root_motion_that_lifts_collides_and_then_gravity_goes_on) {
    FOR_BODIES_AT (2, 240) {
        add_slab();
        add_block(vec3(-9, 3.8 + SKIN, -9), vec3(9, 9, 9));
        stand_on(STILL);
        hold(INPUT(.root_motion = {rig.dt, 3 * rig.dt, 0}, .root_motion_lifts = true), 1);
        expect_at(1, 2, 0, 1e-6);
        hold(NO_INPUT, 0.5);
        expect_at(1, 2 - JUMP, 0, 1e-6);
    }
}

TEST(an_animation_slides_down_a_steep_face_as_a_walker_does) {
    FOR_BODIES_AT (60) {
        add_incline(60);
        spawn(vec3(0, 0.6, 0));
        hold(INPUT(.animated = true), 1);
        double before = tick(-1)->velocity.y;
        hold(INPUT(.animated = true), 1);
        expect_near(tick(-1)->velocity.y - before, -10 * 0.75, 1e-4);
    }
}

TEST(a_surface_scales_the_acceleration_and_the_top_speed) {
    FOR_BODIES_AT (4, 240) {
        use_default_rates();
        make_ice(0.1);
        add_slab();
        stand_on(STILL);
        hold(WISH(1, 0, 0), 0.25);
        expect_near(tick(-1)->velocity.x, 1, EXACT);
        hold(WISH(1, 0, 0), 0.5);
        expect_near(tick(-1)->velocity.x, 1.5, EXACT);
    }
}

static void add_field_incline(double degrees) {
    enum { SIDE = 21 };
    float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) heights[i] = (float)((i % SIDE - 10) * tan_of(degrees));
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = heights;
    def.columns = def.rows = SIDE;
    amble_shape_id field;
    assert_ok(amble_shape_heightfield(rig.world, &def, &field));
    add_scaled(field, amble_pose_at(vec3(-10, 0, -10.3)), AMBLE_ROLE_SOLID);
}

TEST(ice_is_slid_down_where_it_is_steeper_than_its_share_of_the_limit) {
    FOR_EACH (field, 0, 1)
        FOR_EACH (friction, 0.05, 0.4)
            FOR_EACH (share, 0.9, 1.1)
                FOR_BODIES_AT (2, 60) {
                    double degrees = 45 * friction * share;
                    use_default_rates();
                    make_ice(friction);
                    if (field == 1) add_field_incline(degrees);
                    for (int x = -10; field == 0 && x < 10; x++)
                        put_strip(x, x * tan_of(degrees), x + 1, (x + 1) * tan_of(degrees), 9);
                    if (field == 0) add_mesh();
                    spawn(vec3(0, 0.15, 0));
                    hold(NO_INPUT, 1);
                    int first = rig.count - 1;
                    hold(NO_INPUT, 1);
                    if (share < 1) {
                        expect_rest_from(first);
                        continue;
                    }
                    expect_from(first, each->sliding);
                    expect_near(v_length(tick(-1)->velocity) - v_length(tick(first)->velocity),
                                10 * sin(radians(degrees)), 1e-3);
                }
}

TEST(it_turns_the_short_way_at_its_turn_speed_or_leaves_that_to_the_game) {
    FOR_EACH (degrees, 135, -135)
        FOR_BODIES_AT (2, 240) {
            rig.settings.turn_speed = AMBLE_PI;
            spawn(STILL);
            hold(INPUT(.wish = heading(degrees)), 0.5);
            expect_vector(tick(-1)->facing, heading(degrees / 1.5), 1e-6);
            rig.settings.turn_speed = 0;
            apply_settings();
            assert_ok(amble_character_set_facing(rig.world, rig.hero,
                                                 direction_to_world(vec3(-3, 9, 0))));
            walk(EAST, 2);
            expect_vector(tick(-1)->facing, WEST, 1e-6);
        }
}

TEST(the_model_is_smoothed_over_a_step_and_the_eye_over_a_crouch_too) {
    FOR_BODIES_AT (60) {
        rig.settings.eye_smoothing = 0.25;
        add_slab();
        add_block(vec3(REACH, 0, -9), vec3(9, 0.2, 9));
        stand_on(STILL);
        walk(EAST, 3);
        Vec3 model = point_from_world(rig.report.smooth_position);
        expect(model.y < rig.feet.y - 0.01);
        expect_vector(tick(-1)->eye, v_along(model, UP, 1.62), 1e-6);
        walk(EAST, 120);
        hold(INPUT(.crouch = true), 0.05);
        expect_vector(point_from_world(rig.report.smooth_position), rig.feet, 1e-6);
        expect_near(tick(-1)->eye.y - rig.feet.y, 0.82 + 0.8 * exp(-1), 1e-6);
    }
}

TEST(on_the_ground_a_launch_adds_to_root_motion_until_it_is_braked_or_blocked) {
    FOR_BODIES_AT (20, 240) {
        amble_input stride = {.root_motion = {0, 0, 2 * rig.dt}};
        use_default_rates();
        add_slab();
        add_block(vec3(-9, 0, -9), vec3(-REACH, 3, 9));
        stand_on(STILL);
        launch(vec3(-30, 0, 0));
        hold(stride, 0.1);
        launch(vec3(6, 0, 0));
        hold(stride, 0.1);
        expect_vector(tick(-1)->velocity, vec3(2, 0, 2), 1e-6);
        hold(stride, 0.1);
        expect_vector(tick(-1)->velocity, vec3(0, 0, 2), 1e-6);
    }
}

TEST(a_mantle_takes_no_top_that_is_too_slippery_to_stand_on) {
    FOR_EACH (friction, 1, 0.1) {
        begin("a friction of %g", friction);
        rig.settings.mantle_height = 1.5;
        make_ice(friction);
        ADD_PROFILE({REACH, -9}, {REACH, 1}, {5, 3});
        spawn(STILL);
        walk(EAST, 10);
        expect(ever_mantled() == (friction == 1));
    }
}

TEST(a_launch_adds_to_root_motion_that_lifts) {
    FOR_BODIES_AT (20, 240) {
        amble_input vault = {.root_motion = {0, rig.dt, rig.dt}, .root_motion_lifts = true};
        add_slab();
        add_block(vec3(3 + REACH, 0, -9), vec3(9, 20, 9));
        stand_on(STILL);
        launch(vec3(4, 2, 0));
        hold(vault, 0.5);
        expect_at(2, SKIN + 1.5, 0.5, 1e-6);
        /* A wall takes only the part that goes into it. */
        hold(vault, 0.5);
        expect_at(3, SKIN + 3, 1, 1e-6);
        expect_vector(tick(-1)->velocity, vec3(0, 3, 1), 1e-6);
        /* What gravity has taken does not come back. */
        hold(NO_INPUT, 0.3);
        hold(vault, 1);
        expect_near(tick(-1)->at.y, SKIN + 3 + 0.45 + 1, 1e-6);
    }
}

TEST(a_wall_beside_it_does_not_make_steep_ice_ground) {
    FOR_BODIES_AT (60) {
        add_wall(90, REACH);
        make_ice(0.1);
        add_incline(30);
        spawn(vec3(0, 0.3, 0));
        hold(WISH(0, 0, 1), 1);
        expect_always(!each->grounded);
    }
}

TEST(a_ridge_of_ice_holds_where_the_ridge_itself_is_gentle) {
    FOR_BODIES_AT (60) {
        double fall = tan_of(3);
        make_ice(0.1);
        put_quad(vec3(0, 9 * fall, -9), vec3(0, -9 * fall, 9), vec3(3, -9, 9), vec3(3, -9, -9));
        add_mesh();
        spawn(vec3(0, 0.1, 0));
        hold(NO_INPUT, 1);
        expect_from(30, each->grounded);
        expect_rest_from(30);
    }
}

TEST(one_who_rests_in_a_gutter_slides_when_either_side_freezes) {
    FOR_EACH (side, 0, 1) {
        FOR_BODIES_AT (60) {
            for (int i = 0; i < 2; i++) {
                rig.next.material = i == (int)side ? ICE : 0;
                add_plane(v_unit(vec3(i ? 1.5 : -1.5, 1, tan_of(10))), 0);
            }
            spawn(UP);
            hold(NO_INPUT, 2);
            expect_rest_from(-30);
            make_ice(0.1);
            hold(NO_INPUT, 0.5);
            expect(tick(-1)->sliding && tick(-1)->velocity.z > 0.5);
        }
    }
}

TEST(a_walker_slides_down_a_gutter_of_ice_in_which_plain_moves_rested) {
    FOR_EACH (side, 0, 1) {
        FOR_BODIES_AT (60) {
            make_ice(0.1);
            for (int i = 0; i < 2; i++) {
                rig.next.material = i == (int)side ? ICE : 0;
                add_plane(v_unit(vec3(i ? 1.5 : -1.5, 1, tan_of(10))), 0);
            }
            spawn(UP);
            move(vec3(0, -0.1, 0), 60);
            expect_rest_from(-30);
            hold(NO_INPUT, 0.5);
            expect(tick(-1)->sliding && tick(-1)->velocity.z > 0.5);
        }
    }
}

/* The gutter falls by 20 degrees, and ice holds on 4.5. */
TEST(a_gutter_with_one_side_of_ice_is_slid_down) {
    FOR_EACH (icy_side, -1, 1) {
        FOR_BODIES_AT (60) {
            double fall = tan_of(20);
            add_plane(v_unit(vec3(-icy_side * tan_of(55), 1, fall)), 0);
            make_ice(0.1);
            add_plane(v_unit(vec3(icy_side * tan_of(65), 1, fall)), 0);
            spawn(UP);
            hold(NO_INPUT, 2);
            expect_always(!each->grounded);
            expect_near(tick(-1)->velocity.y / tick(-1)->velocity.z, -fall, 1e-6);
        }
    }
}

TEST(water_and_flight_brake_a_launch_under_root_motion_as_they_do_without) {
    FOR_EACH (flies, 0, 1)
        FOR_BODIES_AT (20, 240) {
            amble_input stroke = {.root_motion = {0, 0, rig.dt}};
            rig.settings.mode = flies > 0 ? AMBLE_MODE_FLY : AMBLE_MODE_WALK;
            rig.settings.swim_accel = rig.settings.fly_accel = 20;
            add_volume(vec3(-9, -30, -9), vec3(9, 30, 9), AMBLE_ROLE_WATER);
            spawn(STILL);
            idle(1);
            launch(vec3(8, 0, 0));
            hold(stroke, 0.2);
            expect_vector(horizontal(tick(-1)->velocity), vec3(4, 0, 1), 1e-6);
            hold(stroke, 0.3);
            expect_vector(horizontal(tick(-1)->velocity), vec3(0, 0, 1), 1e-6);
        }
}

TEST(a_sloping_wall_turns_an_animated_flier_and_does_not_speed_it_up) {
    FOR_BODIES_AT (30, 240) {
        rig.settings.mode = AMBLE_MODE_FLY;
        add_incline(60);
        spawn(vec3(-1, 0.5, 0));
        hold(INPUT(.root_motion = {4 * rig.dt, 0, 0}), 1);
        expect_vector(tick(-1)->velocity, vec3(1, sqrt(3), 0), 1e-6);
    }
}

TEST(an_animated_flier_sinks_along_a_sloping_wall_at_any_rate) {
    FOR_BODIES_AT (30, 240) {
        rig.settings.mode = AMBLE_MODE_FLY;
        rig.settings.fly_speed = 12;
        rig.settings.fly_accel = 30;
        Vec3 uphill = vec3(0.5, sqrt(0.75), 0);
        add_plane(vec3(-uphill.y, uphill.x, 0), 0);
        spawn(vec3(-1, 0.5, 0));
        hold(INPUT(.wish = {0, -1, 0}, .root_motion = {4 * rig.dt, 0, 0}), 1);
        expect_vector(tick(-1)->velocity, v_scale(uphill, v_dot(uphill, vec3(4, -12, 0))), 1e-6);
    }
}

TEST(an_animated_flier_builds_up_no_speed_against_a_floor) {
    FOR_BODIES_AT (30, 240) {
        rig.settings.mode = AMBLE_MODE_FLY;
        rig.settings.fly_accel = 10;
        add_block(vec3(-9, -1, -9), vec3(4, 0, 9));
        spawn(START);
        hold(INPUT(.wish = {0, -1, 0}, .root_motion = {4 * rig.dt, 0, 0}), 1.2);
        expect_always(each->velocity.y > -10 * (0.2 + 2 * rig.dt));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(braking_slows_only_coasting_and_extra_speed),
        cmocka_unit_test(a_crouch_is_slower_than_a_sprint_whatever_the_button),
        cmocka_unit_test(a_launch_is_neither_braked_nor_cut_and_steering_is_relative_to_it),
        cmocka_unit_test(on_the_ground_a_launch_is_braked),
        cmocka_unit_test(a_wall_takes_a_launch_for_good),
        cmocka_unit_test(an_animation_that_presses_on_a_wall_does_not_use_up_a_launch),
        cmocka_unit_test(root_motion_goes_on_through_a_jump_and_adds_to_a_launch),
        cmocka_unit_test(root_motion_that_lifts_collides_and_then_gravity_goes_on),
        cmocka_unit_test(an_animation_slides_down_a_steep_face_as_a_walker_does),
        cmocka_unit_test(a_surface_scales_the_acceleration_and_the_top_speed),
        cmocka_unit_test(ice_is_slid_down_where_it_is_steeper_than_its_share_of_the_limit),
        cmocka_unit_test(it_turns_the_short_way_at_its_turn_speed_or_leaves_that_to_the_game),
        cmocka_unit_test(the_model_is_smoothed_over_a_step_and_the_eye_over_a_crouch_too),
        cmocka_unit_test(on_the_ground_a_launch_adds_to_root_motion_until_it_is_braked_or_blocked),
        cmocka_unit_test(a_mantle_takes_no_top_that_is_too_slippery_to_stand_on),
        cmocka_unit_test(a_launch_adds_to_root_motion_that_lifts),
        cmocka_unit_test(water_and_flight_brake_a_launch_under_root_motion_as_they_do_without),
        cmocka_unit_test(a_gutter_with_one_side_of_ice_is_slid_down),
        cmocka_unit_test(a_ridge_of_ice_holds_where_the_ridge_itself_is_gentle),
        cmocka_unit_test(one_who_rests_in_a_gutter_slides_when_either_side_freezes),
        cmocka_unit_test(a_walker_slides_down_a_gutter_of_ice_in_which_plain_moves_rested),
        cmocka_unit_test(a_wall_beside_it_does_not_make_steep_ice_ground),
        cmocka_unit_test(a_sloping_wall_turns_an_animated_flier_and_does_not_speed_it_up),
        cmocka_unit_test(an_animated_flier_sinks_along_a_sloping_wall_at_any_rate),
        cmocka_unit_test(an_animated_flier_builds_up_no_speed_against_a_floor),
    };
    return RUN_WITH_EVERY_METHOD(tests);
}
