#include "support/rig_2d.h"
#include "support/scenery.h"

static amble_appearance drawn(double fraction) {
    amble_appearance seen;
    assert_ok(amble_character_interpolate(rig.world, rig.hero, fraction, &seen));
    return (amble_appearance){
        point_from_world(seen.position), point_from_world(seen.smooth_position),
        point_from_world(seen.eye),      direction_from_world(seen.facing),
        direction_from_world(seen.up),   seen.height / length_to_world(1)};
}

static void run_east(void) {
    begin("running");
    add_slab();
    stand_on(STILL);
    walk(EAST, 10);
}

TEST(it_goes_evenly_through_all_the_moves_of_a_tick) {
    run_east();
    expect_vector(drawn(0).position, vec3(0.45, SKIN, 0), EXACT);
    expect_vector(drawn(0.2).eye, vec3(0.46, SKIN + 1.62, 0), EXACT);
    expect_vector(drawn(7).position, vec3(0.5, SKIN, 0), EXACT);
    assert_ok(amble_move(rig.world, rig.hero, vector_to_world(NORTH), DT, NULL));
    expect_vector(drawn(0.5).position, vec3(0.475, SKIN, 0.5), EXACT);
    advance();
    expect_vector(drawn(0).position, vec3(0.5, SKIN, 1), EXACT);
    idle(5);
    expect_vector(drawn(0).position, vec3(0.5, SKIN, 1), EXACT);
}

TEST(in_a_world_that_never_advances_each_move_is_a_tick) {
    spawn(STILL);
    for (int i = 0; i < 3; i++)
        assert_ok(amble_move(rig.world, rig.hero, vector_to_world(EAST), DT, NULL));
    expect_vector(drawn(0.25).position, vec3(2.25, 0, 0), EXACT);
}

TEST(each_tick_starts_where_the_last_ended_over_stairs_and_a_crouch) {
    rig.settings.eye_smoothing = 0.2;
    add_stairs(BOXES, 1, 0.2, 8);
    stand_on(STILL);
    for (int i = 0; i < 40; i++) {
        amble_appearance last = drawn(1);
        press((amble_input){.wish = heading(i), .crouch = i > 20}, 1);
        expect_vector(drawn(0).eye, last.eye, EXACT);
        expect_vector(drawn(0).smooth_position, last.smooth_position, EXACT);
        expect_vector(drawn(0).facing, last.facing, EXACT);
        expect_near(drawn(0).height, last.height, EXACT);
        expect_vector(drawn(1).eye, tick(-1)->eye, EXACT);
    }
    expect(rig.feet.y > 0.5);
}

TEST(on_a_turntable_it_follows_the_arc) {
    rig.dt = 0.1;
    amble_collider_id table = add_block(vec3(-5, -1, -5), vec3(5, 0, 5));
    stand_on(vec3(4, 0, 0));
    drive(table, vec3(0, 1, 0), vec3(0, -radians(400), 0));
    idle(2);
    FOR_EACH (fraction, 0, 0.25, 0.5, 1) {
        Vec3 out = heading(40 + 40 * fraction);
        expect_vector(drawn(fraction).position,
                      v_along(vec3(0, SKIN + 0.1 + 0.1 * fraction, 0), out, 4), 1e-6);
        expect_vector(drawn(fraction).facing, out, 1e-6);
    }
}

TEST(it_never_streaks) {
    run_east();
    amble_state state;
    assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
    assert_ok(amble_character_set_position(rig.world, rig.hero, point_to_world(vec3(-3, SKIN, 0))));
    expect_vector(drawn(0).position, vec3(-3.05, SKIN, 0), EXACT);
    assert_ok(amble_character_set_state(rig.world, rig.hero, &state));
    expect_vector(drawn(0).position, vec3(0.5, SKIN, 0), EXACT);
    walk(EAST, 1);
    assert_ok(amble_character_teleport(rig.world, rig.hero, point_to_world(vec3(0, SKIN, 3))));
    expect_vector(drawn(0).position, vec3(0, SKIN, 3), EXACT);
    walk(EAST, 1);
    assert_ok(amble_world_shift_origin(rig.world, vector_to_world(vec3(100, 0, 0))));
    expect_vector(drawn(0.5).position, vec3(0.025 - 100, SKIN, 3), EXACT);
}

