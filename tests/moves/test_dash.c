#include "cases.h"

#define DASH_EAST INPUT(.wish = EAST, .dash = true)

/* A dash covers 3. */
static void allow_dashes(void) { rig.settings.dash_speed = 20; }

/* Along the facing, and then it stops at once. */
static void dash_for(double seconds) { hold(INPUT(.dash = true), seconds); }

TEST(it_covers_its_length_level_and_then_falls) {
    FOR_BODIES_AT (2, 10, 24, 240) {
        allow_dashes();
        spawn(STILL);
        set_velocity(vec3(0, -7, 2));
        dash_for(0.5);
        expect_at(3, -5 * 0.35 * 0.35, 0, 1e-6);
    }
}

TEST(it_ends_at_its_top_speed_and_faces_its_way) {
    FOR_BODIES_AT (20, 240) {
        allow_dashes();
        rig.settings.turn_speed = 100;
        add_slab();
        stand_on(STILL);
        press(INPUT(.wish = {0, 0, 0.2}, .dash = true), 1);
        hold(WISH(1, 0, 0), 0.15 - rig.dt);
        expect_at(0, SKIN, 3, 1e-6);
        expect_vector(tick(-1)->velocity, vec3(0, 0, 3), EXACT);
        expect(!tick(-1)->dashing && tick(-2)->dashing);
        expect_vector(tick(-2)->facing, NORTH, EXACT);
    }
}

TEST(the_cooldown_runs_from_its_end_and_the_air_allows_only_so_many) {
    FOR_EACH (wait, 0.5, 0.55)
        FOR_EACH (air_dashes, 1, 2)
            FOR_BODIES_AT (20, 240) {
                allow_dashes();
                rig.settings.air_dashes = (uint32_t)air_dashes;
                spawn(STILL);
                dash_for(0.05);
                hold(NO_INPUT, wait - 0.05);
                dash_for(0.5);
                expect_near(rig.feet.x, wait > 0.5 && air_dashes > 1 ? 6 : 3, 1e-6);
            }
}

TEST(it_follows_the_ground_over_a_crest_and_down_stairs) {
    FOR_EACH (stairs, 0, 1)
        FOR_BODIES_AT (20, 60, 240) {
            allow_dashes();
            if (stairs == 1) add_stairs(BOXES, 1, 0.2, 8);
            if (stairs == 0) ADD_PROFILE({-9, 0}, {1.1, 0}, {3, 1.6}, {9, 1.6});
            stand_on(vec3(3.5, 1.6, 0));
            press(INPUT(.wish = WEST, .dash = true), 1);
            hold(NO_INPUT, 0.3);
            expect_always(each->grounded);
            expect_at(0.5, SKIN, 0, 1e-4);
        }
}

TEST(off_a_ledge_it_stays_level_and_keeps_its_air_dash) {
    FOR_BODIES_AT (20, 240) {
        allow_dashes();
        rig.settings.dash_cooldown = 0;
        add_block(vec3(-9, -9, -9), vec3(1, 0, 9));
        stand_on(STILL);
        dash_for(0.15);
        expect_at(3, SKIN, 0, 1e-6);
        idle(1);
        dash_for(0.15);
        expect_near(rig.feet.x, 6, 1e-6);
    }
}

TEST(it_slides_along_an_overhang_by_its_normal) {
    FOR_EACH (degrees, 20, 60)
        FOR_BODIES_AT (30, 60, 240) {
            rig.settings.dash_speed = 20;
            Vec3 normal = vec3(-cos(radians(degrees)), -sin(radians(degrees)), 0);
            add_plane(normal, v_dot(normal, vec3(1, 1.8, 0)));
            spawn(STILL);
            hold(INPUT(.wish = heading(45), .dash = true), 4.0 / 30);
            expect(tick(-1)->dashing);
            expect_vector(tick(-1)->velocity, v_across(v_scale(heading(45), 20), normal), 1e-6);
        }
}

TEST(the_ledge_guard_stops_it_and_a_steep_descent_does_not_launch_it) {
    FOR_EACH (guarded, 0, 1)
        FOR_BODIES_AT (20, 240) {
            allow_dashes();
            rig.settings.ledge_guard = guarded == 1;
            rig.settings.max_slope = radians(60);
            if (guarded == 1) add_block(vec3(-9, -9, -9), vec3(1, 0, 9));
            if (guarded == 0) ADD_PROFILE({-9, 0}, {1, 0}, {9, -8 * tan_of(58)});
            stand_on(STILL);
            dash_for(0.3);
            expect_always(each->grounded);
            expect_near(rig.feet.x, guarded == 1 ? 1 : 3, 0.02);
        }
}

