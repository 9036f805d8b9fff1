/* Stairs and ledges, also as real levels have them: bevelled, thin, leaning, rounded to float32. */
#include "support/scenery.h"

static void go(Vec3 wish, double distance, double speed) {
    rig.settings.walk_speed = speed;
    stand(START);
    walk(wish, (int)ceil(distance / speed / rig.dt - 1e-9));
}

/* It ends on top of a ledge within the limit, and never rises at a higher one. */
static void expect_exact_limit(double height) {
    expect_always(each->grounded);
    if (height <= rig.settings.step_height) {
        expect_near(tick(-1)->at.y, height + SKIN, 1e-6);
    } else {
        expect_level(1e-6);
    }
}

TEST(stairs_work_at_any_pace_and_angle) {
    const double paces[][2] = {{0.3, 60}, {3, 30}, {3, 60}, {3, 1000}, {10, 60}, {10, 240}};
    for (size_t i = 0; i < 2 * COUNT(paces); i++) {
        FOR_EACH (angle, 0, 70) {
            double speed = paces[i / 2][0];
            begin("%g m/s, %g ticks a second, from %g degrees", speed, paces[i / 2][1], angle);
            rig.dt = 1 / paces[i / 2][1];
            add_stairs(i % 2 ? ONE_MESH : BOXES, REACH, 0.18, 10);
            go(heading(angle), 4 / heading(angle).x, speed);
            expect_near(tick(-1)->at.y, 1.8 + SKIN, 1e-6);
            expect(tick(-1)->at.x > 3.6);
            walk(heading(angle + 180), rig.count * 11 / 10);
            expect_near(tick(-1)->at.y, SKIN, 1e-6);
            expect_always(each->grounded && plan_length(each->step) <= speed * rig.dt + 1e-6);
        }
    }
}

TEST(steps_do_not_count_as_slides) {
    FOR_EACH (speed, 40, 120) {
        begin("%g m/s", speed);
        add_stairs(ONE_MESH, 1, 0.18, 10);
        go(EAST, 6, speed);
        expect_always(each->grounded);
        expect_at(6, 1.8 + SKIN, 0, 1e-6);
    }
}

TEST(the_step_height_is_exact) {
    const double pairs[][2] = {{0.3, 0.05},  {0.3, 0.29},  {0.3, 0.3},  {0.3, 0.301},
                               {0.3, 0.38},  {0.3, 0.5},   {0, 0.05},   {0.04, 0.03},
                               {0.04, 0.06}, {0.55, 0.55}, {0.55, 0.57}};
    for (size_t i = 0; i < 2 * COUNT(pairs); i++) {
        FOR_EACH (speed, 0.2, 3, 30) {
            double height = pairs[i / 2][1];
            begin("step height %g, ledge %g, %g m/s", pairs[i / 2][0], height, speed);
            rig.settings.step_height = pairs[i / 2][0];
            add_stairs(i % 2 ? ONE_MESH : BOXES, 0.5, height, 1);
            go(EAST, 1, speed);
            expect_exact_limit(height);
            if (height > REACH && height > rig.settings.step_height) {
                expect_at(0.5 - REACH, SKIN, 0, 1e-6);
            }
        }
    }
}

/* Its edge is just below the widest part of the foot, so the side that it climbs is all but
 * upright. */
TEST(a_step_as_high_as_the_foot_costs_no_speed) {
    FOR_EACH (height, 0.28, 0.29, 0.3)
        FOR_EACH (short_by, 0.0001, 0.05, 0.0999) {
            begin("%g high, %g away", height, short_by);
            rig.settings.walk_speed = 6;
            add_floor();
            add_block(vec3(REACH + short_by, 0, -9), vec3(9, height, 9));
            stand(START);
            walk(EAST, 10);
            expect_at(1, height + SKIN, 0, 0.002);
        }
}

