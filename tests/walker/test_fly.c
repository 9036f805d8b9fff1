#include "walker/yard.h"

TEST(flight_follows_the_whole_wish_at_once) {
    yard.settings.mode = AMBLE_MODE_FLY;
    yard_enter(v_all(0));
    yard_walk(WISH(0, 3, 4), 60);
    assert_at(yard.feet, vec3(0, 7.2, 9.6), EXACT);
    yard_walk(NO_INPUT, 60);
    assert_at(yard.feet, vec3(0, 7.2, 9.6), EXACT);
}

TEST(flight_can_gather_speed_slowly) {
    yard.settings.mode = AMBLE_MODE_FLY;
    yard.settings.fly_accel = 10;
    yard_enter(v_all(0));
    yard_walk(WISH(0, 0.6, 0.8), 30);
    assert_at(yard.last.velocity, vec3(0, 3, 4), EXACT);
}

TEST(flight_slides_along_walls_and_floors_and_is_not_drawn_down) {
    yard_floor();
    yard_wall(0, 1.31);
    yard.settings.mode = AMBLE_MODE_FLY;
    yard_enter(vec3(0, 0.02, 0));
    yard_walk(WISH(0, 0, 1), 5);
    assert_at(yard.feet, vec3(0, 0.02, 1), EXACT);
    yard_walk(WISH(0.5, -0.5, 0.5), 60);
    assert_at(yard.feet, vec3(1, SKIN, 7), 1e-6);
    assert_at(yard.last.velocity, vec3(0, 0, 6), EXACT);
}

TEST(pressing_on_a_ceiling_is_one_bump) {
    yard_block(vec3(-99, 3, -99), vec3(99, 4, 99), AMBLE_ROLE_SOLID);
    yard.settings.mode = AMBLE_MODE_FLY;
    yard_enter(v_all(0));
    for (int bumps = 1; bumps <= 2; bumps++) {
        yard_walk(WISH(0.6, 0.8, 0), 30);
        assert_true(yard.last.move.ceiling);
        assert_int_equal(yard.bumps, bumps);
        yard_walk(WISH(0, -1, 0), 2);
    }
}

TEST(noclip_goes_through_walls) {
    yard_wall(0, 1);
    yard.settings.mode = AMBLE_MODE_NOCLIP;
    yard_enter(v_all(0));
    yard_walk(WISH(1, 0, 0), 30);
    assert_at(yard.feet, vec3(6, 0, 0), EXACT);
}

TEST(a_change_of_mode_keeps_the_velocity) {
    yard.settings.mode = AMBLE_MODE_FLY;
    yard_enter(v_all(0));
    yard_walk(WISH(0, 1, 0), 1);
    yard.settings.mode = AMBLE_MODE_WALK;
    yard_retune();
    yard_walk(NO_INPUT, 30);
    assert_near(yard.feet.y, 0.2 + 3, EXACT);
}

TEST(a_flier_neither_swims_nor_climbs) {
    yard_block(v_all(-9), v_all(9), AMBLE_ROLE_WATER);
    yard_block(vec3(0.2, -9, -1), vec3(0.3, 9, 1), AMBLE_ROLE_LADDER);
    yard.settings.mode = AMBLE_MODE_FLY;
    yard_enter(v_all(0));
    yard_walk(WISH(1, 0, 0), 2);
    assert_at(yard.feet, vec3(0.4, 0, 0), EXACT);
    assert_true(!yard.last.swimming && !yard.last.climbing && yard.last.eye_in_water);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(flight_follows_the_whole_wish_at_once),
        YARD_TEST(flight_can_gather_speed_slowly),
        YARD_TEST(flight_slides_along_walls_and_floors_and_is_not_drawn_down),
        YARD_TEST(pressing_on_a_ceiling_is_one_bump),
        YARD_TEST(noclip_goes_through_walls),
        YARD_TEST(a_change_of_mode_keeps_the_velocity),
        YARD_TEST(a_flier_neither_swims_nor_climbs),
    };
    return yard_run(tests, COUNT(tests));
}