TEST(a_new_up_turns_it_about_its_centre_in_the_next_move) {
    FOR_EACH (before_advancing, 0, 1) {
        begin("before advancing: %g", before_advancing);
        rig.settings.gravity = 0;
        stand(STILL);
        if (before_advancing == 0) advance();
        assert_ok(amble_character_set_up(rig.world, rig.hero, direction_to_world(NORTH)));
        if (before_advancing == 1) {
            expect_vector(drawn(1).up, UP, EXACT);
            advance();
        }
        assert_ok(amble_walk(rig.world, rig.hero, NULL, DT, NULL));
        Vec3 up = vec3(0, cos(radians(30)), 0.5);
        expect_vector(drawn(1.0 / 3).up, up, EXACT);
        expect_vector(drawn(1.0 / 3).position, v_along(vec3(0, 0.9, 0), up, -0.9), EXACT);
        expect_vector(drawn(1.0 / 3).facing, EAST, EXACT);
    }
}

TEST(one_at_rest_turns_to_a_facing_that_the_game_sets) {
    add_slab();
    stand_on(STILL);
    idle(5);
    assert_ok(amble_character_set_facing(rig.world, rig.hero, direction_to_world(NORTH)));
    idle(1);
    expect_vector(drawn(1.0 / 3).facing, heading(30), EXACT);
    idle(1);
    expect_vector(drawn(0).facing, NORTH, EXACT);
}

TEST(seen_from_the_side_it_flips_at_once_and_stays_in_its_plane) {
    begin_2d();
    add_block_2d(xy(-9, -1), xy(9, 0));
    add_hero(hero_def(AMBLE_BODY_BOX, xy(0, SKIN)));
    walk_for(2, (amble2_input){.jump = false});
    double x = walk_for(1, (amble2_input){.wish = {-1, 0}}).move.position.x;
    amble2_appearance seen;
    assert_ok(amble2_character_interpolate(rig.world, rig.hero, 0.5, &seen));
    assert_flat_at(seen.position, x / 2, SKIN, EXACT);
    assert_flat_at(seen.facing, -1, 0, EXACT);
    assert_ok(amble2_character_set_up(rig.world, rig.hero, xy(0, -1)));
    walk_for(1, (amble2_input){.jump = false});
    assert_ok(amble2_character_interpolate(rig.world, rig.hero, 0.5, &seen));
    assert_near(fabs(seen.up.x), 1, EXACT);
    assert_fails(amble2_character_interpolate(rig.world, rig.hero, NAN, &seen), AMBLE_ERROR_INVALID,
                 "fraction");
}

TEST(a_correction_fades_evenly_and_a_long_one_snaps) {
    amble_correction correction = amble_correction_defaults();
    assert_ok(amble_correction_add(&correction, EAST, STILL));
    assert_ok(amble_correction_advance(&correction, 0.025));
    assert_at(correction.offset, vec3(0.75, 0, 0), EXACT);
    assert_ok(amble_correction_add(&correction, UP, UP));
    assert_ok(amble_correction_advance(&correction, 0.025));
    assert_ok(amble_correction_add(&correction, UP, STILL));
    assert_at(correction.offset, vec3(0.5, 1, 0), EXACT);
    assert_fails(amble_correction_advance(&correction, -1), AMBLE_ERROR_INVALID, "dt");
    assert_ok(amble_correction_advance(&correction, 0.1));
    assert_at(correction.offset, STILL, 0);

    amble2_correction flat = amble2_correction_defaults();
    assert_ok(amble2_correction_add(&flat, xy(0, 3), xy(0, 0)));
    assert_ok(amble2_correction_advance(&flat, 0.05));
    assert_flat_at(flat.offset, 0, 1.5, EXACT);
    assert_ok(amble2_correction_add(&flat, xy(0, 3), xy(0, 0)));
    assert_flat_at(flat.offset, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(it_goes_evenly_through_all_the_moves_of_a_tick),
        DEFAULT_TEST(in_a_world_that_never_advances_each_move_is_a_tick),
        DEFAULT_TEST(each_tick_starts_where_the_last_ended_over_stairs_and_a_crouch),
        DEFAULT_TEST(on_a_turntable_it_follows_the_arc),
        DEFAULT_TEST(it_never_streaks),
        DEFAULT_TEST(a_new_up_turns_it_about_its_centre_in_the_next_move),
        DEFAULT_TEST(one_at_rest_turns_to_a_facing_that_the_game_sets),
        DEFAULT_TEST(seen_from_the_side_it_flips_at_once_and_stays_in_its_plane),
        DEFAULT_TEST(a_correction_fades_evenly_and_a_long_one_snaps),
    };
    return RUN_IN_PLACINGS(tests);
}