TEST(a_press_that_can_jump_ends_it) {
    FOR_EACH (from, 0, 1, 2, 3) /* nothing, the ground, coyote time, the air */
        FOR_BODIES_AT (60) {
            allow_dashes();
            rig.settings.air_jumps = from == 3;
            if (from == 1 || from == 2)
                add_block(vec3(-9, -9, -9), vec3(from == 1 ? 9 : 0.5, 0, 9));
            stand(START);
            press(DASH_EAST, 4);
            hop(EAST, 1);
            expect(rig.jumps == (from > 0) && tick(-1)->dashing == (from == 0));
            expect_near(tick(-1)->velocity.x, from > 0 ? 3 : 20, EXACT);
        }
}

TEST(it_ends_in_a_swim_or_on_a_ladder) {
    FOR_EACH (role, AMBLE_ROLE_WATER, AMBLE_ROLE_LADDER)
        FOR_BODIES_AT (2, 60) {
            allow_dashes();
            add_volume(vec3(1.9, -30, -9), vec3(role == AMBLE_ROLE_WATER ? 9 : 2, 30, 9),
                       (amble_role)role);
            add_block(vec3(role == AMBLE_ROLE_WATER ? 9 : 2, -30, -9), vec3(10, 30, 9));
            spawn(STILL);
            hold(DASH_EAST, 0.5);
            expect(role == AMBLE_ROLE_WATER ? rig.report.swimming : rig.report.climbing);
            expect(!rig.report.dashing && plan_length(tick(-1)->velocity) <= 4 + 1e-6);
        }
}

TEST(on_a_cart_it_is_relative_to_the_cart) {
    FOR_BODIES_AT (2, 60) {
        allow_dashes();
        amble_collider_id cart = add_slab();
        stand_on(STILL);
        drive(cart, vec3(-1, 2, 4), STILL);
        dash_for(0.5);
        expect_at(2.5, 1 + SKIN, 2, 1e-6);
    }
}

TEST(a_launch_ends_it_and_keeps_none_of_its_speed) {
    FOR_BODIES_AT (60) {
        allow_dashes();
        spawn(STILL);
        press(DASH_EAST, 2);
        rig.settings.accel_air = 0;
        apply_settings();
        launch(vec3(-8, 0, 0));
        idle(1);
        expect_near(tick(-1)->velocity.x, 3 - 8, EXACT);
    }
}

TEST(a_flier_dashes_along_its_whole_wish_and_sprints_in_proportion) {
    FOR_BODIES_AT (20) {
        allow_dashes();
        rig.settings.mode = AMBLE_MODE_FLY;
        spawn(STILL);
        hold(INPUT(.wish = {0.6, 0.8, 0}, .dash = true), 0.15);
        expect_at(1.8, 2.4, 0, 1e-6);
        press(INPUT(.wish = EAST, .sprint = true), 1);
        expect_near(tick(-1)->velocity.x, 12 * 9 / 3.0, EXACT);
    }
}

TEST(it_starts_from_a_swim_or_a_ladder_too) {
    FOR_EACH (role, AMBLE_ROLE_WATER, AMBLE_ROLE_LADDER)
        FOR_BODIES_AT (20, 240) {
            allow_dashes();
            add_volume(vec3(role == AMBLE_ROLE_WATER ? -9 : 0.2, -30, -9), vec3(0.4, 30, 9),
                       (amble_role)role);
            spawn(STILL);
            idle(2);
            expect(role == AMBLE_ROLE_WATER ? rig.report.swimming : rig.report.climbing);
            Vec3 start = rig.feet;
            hold(INPUT(.wish = WEST, .dash = true), 0.15);
            expect_at(start.x - 3, start.y, 0, 1e-6);
            expect(rig.report.swimming == (role == AMBLE_ROLE_WATER));
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_covers_its_length_level_and_then_falls),
        cmocka_unit_test(it_ends_at_its_top_speed_and_faces_its_way),
        cmocka_unit_test(the_cooldown_runs_from_its_end_and_the_air_allows_only_so_many),
        cmocka_unit_test(it_follows_the_ground_over_a_crest_and_down_stairs),
        cmocka_unit_test(off_a_ledge_it_stays_level_and_keeps_its_air_dash),
        cmocka_unit_test(it_slides_along_an_overhang_by_its_normal),
        cmocka_unit_test(the_ledge_guard_stops_it_and_a_steep_descent_does_not_launch_it),
        cmocka_unit_test(a_press_that_can_jump_ends_it),
        cmocka_unit_test(it_ends_in_a_swim_or_on_a_ladder),
        cmocka_unit_test(on_a_cart_it_is_relative_to_the_cart),
        cmocka_unit_test(a_launch_ends_it_and_keeps_none_of_its_speed),
        cmocka_unit_test(a_flier_dashes_along_its_whole_wish_and_sprints_in_proportion),
        cmocka_unit_test(it_starts_from_a_swim_or_a_ladder_too),
    };
    return RUN_WITH_EVERY_METHOD(tests);
}
