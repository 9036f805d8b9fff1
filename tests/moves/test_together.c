/* All the moves at once, under seeded input: rolled back, and in a crowd call. */
#include "cases.h"

enum { TICKS = 900, ROLLBACK = 7 };

/* A pit with ledges, a gap, a ladder and a pool, and a block that moves. */
static void build_yard(void) {
    add_slab();
    for (int side = 0; side < 4; side++) add_wall(90 * side, 3);
    add_block(vec3(1.5, 0, -3), vec3(3, 2, 0));
    add_block(vec3(-3, 0, 1.5), vec3(0, 1.2, 3));
    add_block(vec3(-3, 3.1, 1.5), vec3(0, 4, 3));
    add_volume(vec3(1.4, 0, -3), vec3(1.5, 2, -2), AMBLE_ROLE_LADDER);
    add_volume(vec3(-3, 0, -3), vec3(-2, 1.5, -2), AMBLE_ROLE_WATER);
    drive(add_block(vec3(-1, 0, -1), vec3(0, 1.5, 0)), STILL, UP);
}

static amble_input input_at(int index) {
    if (index % 200 < 20) return WISH(1, 0, 0);
    int slow = index / 25, fast = index / 7;
    return INPUT(.wish = heading(137.5 * slow), .jump = fast % 5 == 0 || fast % 7 == 0,
                 .dash = index % 83 == 0, .sprint = slow % 3 == 0, .crouch = slow % 11 == 10);
}

/* Now and then it is put by a ledge or a wall, or is knocked away. */
static void meddle_at(int index) {
    Vec3 feet = index % 400 ? vec3(1.1, 1.2, -1.5) : vec3(2.6, 3, 1);
    if (index % 200 == 0)
        assert_ok(amble_character_teleport(rig.world, rig.hero, point_to_world(feet)));
    if (index % 200 == 150) launch(vec3(4, 6, 0));
}

static void begin_yard(double body, double rate) {
    begin_case(body, rate);
    amble_settings settings = amble_settings_action();
    settings.shape = rig.settings.shape;
    settings.perch_radius = 0.15;
    rig.settings = settings;
    build_yard();
    stand_on(vec3(1, 0, 1));
}

TEST(a_rollback_from_the_middle_of_any_move_gives_the_same_bits) {
    FOR_EACH (body, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX) {
        begin_yard(body, 60);
        uint64_t saved_during = 0;
        for (int start = 0; start < TICKS; start += ROLLBACK) {
            unsigned char saved[4096];
            size_t size;
            amble_state state;
            assert_ok(amble_world_save(rig.world, saved, sizeof saved, &size));
            assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
            saved_during |= state.flags;
            uint64_t hashes[2];
            for (int pass = 0; pass < 2; pass++) {
                if (pass) assert_ok(amble_world_restore(rig.world, saved, size));
                for (int i = start; i < start + ROLLBACK; i++) {
                    meddle_at(i);
                    press(input_at(i), 1);
                }
                hashes[pass] = world_hash();
            }
            expect(hashes[0] == hashes[1]);
        }
        uint64_t all = AMBLE_STATE_DASHING | AMBLE_STATE_MANTLING | AMBLE_STATE_WALL_SLIDING |
                       AMBLE_STATE_JUMPING;
        expect((saved_during & all) == all);
        expect_always(!each->overlap || each->crushed);
    }
}

TEST(a_crowd_call_moves_it_as_a_call_of_its_own_does) {
    FOR_EACH (rate, 12, 60) {
        begin_yard(AMBLE_BODY_CAPSULE, rate);
        amble_command twin = {.character = create_character(STILL)};
        amble_state state, twins;
        assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
        assert_ok(amble_character_set_state(rig.world, twin.character, &state));
        for (int i = 0; i < TICKS / 3; i++) {
            twin.input = input_at(i);
            press(twin.input, 1);
            twin.input.wish = direction_to_world(twin.input.wish);
            assert_ok(amble_crowd_step(rig.world, &twin, 1, rig.dt, NULL, NULL));
            assert_ok(amble_character_get_state(rig.world, rig.hero, &state));
            assert_ok(amble_character_get_state(rig.world, twin.character, &twins));
            assert_memory_equal(&state, &twins, sizeof state);
        }
    }
}

TEST(the_action_preset_does_what_its_comment_says) {
    FOR_EACH (held, 1.0 / 60, 1) {
        begin("held for %g", held);
        rig.settings = amble_settings_action();
        add_slab();
        stand_on(STILL);
        hold(JUMPING, held);
        hold(NO_INPUT, 1);
        expect_near(rig.peak, held < 1 ? 0.7 : 1.8, 0.02);
    }
    FOR_EACH (top, 4.5, 4.7) {
        begin("a ledge of %g", top);
        rig.settings = amble_settings_action();
        add_slab();
        add_block(vec3(1.5, 0, -9), vec3(30, top, 9));
        stand_on(STILL);
        hop(STILL, 25);
        idle(1);
        hold(INPUT(.wish = EAST, .jump = true), 1.5);
        expect(ever_mantled() == (top == 4.5));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_from_the_middle_of_any_move_gives_the_same_bits),
        cmocka_unit_test(a_crowd_call_moves_it_as_a_call_of_its_own_does),
        cmocka_unit_test(the_action_preset_does_what_its_comment_says),
    };
    return RUN_IN_PLACINGS(tests);
}
