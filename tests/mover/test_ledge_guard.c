/* The ledge guard, on a table whose top is y = 0 and whose brinks are x = 1 and z = 9. */
#include "support/scenery.h"

static void stand_guarded(bool box) {
    add_block(vec3(-9, -3, -9), vec3(1, 0, 9));
    rig.settings.ledge_guard = true;
    rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    stand(START);
}

TEST(the_axis_slides_along_a_brink_and_stops_in_its_corner) {
    FOR_EACH (box, 0, 1) {
        begin("%s", box ? "box" : "capsule");
        stand_guarded(box);
        walk(heading(45), 60);
        expect_at(1, SKIN, 3 * heading(45).z, 1e-3);
        walk(heading(45), 240);
        expect_at(1, SKIN, 9, 1e-3);
        expect_always(each->grounded);
        expect_rest_from(-20);
    }
}

TEST(one_long_move_is_guarded_too) {
    begin("five metres");
    stand_guarded(false);
    move(vec3(5, -1, 0), 1);
    expect_at(1, SKIN, 0, 1e-3);
}

TEST(only_a_drop_deeper_than_the_step_is_guarded) {
    FOR_EACH (drop, 0.3, 0.31) {
        begin("a drop of %g", drop);
        add_plane(UP, -drop);
        stand_guarded(false);
        walk(EAST, 60);
        expect_at(drop > 0.3 ? 1 : 3, drop > 0.3 ? SKIN : SKIN - drop, 0, 1e-3);
    }
}

TEST(the_edges_down_a_sloping_side_do_not_catch_a_run_along_its_brink) {
    FOR_EACH (degrees, 30, 50, 70) {
        begin("at %g degrees", degrees);
        ADD_PROFILE({-9, 0}, {1, 0}, {1.01, -0.1}, {1.02, -0.2}, {1.1, -1});
        rig.settings.ledge_guard = true;
        rig.settings.walk_speed = 8;
        stand(vec3(0.5, SKIN, -2));
        walk(heading(degrees), 20);
        expect_from(1, fabs(each->step.z - 8 * heading(degrees).z * DT) < 1e-3);
        expect_near(rig.feet.x, 1, 1e-3);
    }
}

TEST(a_jump_leaves_the_brink) {
    begin("jump");
    stand_guarded(false);
    walk(EAST, 30);
    hop(EAST, 30);
    expect_near(tick(-1)->at.x, 2.5, 1e-3);
}

/* Velocity that the brink did not take would go on steering the body to and fro along it. */
TEST(a_brink_takes_velocity_as_a_wall_does) {
    begin("at 45 degrees");
    rig.settings.accel_ground = 40;
    stand_guarded(false);
    walk(heading(45), 90);
    expect_vector(tick(-1)->velocity, vec3(0, 0, 3 * heading(45).z), 1e-3);
}

/* Along the top of the ellipsoid, the ground is at 45 degrees where x = a * a / sqrt(a * a + b *
 * b). The guard stops within a stride of that tip, however sharp it is. */
TEST(the_tip_of_a_rounded_spur_brings_rest) {
    FOR_EACH (width, 0.15, 0.25, 0.4) {
        begin("%g wide", 2 * width);
        amble_shape_id spur;
        Vec3 radii = v_scale(vec3(2, 2, width), length_to_world(1));
        assert_ok(amble_shape_ellipsoid(rig.world, radii, &spur));
        add_collider(spur, vec3(0, -2, 0));
        rig.settings.ledge_guard = true;
        stand(vec3(0, SKIN, 0.002));
        move(vec3(0.12, 0, 0), 60);
        expect_near(tick(-1)->at.x, sqrt(2) - 0.06, 0.06);
        expect_rest_from(-20);
    }
}

TEST(ground_beyond_a_crack_does_not_stop_a_slide_along_the_brink) {
    begin("a crack a little wider than a stride");
    add_block(vec3(1.05, -3, -9), vec3(9, -0.1, 9));
    stand_guarded(false);
    walk(heading(45), 90);
    expect_at(1, SKIN, 4.5 * heading(45).z, 1e-3);
}

TEST(the_point_of_a_sharp_corner_brings_rest) {
    FOR_EACH (box, 0, 1) {
        FOR_EACH (degrees, 1, 5, 20) {
            begin("%s, %g degrees aside", box ? "box" : "capsule", degrees);
            put_triangle(vec3(-3, 0, -1), vec3(-3, 0, 1), vec3(1, 0, 0));
            add_mesh();
            rig.settings.ledge_guard = true;
            rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
            stand(START);
            walk(heading(degrees), 90);
            expect_at(1, SKIN, 0, 0.01);
            expect_rest_from(-20);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_axis_slides_along_a_brink_and_stops_in_its_corner),
        cmocka_unit_test(one_long_move_is_guarded_too),
        cmocka_unit_test(only_a_drop_deeper_than_the_step_is_guarded),
        cmocka_unit_test(a_jump_leaves_the_brink),
        cmocka_unit_test(the_edges_down_a_sloping_side_do_not_catch_a_run_along_its_brink),
        cmocka_unit_test(a_brink_takes_velocity_as_a_wall_does),
        cmocka_unit_test(the_tip_of_a_rounded_spur_brings_rest),
        cmocka_unit_test(the_point_of_a_sharp_corner_brings_rest),
        cmocka_unit_test(ground_beyond_a_crack_does_not_stop_a_slide_along_the_brink),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
