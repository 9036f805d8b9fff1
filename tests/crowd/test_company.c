/* Following, landing on and getting past other characters, in a crowd call and one by one. */
#include "crowd/company.h"

TEST(a_follower_keeps_its_leaders_speed) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_lane();
        for (int i = 0; i < 4; i++) {
            rig.settings.walk_speed = i == 2 ? 3 : 6;
            rig.settings.accel_ground = 20;
            add_walker(at_x(i == 3 ? -3 : i == 2 ? 0 : i - 2), EAST);
        }
        step_crowd(120);
        for (int tick = 0; tick < 30; tick++) {
            double before = feet_of(3).x;
            step_crowd(1);
            expect_near(feet_of(3).x - before, 3 * DT, 1e-6);
            for (int i = 0; i < 4; i++) expect_near(speed_of(i), 3, 1e-4);
        }
    }
}

TEST(one_that_cannot_slide_off_stands_and_jumps) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_lane();
        add_block(vec3(0.4, 0, -1), vec3(1, 9, 1));
        add_block(vec3(-1, 0, -1), vec3(-0.4, 9, 1));
        add_walker(at_x(0), STILL);
        add_walker(vec3(0.01, 2.5, 0), STILL);
        step_crowd(90);
        Vec3 rest = feet_of(1);
        step_crowd(30);
        assert_true(stands_on(1, 0));
        expect_vector(feet_of(1), rest, 1e-6);
        expect_near(speed_of(1), 0, 1e-6);
        crowd.commands[1].input.jump = true;
        step_crowd(1);
        assert_true(crowd.results[1].jumped && feet_of(1).y > rest.y);
    }
}

TEST(a_running_jump_into_a_group_never_hangs) {
    for (int take_off = 0; take_off < 30; take_off++) {
        begin_way(take_off % 2);
        rig.settings.jump_speed = 9;
        add_walker(vec3(-0.5 - 0.1 * take_off, SKIN, 0.013), EAST)->input.jump = true;
        for (int i = 0; i < 3; i++)
            add_walker(vec3(0.5 + 0.4 * cos(i * 2.0944), SKIN, 0.4 * sin(i * 2.0944)), STILL);
        step_crowd(1);
        crowd.commands[0].input.jump = false;
        step_crowd(40);
        wish(0, STILL);
        for (int tick = 0; tick < 120; tick++) {
            step_crowd(1);
            assert_true(speed_of(0) < 10 && !crowd.results[0].move.overlap);
        }
        assert_true(crowd.results[0].move.grounded);
        expect_near(speed_of(0), 0, 1e-6);
    }
}

TEST(a_drop_onto_a_group_flings_nobody_and_comes_to_rest) {
    for (int drop = 0; drop < 32; drop++) {
        begin_way(drop % 4);
        rig.settings.accel_air = 10;
        add_walker(vec3(0.09 * floor(drop / 4.0), 2.5, 0.03), STILL);
        add_walker(at_x(0), STILL);
        add_walker(vec3(0.65, SKIN, 0.3), STILL);
        add_walker(vec3(0.65, SKIN, -0.35), STILL);
        for (int tick = 0; tick < 150; tick++) {
            step_crowd(1);
            /* No faster than a fall of 2.5 m, and a slip. */
            assert_true(speed_of(0) < 13);
            assert_true(plan_length(vector_from_world(crowd.results[0].world_velocity)) < 8);
        }
        Vec3 rest = feet_of(0);
        step_crowd(10);
        expect_vector(feet_of(0), rest, 1e-6);
    }
}

TEST(a_follower_is_steady_over_long_ticks) {
    begin_way(0);
    add_lane();
    rig.dt = 0.1;
    add_walker(at_x(1), EAST);
    rig.settings.walk_speed = 6;
    add_walker(at_x(0), EAST);
    step_crowd(10);
    for (int tick = 0; tick < 10; tick++) {
        step_crowd(1);
        expect_near(feet_of(0).x - feet_of(1).x, APART, 1e-6);
        expect_near(speed_of(1), 3, 1e-6);
    }
}

