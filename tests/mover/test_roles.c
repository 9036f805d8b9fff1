/* Water and one-way colliders among solid ones. */
#include "support/scenery.h"

static void flood(double level) {
    rig.next.role = AMBLE_ROLE_WATER;
    add_plane(UP, level);
    rig.settings.gravity = 24;
}

/* The eye is far above so short a body, and a crowd call looks for water there last. */
TEST(a_body_under_water_is_still_pushed) {
    begin("a low block");
    add_floor();
    flood(9);
    amble_collider_id block = add_block(vec3(-3, 0, -1), vec3(-2, 0.5, 1));
    rig.settings.height = rig.settings.crouch_height = 0.6;
    spawn(START);
    drive(block, vec3(3, 0, 0), STILL);
    amble_command command = {.character = rig.hero, .move_only = true};
    for (int i = 0; i < 60; i++) {
        advance();
        assert_ok(amble_crowd_step(rig.world, &command, 1, rig.dt, NULL, &rig.report));
    }
    expect_vector(point_from_world(rig.report.move.position), vec3(1 + REACH, SKIN, 0), 1e-5);
}

/* It floats up until the centre of its head is a reach from the wall, which it then holds on to. */
TEST(a_swimmer_rests_under_a_roof_against_an_overhang) {
    FOR_EACH (degrees, 15, 30) {
        begin("an overhang of %g degrees", degrees);
        flood(9);
        add_plane(v_neg(UP), -1.8 - SKIN);
        Vec3 normal = vec3(-heading(degrees).x, -heading(degrees).z, 0);
        add_plane(normal, normal.y * 1.5 - REACH);
        spawn(vec3(-0.5, -0.2, 0));
        walk(EAST, 120);
        expect_near(v_dot(tick(-1)->at, normal), 0, 1e-5);
        expect_always(each->step.y > -1e-7 && each->at.y < 1e-5);
        expect_rest_from(-20);
    }
}

/* It is pressed into the corner of a bank and a sloping roof, where a heave has no room. */
TEST(a_swimmer_does_not_heave_against_a_roof) {
    FOR_EACH (top, -0.7, -0.5) {
        begin("a bank at %g", top);
        flood(0);
        add_block(vec3(REACH, -9, -9), vec3(9, top, 9));
        add_plane(v_unit(vec3(0, -1.1, -1)), -1);
        rig.settings.shape = AMBLE_BODY_BOX;
        spawn(vec3(0, -1.35, 0.54));
        walk(heading(60), 30);
        expect_always(!each->ceiling || each->velocity.y <= 1e-9);
    }
}

TEST(a_walk_out_through_a_steep_one_way_face_stays_level) {
    FOR_EACH (pace, 0.004, 0.03) {
        begin("%g a tick", pace);
        add_floor();
        Vec3 normal = vec3(heading(30).x, heading(30).z, 0);
        rig.next.role = AMBLE_ROLE_ONE_WAY;
        rig.next.one_way = UP;
        add_plane(normal, 0);
        stand(START);
        move(vec3(pace, 0, 0), 100);
        expect_level(1e-6);
        expect_at(100 * pace, SKIN, 0, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_under_water_is_still_pushed),
        cmocka_unit_test(a_swimmer_rests_under_a_roof_against_an_overhang),
        cmocka_unit_test(a_swimmer_does_not_heave_against_a_roof),
        cmocka_unit_test(a_walk_out_through_a_steep_one_way_face_stays_level),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}
