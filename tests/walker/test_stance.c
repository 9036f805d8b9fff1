/* Crouching, and the eye. */
#include "walker/yard.h"

#define CROUCH ((amble_input){.crouch = true})

TEST(a_crouch_keeps_the_feet_lowers_the_eye_and_slows_the_walk) {
    yard_floor();
    yard_stand(v_all(0));
    assert_at(yard.last.eye, vec3(0, SKIN + 1.62, 0), EXACT);
    yard_walk(CROUCH, 1);
    assert_true(yard.last.crouching && yard.grounded);
    assert_near(yard.last.height, 1, EXACT);
    assert_at(yard.last.eye, vec3(0, SKIN + 0.82, 0), EXACT);
    yard_walk((amble_input){.wish = {1, 0, 0}, .crouch = true}, 30);
    assert_at(yard.last.velocity, vec3(3, 0, 0), EXACT);
}

static bool stands_up_at(double x) {
    yard_enter(vec3(x, SKIN, 0));
    yard_walk(CROUCH, 2);
    yard_walk(NO_INPUT, 2);
    assert_near(yard.feet.y, SKIN, 1e-6);
    assert_false(yard.last.move.overlap);
    return !yard.last.crouching;
}

TEST(it_stands_up_only_where_its_skin_fits) {
    yard_floor();
    yard_block(vec3(0, 1.815, -9), vec3(4, 3, 9), AMBLE_ROLE_SOLID);
    yard_block(vec3(4, 1.821, -9), vec3(8, 3, 9), AMBLE_ROLE_SOLID);
    yard_mesh_block(vec3(8, 1.1, -9), vec3(12, 9, 9), AMBLE_ROLE_SOLID);
    yard_block(vec3(12, 1.1, -9), vec3(16, 1.2, 9), AMBLE_ROLE_ONE_WAY);
    for (int box = 0; box < 2; box++) {
        yard.settings.shape = box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        assert_false(stands_up_at(2));
        assert_true(stands_up_at(6));
        assert_false(stands_up_at(10));
        assert_true(stands_up_at(14));
    }
}

TEST(it_stands_up_beside_a_wall_that_overhangs_a_little) {
    yard_floor();
    amble_shape_id wall;
    assert_ok(amble_shape_plane(yard.world, vec3(-1, -0.001, 0), 0, &wall));
    yard_add(wall, amble_pose_at(vec3(0.31, 0.7, 0)), AMBLE_ROLE_SOLID);
    assert_true(stands_up_at(0));
}

TEST(it_does_not_stand_up_into_a_solid_character) {
    yard_floor();
    yard.settings.solid = true;
    yard_enter(vec3(0, 1.5, 0));
    amble_character_id overhead = yard.hero;
    yard.hero = (amble_character_id){0};
    assert_false(stands_up_at(0));
    assert_ok(amble_character_destroy(yard.world, overhead));
    yard_walk(NO_INPUT, 1);
    assert_false(yard.last.crouching);
}

TEST(it_stands_up_in_a_moving_lift) {
    amble_collider_id floor = yard_floor();
    amble_collider_id roof = yard_block(vec3(-2, 1.85, -2), vec3(2, 2, 2), AMBLE_ROLE_SOLID);
    yard_stand(v_all(0));
    for (int tick = 0; tick < 10; tick++) {
        yard_drive(floor, vec3(0, -10, 0));
        yard_drive(roof, vec3(0, -10, 0));
        yard_walk((amble_input){.crouch = tick < 5}, 1);
        assert_int_equal(yard.last.crouching, tick < 5);
    }
}

TEST(the_smoothed_eye_lags_behind_a_step_and_catches_up) {
    yard_floor();
    yard_block(vec3(1, 0, -9), vec3(99, 0.25, 9), AMBLE_ROLE_SOLID);
    yard.settings.shape = AMBLE_BODY_BOX;
    yard.settings.eye_smoothing = 0.25;
    yard_stand(v_all(0));
    while (yard.feet.y < 0.2) yard_walk(WISH(1, 0, 0), 1);
    assert_near(yard.feet.y + 1.62 - yard.last.eye.y, 0.25 * amble_exp(-20 * TICK), 1e-6);
    yard_walk(WISH(1, 0, 0), 14);
    assert_near(yard.feet.y + 1.62 - yard.last.eye.y, 0.25 * amble_exp(-5), 1e-6);
    yard_walk(NO_INPUT, 60);
    assert_near(yard.last.eye.y - yard.feet.y, 1.62, EXACT);

    for (int tick = 0; tick < 200 && yard.feet.y > 0.1; tick++) yard_walk(WISH(-1, 0, 0), 1);
    assert_near(yard.last.eye.y - yard.feet.y - 1.62, 0.25 * amble_exp(-20 * TICK), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_crouch_keeps_the_feet_lowers_the_eye_and_slows_the_walk),
        YARD_TEST(it_stands_up_only_where_its_skin_fits),
        YARD_TEST(it_stands_up_beside_a_wall_that_overhangs_a_little),
        YARD_TEST(it_does_not_stand_up_into_a_solid_character),
        YARD_TEST(it_stands_up_in_a_moving_lift),
        YARD_TEST(the_smoothed_eye_lags_behind_a_step_and_catches_up),
    };
    return yard_run(tests, COUNT(tests));
}
