/* Walls, seams, corners and ceilings. */
#include "support/scenery.h"

TEST(it_stays_grounded_without_gravity) {
    begin("no gravity");
    add_floor();
    add_fence(4, -5, 4, 5, 6);
    spawn(START);
    move(STILL, 20);
    move(vec3(0.05, 0, 0), 100);
    move(vec3(0.0002, 0, 0), 50);
    expect_always(each->grounded);
    expect_level(1e-6);
    expect_from(-50, each->wall);
}

TEST(downforce_neither_wears_the_skin_nor_slows) {
    begin("downforce");
    add_cubes(ONE_MESH);
    spawn(START);
    move(vec3(0.05, -1.7, 0), 200);
    expect_level(1e-6);
    expect_at(10, SKIN, 0, 1e-6);
}

TEST(seams_are_not_felt) {
    for (Build build = BOXES; build <= MESHES; build++) {
        begin("build %d", build);
        add_cubes(build);
        stand(START);
        walk(heading(30), 240);
        expect_level(1e-6);
        expect_from(1, each->grounded && fabs(each->step.x - 0.05 * heading(30).x) < 1e-6);
        expect_near(tick(-1)->at.z, 1 - REACH, 1e-6);
    }
}

TEST(seams_are_no_ladder) {
    for (Build build = BOXES; build <= MESHES; build++) {
        begin("build %d", build);
        add_cubes(build);
        stand(START);
        walk(heading(80), 30);
        hop(heading(80), 200);
        expect_no_foothold();
        expect_near(peak_from(0), SKIN + JUMP, 0.035);
    }
}

TEST(brushing_past_seams_meets_nothing) {
    begin("a skin from the cubes");
    add_cubes(ONE_MESH);
    stand(vec3(0.013, SKIN, 1 - REACH));
    walk(EAST, 200);
    expect_always(!each->wall);
    expect_at(10.013, SKIN, 1 - REACH, 1e-6);
}

TEST(speed_along_a_wall_is_the_wish_along_it) {
    FOR_EACH (yaw, 0, 17)
        FOR_EACH (into, 1, 30, 85) {
            begin("yaw %g, %g degrees into it", yaw, into);
            Vec3 normal = heading(yaw + 90);
            Vec3 from = v_along(v_scale(normal, REACH), heading(yaw), -5);
            Vec3 to = v_along(from, heading(yaw), 25);
            add_floor();
            add_fence(from.x, from.z, to.x, to.z, 6);
            stand(START);
            walk(heading(yaw + into), 60);
            double step = 0.05 * heading(into).x;
            expect_from(1, fabs(plan_length(each->step) - step) < 0.01 * step);
            expect_always(fabs(v_dot(each->at, normal)) < 1e-4);
        }
}

TEST(a_long_move_follows_a_leaning_wall_up_a_slope_on_one_slide) {
    Vec3 wall = vec3(0, 0.5, -sqrt(0.75)), ground = vec3(-sin(radians(20)), cos(radians(20)), 0);
    begin("a crease");
    add_incline(20);
    add_plane(wall, -0.5);
    stand(vec3(0, rest_on_slope(20), 0));
    move(vec3(0.02, 0, 0.05), 30);
    move(vec3(3, 0, 3), 1);
    Vec3 crease = v_cross(wall, ground);
    double along = 3 * (crease.x + crease.z) / (crease.x * crease.x + crease.z * crease.z);
    expect_vector(tick(-1)->step, v_scale(crease, along), 1e-5);
}

TEST(pressing_on_a_wall_does_not_slow_a_fall) {
    begin("5 m in a second");
    add_floor();
    add_fence(REACH, -5, REACH, 5, 10);
    stand(vec3(0, 5 + SKIN, 0));
    walk(EAST, 90);
    expect_near(airborne_ticks(), 60, 1);
    expect_at(0, SKIN, 0, 1e-6);
}

TEST(pressing_on_a_leaning_wall_does_not_hold_a_body_off_the_floor) {
    begin("grown against it");
    add_floor();
    add_plane(vec3(-cos(radians(5)), sin(radians(5)), 0), -0.5);
    stand(START);
    walk(EAST, 20);
    rig.settings.radius = 0.4;
    apply_settings();
    walk(EAST, 3);
    expect(tick(-1)->grounded);
    expect_near(rig.feet.y, SKIN, 1e-6);
}

