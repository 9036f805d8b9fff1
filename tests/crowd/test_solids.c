/* Solid characters with each other, in a crowd call and one by one. */
#include "support/rig_crowd.h"

static Vec3 at_x(double x) { return vec3(x, SKIN, 0); }

TEST(two_that_close_in_share_the_gap_by_demand) {
    /* The gap is 2. Each row: how far each goes towards the other, and how far each gets. */
    const double rows[][4] = {{5, 5, 1, 1},  {1000, 3, 1, 1},  {5, 0.25, 1.75, 0.25},
                              {5, 0, 2, 0},  {0.9, 1, 0.9, 1}, {5, -1, 3, -1},
                              {5, -4, 5, -4}};
    for (size_t i = 0; i < 2 * COUNT(rows); i++) {
        const double *row = rows[i / 2];
        begin_crowd(NULL);
        rig.settings.shape = i % 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        add_mover(at_x(0), v_scale(EAST, row[0]));
        add_mover(at_x(2 + APART), v_scale(WEST, row[1]));
        step_crowd(1);
        expect_vector(feet_of(0), at_x(row[2]), 1e-6);
        expect_vector(feet_of(1), at_x(2 + APART - row[3]), 1e-6);
        assert_true(crowd.results[0].move.wall == (row[2] < row[0]));
    }
}

/* Their sides are 0.1 apart, and the higher one rises by more than it closes in. */
TEST(one_that_rises_has_its_half_of_the_gap) {
    for (int riser = 0; riser < 2; riser++) {
        begin_crowd(NULL);
        add_mover(vec3(0, 3 + (riser == 0), 0), vec3(0.1, riser == 0 ? 0.15 : 0, 0));
        add_mover(vec3(APART + 0.1, 3 + (riser == 1), 0), vec3(-0.1, riser == 1 ? 0.15 : 0, 0));
        step_crowd(1);
        expect_near(feet_of(0).x, 0.05, 1e-5);
        expect_near(feet_of(1).x, APART + 0.05, 1e-5);
    }
}

TEST(one_at_rest_forgets_an_overlap_once_the_other_has_gone) {
    int overlaps = 0;
    for (int depth = 3; depth < 16; depth++) {
        begin_crowd(NULL);
        add_block(vec3(-4, 0, -10), vec3(0, 10, 10));
        add_mover(at_x(8), vec3(0, -0.05, 0));
        add_mover(at_x(0.8), vec3(0, -0.05, 0));
        step_crowd(10);
        amble_character_id intruder = crowd.commands[0].character;
        assert_ok(amble_character_set_position(rig.world, intruder,
                                               point_to_world(at_x(0.3 - 0.05 * depth))));
        step_crowd(1);
        overlaps += crowd.results[1].move.overlap;
        assert_ok(amble_character_teleport(rig.world, intruder, point_to_world(at_x(8))));
        step_crowd(2);
        amble_state state;
        assert_ok(amble_character_get_state(rig.world, crowd.commands[1].character, &state));
        assert_false(state.flags & AMBLE_STATE_OVERLAP);
    }
    assert_true(overlaps > 0);
}

TEST(a_contact_names_the_other_character) {
    for (int way = 0; way < 2; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way;
        add_mover(at_x(0), v_scale(EAST, 9));
        add_mover(at_x(2), STILL);
        step_crowd(1);
        expect_vector(feet_of(0), at_x(2 - APART), 1e-6);
        const amble_move_result *move = &crowd.results[0].move;
        const amble_contact *contact = move->contacts;
        while (contact->kind != AMBLE_CONTACT_WALL) {
            assert_true(++contact < move->contacts + move->contact_count);
        }
        assert_true(AMBLE_SAME_ID(contact->surface.owner.character, crowd.commands[1].character));
        expect_vector(direction_from_world(contact->normal), WEST, 1e-9);
    }
}