TEST(a_dash_behind_one_who_moves_later_has_that_ones_velocity) {
    begin_crowd(NULL);
    crowd.one_by_one = true;
    rig.dt = 1.0 / 30;
    rig.settings.dash_speed = 30;
    rig.settings.dash_time = 1;
    amble_command *follower = add_walker(START, EAST);
    add_walker(vec3(APART, SKIN, 0), EAST);
    step_crowd(5);
    follower->input.dash = true;
    step_crowd(10);
    expect(crowd.results[0].dashing);
    expect_vector(vector_from_world(crowd.results[0].world_velocity), vec3(3, 0, 0), 1e-6);
}

TEST(two_groups_in_a_corridor_do_not_jam) {
    for (int count = 4; count <= 9; count++) {
        begin_way(0);
        add_block(vec3(-99, 0, 1), vec3(99, 3, 2));
        add_block(vec3(-99, 0, -2), vec3(99, 3, -1));
        rig.settings.pushable = true;
        for (int i = 0; i < 2 * count; i++) {
            double side = i % 2 ? 1 : -1;
            add_walker(
                vec3(side * (1 + 0.7 * floor(i / 6.0)), SKIN, 0.65 * (i / 2 % 3 - 1) + 0.002 * i),
                v_scale(WEST, side));
        }
        /* They pass, or one group pushes the other back. */
        step_crowd(240);
        double before = feet_of(0).x;
        step_crowd(240);
        assert_true(fabs(feet_of(0).x - before) > 1);
    }
}

TEST(a_crouch_does_not_end_into_another) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_walker(at_x(0), STILL)->input.crouch = true;
        step_crowd(2);
        rig.settings.mode = AMBLE_MODE_FLY;
        add_walker(vec3(0.05, 1.3, 0), STILL);
        crowd.commands[0].input.crouch = false;
        step_crowd(10);
        assert_true(crowd.results[0].crouching);
        expect_vector(feet_of(0), at_x(0), 1e-6);
        wish(1, EAST);
        step_crowd(20);
        assert_false(crowd.results[0].crouching);
    }
}

/* The lowest is member 1, so that one rider moves before it and one after. */
TEST(a_heap_scatters_wholly_and_shoves_those_round_it) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        for (int i = 0; i < 8; i++)
            add_walker(vec3(1.2 * cos(i * AMBLE_PI / 4), SKIN, 1.2 * sin(i * AMBLE_PI / 4)), STILL);
        for (int i = 0; i < 50; i++) add_walker(at_x(0), STILL);
        step_crowd(120);
        assert_true(nearest_pair() > 0.6);
        for (int i = 0; i < crowd.count; i++) {
            assert_false(crowd.results[i].move.overlap);
            expect_near(speed_of(i) + feet_of(i).y, SKIN, 1e-6);
        }
    }
}

TEST(two_abreast_in_a_corridor_too_narrow_for_that_part_along_it) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_block(vec3(-30, 0, 0.5), vec3(30, 9, 2));
        add_block(vec3(-30, 0, -2), vec3(30, 9, -0.5));
        add_walker(vec3(0, SKIN, -0.19), STILL);
        add_walker(vec3(0, SKIN, 0.19), STILL);
        step_crowd(60);
        assert_true(nearest_pair() > 0.6);
        assert_false(crowd.results[0].move.overlap || crowd.results[1].move.overlap);
    }
}

TEST(two_in_a_closet_too_small_for_them_come_to_rest) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        for (int side = -1; side <= 1; side += 2) {
            add_block(vec3(-2, 0, side - 0.55), vec3(2, 9, side + 0.55));
            add_block(vec3(side - 0.55, 0, -2), vec3(side + 0.55, 9, 2));
            add_walker(at_x(0.1 * side), STILL);
        }
        step_crowd(120);
        Vec3 feet = feet_of(0);
        step_crowd(1);
        expect_vector(feet_of(0), feet, 1e-9);
        assert_true(crowd.results[0].move.overlap);
    }
}

