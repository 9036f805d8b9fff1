#include "support/scenery.h"

TEST(flight_follows_the_whole_wish_at_once) {
    rig.settings.mode = AMBLE_MODE_FLY;
    spawn(v_all(0));
    walk(vec3(0, 3, 4), 60);
    expect_vector(rig.feet, vec3(0, 7.2, 9.6), EXACT);
    idle(60);
    expect_vector(rig.feet, vec3(0, 7.2, 9.6), EXACT);
}

TEST(flight_can_gather_speed_slowly) {
    rig.settings.mode = AMBLE_MODE_FLY;
    rig.settings.fly_accel = 10;
    spawn(v_all(0));
    walk(vec3(0, 0.6, 0.8), 30);
    expect_vector(tick(-1)->velocity, vec3(0, 3, 4), EXACT);
}

TEST(flight_slides_along_walls_and_floors_and_is_not_drawn_down) {
    add_slab();
    add_wall(0, 1.31);
    rig.settings.mode = AMBLE_MODE_FLY;
    spawn(vec3(0, 0.02, 0));
    walk(vec3(0, 0, 1), 5);
    expect_vector(rig.feet, vec3(0, 0.02, 1), EXACT);
    walk(vec3(0.5, -0.5, 0.5), 60);
    expect_vector(rig.feet, vec3(1, SKIN, 7), 1e-6);
    expect_vector(tick(-1)->velocity, vec3(0, 0, 6), EXACT);
}

TEST(pressing_on_a_ceiling_is_one_bump) {
    add_block(vec3(-99, 3, -99), vec3(99, 4, 99));
    rig.settings.mode = AMBLE_MODE_FLY;
    spawn(v_all(0));
    for (int bumps = 1; bumps <= 2; bumps++) {
        walk(vec3(0.6, 0.8, 0), 30);
        assert_true(rig.report.move.ceiling);
        assert_int_equal(rig.bumps, bumps);
        walk(vec3(0, -1, 0), 2);
    }
}

TEST(noclip_goes_through_walls) {
    add_wall(0, 1);
    rig.settings.mode = AMBLE_MODE_NOCLIP;
    spawn(v_all(0));
    walk(EAST, 30);
    expect_vector(rig.feet, vec3(6, 0, 0), EXACT);
}

TEST(a_change_of_mode_keeps_the_velocity) {
    rig.settings.mode = AMBLE_MODE_FLY;
    spawn(v_all(0));
    walk(vec3(0, 1, 0), 1);
    rig.settings.mode = AMBLE_MODE_WALK;
    apply_settings();
    idle(30);
    expect_near(rig.feet.y, 0.2 + 3, EXACT);
}

TEST(a_flier_neither_swims_nor_climbs) {
    add_volume(v_all(-9), v_all(9), AMBLE_ROLE_WATER);
    add_volume(vec3(0.2, -9, -1), vec3(0.3, 9, 1), AMBLE_ROLE_LADDER);
    rig.settings.mode = AMBLE_MODE_FLY;
    spawn(v_all(0));
    walk(EAST, 2);
    expect_vector(rig.feet, vec3(0.4, 0, 0), EXACT);
    assert_true(!rig.report.swimming && !rig.report.climbing && rig.report.eye_in_water);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(flight_follows_the_whole_wish_at_once),
        DEFAULT_TEST(flight_can_gather_speed_slowly),
        DEFAULT_TEST(flight_slides_along_walls_and_floors_and_is_not_drawn_down),
        DEFAULT_TEST(pressing_on_a_ceiling_is_one_bump),
        DEFAULT_TEST(noclip_goes_through_walls),
        DEFAULT_TEST(a_change_of_mode_keeps_the_velocity),
        DEFAULT_TEST(a_flier_neither_swims_nor_climbs),
    };
    return RUN_IN_PLACINGS(tests);
}
