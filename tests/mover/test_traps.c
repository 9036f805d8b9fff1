/* Awkward places of the kinds that random worlds turn up. */
#include "support/scenery.h"

/* How many of the ticks from `first` on go against the one before, by more than a hair. */
static int reversals_from(int first) {
    int count = 0;
    for (int i = first; i < rig.count; i++) {
        Vec3 before = tick(i - 1)->step, after = tick(i)->step;
        count += min_of(v_length(before), v_length(after)) > 1e-4 && v_dot(before, after) < 0;
    }
    return count;
}

/* The ridge rises at 40 degrees, so the foot can stand only a little to either side of it. The wall
 * leads the body uphill and off that side, and the way down is back along the wall. */
TEST(a_wall_across_a_ridge_brings_rest) {
    FOR_EACH (skew, 5, 10, 20)
        FOR_EACH (aim, 0, 5, 10) {
            begin("a wall skewed by %g, aiming %g along it", skew, aim);
            put_triangle(vec3(-3, -3 * tan_of(40), 0), vec3(3, 3 * tan_of(40), 0), vec3(3, -9, 0));
            add_mesh();
            add_fence(1 - 3 * tan_of(50 + skew), -3, 1 + 3 * tan_of(50 + skew), 3, 9);
            stand(vec3(0, rest_on_slope(40), 0));
            walk(heading(-(50 + skew) + 3 + aim), 180);
            expect(reversals_from(120) == 0);
        }
}

/* The kerb can be climbed only by ducking out from under the overhang, sideways. */
TEST(a_lift_along_an_overhang_gains_nothing) {
    FOR_EACH (degrees, 10, 25)
        FOR_EACH (pace, 0.02, 0.1) {
            begin("an overhang of %g degrees, %g a tick", degrees, pace);
            add_floor();
            add_block(vec3(REACH, 0, -9), vec3(9, 0.5, 9));
            Vec3 normal = vec3(0, -heading(degrees).z, heading(degrees).x);
            add_plane(normal, normal.y * (1.5 + SKIN) - REACH);
            rig.settings.step_height = 0.5;
            stand(START);
            move(vec3(pace, 0, 0), 60);
            expect_always(plan_length(each->step) <= pace + 1e-6 && !each->overlap);
        }
}

/* It skims over a crest, and so is a little off the ground when it meets the ledge beyond. */
TEST(a_flyer_that_presses_down_climbs_no_ledge) {
    FOR_EACH (speed, 2, 3, 5, 8) {
        begin("%g m/s", speed);
        ADD_PROFILE({-3, -1.2}, {0.8, 0.3}, {1.05, 0}, {1.05, 0.5}, {4, 0.5});
        rig.settings.mode = AMBLE_MODE_FLY;
        rig.settings.fly_speed = speed;
        spawn(vec3(0, 0.2, 0));
        walk(vec3(0.6, -0.8, 0), 180);
        /* Its last tick up the slope, at a tenth of its speed, may end above the crest. */
        expect_always(each->at.y < 0.3 + SKIN + speed * DT / 10);
        expect_rest_from(150);
    }
}

/* The bevel is two long triangles, and a corner of the box goes up across their seam. */
TEST(a_box_climbs_a_bevel_over_its_seam) {
    FOR_EACH (turn, 15, 40)
        for (int millimetres = 20; millimetres < 150; millimetres++) {
            double pace = millimetres / 1000.0;
            begin("turned by %g, %g a tick", turn, pace);
            add_floor();
            put_strip(1, 0, 1.044, 0.152, 400);
            put_strip(1.044, 0.152, 99, 0.152, 400);
            add_rounded_mesh(turn, STILL);
            rig.settings.shape = AMBLE_BODY_BOX;
            rig.settings.step_height = 0.152;
            stand(START);
            move(vec3(pace, 0, 0), 1500 / millimetres);
            expect_near(tick(-1)->at.y, 0.152 + SKIN, 1e-5);
        }
}

/* Seen from half way up the bevel, a step would reach past the tread and onto the bank. */
TEST(a_bevel_below_a_bank_is_climbed_to_its_top) {
    FOR_EACH (tread, 0.22, 0.3)
        FOR_EACH (aim, 0, 20) {
            begin("a tread of %g, aiming %g along it", tread, aim);
            ADD_PROFILE({-3, 0}, {1, 0}, {1.2, 0.25}, {1.2 + tread, 0.25}, {2.2 + tread, 2.25});
            rig.settings.accel_ground = 40;
            stand(START);
            walk(heading(aim), 60);
            expect_near(tick(-1)->at.y, 0.25 + SKIN, 1e-5);
            expect_near(tick(-1)->velocity.x, 0, 1e-5);
        }
}

/* The steep face turns a flyer off the table's edge. It never retreats, and ends up
 * sliding along that face by its true normal. */
