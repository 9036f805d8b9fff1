/* Solid characters with each other, in a crowd call and one by one. */
#include "throng.h"

static const Vec3 east = {1, 0, 0}, west = {-1, 0, 0}, nowhere = {0, 0, 0};

static Vec3 at_x(double x) { return vec3(x, SKIN, 0); }

static void add_mover(Throng *throng, Vec3 feet, Vec3 displacement) {
    amble_command *command = throng_add(throng, feet, nowhere);
    command->move_only = true;
    command->displacement = displacement;
}

TEST(two_that_close_in_share_the_gap_by_demand) {
    /* The gap is 2. Each row: how far each goes towards the other, and how far each gets. */
    const double rows[][4] = {{5, 5, 1, 1},  {1000, 3, 1, 1},  {5, 0.25, 1.75, 0.25},
                              {5, 0, 2, 0},  {0.9, 1, 0.9, 1}, {5, -1, 3, -1},
                              {5, -4, 5, -4}};
    for (size_t i = 0; i < 2 * COUNT(rows); i++) {
        const double *row = rows[i / 2];
        Throng *throng = throng_create(NULL);
        throng->def.settings.shape = i % 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        add_mover(throng, at_x(0), v_scale(east, row[0]));
        add_mover(throng, at_x(2 + APART), v_scale(west, row[1]));
        throng_step(throng, 1);
        assert_at(feet_of(throng, 0), at_x(row[2]), 1e-6);
        assert_at(feet_of(throng, 1), at_x(2 + APART - row[3]), 1e-6);
        assert_true(throng->results[0].move.wall == (row[2] < row[0]));
        throng_destroy(throng);
    }
}

TEST(one_at_rest_forgets_an_overlap_once_the_other_has_gone) {
    int overlaps = 0;
    for (int depth = 3; depth < 16; depth++) {
        Throng *throng = throng_create(NULL);
        throng_add_block(throng, vec3(-2, 5, 0), vec3(2, 5, 10));
        add_mover(throng, at_x(8), vec3(0, -0.05, 0));
        add_mover(throng, at_x(0.8), vec3(0, -0.05, 0));
        throng_step(throng, 10);
        amble_character_id intruder = throng->commands[0].character;
        assert_ok(amble_character_set_position(throng->world, intruder, at_x(0.3 - 0.05 * depth)));
        throng_step(throng, 1);
        overlaps += throng->results[1].move.overlap;
        assert_ok(amble_character_teleport(throng->world, intruder, at_x(8)));
        throng_step(throng, 2);
        amble_state state;
        assert_ok(amble_character_get_state(throng->world, throng->commands[1].character, &state));
        assert_false(state.flags & AMBLE_STATE_OVERLAP);
        throng_destroy(throng);
    }
    assert_true(overlaps > 0);
}

TEST(a_contact_names_the_other_character) {
    for (int way = 0; way < 2; way++) {
        Throng *throng = throng_create(NULL);
        throng->one_by_one = way;
        add_mover(throng, at_x(0), v_scale(east, 9));
        add_mover(throng, at_x(2), nowhere);
        throng_step(throng, 1);
        assert_at(feet_of(throng, 0), at_x(2 - APART), 1e-6);
        const amble_move_result *move = &throng->results[0].move;
        const amble_contact *contact = move->contacts;
        while (contact->kind != AMBLE_CONTACT_WALL) {
            assert_true(++contact < move->contacts + move->contact_count);
        }
        assert_true(AMBLE_SAME_ID(contact->surface.owner.character, throng->commands[1].character));
        assert_at(contact->normal, west, 1e-9);
        throng_destroy(throng);
    }
}

TEST(a_queue_walks_nose_to_tail_and_stops_at_a_wall) {
    Throng *throng = throng_create(NULL);
    throng_add_block(throng, vec3(3.31, 0, 0), vec3(1, 9, 9));
    for (int i = 0; i < 30; i++) throng_add(throng, at_x(-i * APART), east);
    throng_step(throng, 20);
    for (int i = 0; i < 30; i++) assert_at(feet_of(throng, i), at_x(1 - i * APART), 1e-6);
    throng_step(throng, 40);
    for (int i = 0; i < 30; i++) assert_at(feet_of(throng, i), at_x(2 - i * APART), 2e-5);
    throng_destroy(throng);
}

TEST(a_huddle_never_overlaps_or_climbs) {
    for (int way = 0; way < 4; way++) {
        Throng *throng = throng_create(NULL);
        throng->one_by_one = way % 2;
        throng->def.settings.walk_speed = way / 2 ? 40 : 3;
        for (int i = 0; i < 24; i++) {
            Vec3 out = vec3(cos(i * AMBLE_PI / 12), 0, sin(i * AMBLE_PI / 12));
            throng_add(throng, v_along(at_x(0), out, 3 + i % 2), v_neg(out));
        }
        for (int tick = 0; tick < 100; tick++) {
            throng_step(throng, 1);
            assert_true(nearest_pair(throng) > APART - 1e-5);
            for (int i = 0; i < 24; i++) assert_near(feet_of(throng, i).y, SKIN, 1e-6);
        }
        throng_destroy(throng);
    }
}

