#include "cases.h"

static amble_collider_id add_ledge(double top) {
    return add_block(vec3(REACH, -9, -9), vec3(9, top, 9));
}

static void spawn_at_ledge(void) {
    rig.settings.mantle_height = 1;
    spawn(STILL);
}

/* One tick's wish is enough: it finishes by itself. */
static void mantle(void) {
    spawn_at_ledge();
    walk(EAST, 1);
    hold(NO_INPUT, 1);
    expect_always(!each->overlap);
}

static void expect_on_top(double top) {
    expect(tick(-1)->grounded && !tick(-1)->mantling && rig.feet.x > REACH);
    expect_near(rig.feet.y, top + SKIN, 1e-6);
}

TEST(it_reaches_just_its_height_at_its_speed) {
    FOR_EACH (top, 0.4, 1, 1.01)
        FOR_BODIES_AT (2, 20, 240) {
            add_ledge(top);
            mantle();
            if (top > 1) {
                expect(rig.peak <= 0);
                continue;
            }
            expect_on_top(top);
            expect_always(v_length(each->step) * rate <= 4 + 1e-4);
        }
}

TEST(it_needs_a_wish_into_the_wall_and_takes_a_slanting_one) {
    FOR_EACH (degrees, 0, 60, 90, 180)
        FOR_BODIES_AT (60) {
            put_cuboid(vec3(REACH, -9, -9), vec3(9, 0.9, 9));
            add_mesh();
            spawn_at_ledge();
            walk(heading(degrees), 40);
            expect(ever_mantled() == (degrees < 90) && tick(-1)->grounded == (degrees < 90));
        }
}

TEST(under_a_ceiling_it_crouches_or_does_not_try) {
    FOR_EACH (room, 0.9, 1.1, 1.9)
        FOR_EACH (ceiling_from, -9, REACH)
            FOR_BODIES_AT (10, 60) {
                if (ceiling_from < 0 && room < 1) continue; /* it would start in the ceiling */
                add_ledge(0.8);
                add_block(vec3(ceiling_from, 0.8 + room, -9), vec3(9, 9, 9));
                mantle();
                expect(ever_mantled() == (room > 1));
                if (room > 1) expect_on_top(0.8);
                expect(rig.report.crouching == (room == 1.1));
            }
}

TEST(one_who_crouches_mantles_too) {
    FOR_BODIES_AT (60) {
        add_ledge(0.95);
        spawn_at_ledge();
        hold(INPUT(.wish = EAST, .crouch = true), 1);
        expect_on_top(0.95);
    }
}

TEST(the_top_may_slope_but_must_be_walkable) {
    FOR_EACH (degrees, -30, 20, 40, 55)
        FOR_BODIES_AT (20, 240) {
            ADD_PROFILE({REACH, -9}, {REACH, 0.9}, {REACH + 5, 0.9 + 5 * tan_of(degrees)});
            mantle();
            expect(tick(-1)->grounded == (degrees < 45) && ever_mantled() == (degrees < 45));
            if (degrees < 45) expect(rig.feet.x > REACH - 0.02);
        }
}

TEST(it_gets_onto_a_thin_wall) {
    FOR_BODIES_AT (20, 240) {
        add_block(vec3(REACH, -9, -9), vec3(REACH + 0.1, 0.9, 9));
        mantle();
        expect_on_top(0.9);
    }
}

TEST(it_goes_along_with_a_ledge_that_moves_any_way) {
    const Vec3 velocities[] = {{0, 3, 0}, {0, -6, 0}, {5, 0, 0}, {-5, 0, 0}, {1, 1, 6}};
    for (size_t i = 0; i < COUNT(velocities); i++) {
        FOR_BODIES_AT (2, 60) {
            drive(add_ledge(0.9), velocities[i], STILL);
            mantle();
            Vec3 on_ledge = v_along(rig.feet, velocities[i], -(1 + rig.dt));
            expect(tick(-1)->grounded && on_ledge.x > REACH && on_ledge.x < 1.5);
            expect_near(on_ledge.y, 0.9 + SKIN, 1e-6);
            expect_near(on_ledge.z, 0, 1e-6);
        }
    }
}

