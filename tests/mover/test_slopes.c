/* Slopes, ridges, grooves and drops. */
#include "support/scenery.h"

TEST(it_lands_straight_below_and_never_creeps) {
    FOR_EACH (degrees, 5, 30, 44) {
        begin("%g degrees", degrees);
        add_incline(degrees);
        stand(vec3(0, 2, 0));
        idle(400);
        expect_from(90, each->grounded);
        expect_rest_from(90);
        expect_at(0, rest_on_slope(degrees), 0, 1e-4);
        expect_vector(tick(-1)->normal, vec3(-heading(degrees).z, heading(degrees).x, 0), 1e-6);
    }
}

TEST(a_slope_keeps_heading_and_plan_speed) {
    FOR_EACH (degrees, 0, 45, 90, 135, 180, 300) {
        begin("heading %g", degrees);
        add_incline(30);
        stand(vec3(0, rest_on_slope(30), 0));
        walk(heading(degrees), 60);
        Vec3 plan = v_scale(heading(degrees), 3);
        expect_always(each->grounded);
        expect_at(plan.x, plan.x * tan_of(30) + rest_on_slope(30), plan.z, 0.003);
    }
}

TEST(a_steep_slope_is_not_walked) {
    FOR_EACH (degrees, 45.1, 46, 60, 80)
        FOR_EACH (approach, 0, 60) {
            begin("%g degrees, from %g", degrees, approach);
            add_hill(degrees);
            stand(START);
            walk(heading(approach), 150);
            expect_always(each->grounded);
            expect_level(1e-4);
            expect_near(tick(-1)->at.x, 2 - REACH * tan_of(degrees / 2), 1e-4);
        }
}

TEST(a_steep_slope_is_not_jumped) {
    FOR_EACH (degrees, 46, 60, 80) {
        begin("%g degrees", degrees);
        add_hill(degrees);
        stand(START);
        hop(EAST, 300);
        idle(180);
        expect(peak_from(0) > 1 && peak_from(0) < SKIN + JUMP + 0.035);
        expect_no_foothold();
        expect_near(tick(-1)->at.y, SKIN, 1e-4);
    }
}

TEST(a_steep_slope_is_a_wall_however_finely_meshed) {
    FOR_EACH (speed, 0.3, 3, 30) {
        begin("%g m/s", speed);
        put_strip(-5, 0, 0.5, 0, 3);
        for (int i = 0; i < 60; i++) {
            double run = 0.03 * i;
            put_strip(0.5 + run, run * tan_of(50), 0.53 + run, (run + 0.03) * tan_of(50), 3);
        }
        add_mesh();
        rig.settings.walk_speed = speed;
        stand(START);
        walk(EAST, 150);
        expect_always(each->grounded);
        expect_level(1e-6);
    }
}

TEST(a_slope_up_to_the_limit_is_walked_at_full_speed) {
    FOR_EACH (degrees, 44, 45) {
        begin("%g degrees", degrees);
        add_hill(degrees);
        stand(START);
        walk(EAST, 120);
        expect_always(each->grounded);
        expect_at(6, 4 * tan_of(degrees) + rest_on_slope(degrees), 0, 0.01);
    }
}

TEST(a_ramp_at_the_limit_is_walked_in_float32) {
    begin("45 degrees, turned");
    put_strip(-5, 0, 1, 0, 3);
    for (int i = 0; i < 8; i++) put_strip(1 + 0.7 * i, 0.7 * i, 1.7 + 0.7 * i, 0.7 * (i + 1), 3);
    add_rounded_mesh(17, STILL);
    stand(START);
    walk(heading(17), 120);
    expect_near(tick(-1)->at.y, 5 + rest_on_slope(45), 0.01);
}

TEST(facets_of_ground_do_not_count_as_slides) {
    begin("a fine valley");
    put_strip(-5, 0, 0.5, 0, 3);
    for (int i = 0; i < 200; i++) {
        double near = 0.02 * i, far = 0.02 * (i + 1);
        put_strip(0.5 + near, 0.1 * near * near, 0.5 + far, 0.1 * far * far, 3);
    }
    add_mesh();
    rig.settings.walk_speed = 10;
    stand(START);
    walk(EAST, 24);
    expect_always(each->grounded);
    expect_near(tick(-1)->at.x, 4, 1e-6);
}

TEST(a_fast_walker_keeps_to_a_ridge) {
    begin("10 m/s");
    ADD_PROFILE({-5, 0}, {2, 0}, {5, 3 * tan_of(30)}, {8, 0}, {10, 0}, {10, 0.25}, {13, 0.25},
                {13, 0}, {30, 0});
    rig.settings.walk_speed = 10;
    stand(START);
    walk(EAST, 120);
    expect_always(each->grounded);
    expect_near(tick(-1)->at.x, 20, 0.2);
    expect_near(tick(-1)->velocity.y, 0, 1e-6);
}