TEST(a_queue_walks_nose_to_tail_and_stops_at_a_wall) {
    begin_crowd(NULL);
    add_block(vec3(2.31, -9, -9), vec3(4.31, 9, 9));
    for (int i = 0; i < 30; i++) add_walker(at_x(-i * APART), EAST);
    step_crowd(20);
    for (int i = 0; i < 30; i++) expect_vector(feet_of(i), at_x(1 - i * APART), 1e-6);
    step_crowd(40);
    for (int i = 0; i < 30; i++) expect_vector(feet_of(i), at_x(2 - i * APART), 2e-5);
}

TEST(a_huddle_never_overlaps_or_climbs) {
    for (int way = 0; way < 4; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way % 2;
        rig.settings.walk_speed = way / 2 ? 40 : 3;
        for (int i = 0; i < 24; i++) {
            Vec3 out = vec3(cos(i * AMBLE_PI / 12), 0, sin(i * AMBLE_PI / 12));
            add_walker(v_along(at_x(0), out, 3 + i % 2), v_neg(out));
        }
        for (int tick = 0; tick < 100; tick++) {
            step_crowd(1);
            assert_true(nearest_pair() > APART - 1e-5);
            for (int i = 0; i < 24; i++) expect_near(feet_of(i).y, SKIN, 1e-6);
        }
    }
}

TEST(a_long_slide_does_not_pass_through_anyone) {
    begin_crowd(NULL);
    add_block(vec3(3.31, -9, -99), vec3(5.31, 9, 99));
    add_mover(at_x(0), vec3(40, 0, 20));
    add_mover(vec3(3, SKIN, 5), STILL);
    step_crowd(1);
    assert_true(feet_of(0).z < 5);
    expect_vector(feet_of(1), vec3(3, SKIN, 5), 1e-9);
}

TEST(one_that_lands_on_another_slides_off) {
    for (int way = 0; way < 8; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way & 1;
        rig.settings.shape = way & 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        add_walker(at_x(0), STILL);
        add_walker(vec3(way & 4 ? 0.05 : 0, 2.5, 0), STILL);
        for (int tick = 0; tick < 70; tick++) {
            step_crowd(1);
            assert_true(!crowd.results[1].move.grounded || feet_of(1).y < 2 * SKIN);
            expect_vector(feet_of(0), at_x(0), 1e-6);
        }
        assert_true(crowd.results[1].move.grounded && nearest_pair() > APART - 1e-6);
    }
}

TEST(one_that_lands_among_three_on_a_turntable_stays_there) {
    for (int way = 0; way < 2; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way;
        drive(crowd.floor, STILL, vec3(0, 0.5, 0));
        for (int i = 0; i < 3; i++) add_walker(v_along(at_x(0), heading(120 * i), 0.4), STILL);
        add_walker(vec3(0, 2.1, 0), STILL);
        step_crowd(40);
        for (int tick = 0; tick < 100; tick++) {
            step_crowd(1);
            assert_true(crowd.results[3].move.grounded);
            expect_near(feet_of(3).y, SKIN + 1.2 + sqrt(APART * APART - 0.16), 0.04);
        }
    }
}

TEST(touching_riders_keep_their_places) {
    for (int way = 0; way < 4; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way % 2;
        for (int i = 0; i < 5; i++) add_walker(at_x(1 + i * APART), STILL);
        step_crowd(1);
        Vec3 offset = way / 2 ? STILL : vec3(0.9, 0.1, 0);
        double turn = way / 2 ? 0.05 : 0;
        drive(crowd.floor, v_scale(offset, 1 / DT), v_scale(UP, turn / DT));
        step_crowd(30);
        for (int i = 0; i < 5; i++) {
            double radius = 1 + i * APART;
            Vec3 turned = vec3(radius * cos(30 * turn), SKIN, -radius * sin(30 * turn));
            expect_vector(feet_of(i), v_along(turned, offset, 30), 1e-5);
        }
    }
}

