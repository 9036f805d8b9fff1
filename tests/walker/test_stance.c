/* Crouching, and the eye. */
#include "support/scenery.h"

#define CROUCH ((amble_input){.crouch = true})

TEST(a_crouch_keeps_the_feet_lowers_the_eye_and_slows_the_walk) {
    add_slab();
    stand_on(v_all(0));
    expect_vector(tick(-1)->eye, vec3(0, SKIN + 1.62, 0), EXACT);
    press(CROUCH, 1);
    assert_true(rig.report.crouching && rig.report.move.grounded);
    expect_near(tick(-1)->height, 1, EXACT);
    expect_vector(tick(-1)->eye, vec3(0, SKIN + 0.82, 0), EXACT);
    press((amble_input){.wish = {1, 0, 0}, .crouch = true}, 30);
    expect_vector(tick(-1)->velocity, vec3(3, 0, 0), EXACT);
}

static bool stands_up_at(double x) {
    spawn(vec3(x, SKIN, 0));
    press(CROUCH, 2);
    idle(2);
    expect_near(rig.feet.y, SKIN, 1e-6);
    assert_false(rig.report.move.overlap);
    return !rig.report.crouching;
}

TEST(it_stands_up_only_where_its_skin_fits) {
    add_slab();
    add_block(vec3(0, 1.815, -9), vec3(4, 3, 9));
    add_block(vec3(4, 1.821, -9), vec3(8, 3, 9));
    add_mesh_volume(vec3(8, 1.1, -9), vec3(12, 9, 9), AMBLE_ROLE_SOLID);
    add_volume(vec3(12, 1.1, -9), vec3(16, 1.2, 9), AMBLE_ROLE_ONE_WAY);
    for (int box = 0; box < 2; box++) {
        rig.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        assert_false(stands_up_at(2));
        assert_true(stands_up_at(6));
        assert_false(stands_up_at(10));
        assert_true(stands_up_at(14));
    }
}

TEST(it_stands_up_beside_a_wall_that_overhangs_a_little) {
    add_slab();
    amble_shape_id wall;
    assert_ok(amble_shape_plane(rig.world, vec3(-1, -0.001, 0), 0, &wall));
    add_scaled(wall, amble_pose_at(vec3(0.31, 0.7, 0)), AMBLE_ROLE_SOLID);
    assert_true(stands_up_at(0));
}

TEST(it_does_not_stand_up_into_a_solid_character) {
    add_slab();
    rig.settings.solid = true;
    spawn(vec3(0, 1.5, 0));
    amble_character_id overhead = rig.hero;
    rig.hero = (amble_character_id){0};
    assert_false(stands_up_at(0));
    assert_ok(amble_character_destroy(rig.world, overhead));
    idle(1);
    assert_false(rig.report.crouching);
}

TEST(it_stands_up_in_a_moving_lift) {
    amble_collider_id floor = add_slab();
    amble_collider_id roof = add_block(vec3(-2, 1.85, -2), vec3(2, 2, 2));
    stand_on(v_all(0));
    for (int tick = 0; tick < 10; tick++) {
        drive(floor, vec3(0, -10, 0), STILL);
        drive(roof, vec3(0, -10, 0), STILL);
        press((amble_input){.crouch = tick < 5}, 1);
        assert_int_equal(rig.report.crouching, tick < 5);
    }
}

TEST(the_smoothed_eye_lags_behind_a_step_and_catches_up) {
    add_slab();
    add_block(vec3(1, 0, -9), vec3(99, 0.25, 9));
    rig.settings.shape = AMBLE_BODY_BOX;
    rig.settings.eye_smoothing = 0.25;
    stand_on(v_all(0));
    while (rig.feet.y < 0.2) walk(EAST, 1);
    expect_near(rig.feet.y + 1.62 - tick(-1)->eye.y, 0.25 * amble_exp(-20 * DT), 1e-6);
    walk(EAST, 14);
    expect_near(rig.feet.y + 1.62 - tick(-1)->eye.y, 0.25 * amble_exp(-5), 1e-6);
    idle(60);
    expect_near(tick(-1)->eye.y - rig.feet.y, 1.62, EXACT);

    for (int n = 0; n < 200 && rig.feet.y > 0.1; n++) walk(WEST, 1);
    expect_near(tick(-1)->eye.y - rig.feet.y - 1.62, 0.25 * amble_exp(-20 * DT), 1e-6);
}

TEST(the_eye_stays_within_a_body_of_any_height) {
    add_slab();
    rig.settings.height = 1.2;
    stand_on(v_all(0));
    expect_vector(tick(-1)->eye, vec3(0, SKIN + 1.2, 0), EXACT);
    rig.settings.height = 3;
    stand_on(v_all(0));
    expect_vector(tick(-1)->eye, vec3(0, SKIN + 1.62, 0), EXACT);
    press((amble_input){.crouch = true}, 1);
    expect_vector(tick(-1)->eye, vec3(0, SKIN, 0), EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(a_crouch_keeps_the_feet_lowers_the_eye_and_slows_the_walk),
        DEFAULT_TEST(it_stands_up_only_where_its_skin_fits),
        DEFAULT_TEST(it_stands_up_beside_a_wall_that_overhangs_a_little),
        DEFAULT_TEST(it_does_not_stand_up_into_a_solid_character),
        DEFAULT_TEST(it_stands_up_in_a_moving_lift),
        DEFAULT_TEST(the_smoothed_eye_lags_behind_a_step_and_catches_up),
        DEFAULT_TEST(the_eye_stays_within_a_body_of_any_height),
    };
    return RUN_IN_PLACINGS(tests);
}