TEST(a_placed_character_shoves_and_carries) {
    const double speeds[] = {3, 100};
    for (int i = 0; i < 8; i++) {
        begin_way(i % 4);
        add_walker(vec3(0, SKIN + HEAD, 0), STILL);
        add_walker(at_x(1), STILL);
        rig.settings.standable = true;
        amble_character_id remote = add_walker(at_x(0), STILL)->character;
        step_crowd(20);
        crowd.count--;
        double x = 0;
        while (x < 4) {
            x += speeds[i / 4] * DT;
            amble_move_result placed;
            assert_ok(amble_world_advance(rig.world, DT));
            assert_ok(amble_place(rig.world, remote, point_to_world(at_x(x)), DT, &placed));
            assert_true(v_equal(placed.position, point_to_world(at_x(x))));
            assert_ok(amble_crowd_step(rig.world, crowd.commands, 2, DT, NULL, crowd.results));
            expect_vector(feet_of(0), vec3(x, SKIN + HEAD, 0), 1e-6);
            assert_true(stands_on(0, 2) && !crowd.results[1].move.overlap);
            expect_near(speed_of(0), speeds[i / 4], 1e-6);
        }
        expect_near(v_distance(feet_of(1), at_x(x)), APART, i & 2 ? 1e-6 : 1e-3);
    }
    rig.settings.solid = false;
    amble_character_id ghost = add_walker(at_x(-5), STILL)->character;
    assert_fails(amble_place(rig.world, ghost, STILL, DT, NULL), AMBLE_ERROR_INVALID, "solid");
}

static void place_and_step(amble_character_id remote, double x) {
    assert_ok(amble_world_advance(rig.world, DT));
    assert_ok(amble_place(rig.world, remote, point_to_world(at_x(x)), DT, NULL));
    assert_ok(amble_crowd_step(rig.world, crowd.commands, 2, DT, NULL, crowd.results));
}

/* One jumps off the head of a remote player at 3 m/s, and one jumps in its path. */
TEST(a_correction_of_a_placed_character_flings_nobody) {
    const double corrections[] = {0.1, 1, -1};
    for (size_t i = 0; i < 2 * COUNT(corrections); i++) {
        begin_way(i % 2 * 2);
        rig.settings.accel_ground = 40;
        rig.settings.accel_air = 0;
        add_walker(vec3(0, SKIN + HEAD, 0), STILL);
        add_walker(at_x(1), STILL);
        rig.settings.standable = true;
        amble_character_id remote = add_walker(at_x(0), STILL)->character;
        step_crowd(20);
        double x = 0;
        for (int tick = 0; tick < 5; tick++) place_and_step(remote, x += 3 * DT);
        crowd.commands[0].input.jump = crowd.commands[1].input.jump = true;
        x += corrections[i / 2];
        for (int tick = 0; tick < 10; tick++) place_and_step(remote, x += 3 * DT);
        expect_near(feet_of(0).x, x, 1e-6);
        expect_near(vector_from_world(crowd.results[0].world_velocity).x, 3, 1e-6);
        assert_true(feet_of(1).x < fmax(x + APART, 1) + 1e-3);
    }
}

static void begin_mantle_onto_another(void) {
    begin_way(2);
    rig.settings.mantle_height = 2;
    rig.settings.standable = true;
    add_walker(at_x(1), STILL);
    add_walker(at_x(0.3), EAST)->input.jump = true;
}