/* Each nosing rises along itself, as a crest does. */
TEST(banked_stairs_above_the_step_height_are_not_climbed) {
    begin("banked");
    rig.settings.step_height = 0.02;
    for (int i = 0; i < 9; i++) {
        double x = 1 + 0.1 * i, top = 0.018 + 0.03 * i;
        put_quad(vec3(x, top - 0.1, -1), vec3(x, top + 0.1, 1), vec3(9, top + 0.1, 1),
                 vec3(9, top - 0.1, -1));
    }
    put_quad(vec3(-9, -0.1, -1), vec3(-9, 0.1, 1), vec3(9, 0.1, 1), vec3(9, -0.1, -1));
    add_mesh();
    stand(vec3(0, 0.02, 0));
    walk(EAST, 60);
    expect(rig.feet.x > 0.9 && rig.feet.x < 1.1);
}

TEST(a_step_at_the_limit_is_climbed_in_float32) {
    begin("0.3");
    put_cuboid(vec3(-9, -1, -9), vec3(9, 0, 9));
    put_cuboid(vec3(1, 0, -9), vec3(9, 0.3, 9));
    add_rounded_mesh(0, STILL);
    go(EAST, 3, 3);
    expect_exact_limit(0.3);
}

TEST(a_bevelled_kerb_is_a_ledge) {
    FOR_EACH (degrees, 46, 60, 80)
        FOR_EACH (height, 0.12, 0.3, 0.32) {
            FOR_EACH (speed, 0.5, 3, 30)
                FOR_EACH (angle, 0, 70) {
                    begin("%g degrees, %g high, %g m/s, from %g", degrees, height, speed, angle);
                    ADD_PROFILE({-5, 0}, {0.5, 0}, {0.5 + height / tan_of(degrees), height},
                                {50, height});
                    go(heading(angle), 1.3 / heading(angle).x, speed);
                    expect_exact_limit(height);
                }
        }
}

TEST(a_side_wall_does_not_stop_the_stairs) {
    FOR_EACH (lean, -2, -0.001, 0, 0.001, 2)
        FOR_EACH (speed, 0.5, 3) {
            begin("leaning %g degrees, %g m/s", lean, speed);
            add_stairs(ONE_MESH, 1, 0.18, 10);
            double low = 0.5 - tan_of(lean), high = 0.5 + 6 * tan_of(lean);
            put_quad(vec3(-9, -1, low), vec3(20, -1, low), vec3(20, 6, high), vec3(-9, 6, high));
            add_mesh();
            go(heading(45), 7, speed);
            expect_near(tick(-1)->at.y, 1.8 + SKIN, 1e-6);
            walk(heading(135), rig.count);
            expect_near(tick(-1)->at.y, SKIN, 1e-6);
            double most = speed / 60 + 0.2 * fabs(tan_of(lean)) + 1e-6;
            expect_always(each->grounded && plan_length(each->step) <= most);
        }
}

TEST(a_side_wall_does_not_stop_a_step_whose_top_falls_away_from_it) {
    FOR_EACH (speed, 0.3, 1, 3) {
        begin("%g m/s", speed);
        add_floor();
        add_wall(90, REACH);
        put_quad(vec3(0.7, 0.35, 1), vec3(1.3, 0.05, -1), vec3(9, 0.05, -1), vec3(9, 0.35, 1));
        add_mesh();
        go(heading(20), 3, speed);
        expect(tick(-1)->at.x > 2.5);
        expect_near(tick(-1)->at.y, 0.2 + REACH * hypot(1, 0.15) - 0.3, 1e-6);
    }
}

TEST(a_sill_of_no_thickness_is_judged_by_its_height) {
    FOR_EACH (height, 0.2, 0.32)
        FOR_EACH (speed, 0.2, 3, 40) {
            begin("%g high, %g m/s", height, speed);
            add_floor();
            add_fence(1, -5, 1, 5, height);
            go(EAST, 2.5, speed);
            expect_always(each->grounded);
            expect((tick(-1)->at.x > 1.5) == (height <= 0.3));
        }
}