/* The box stands on the top edge of a ramp, with next to no room over its head. */
TEST(a_low_ceiling_does_not_slow_a_box_on_the_top_of_a_ramp) {
    FOR_EACH (room, 1e-6, 1e-5, 1e-3) {
        begin("%g of room", room);
        rig.settings.shape = AMBLE_BODY_BOX;
        ADD_PROFILE({-2, -1}, {0, 0});
        add_plane(v_neg(UP), -(1.8 + 2 * SKIN + room));
        stand(vec3(-0.2, SKIN, 0));
        walk(EAST, 8);
        expect_at(0.2, SKIN, 0, 1e-5);
    }
}

/* The crest rises at 30 degrees between sides too steep to stand on, and by more than a step in a
 * stride. */
TEST(it_walks_up_a_sharp_crest_at_any_speed) {
    FOR_EACH (box, 0, 1)
        FOR_EACH (speed, 0.5, 3, 12) {
            begin("%g m/s", speed);
            rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
            rig.settings.step_height = 0.02;
            rig.settings.walk_speed = speed;
            Vec3 foot = vec3(-2, -2 * tan_of(30), 0), top = vec3(8, 8 * tan_of(30), 0);
            put_triangle(foot, top, vec3(8, -9, 3));
            put_triangle(top, foot, vec3(8, -9, -3));
            add_mesh();
            stand(vec3(0, 0.3, 0));
            idle(20);
            Vec3 way = v_unit(vec3(speed / 3, 0, 0.05));
            walk(way, 20);
            expect_always(!each->wall);
            expect_near(rig.feet.x, way.x * speed / 3, 1e-4);
            expect(tick(-1)->grounded);
        }
}

TEST(snapping_does_not_swallow_a_small_jump) {
    begin("1 m/s");
    add_floor();
    rig.settings.jump_speed = 1;
    stand(START);
    hop(STILL, 1);
    expect(!tick(-1)->grounded);
    idle(60);
    expect_near(peak_from(0), SKIN + 0.05, 0.002);
    expect_at(0, SKIN, 0, 1e-6);
}

TEST(a_deep_drop_is_a_fall) {
    begin("2 m");
    add_floor();
    add_block(vec3(-2, 0, -2), vec3(1, 2, 2));
    stand(vec3(0, 2 + SKIN, 0));
    walk(EAST, 120);
    expect(airborne_ticks() > 25);
    expect_always(each->step.y > -0.31);
    expect_at(6, SKIN, 0, 0.1);
}

TEST(a_steep_groove_is_ground) {
    begin("a V of 60 degrees");
    double rest = REACH / 0.5 - 0.3;
    ADD_PROFILE({-3, 3 * tan_of(60)}, {0, 0}, {3, 3 * tan_of(60)});
    stand(vec3(0, 2, 0));
    idle(120);
    expect_at(0, rest, 0, 1e-4);
    walk(NORTH, 60);
    expect_at(0, rest, 3, 0.01);
    expect_from(90, each->grounded);
    hop(STILL, 1);
    idle(80);
    expect_near(peak_from(181), rest + JUMP, 0.005);
}

TEST(one_jammed_in_a_valley_keeps_to_one_side_of_it) {
    FOR_EACH (lean, 0, 0.3) {
        begin("a V of 40 degrees under a roof that leans by %g", lean);
        add_plane(vec3(tan_of(40), 1, 0), 0);
        add_plane(vec3(-tan_of(40), 1, 0), 0);
        add_plane(vec3(0, -1, -0.5 - lean), -2.5);
        stand(vec3(0, 0.2, 0));
        walk(NORTH, 180);
        expect_rest_from(150);
        expect_from(150, v_distance(each->normal, tick(-1)->normal) < 1e-9);
    }
}

TEST(it_does_not_hang_on_a_steep_ridge) {
    begin("a roof of 60 degrees");
    ADD_PROFILE({-3, -3 * tan_of(60)}, {0, 0}, {3, -3 * tan_of(60)});
    stand(UP);
    idle(120);
    expect(tick(-1)->grounded || tick(-1)->at.y < -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_straight_below_and_never_creeps),
        cmocka_unit_test(a_slope_keeps_heading_and_plan_speed),
        cmocka_unit_test(a_steep_slope_is_not_walked),
        cmocka_unit_test(a_steep_slope_is_not_jumped),
        cmocka_unit_test(a_steep_slope_is_a_wall_however_finely_meshed),
        cmocka_unit_test(a_slope_up_to_the_limit_is_walked_at_full_speed),
        cmocka_unit_test(a_ramp_at_the_limit_is_walked_in_float32),
        cmocka_unit_test(facets_of_ground_do_not_count_as_slides),
        cmocka_unit_test(a_fast_walker_keeps_to_a_ridge),
        cmocka_unit_test(a_low_ceiling_does_not_slow_a_box_on_the_top_of_a_ramp),
        cmocka_unit_test(it_walks_up_a_sharp_crest_at_any_speed),
        cmocka_unit_test(snapping_does_not_swallow_a_small_jump),
        cmocka_unit_test(a_deep_drop_is_a_fall),
        cmocka_unit_test(a_steep_groove_is_ground),
        cmocka_unit_test(one_jammed_in_a_valley_keeps_to_one_side_of_it),
        cmocka_unit_test(it_does_not_hang_on_a_steep_ridge),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