TEST(the_moves_work_against_characters) {
    begin_mantle_onto_another();
    for (int tick = 0; tick < 120 && !stands_on(1, 0); tick++) step_crowd(1);
    assert_true(stands_on(1, 0));

    begin_way(0);
    add_walker(at_x(APART), STILL);
    rig.settings.wall_jump_speed = 4;
    add_walker(vec3(0, 0.9, 0), EAST);
    step_crowd(12);
    crowd.commands[1].input.jump = true;
    step_crowd(1);
    assert_true(crowd.results[1].jumped);
    expect_near(vector_from_world(crowd.results[1].velocity).x, -4, 1e-3);
}

TEST(a_mantle_keeps_up_with_a_character_that_walks_away) {
    begin_mantle_onto_another();
    for (int tick = 0; tick < 60 && !crowd.results[1].mantling; tick++) step_crowd(1);
    crowd.commands[0].input.wish = direction_to_world(EAST);
    double apart = feet_of(0).x - feet_of(1).x;
    for (int tick = 0; tick < 60 && crowd.results[1].mantling; tick++) {
        assert_true(feet_of(0).x - feet_of(1).x < apart + 1e-6);
        step_crowd(1);
    }
    assert_true(feet_of(0).x > 1.2 && feet_of(1).y > 1.5);
}

static int count_events(const amble_move_result *move, amble_event_kind kind) {
    int count = 0;
    for (uint32_t i = 0; i < move->event_count; i++) count += move->events[i].kind == kind;
    return count;
}

TEST(a_sensor_crossed_in_anothers_call_is_reported_once_also_after_a_restore) {
    static unsigned char saved[16384];
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_volume(vec3(2, 0, -9), vec3(2.01, 3, 9), AMBLE_ROLE_SENSOR);
        add_walker(vec3(0, SKIN + HEAD, 0), STILL);
        rig.settings.standable = true;
        amble_character_id remote = add_walker(at_x(0), STILL)->character;
        step_crowd(20);
        crowd.count--;
        advance();
        assert_ok(amble_place(rig.world, remote, point_to_world(at_x(4)), DT, NULL));
        size_t size;
        assert_ok(amble_world_save(rig.world, saved, sizeof saved, &size));
        for (int step = 0; step < 4; step++) {
            if (step == 2) assert_ok(amble_world_restore(rig.world, saved, size));
            step_crowd(1);
            expect_near(feet_of(0).x, 4, 1e-6);
            assert_int_equal(count_events(&crowd.results[0].move, AMBLE_EVENT_SENSOR_ENTERED),
                             step % 2 == 0);
            assert_int_equal(count_events(&crowd.results[0].move, AMBLE_EVENT_SENSOR_LEFT),
                             step % 2 == 0);
        }
    }
}

TEST(one_that_is_carried_past_another_does_not_move_it) {
    for (double aside = 0.5; aside < APART; aside += 0.013) {
        begin_way(0);
        add_walker(vec3(0, SKIN, aside), STILL);
        rig.next.surface_velocity = vec3(12, 0, 0);
        add_block(vec3(-9, -1, -0.02), vec3(9, 0.001, 0.02));
        add_walker(vec3(-2, SKIN + 0.001, 0), STILL);
        step_crowd(30);
        expect_vector(feet_of(0), vec3(0, SKIN, aside), 1e-6);
    }
}

TEST(one_that_rises_past_another_does_not_lift_it) {
    begin_way(0);
    rig.settings.accel_air = 0;
    add_plane(v_unit(vec3(0, 0.5, 1)), 0);
    add_walker(vec3(0, 0, 0), STILL);
    add_walker(vec3(APART, 0, 0.3), STILL);
    const Vec3 velocities[] = {{20, -1, 0}, {0, 15, 0}};
    for (int i = 0; i < 2; i++) {
        amble_character_id id = crowd.commands[i].character;
        assert_ok(amble_character_set_position(rig.world, id,
                                               point_to_world(vec3(0.6 * i, 9, -4.3 + 0.4 * i))));
        assert_ok(amble_character_set_velocity(rig.world, id, vector_to_world(velocities[i])));
    }
    for (int tick = 0; tick < 5; tick++) {
        step_crowd(1);
        expect(vector_from_world(crowd.results[0].velocity).y <= 0);
    }
}