TEST(riders_pile_up_behind_one_that_a_wall_holds) {
    const double speeds[] = {0.05, 2};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        begin_crowd(NULL);
        add_block(vec3(1.31, 0.1, -9), vec3(3.31, 4.1, 9));
        for (int member = 0; member < 6; member++) add_walker(at_x(-member), STILL);
        step_crowd(1);
        drive(crowd.floor, v_scale(EAST, speeds[i] / DT), STILL);
        step_crowd(80);
        for (int member = 0; member < 6; member++) {
            expect_vector(feet_of(member), at_x(1 - member * APART), 1e-5);
        }
    }
}

TEST(two_that_start_in_each_other_part_evenly) {
    begin_crowd(NULL);
    add_walker(at_x(-0.1), STILL);
    add_walker(at_x(0.1), STILL);
    step_crowd(1);
    expect_vector(feet_of(0), at_x(-APART / 2), 1e-6);
    expect_vector(feet_of(1), at_x(APART / 2), 1e-6);
    assert_false(crowd.results[0].move.overlap);
}

TEST(a_heap_on_one_spot_scatters) {
    begin_crowd(NULL);
    for (int i = 0; i < 40; i++) add_walker(at_x(0), STILL);
    step_crowd(1);
    assert_true(crowd.results[0].move.overlap);
    step_crowd(20);
    for (int i = 0; i < 40; i++) {
        crowd.commands[i].input.wish = direction_to_world(v_unit(v_sub(feet_of(i), at_x(0))));
    }
    step_crowd(60);
    assert_true(nearest_pair() > 0.6);
    for (int i = 0; i < 40; i++) expect_near(feet_of(i).y, SKIN, 1e-6);
}

static bool accept_colliders(void *context, const amble_owner *owner) {
    (void)context;
    return owner->collider.index != 0;
}

TEST(filters_and_the_solid_setting_let_one_through) {
    enum { BY_MASK, BY_CALLBACK, BY_ID, OTHER_NOT_SOLID, ITSELF_NOT_SOLID, WAYS };
    for (int i = 0; i < 2 * WAYS; i++) {
        int way = i / 2;
        begin_crowd(NULL);
        crowd.one_by_one = i % 2;
        rig.settings.layer = 2;
        rig.settings.solid = way != OTHER_NOT_SOLID;
        add_mover(at_x(2), STILL);
        rig.settings.solid = way != ITSELF_NOT_SOLID;
        if (way == BY_MASK) rig.filter.mask = 1;
        if (way == BY_CALLBACK) rig.filter.accept = accept_colliders;
        if (way == BY_ID) rig.filter.ignore_character = crowd.commands[0].character;
        add_mover(at_x(0), v_scale(EAST, 4));
        step_crowd(1);
        expect_vector(feet_of(0), at_x(2), 1e-9);
        expect_vector(feet_of(1), at_x(4), 1e-9);
    }
}

TEST(a_neighbour_blocks_where_it_is_now_however_it_came_there) {
    enum { TELEPORTED, MADE_SOLID, IN_A_USED_SLOT, WAYS };
    for (int i = 0; i < 2 * WAYS; i++) {
        int way = i / 2;
        begin_crowd(NULL);
        crowd.one_by_one = i % 2;
        add_mover(at_x(0), STILL);
        rig.settings.solid = way != MADE_SOLID;
        amble_character_id other =
            add_mover(at_x(way == MADE_SOLID ? 0.8 : -0.8), STILL)->character;
        step_crowd(5);
        rig.settings.solid = true;
        crowd.count = 1;
        if (way == TELEPORTED) {
            assert_ok(amble_character_teleport(rig.world, other, point_to_world(at_x(0.8))));
        } else if (way == MADE_SOLID) {
            amble_character_def def;
            assert_ok(amble_character_get(rig.world, other, &def));
            def.settings.solid = true;
            assert_ok(amble_character_set_settings(rig.world, other, &def.settings));
        } else {
            assert_ok(amble_character_destroy(rig.world, other));
            create_character(at_x(0.8));
        }
        crowd.commands[0].displacement = vector_to_world(v_scale(EAST, 0.05));
        step_crowd(5);
        expect_vector(feet_of(0), at_x(0.8 - APART), 1e-6);
    }
}

