/* Pushable characters: giving way by mass, and getting through doors. */
#include "crowd/company.h"

TEST(a_pushable_one_gives_way_by_its_mass) {
    for (int i = 0; i < 8; i++) {
        begin_way(i % 4);
        add_lane();
        rig.settings.accel_ground = 20;
        add_walker(at_x(0), EAST);
        rig.settings.pushable = true;
        rig.settings.mass = i / 4 ? 240 : 80;
        add_walker(at_x(1), STILL);
        step_crowd(60);
        double speed = 3 * 80 / (80 + rig.settings.mass), before = feet_of(1).x;
        step_crowd(60);
        expect_near(feet_of(1).x - before, speed, 1e-6);
        expect_near(feet_of(1).x - feet_of(0).x, APART, 1e-6);
        expect_near(speed_of(0), speed, 1e-6);
        if (!crowd.one_by_one) expect_near(speed_of(1), speed, 1e-6);

        const amble_move_result *move = &crowd.results[0].move;
        assert_int_equal(move->push_count, 1);
        assert_true(AMBLE_SAME_ID(move->pushes->owner.character, crowd.commands[1].character));
        expect_vector(vector_from_world(move->pushes->displacement), v_scale(EAST, speed * DT),
                      1e-6);
        expect_near(v_length(move->pushes->impulse), rig.settings.mass * speed, 1e-3);
    }
}

TEST(a_row_is_pushed_as_far_as_it_has_room) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_lane();
        add_block(vec3(9.31, 0, -5), vec3(11, 9, 5));
        add_walker(at_x(0), EAST);
        rig.settings.pushable = true;
        for (int i = 1; i <= 12; i++) add_walker(at_x(i * 0.7), STILL);
        step_crowd(400);
        for (int i = 0; i <= 12; i++) {
            expect_vector(feet_of(i), at_x(9 - (12 - i) * APART), 1e-4);
            expect_near(speed_of(i), 0, 1e-4);
        }
    }
}

TEST(a_tie_goes_to_the_lower_key_and_else_the_heavier_wins) {
    for (int i = 0; i < 6; i++) {
        begin_way(i < 4 ? i : i % 2 * 2);
        add_lane();
        rig.settings.pushable = true;
        add_walker(at_x(-1), EAST);
        rig.settings.mass = i / 4 ? 240 : 80;
        add_walker(at_x(1), WEST);
        step_crowd(60);
        double before = feet_of(0).x;
        step_crowd(60);
        /* The loser of a tie is pushed like a crate; else their momenta add up. */
        expect_near(feet_of(0).x - before, i / 4 ? -1.5 : 1.5, 1e-6);
    }
}

static void head_for_the_door(void) {
    for (int i = 0; i < crowd.count; i++)
        wish(i, feet_of(i).x > 0 ? EAST : v_unit(v_sub(at_x(0.3), feet_of(i))));
}

static void remove_those_past_the_door(void) {
    for (int i = crowd.count; i-- > 0;) {
        if (feet_of(i).x < 2) continue;
        assert_ok(amble_character_destroy(rig.world, crowd.commands[i].character));
        crowd.commands[i] = crowd.commands[--crowd.count];
    }
}

TEST(a_crowd_gets_through_a_door_in_a_flat_wall) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_block(vec3(0, 0, 0.5), vec3(0.5, 3, 30));
        add_block(vec3(0, 0, -30), vec3(0.5, 3, -0.5));
        rig.settings.pushable = true;
        for (int i = 0; i < (way & 1 ? 6 : 36); i++)
            add_walker(vec3(-1 - floor(i / 6.0), SKIN, i % 6 - 2.5), EAST);
        for (int tick = 0; tick < 900 && crowd.count; tick++) {
            head_for_the_door();
            step_crowd(1);
            assert_true(nearest_pair() > 0.6);
            remove_those_past_the_door();
        }
        assert_int_equal(crowd.count, 0);
    }
}