TEST(it_gets_onto_a_ledge_that_turns) {
    FOR_EACH (spin, 1, -3)
        FOR_BODIES_AT (20, 240) {
            drive(add_block(vec3(REACH, -9, -2), vec3(REACH + 4, 0.9, 2)), STILL, vec3(0, spin, 0));
            mantle();
            expect(tick(-1)->grounded);
            expect_near(rig.feet.y, 0.9 + SKIN, 1e-6);
            expect(plan_length(v_sub(rig.feet, vec3(REACH + 2, 0, 0))) < 2.05);
        }
}

TEST(blocked_it_lets_go_and_falls) {
    FOR_BODIES_AT (20, 240) {
        add_ledge(0.9);
        spawn_at_ledge();
        walk(EAST, 1);
        add_block(vec3(REACH, 1.3, -9), vec3(9, 9, 9));
        hold(WISH(1, 0, 0), 1.5);
        expect_always(!each->overlap);
        expect(!tick(-1)->mantling && rig.feet.x < 0.1);
    }
}

TEST(it_does_not_hang_under_one_who_stands_in_its_way) {
    FOR_BODIES_AT (60) {
        rig.settings.solid = true;
        add_ledge(0.9);
        create_character(vec3(0.61, 0.9 + SKIN, 0));
        spawn_at_ledge();
        hold(WISH(1, 0, 0), 2);
        expect(rig.feet.y < -3);
    }
}

TEST(it_lets_go_of_a_ledge_that_is_destroyed) {
    FOR_BODIES_AT (60) {
        amble_collider_id ledge = add_ledge(0.9);
        spawn_at_ledge();
        walk(EAST, 2);
        assert_ok(amble_collider_destroy(rig.world, ledge));
        idle(1);
        expect(tick(-2)->mantling && !tick(-1)->mantling);
    }
}

TEST(it_swallows_no_launch) {
    FOR_EACH (ticks_before, 0, 3)
        FOR_EACH (upward, 0, 1)
            FOR_BODIES_AT (60) {
                add_ledge(0.9);
                spawn_at_ledge();
                walk(EAST, (int)ticks_before);
                launch(upward == 1 ? vec3(0, 10, 0) : vec3(-8, 0, 0));
                hold(WISH(1, 0, 0), 1);
                expect_near(upward == 1 ? rig.peak : -rig.feet.x, 5, 0.25);
            }
}

TEST(a_launch_along_the_wall_does_not_keep_it_from_a_ledge) {
    FOR_EACH (outward, -1e-9, 0, 1e-9)
        FOR_BODIES_AT (60) {
            add_ledge(0.9);
            spawn_at_ledge();
            launch(vec3(-outward, 0, 2));
            walk(EAST, 1);
            expect(tick(-1)->mantling);
        }
}

TEST(a_jump_at_a_ledge_takes_hold_of_it_at_once_at_any_rate) {
    FOR_BODIES_AT (20, 240) {
        add_slab();
        add_ledge(0.9);
        rig.settings.mantle_height = 1;
        stand_on(STILL);
        hold(INPUT(.wish = EAST, .jump = true), 0.05);
        expect_near(rig.feet.y - SKIN, 0.05 * rig.settings.mantle_speed, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reaches_just_its_height_at_its_speed),
        cmocka_unit_test(it_needs_a_wish_into_the_wall_and_takes_a_slanting_one),
        cmocka_unit_test(under_a_ceiling_it_crouches_or_does_not_try),
        cmocka_unit_test(one_who_crouches_mantles_too),
        cmocka_unit_test(the_top_may_slope_but_must_be_walkable),
        cmocka_unit_test(it_gets_onto_a_thin_wall),
        cmocka_unit_test(it_goes_along_with_a_ledge_that_moves_any_way),
        cmocka_unit_test(it_gets_onto_a_ledge_that_turns),
        cmocka_unit_test(blocked_it_lets_go_and_falls),
        cmocka_unit_test(it_does_not_hang_under_one_who_stands_in_its_way),
        cmocka_unit_test(it_lets_go_of_a_ledge_that_is_destroyed),
        cmocka_unit_test(it_swallows_no_launch),
        cmocka_unit_test(a_launch_along_the_wall_does_not_keep_it_from_a_ledge),
        cmocka_unit_test(a_jump_at_a_ledge_takes_hold_of_it_at_once_at_any_rate),
    };
    return RUN_WITH_EVERY_METHOD(tests);
}
