#include "walker/yard.h"

static uint64_t hero_hash(void) {
    uint64_t hash;
    assert_ok(amble_character_hash(yard.world, yard.hero, &hash));
    return hash;
}

TEST(bad_input_is_named_and_changes_nothing) {
    amble_world *world = yard.world;
    yard.settings.walk_speed = yard.settings.accel_air = 1e6;
    yard_enter(v_all(0));
    yard_walk(NO_INPUT, 5);
    uint64_t before = hero_hash();
    const amble_error_code invalid = AMBLE_ERROR_INVALID;
    double depth;
    assert_fails(amble_walk(world, yard.hero, &WISH(NAN, 0, 0), TICK, NULL), invalid, "wish");
    assert_fails(amble_walk(world, yard.hero, NULL, -1, NULL), invalid, "dt");
    assert_fails(amble_walk(world, yard.hero, NULL, NAN, NULL), invalid, "dt");
    assert_fails(amble_walk(world, yard.hero, &WISH(1, 0, 0), 1e9, NULL), invalid, "dt");
    assert_fails(amble_walk(world, (amble_character_id){0}, NULL, TICK, NULL), AMBLE_ERROR_STALE_ID,
                 "character");
    assert_fails(amble_character_set_velocity(world, yard.hero, v_all(INFINITY)), invalid,
                 "velocity");
    assert_fails(amble_character_inspect(world, yard.hero, NULL), invalid, "result");
    assert_fails(amble_water_depth(world, v_all(0), v_all(0), NULL, &depth), invalid, "up");
    assert_fails(amble_water_depth(world, v_all(NAN), v_all(1), NULL, &depth), invalid, "point");
    assert_int_equal(hero_hash(), before);
}

TEST(a_tick_of_no_time_changes_nothing_and_reports_as_inspecting_does) {
    amble_collider_id floor = yard_floor();
    yard_block(vec3(-9, 0, -9), vec3(9, 0.46, 9), AMBLE_ROLE_WATER);
    yard_stand(v_all(0));
    uint64_t before = hero_hash();
    amble_walk_result reports[2];
    amble_input everything = {.wish = {1, 0, 0}, .jump = true, .crouch = true};
    assert_ok(amble_walk(yard.world, yard.hero, &everything, 0, &reports[0]));
    assert_ok(amble_character_inspect(yard.world, yard.hero, &reports[1]));
    assert_int_equal(hero_hash(), before);
    for (size_t i = 0; i < COUNT(reports); i++) {
        const amble_move_result *move = &reports[i].move;
        assert_at(move->position, yard.last.move.position, 0);
        assert_at(move->ground.normal, yard.last.move.ground.normal, 1e-12);
        assert_true(move->grounded && AMBLE_SAME_ID(move->ground.surface.owner.collider, floor));
        assert_near(reports[i].submerged, 0.25, EXACT);
        assert_false(reports[i].jumped || reports[i].crouching || move->contact_count);
    }
}

TEST(only_a_velocity_that_points_upward_takes_it_off_the_ground) {
    yard_floor();
    yard_stand(v_all(0));
    amble_walk_result report;
    for (int rise = -1; rise <= 1; rise++) {
        yard_launch(vec3(3, rise, 1));
        assert_ok(amble_character_inspect(yard.world, yard.hero, &report));
        assert_int_equal(report.move.grounded, rise <= 0);
    }
}

TEST(the_input_and_the_result_may_be_null) {
    yard_enter(v_all(0));
    assert_ok(amble_walk(yard.world, yard.hero, NULL, TICK, NULL));
    yard_walk(NO_INPUT, 29);
    assert_near(yard.feet.y, -3, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(bad_input_is_named_and_changes_nothing),
        YARD_TEST(a_tick_of_no_time_changes_nothing_and_reports_as_inspecting_does),
        YARD_TEST(only_a_velocity_that_points_upward_takes_it_off_the_ground),
        YARD_TEST(the_input_and_the_result_may_be_null),
    };
    return yard_run(tests, COUNT(tests));
}