TEST(a_ramp_is_a_ledge_where_its_side_is_low) {
    FOR_EACH (degrees, 10, 30)
        FOR_EACH (height, 0.15, 0.45)
            FOR_EACH (speed, 0.3, 3) {
                begin("%g degrees, %g high, %g m/s", degrees, height, speed);
                double low = height - 2 * tan_of(degrees), high = height + 2 * tan_of(degrees);
                add_floor();
                put_quad(vec3(1, low, -2), vec3(1, high, 2), vec3(9, high, 2), vec3(9, low, -2));
                put_quad(vec3(1, -2, -2), vec3(1, -2, 2), vec3(1, high, 2), vec3(1, low, -2));
                add_mesh();
                go(EAST, 2, speed);
                expect_always(each->grounded);
                expect((tick(-1)->at.x > 1.9) == (height < 0.3));
            }
}

TEST(a_step_is_taken_only_where_the_body_fits) {
    FOR_EACH (rise, 0.2, 0.25) {
        begin("a step of %g under 2.05", rise);
        add_stairs(BOXES, 1, rise, 1);
        add_block(vec3(-5, 2.05, -5), vec3(9, 3, 5));
        go(EAST, 3, 3);
        expect(peak_from(0) + 1.8 <= 2.05 && tick(-1)->at.x > 0.6);
        expect((tick(-1)->at.x > 2) == (rise == 0.2));
    }
}

TEST(a_ceiling_that_leaves_room_on_a_step_costs_no_speed) {
    FOR_EACH (speed, 6, 9)
        FOR_EACH (distance, 0.5, 0.53, 0.56, 0.59) {
            begin("%g m/s, %g away", speed, distance);
            rig.settings.walk_speed = speed;
            add_floor();
            add_block(vec3(distance, 0, -9), vec3(9, 0.25, 9));
            add_plane(v_neg(UP), -2.1);
            stand(START);
            walk(heading(15), 20);
            expect_from(1, fabs(plan_length(each->velocity) - speed) < 1e-4);
        }
}

/* The wall leans in, so the box must go aside by 0.18 times its slope to get up. That is all that
 * it loses. */
TEST(a_leaning_wall_does_not_stop_a_box_at_a_step) {
    FOR_EACH (degrees, 2, 10)
        FOR_EACH (speed, 0.3, 6) {
            begin("%g degrees, %g m/s", degrees, speed);
            rig.settings.shape = AMBLE_BODY_BOX;
            rig.settings.walk_speed = speed;
            add_floor();
            add_block(vec3(REACH + 0.08, 0, -9), vec3(9, 0.18, 9));
            Vec3 normal = vec3(0, -sin(radians(degrees)), -cos(radians(degrees)));
            add_plane(normal, v_dot(normal, vec3(0, SKIN + 1.8, 0.3)) - SKIN);
            stand(START);
            walk(heading(35), 60);
            double aside = 0.18 * tan_of(degrees);
            expect_at(rig.feet.x, 0.18 + SKIN, -aside, 1e-4);
            expect(rig.feet.x > (speed - aside) * heading(35).x - SKIN);
        }
}

TEST(a_box_takes_a_low_step_along_an_attic_roof) {
    begin("45 degrees");
    rig.settings.shape = AMBLE_BODY_BOX;
    add_floor();
    add_block(vec3(REACH + 0.08, 0, -9), vec3(9, 0.08, 9));
    Vec3 normal = v_unit(vec3(0, -1, -1));
    add_plane(normal, v_dot(normal, vec3(0, SKIN + 1.8, 0.3)) - SKIN);
    stand(START);
    walk(heading(35), 60);
    expect_at(rig.feet.x, 0.08 + SKIN, -0.08, 1e-4);
    expect(rig.feet.x > 0.9 * rig.settings.walk_speed * heading(35).x);
}