TEST(a_long_slide_does_not_pass_through_anyone) {
    Throng *throng = throng_create(NULL);
    throng_add_block(throng, vec3(4.31, 0, 0), vec3(1, 9, 99));
    add_mover(throng, at_x(0), vec3(40, 0, 20));
    add_mover(throng, vec3(3, SKIN, 5), nowhere);
    throng_step(throng, 1);
    assert_true(feet_of(throng, 0).z < 5);
    assert_at(feet_of(throng, 1), vec3(3, SKIN, 5), 1e-9);
    throng_destroy(throng);
}

TEST(one_that_lands_on_another_slides_off) {
    for (int way = 0; way < 8; way++) {
        Throng *throng = throng_create(NULL);
        throng->one_by_one = way & 1;
        throng->def.settings.shape = way & 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        throng_add(throng, at_x(0), nowhere);
        throng_add(throng, vec3(way & 4 ? 0.05 : 0, 2.5, 0), nowhere);
        for (int tick = 0; tick < 70; tick++) {
            throng_step(throng, 1);
            assert_true(!throng->results[1].move.grounded || feet_of(throng, 1).y < 2 * SKIN);
            assert_at(feet_of(throng, 0), at_x(0), 1e-6);
        }
        assert_true(throng->results[1].move.grounded && nearest_pair(throng) > APART - 1e-6);
        throng_destroy(throng);
    }
}

TEST(touching_riders_keep_their_places) {
    for (int way = 0; way < 4; way++) {
        Throng *throng = throng_create(NULL);
        throng->one_by_one = way % 2;
        for (int i = 0; i < 5; i++) throng_add(throng, at_x(1 + i * APART), nowhere);
        throng_step(throng, 1);
        Vec3 offset = way / 2 ? nowhere : vec3(0.9, 0.1, 0);
        double turn = way / 2 ? 0.05 : 0;
        for (int tick = 0; tick < 30; tick++) {
            throng_drive(throng, throng->floor, offset, turn);
            throng_step(throng, 1);
        }
        for (int i = 0; i < 5; i++) {
            double radius = 1 + i * APART;
            Vec3 turned = vec3(radius * cos(30 * turn), SKIN, -radius * sin(30 * turn));
            assert_at(feet_of(throng, i), v_along(turned, offset, 30), 1e-5);
        }
        throng_destroy(throng);
    }
}

TEST(riders_pile_up_behind_one_that_a_wall_holds) {
    const double speeds[] = {0.05, 2};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        Throng *throng = throng_create(NULL);
        throng_add_block(throng, vec3(2.31, 2.1, 0), vec3(1, 2, 9));
        for (int member = 0; member < 6; member++) throng_add(throng, at_x(-member), nowhere);
        throng_step(throng, 1);
        for (int tick = 0; tick < 80; tick++) {
            throng_drive(throng, throng->floor, v_scale(east, speeds[i]), 0);
            throng_step(throng, 1);
        }
        for (int member = 0; member < 6; member++) {
            assert_at(feet_of(throng, member), at_x(1 - member * APART), 1e-5);
        }
        throng_destroy(throng);
    }
}

TEST(two_that_start_in_each_other_part_evenly) {
    Throng *throng = throng_create(NULL);
    throng_add(throng, at_x(-0.1), nowhere);
    throng_add(throng, at_x(0.1), nowhere);
    throng_step(throng, 1);
    assert_at(feet_of(throng, 0), at_x(-APART / 2), 1e-6);
    assert_at(feet_of(throng, 1), at_x(APART / 2), 1e-6);
    assert_false(throng->results[0].move.overlap);
    throng_destroy(throng);
}

TEST(a_heap_on_one_spot_scatters) {
    Throng *throng = throng_create(NULL);
    for (int i = 0; i < 40; i++) throng_add(throng, at_x(0), nowhere);
    throng_step(throng, 1);
    assert_true(throng->results[0].move.overlap);
    throng_step(throng, 20);
    for (int i = 0; i < 40; i++) {
        throng->commands[i].input.wish = v_unit(v_sub(feet_of(throng, i), at_x(0)));
    }
    throng_step(throng, 60);
    assert_true(nearest_pair(throng) > 0.6);
    for (int i = 0; i < 40; i++) assert_near(feet_of(throng, i).y, SKIN, 1e-6);
    throng_destroy(throng);
}

static bool accept_colliders(void *context, const amble_owner *owner) {
    (void)context;
    return owner->collider.index != 0;
}

