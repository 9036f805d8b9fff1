#include "support/scenery.h"

static uint64_t hero_hash(void) {
    uint64_t hash;
    assert_ok(amble_character_hash(rig.world, rig.hero, &hash));
    return hash;
}

TEST(bad_input_is_named_and_changes_nothing) {
    amble_world *world = rig.world;
    rig.settings.walk_speed = rig.settings.accel_air = 1e6;
    spawn(v_all(0));
    idle(5);
    uint64_t before = hero_hash();
    const amble_error_code invalid = AMBLE_ERROR_INVALID;
    double depth;
    assert_fails(amble_walk(world, rig.hero, &WISH(NAN, 0, 0), DT, NULL), invalid, "wish");
    assert_fails(amble_walk(world, rig.hero, NULL, -1, NULL), invalid, "dt");
    assert_fails(amble_walk(world, rig.hero, NULL, NAN, NULL), invalid, "dt");
    assert_fails(amble_walk(world, rig.hero, &WISH(1, 0, 0), 1e9, NULL), invalid, "dt");
    assert_fails(amble_walk(world, (amble_character_id){0}, NULL, DT, NULL), AMBLE_ERROR_STALE_ID,
                 "character");
    assert_fails(amble_character_set_velocity(world, rig.hero, v_all(INFINITY)), invalid,
                 "velocity");
    assert_fails(amble_character_inspect(world, rig.hero, NULL), invalid, "result");
    assert_fails(amble_water_depth(world, v_all(0), v_all(0), NULL, &depth), invalid, "up");
    assert_fails(amble_water_depth(world, v_all(NAN), v_all(1), NULL, &depth), invalid, "point");
    assert_int_equal(hero_hash(), before);
}

TEST(a_tick_of_no_time_changes_nothing_and_reports_as_inspecting_does) {
    amble_collider_id floor = add_slab();
    add_volume(vec3(-9, 0, -9), vec3(9, 0.46, 9), AMBLE_ROLE_WATER);
    stand_on(v_all(0));
    uint64_t before = hero_hash();
    amble_walk_result reports[2];
    amble_input everything = {.wish = {1, 0, 0}, .jump = true, .crouch = true};
    assert_ok(amble_walk(rig.world, rig.hero, &everything, 0, &reports[0]));
    assert_ok(amble_character_inspect(rig.world, rig.hero, &reports[1]));
    assert_int_equal(hero_hash(), before);
    for (size_t i = 0; i < COUNT(reports); i++) {
        const amble_move_result *move = &reports[i].move;
        expect_vector(move->position, rig.report.move.position, 0);
        expect_vector(move->ground.normal, rig.report.move.ground.normal, 1e-12);
        assert_true(move->grounded && AMBLE_SAME_ID(move->ground.surface.owner.collider, floor));
        expect_near(reports[i].submerged, 0.25, EXACT);
        assert_false(reports[i].jumped || reports[i].crouching || move->contact_count);
    }
}

TEST(only_a_velocity_that_points_upward_takes_it_off_the_ground) {
    add_slab();
    stand_on(v_all(0));
    amble_walk_result report;
    for (int rise = -1; rise <= 1; rise++) {
        set_velocity(vec3(3, rise, 1));
        assert_ok(amble_character_inspect(rig.world, rig.hero, &report));
        assert_int_equal(report.move.grounded, rise <= 0);
    }
}

TEST(the_input_and_the_result_may_be_null) {
    spawn(v_all(0));
    assert_ok(amble_walk(rig.world, rig.hero, NULL, DT, NULL));
    idle(29);
    expect_near(rig.feet.y, -3, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(bad_input_is_named_and_changes_nothing),
        DEFAULT_TEST(a_tick_of_no_time_changes_nothing_and_reports_as_inspecting_does),
        DEFAULT_TEST(only_a_velocity_that_points_upward_takes_it_off_the_ground),
        DEFAULT_TEST(the_input_and_the_result_may_be_null),
    };
    return RUN_IN_PLACINGS(tests);
}