TEST(a_sharp_ridge_within_the_step_is_crossed_whatever_the_slope_limit) {
    FOR_EACH (top, 0.1, 0.15, 0.2, 0.25)
        FOR_EACH (speed, 0.5, 3) {
            begin("%g m high, %g m/s", top, speed);
            rig.settings.max_slope = radians(20);
            rig.settings.walk_speed = speed;
            add_floor();
            ADD_PROFILE({0.5, 0}, {0.5 + top / tan_of(35), top}, {0.5 + 2 * top, 0});
            stand(START);
            walk(EAST, (int)(2 / speed / DT));
            expect(rig.feet.x > 1.9);
        }
}

/* The ceiling rises towards +Z at 45 degrees, and stops the body part of the way up the side. */
TEST(a_tall_step_under_a_ceiling_takes_no_speed_along_itself) {
    FOR_EACH (headroom, 0.02, 0.05, 0.09)
        FOR_EACH (speed, 0.5, 1.5) {
            begin("%g m of headroom, %g m/s", headroom, speed);
            rig.settings.step_height = 0.55;
            rig.settings.walk_speed = speed;
            add_floor();
            add_block(vec3(REACH, 0, -9), vec3(9, 0.4, 9));
            Vec3 normal = v_unit(vec3(0, -1, 1));
            add_plane(normal, v_dot(normal, vec3(0, SKIN + 1.5 + headroom, 0)) - REACH);
            stand(START);
            set_velocity(v_scale(heading(80), speed));
            walk(heading(80), 30);
            expect_from(1, each->step.z > 0.99 * speed * heading(80).z * DT);
        }
}

/* The ceiling rises towards +Z at 30 degrees, and leaves room on the step only from z = 0.5 on. */
TEST(a_step_under_a_sloping_ceiling_is_a_wall_until_there_is_room) {
    FOR_EACH (speed, 0.5, 3) {
        begin("%g m/s", speed);
        rig.settings.shape = AMBLE_BODY_BOX;
        rig.settings.walk_speed = speed;
        add_floor();
        add_block(vec3(REACH, 0, -9), vec3(9, 0.29, 9));
        Vec3 normal = vec3(0, -cos(radians(30)), sin(radians(30)));
        add_plane(normal, v_dot(normal, vec3(0, 0.29 + SKIN + 1.8, 0.5 - 0.3)) - SKIN);
        stand(vec3(0, SKIN, 0.3));
        walk(EAST, 10);
        expect(tick(-1)->wall);
        walk(heading(-60), (int)(12 / speed));
        expect_at(0, SKIN, 0.3 - 0.2 * heading(60).z, 1e-4);
        walk(heading(60), (int)(90 / speed));
        expect_near(rig.feet.y, 0.29 + SKIN, 1e-4);
    }
}

TEST(a_bump_is_no_ramp) {
    FOR_EACH (speed, 3, 40) {
        begin("%g m/s", speed);
        add_floor();
        add_block(vec3(0.9, 0, -5), vec3(0.95, 0.08, 5));
        add_block(vec3(1.6, 0, -5), vec3(9, 0.45, 5));
        go(EAST, 6, speed);
        expect_at(1.6 - REACH, SKIN, 0, 1e-6);
    }
}

TEST(it_rests_on_a_stair_nose) {
    begin("0.1 past the nose");
    add_stairs(ONE_MESH, 1, 0.18, 1);
    stand(vec3(0.9, 0.3, 0));
    idle(200);
    expect_from(60, each->grounded);
    expect_rest_from(60);
    expect_near(tick(-1)->at.x, 0.9, 1e-4);
    expect_vector(tick(-1)->normal, UP, 1e-6);
}

TEST(trim_is_no_ladder) {
    FOR_EACH (depth, 1e-5, 0.002, 0.05) {
        begin("courses set back by %g", depth);
        add_floor();
        for (int i = 0; i < 16; i++) {
            put_cuboid(vec3(1 + depth * i, 0.25 * i, -5), vec3(3, 0.25 * (i + 1), 5));
        }
        add_mesh();
        go(EAST, 2, 3);
        hop(EAST, 200);
        expect_no_foothold();
    }
}