TEST(walkers_moved_one_at_a_time_get_through_a_narrow_door) {
    for (int wide = 0; wide < 2; wide++) {
        begin_way(1);
        double jamb = wide ? 0.5 : 0.4;
        add_block(vec3(-0.2, 0, jamb), vec3(0.2, 3, 30));
        add_block(vec3(-0.2, 0, -30), vec3(0.2, 3, -jamb));
        rig.settings.pushable = true;
        rig.settings.accel_ground = 40;
        rig.settings.walk_speed = 6;
        for (int k = 0; k < 24; k++)
            add_walker(vec3(-2 - 0.8 * floor(k / 6.0), SKIN, 0.8 * (k % 6 - 2.5)), EAST);
        for (int tick = 0; tick < 900 && crowd.count; tick++) {
            head_for_the_door();
            step_crowd(1);
            for (int k = 0; k < crowd.count; k++) assert_true(speed_of(k) < 1.5 * 6);
            remove_those_past_the_door();
        }
        assert_int_equal(crowd.count, 0);
    }
}

TEST(one_behind_does_not_wedge_two_in_a_door) {
    begin_way(0);
    add_block(vec3(-0.2, 0, 0.4), vec3(0.2, 3, 30));
    add_block(vec3(-0.2, 0, -30), vec3(0.2, 3, -0.4));
    rig.settings.pushable = true;
    rig.settings.accel_ground = 40;
    rig.settings.accel_air = 8;
    rig.settings.walk_speed = 6;
    add_walker(vec3(-1.4, SKIN, -1), EAST);
    add_walker(vec3(-1.7, SKIN, -0.3), EAST);
    add_walker(vec3(-1.3, SKIN, 1.5), EAST);
    for (int tick = 0; tick < 240; tick++) {
        head_for_the_door();
        step_crowd(1);
    }
    for (int i = 0; i < crowd.count; i++) assert_true(feet_of(i).x > 0.2 + REACH);
}

TEST(the_press_at_a_door_flings_nobody) {
    for (int way = 0; way < 4; way += 2) {
        begin_way(way);
        add_block(vec3(0, 0, 0.6), vec3(0.5, 3, 30));
        add_block(vec3(0, 0, -30), vec3(0.5, 3, -0.6));
        rig.settings.pushable = true;
        rig.settings.accel_ground = 40;
        for (int i = 0; i < 144; i++)
            add_walker(vec3(-1 - 0.7 * floor(i / 12.0), SKIN, 0.7 * (i % 12 - 6)), EAST);
        double fastest = 0;
        for (int tick = 0; tick < 120; tick++) {
            head_for_the_door();
            step_crowd(1);
            for (int i = 0; i < crowd.count; i++) fastest = fmax(fastest, speed_of(i));
        }
        expect_near(fastest / rig.settings.walk_speed, 1, 0.15);
    }
}

TEST(one_that_only_means_to_give_way_leaves_its_follower_no_velocity) {
    for (int way = 0; way < 4; way++) {
        begin_way(way);
        add_lane();
        add_walker(at_x(0), EAST);
        rig.settings.pushable = true;
        add_mover(at_x(1), vec3(0.02, 0, 0));
        rig.settings.pushable = false;
        add_walker(at_x(2), STILL);
        step_crowd(60);
        expect_vector(feet_of(0), at_x(2 - 2 * APART), 1e-4);
        expect_near(speed_of(0), 0, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_gets_through_a_door_in_a_flat_wall),
    };
    /* A column of round bodies buckles at the least rounding across it. */
    const struct CMUnitTest along_an_axis[] = {
        cmocka_unit_test(a_pushable_one_gives_way_by_its_mass),
        cmocka_unit_test(a_row_is_pushed_as_far_as_it_has_room),
        cmocka_unit_test(one_that_only_means_to_give_way_leaves_its_follower_no_velocity),
        cmocka_unit_test(a_tie_goes_to_the_lower_key_and_else_the_heavier_wins),
        cmocka_unit_test(walkers_moved_one_at_a_time_get_through_a_narrow_door),
        cmocka_unit_test(one_behind_does_not_wedge_two_in_a_door),
        cmocka_unit_test(the_press_at_a_door_flings_nobody),
    };
    int failures = RUN_IN_PLACINGS(tests);
    return failures + cmocka_run_group_tests(along_an_axis, NULL, NULL);
}