TEST(a_corner_gives_dead_rest_and_lets_go) {
    FOR_EACH (opening, 30, 90, 150)
        FOR_EACH (off, 0, 10) {
            begin("opening %g, pushed %g off", opening, off);
            Vec3 arm = v_scale(heading(opening / 2), 8);
            add_floor();
            add_fence(4, 0, 4 - arm.x, arm.z, 6);
            add_fence(4, 0, 4 - arm.x, -arm.z, 6);
            stand(START);
            walk(heading(off), 400);
            expect_at(4 - REACH / heading(opening / 2).z, SKIN, 0, 1e-4);
            expect_rest_from(-40);
            hop(heading(off), 1);
            walk(heading(off), 80);
            expect_near(peak_from(0), SKIN + JUMP, 0.005);
            walk(WEST, 1);
            expect_near(tick(-1)->step.x, -0.05, 1e-4);
        }
}

TEST(a_box_that_has_wiggled_along_a_wall_still_crosses_a_gutter) {
    begin("gutter");
    add_block(vec3(-9, -1, -9), vec3(0, 0, 9));
    add_block(vec3(0, -1, -9), vec3(0.7, -0.25, 9));
    add_block(vec3(0.7, -1, -9), vec3(19, 0, 9));
    add_block(vec3(-9, -1, REACH), vec3(19, 3, 9));
    rig.settings.shape = AMBLE_BODY_BOX;
    rig.settings.step_height = rig.settings.snap_distance = 0.3;
    stand(vec3(0.05, SKIN, 0));
    FOR_EACH (way, 1, -1, 1, -1) move(vec3(way * 0.05, -0.01, 0.015), 3);
    move(vec3(0.05, -0.01, 0), 60);
    expect_at(3.05, SKIN, 0, 1e-6);
}

TEST(falling_in_a_leaning_corner_does_not_shake) {
    FOR_EACH (lean, -0.01, -3) {
        begin("lean %g", lean);
        add_floor();
        FOR_EACH (side, 3, -3) {
            double slant = tan_of(side > 0 ? lean : 0.01);
            put_quad(vec3(4 - slant, -1, 0), vec3(2.3 - slant, -1, side),
                     vec3(2.3 + 9 * slant, 9, side), vec3(4 + 9 * slant, 9, 0));
            add_mesh();
        }
        stand(vec3(3.1, 6, 0));
        walk(heading(12), 60);
        int turns = 0;
        for (int i = 32; i < 60; i++) turns += tick(i - 1)->step.z * tick(i)->step.z < -1e-10;
        expect(turns < 2);
    }
}

static void add_tiled_corner(double cell) {
    int tiles = (int)round(3 / cell);
    for (int i = 0; i < tiles; i++) {
        for (int k = 0; k < tiles; k++) {
            double a = i * cell - 1, b = a + cell, c = k * cell - 1, d = c + cell;
            put_quad(vec3(a, 0, c), vec3(a, 0, d), vec3(b, 0, d), vec3(b, 0, c));
            put_quad(vec3(2, a + 1, c), vec3(2, a + 1, d), vec3(2, b + 1, d), vec3(2, b + 1, c));
            put_quad(vec3(a, c + 1, 2), vec3(a, d + 1, 2), vec3(b, d + 1, 2), vec3(b, c + 1, 2));
        }
    }
    add_mesh();
}

TEST(a_corner_is_the_same_however_finely_meshed) {
    FOR_EACH (cell, 0.5, 0.06) {
        begin("tiles of %g", cell);
        add_tiled_corner(cell);
        stand(START);
        walk(heading(30), 120);
        expect_at(2 - REACH, SKIN, 2 - REACH, 1e-5);
        walk(WEST, 20);
        expect_at(1 - REACH, SKIN, 2 - REACH, 1e-5);
        expect_level(1e-6);
    }
}