/* The wall turns it towards the other, which is in the corner and cannot give way. */
TEST(pressing_along_a_wall_on_one_that_has_no_room_is_rest) {
    begin_way(2);
    rig.settings.accel_ground = 10;
    add_wall(77, 0.42);
    add_wall(0, 0.5);
    add_walker(at_x(-1), heading(20));
    rig.settings.pushable = true;
    add_walker(vec3(0.19, SKIN, 0), STILL);
    step_crowd(180);
    Vec3 rest = feet_of(0);
    for (int tick = 0; tick < 10; tick++) {
        step_crowd(1);
        expect_vector(feet_of(0), rest, 1e-6);
        expect_near(speed_of(0), 0, 1e-4);
    }
}

TEST(a_neighbour_at_its_foot_does_not_hide_the_edge_that_it_stands_on) {
    FOR_EACH (flies, 0, 1) {
        begin_way(2);
        add_fence(0, -5, 0, 5, 0.74);
        add_block(vec3(-2, 0, -5), vec3(-REACH, 5, 5));
        rig.settings.mode = flies ? AMBLE_MODE_FLY : AMBLE_MODE_WALK;
        add_walker(vec3(0, 0.74 + SKIN, 0), STILL);
        rig.settings.mode = AMBLE_MODE_WALK;
        rig.settings.shape = AMBLE_BODY_CAPSULE;
        rig.settings.height = rig.settings.crouch_height = 0.9;
        add_walker(vec3(1, SKIN, -0.2), heading(175));
        for (int tick = 0; tick < 30; tick++) {
            step_crowd(1);
            assert_true(crowd.results[0].move.grounded);
            expect_vector(feet_of(0), vec3(0, 0.74 + SKIN, 0), 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_cannot_slide_off_stands_and_jumps),
        cmocka_unit_test(a_running_jump_into_a_group_never_hangs),
        cmocka_unit_test(a_drop_onto_a_group_flings_nobody_and_comes_to_rest),
        cmocka_unit_test(two_groups_in_a_corridor_do_not_jam),
        cmocka_unit_test(a_crouch_does_not_end_into_another),
        cmocka_unit_test(a_heap_scatters_wholly_and_shoves_those_round_it),
        cmocka_unit_test(two_abreast_in_a_corridor_too_narrow_for_that_part_along_it),
        cmocka_unit_test(two_in_a_closet_too_small_for_them_come_to_rest),
        cmocka_unit_test(the_moves_work_against_characters),
        cmocka_unit_test(a_mantle_keeps_up_with_a_character_that_walks_away),
        cmocka_unit_test(a_sensor_crossed_in_anothers_call_is_reported_once_also_after_a_restore),
        cmocka_unit_test(one_that_is_carried_past_another_does_not_move_it),
        cmocka_unit_test(one_that_rises_past_another_does_not_lift_it),
        cmocka_unit_test(a_neighbour_at_its_foot_does_not_hide_the_edge_that_it_stands_on),
        cmocka_unit_test(pressing_along_a_wall_on_one_that_has_no_room_is_rest),
    };
    /* A column of round bodies buckles at the least rounding across it. */
    const struct CMUnitTest along_an_axis[] = {
        cmocka_unit_test(a_follower_keeps_its_leaders_speed),
        cmocka_unit_test(a_follower_is_steady_over_long_ticks),
        cmocka_unit_test(a_dash_behind_one_who_moves_later_has_that_ones_velocity),
        cmocka_unit_test(a_placed_character_shoves_and_carries),
        cmocka_unit_test(a_correction_of_a_placed_character_flings_nobody),
    };
    int failures = RUN_IN_PLACINGS(tests);
    return failures + cmocka_run_group_tests(along_an_axis, NULL, NULL);
}