TEST(a_flyer_goes_on_where_a_steep_face_crosses_an_edge) {
    FOR_EACH (skin, 0.02, 0.03)
        FOR_EACH (aim, 26, 28, 30) {
            begin("a skin of %g, aiming at %g", skin, aim);
            add_block(vec3(-9, -1, 0), vec3(9, 0, 9));
            Vec3 normal = v_along(v_scale(heading(35), -heading(27).x), UP, heading(27).z);
            add_plane(normal, -1);
            rig.settings.shape = AMBLE_BODY_BOX;
            rig.settings.mode = AMBLE_MODE_FLY;
            rig.settings.skin = skin;
            spawn(vec3(0, skin, -0.2));
            Vec3 wish = v_along(heading(aim), UP, -0.4);
            walk(wish, 100);
            expect_always(v_dot(each->step, wish) > -1e-6);
            expect_vector(tick(-1)->step, v_scale(v_across(v_unit(wish), normal), 12 * DT), 1e-6);
        }
}

/* The ball's side there is at the slope limit, and so is ground and wall by turns. */
TEST(a_rise_between_a_roof_and_a_ball_never_retreats) {
    FOR_EACH (limit, 57, 67)
        FOR_EACH (pace, 0.1, 0.5) {
            begin("a limit of %g, %g a tick", limit, pace);
            add_plane(v_unit(vec3(-1, -0.85, 0)), -1.6);
            add_ball(vec3(0.8, -0.3, 1.5), 1);
            rig.settings.max_slope = radians(limit);
            spawn(STILL);
            Vec3 way = v_along(heading(30), UP, 0.5);
            move(v_scale(way, pace), 60);
            expect_always(v_dot(each->step, way) > -1e-6);
            expect(reversals_from(40) == 0);
        }
}

/* It stands in a tilted hoop, and presses up its curve to where that passes the slope limit. */
TEST(curved_ground_at_the_slope_limit_makes_no_zigzag) {
    begin("a hoop");
    amble_shape_id shape;
    assert_ok(amble_shape_torus(rig.world, length_to_world(1), length_to_world(0.112), &shape));
    Vec3 axis = direction_to_world(v_unit(vec3(0.093, 0.299, 0.95)));
    amble_pose pose = {point_to_world(vec3(0.219, 0.855, -0.016)), amble_quat_between(UP, axis)};
    assert_ok(amble_collider_teleport(rig.world, add_collider(shape, STILL), pose));
    rig.settings.radius = 0.484;
    rig.settings.height = rig.settings.crouch_height = 0.9;
    rig.settings.skin = 0.001;
    rig.settings.max_slope = 0.745;
    spawn(STILL);
    move(vec3(-0.038, -0.0185, 0), 30);
    expect(reversals_from(2) <= 1);
}

/* The foot touches two leaning walls and, behind it, the edge of a ledge. The walls allow no level
 * step, so it stays. */
TEST(a_corner_beside_a_ledge_brings_rest) {
    FOR_EACH (aim, 170.2, 170.3, 170.4, 170.5, 170.6) {
        begin("aiming at %g", aim);
        const Vec3 foot = {0, 0.3, 0};
        const Vec3 walls[] = {v_unit(vec3(0.975, 0.131, -0.179)),
                              v_unit(vec3(0.173, 0.285, 0.943))};
        for (size_t i = 0; i < COUNT(walls); i++)
            add_plane(walls[i], v_dot(walls[i], foot) - REACH);
        Vec3 edge = v_along(foot, v_unit(vec3(-0.937, 0.327, 0.121)), -REACH);
        Vec3 along = vec3(0.121, 0, 0.937), back = vec3(0.937, 0, -0.121);
        put_quad(v_sub(edge, along), v_add(edge, along), v_add(v_add(edge, along), back),
                 v_add(v_sub(edge, along), back));
        add_mesh();
        spawn(STILL);
        move(vec3(0, -0.08, 0), 2);
        move(v_along(v_scale(heading(aim), 0.045), UP, -0.08), 20);
        expect_always(v_length(each->at) <= 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_across_a_ridge_brings_rest),
        cmocka_unit_test(a_lift_along_an_overhang_gains_nothing),
        cmocka_unit_test(a_flyer_that_presses_down_climbs_no_ledge),
        cmocka_unit_test(a_box_climbs_a_bevel_over_its_seam),
        cmocka_unit_test(a_bevel_below_a_bank_is_climbed_to_its_top),
        cmocka_unit_test(a_flyer_goes_on_where_a_steep_face_crosses_an_edge),
        cmocka_unit_test(a_rise_between_a_roof_and_a_ball_never_retreats),
        cmocka_unit_test(curved_ground_at_the_slope_limit_makes_no_zigzag),
        cmocka_unit_test(a_corner_beside_a_ledge_brings_rest),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