TEST(filters_and_the_solid_setting_let_one_through) {
    enum { BY_MASK, BY_CALLBACK, BY_ID, OTHER_NOT_SOLID, ITSELF_NOT_SOLID, WAYS };
    for (int i = 0; i < 2 * WAYS; i++) {
        int way = i / 2;
        Throng *throng = throng_create(NULL);
        throng->one_by_one = i % 2;
        throng->def.settings.layer = 2;
        throng->def.settings.solid = way != OTHER_NOT_SOLID;
        add_mover(throng, at_x(2), nowhere);
        throng->def.settings.solid = way != ITSELF_NOT_SOLID;
        if (way == BY_MASK) throng->def.filter.mask = 1;
        if (way == BY_CALLBACK) throng->def.filter.accept = accept_colliders;
        if (way == BY_ID) throng->def.filter.ignore_character = throng->commands[0].character;
        add_mover(throng, at_x(0), v_scale(east, 4));
        throng_step(throng, 1);
        assert_at(feet_of(throng, 0), at_x(2), 1e-9);
        assert_at(feet_of(throng, 1), at_x(4), 1e-9);
        throng_destroy(throng);
    }
}

TEST(one_left_out_of_the_list_still_blocks) {
    Throng *throng = throng_create(NULL);
    throng_add(throng, at_x(0), east);
    throng_add(throng, at_x(2), west);
    throng->count = 1;
    throng_step(throng, 60);
    assert_at(feet_of(throng, 0), at_x(2 - APART), 1e-6);
    throng_destroy(throng);
}

/* The two skins differ, so that neither can tell overlap from its own share of the depth. */
TEST(overlap_is_reported_exactly_when_a_pusher_causes_it) {
    Throng *throng = throng_create(NULL);
    throng_add_block(throng, vec3(1.92, 2, 0), vec3(1, 2, 9));
    amble_collider_id pusher = throng_add_block(throng, vec3(-1.35, 2, 0), vec3(1, 2, 9));
    throng_add(throng, at_x(APART), nowhere);
    throng->def.settings.skin = 0.03;
    throng_add(throng, vec3(-0.02, 0.03, 0), nowhere);
    for (int tick = 0; tick < 30; tick++) {
        throng_drive(throng, pusher, vec3(0.007, 0, 0), 0);
        throng_step(throng, 1);
        bool reported = throng->results[0].move.overlap || throng->results[1].move.overlap;
        assert_int_equal(reported, nearest_pair(throng) < 0.6);
    }
    assert_true(nearest_pair(throng) < 0.5);
    throng_destroy(throng);
}

/* A crushed body takes only the near way out of a block, and that leads into the other. */
TEST(one_that_a_block_forces_into_another_says_so) {
    Throng *throng = throng_create(NULL);
    add_mover(throng, at_x(0), nowhere);
    add_mover(throng, at_x(APART), nowhere);
    throng_step(throng, 1);
    amble_collider_id block = throng_add_block(throng, vec3(-9, 0, 0), vec3(5, 9, 9));
    assert_ok(amble_collider_teleport(throng->world, block, amble_pose_at(vec3(-4.9, 0, 0))));
    amble_state state;
    assert_ok(amble_character_get_state(throng->world, throng->commands[0].character, &state));
    state.flags |= AMBLE_STATE_OVERLAP | AMBLE_STATE_CRUSHED;
    assert_ok(amble_character_set_state(throng->world, throng->commands[0].character, &state));
    throng->commands[0].displacement = v_scale(east, 0.3);
    throng_step(throng, 1);
    assert_true(nearest_pair(throng) < 0.5);
    assert_true(throng->results[0].move.overlap && throng->results[1].move.overlap);
    throng_destroy(throng);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_that_close_in_share_the_gap_by_demand),
        cmocka_unit_test(one_at_rest_forgets_an_overlap_once_the_other_has_gone),
        cmocka_unit_test(a_contact_names_the_other_character),
        cmocka_unit_test(a_queue_walks_nose_to_tail_and_stops_at_a_wall),
        cmocka_unit_test(a_huddle_never_overlaps_or_climbs),
        cmocka_unit_test(a_long_slide_does_not_pass_through_anyone),
        cmocka_unit_test(one_that_lands_on_another_slides_off),
        cmocka_unit_test(touching_riders_keep_their_places),
        cmocka_unit_test(riders_pile_up_behind_one_that_a_wall_holds),
        cmocka_unit_test(two_that_start_in_each_other_part_evenly),
        cmocka_unit_test(a_heap_on_one_spot_scatters),
        cmocka_unit_test(filters_and_the_solid_setting_let_one_through),
        cmocka_unit_test(one_left_out_of_the_list_still_blocks),
        cmocka_unit_test(overlap_is_reported_exactly_when_a_pusher_causes_it),
        cmocka_unit_test(one_that_a_block_forces_into_another_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