TEST(one_left_out_of_the_list_still_blocks) {
    begin_crowd(NULL);
    add_walker(at_x(0), EAST);
    add_walker(at_x(2), WEST);
    crowd.count = 1;
    step_crowd(60);
    expect_vector(feet_of(0), at_x(2 - APART), 1e-6);
}

/* The two skins differ, so that neither can tell overlap from its own share of the depth. */
TEST(overlap_is_reported_exactly_when_a_pusher_causes_it) {
    begin_crowd(NULL);
    add_block(vec3(0.92, 0, -9), vec3(2.92, 4, 9));
    add_block(vec3(-9, 0, 0.34), vec3(9, 4, 9));
    add_block(vec3(-9, 0, -9), vec3(9, 4, -0.34));
    amble_collider_id pusher = add_block(vec3(-2.35, 0, -9), vec3(-0.35, 4, 9));
    add_walker(at_x(APART), STILL);
    rig.settings.skin = 0.03;
    add_walker(vec3(-0.02, 0.03, 0), STILL);
    drive(pusher, vec3(0.007 / DT, 0, 0), STILL);
    for (int tick = 0; tick < 30; tick++) {
        step_crowd(1);
        bool reported = crowd.results[0].move.overlap || crowd.results[1].move.overlap;
        assert_int_equal(reported, nearest_pair() < 0.6 - 1e-6);
    }
    assert_true(nearest_pair() < 0.5);
}

/* A crushed body takes only the near way out of a block, and that leads into the other. */
TEST(one_that_a_block_forces_into_another_says_so) {
    begin_crowd(NULL);
    add_mover(at_x(0), STILL);
    add_mover(at_x(APART), STILL);
    step_crowd(1);
    add_block(vec3(-9.9, -9, -9), vec3(0.1, 9, 9));
    amble_state state;
    assert_ok(amble_character_get_state(rig.world, crowd.commands[0].character, &state));
    state.flags |= AMBLE_STATE_OVERLAP | AMBLE_STATE_CRUSHED;
    assert_ok(amble_character_set_state(rig.world, crowd.commands[0].character, &state));
    crowd.commands[0].displacement = vector_to_world(v_scale(EAST, 0.3));
    step_crowd(1);
    assert_true(nearest_pair() < 0.5);
    assert_true(crowd.results[0].move.overlap && crowd.results[1].move.overlap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_that_close_in_share_the_gap_by_demand),
        cmocka_unit_test(one_that_rises_has_its_half_of_the_gap),
        cmocka_unit_test(one_at_rest_forgets_an_overlap_once_the_other_has_gone),
        cmocka_unit_test(a_contact_names_the_other_character),
        cmocka_unit_test(a_queue_walks_nose_to_tail_and_stops_at_a_wall),
        cmocka_unit_test(a_huddle_never_overlaps_or_climbs),
        cmocka_unit_test(a_long_slide_does_not_pass_through_anyone),
        cmocka_unit_test(one_that_lands_on_another_slides_off),
        cmocka_unit_test(one_that_lands_among_three_on_a_turntable_stays_there),
        cmocka_unit_test(touching_riders_keep_their_places),
        cmocka_unit_test(two_that_start_in_each_other_part_evenly),
        cmocka_unit_test(a_heap_on_one_spot_scatters),
        cmocka_unit_test(filters_and_the_solid_setting_let_one_through),
        cmocka_unit_test(a_neighbour_blocks_where_it_is_now_however_it_came_there),
        cmocka_unit_test(one_left_out_of_the_list_still_blocks),
        cmocka_unit_test(overlap_is_reported_exactly_when_a_pusher_causes_it),
        cmocka_unit_test(one_that_a_block_forces_into_another_says_so),
    };
    /* A column of round bodies buckles at the least rounding across it. */
    const struct CMUnitTest along_an_axis[] = {
        cmocka_unit_test(riders_pile_up_behind_one_that_a_wall_holds),
    };
    int failures = RUN_IN_PLACINGS(tests);
    return failures + cmocka_run_group_tests(along_an_axis, NULL, NULL);
}