TEST(float32_bricks_are_no_ladder) {
    begin("staggered, turned and far out");
    add_floor();
    for (int i = -3; i < 9; i++) {
        for (int j = 0; j < 16; j++) {
            double x = i + fmod(0.37 * j, 1);
            put_cuboid(vec3(x, j / 4.0, 1), vec3(x + 1, (j + 1) / 4.0, 2));
        }
    }
    add_rounded_mesh(17, vec3(100, 0, 100));
    stand(vec3(100, SKIN, 100));
    walk(heading(97), 30);
    hop(heading(97), 400);
    expect_no_foothold();
}

TEST(a_box_steps_onto_a_ledge_whose_top_slopes_up) {
    FOR_EACH (stride, 0.01, 0.04, 0.1) {
        begin("by %g", stride);
        rig.settings.shape = AMBLE_BODY_BOX;
        ADD_PROFILE({-9, 0}, {1, 0}, {1, 0.2}, {5, 3.4});
        stand_on(STILL);
        move(vec3(stride, -0.01, 0), (int)lround(2 / stride));
        expect_near(rig.feet.x, 2, 1e-6);
    }
}

TEST(a_walk_along_a_sloping_wall_goes_down_a_step) {
    begin("a box that presses into the wall");
    rig.settings.shape = AMBLE_BODY_BOX;
    add_floor();
    add_block(vec3(-9, 0, -9), vec3(9, 0.2, 1));
    add_incline(75);
    stand_on(vec3(-0.4, 0.2, 0));
    walk(heading(20), 180);
    expect(tick(-1)->grounded && rig.feet.z > 2);
    expect_at(-0.3 + (SKIN * cos(radians(75)) - SKIN) / sin(radians(75)), SKIN, rig.feet.z, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_work_at_any_pace_and_angle),
        cmocka_unit_test(steps_do_not_count_as_slides),
        cmocka_unit_test(the_step_height_is_exact),
        cmocka_unit_test(a_step_as_high_as_the_foot_costs_no_speed),
        cmocka_unit_test(banked_stairs_above_the_step_height_are_not_climbed),
        cmocka_unit_test(a_step_at_the_limit_is_climbed_in_float32),
        cmocka_unit_test(a_bevelled_kerb_is_a_ledge),
        cmocka_unit_test(a_side_wall_does_not_stop_the_stairs),
        cmocka_unit_test(a_side_wall_does_not_stop_a_step_whose_top_falls_away_from_it),
        cmocka_unit_test(a_sill_of_no_thickness_is_judged_by_its_height),
        cmocka_unit_test(a_ramp_is_a_ledge_where_its_side_is_low),
        cmocka_unit_test(a_step_is_taken_only_where_the_body_fits),
        cmocka_unit_test(a_ceiling_that_leaves_room_on_a_step_costs_no_speed),
        cmocka_unit_test(a_leaning_wall_does_not_stop_a_box_at_a_step),
        cmocka_unit_test(a_box_takes_a_low_step_along_an_attic_roof),
        cmocka_unit_test(a_sharp_ridge_within_the_step_is_crossed_whatever_the_slope_limit),
        cmocka_unit_test(a_tall_step_under_a_ceiling_takes_no_speed_along_itself),
        cmocka_unit_test(a_step_under_a_sloping_ceiling_is_a_wall_until_there_is_room),
        cmocka_unit_test(a_bump_is_no_ramp),
        cmocka_unit_test(it_rests_on_a_stair_nose),
        cmocka_unit_test(trim_is_no_ladder),
        cmocka_unit_test(float32_bricks_are_no_ladder),
        cmocka_unit_test(a_box_steps_onto_a_ledge_whose_top_slopes_up),
        cmocka_unit_test(a_walk_along_a_sloping_wall_goes_down_a_step),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