TEST(a_sloped_ceiling_stops_without_pressing_down) {
    begin("20 degrees");
    add_floor();
    ADD_PROFILE({-2, 2.5 + 2 * tan_of(20)}, {6, 2.5 - 6 * tan_of(20)});
    stand(START);
    walk(EAST, 120);
    expect_at((2.5 - 1.51 - REACH / heading(20).x) / tan_of(20), SKIN, 0, 1e-4);
    expect_rest_from(-60);
    walk(WEST, 1);
    expect_near(tick(-1)->step.x, -0.05, 1e-6);
    expect_level(1e-6);
}

TEST(a_doorway_needs_only_the_headroom_that_is_used) {
    FOR_EACH (sill, 0, 0.1)
        FOR_EACH (speed, 0.3, 3) {
            begin("sill %g at %g m/s", sill, speed);
            add_floor();
            if (sill > 0) add_block(vec3(1, 0, -5), vec3(1.5, sill, 5));
            add_block(vec3(1, 1.85 + sill, -5), vec3(1.5, 3, 5));
            rig.settings.walk_speed = speed;
            stand(START);
            walk(EAST, (int)round(180 / speed));
            expect_at(3, SKIN, 0, 1e-6);
        }
}

TEST(no_move_crosses_a_thin_wall) {
    FOR_EACH (distance, 6, 16, 500)
        FOR_EACH (side, 1, -1) {
            begin("%g m", side * distance);
            add_floor();
            add_fence(5, -9, 5, 9, 6);
            spawn(vec3(5 - 5 * side, SKIN, 0));
            move(vec3(side * distance, 0, 0), 3);
            expect_always(fabs(each->at.x - (5 - side * REACH)) < 1e-6);
        }
}

TEST(degenerate_triangles_change_nothing) {
    begin("points, lines, slivers and doubles");
    put_strip(-9, 0, 9, 0, 9);
    put_strip(9, 0, -9, 0, 9);
    put_triangle(EAST, EAST, EAST);
    put_triangle(EAST, vec3(2, 0, 0), vec3(3, 0, 0));
    put_triangle(EAST, vec3(8, 0, 1e-7), vec3(3, 0, 0));
    put_triangle(EAST, EAST, vec3(2, 0, 0));
    add_mesh();
    stand(START);
    walk(EAST, 120);
    expect_always(each->grounded);
    expect_level(1e-6);
    expect_at(6, SKIN, 0, 1e-6);
}

TEST(the_tick_rate_changes_nothing) {
    FOR_EACH (rate, 30, 60, 240, 1000) {
        begin("%g ticks a second", rate);
        add_floor();
        rig.dt = 1 / rate;
        rig.settings.walk_speed = 0.05;
        stand(START);
        walk(heading(1), (int)rate);
        expect_at(0.05 * heading(1).x, SKIN, 0.05 * heading(1).z, 1e-6);
        hop(STILL, 1);
        idle((int)rate);
        expect_near(peak_from(0), SKIN + JUMP, 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_grounded_without_gravity),
        cmocka_unit_test(downforce_neither_wears_the_skin_nor_slows),
        cmocka_unit_test(seams_are_not_felt),
        cmocka_unit_test(seams_are_no_ladder),
        cmocka_unit_test(brushing_past_seams_meets_nothing),
        cmocka_unit_test(speed_along_a_wall_is_the_wish_along_it),
        cmocka_unit_test(a_long_move_follows_a_leaning_wall_up_a_slope_on_one_slide),
        cmocka_unit_test(pressing_on_a_wall_does_not_slow_a_fall),
        cmocka_unit_test(pressing_on_a_leaning_wall_does_not_hold_a_body_off_the_floor),
        cmocka_unit_test(a_corner_gives_dead_rest_and_lets_go),
        cmocka_unit_test(a_box_that_has_wiggled_along_a_wall_still_crosses_a_gutter),
        cmocka_unit_test(falling_in_a_leaning_corner_does_not_shake),
        cmocka_unit_test(a_corner_is_the_same_however_finely_meshed),
        cmocka_unit_test(a_sloped_ceiling_stops_without_pressing_down),
        cmocka_unit_test(a_doorway_needs_only_the_headroom_that_is_used),
        cmocka_unit_test(no_move_crosses_a_thin_wall),
        cmocka_unit_test(degenerate_triangles_change_nothing),
        cmocka_unit_test(the_tick_rate_changes_nothing),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
