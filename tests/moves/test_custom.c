/* A game's own moves. */
#include "cases.h"
#include "support/rig_crowd.h"

enum { BOOST = 1 << 2, PRESSES = 0, TICKS = 15 };

static void give(amble_character_id character, amble_custom_move move) {
    assert_ok(amble_character_set_moves(rig.world, character, &move, 1));
}

static amble_state state_of(amble_character_id character) {
    amble_state state;
    assert_ok(amble_character_get_state(rig.world, character, &state));
    return state;
}

/* Each press adds the walking speed to the top speed. */
static bool boost(amble_tick *tick, void *context) {
    (void)context;
    tick->state->data[PRESSES] += (tick->pressed & BOOST) != 0;
    tick->top_speed *= 1 + (double)tick->state->data[PRESSES];
    return false;
}

static void count_ticks(amble_tick *tick, void *context) {
    (void)context;
    tick->state->data[TICKS]++;
}

static bool rise(amble_tick *tick, void *context) {
    (void)context;
    if (tick->input->axes[1] == 0) return false;
    tick->velocity = vec3(0, tick->input->axes[1] * tick->settings->walk_speed, 0);
    tick->travel = v_scale(tick->velocity, tick->dt);
    return true;
}

TEST(a_modifier_sees_each_press_once) {
    FOR_BODIES_AT (2, 240) {
        add_slab();
        stand_on(STILL);
        give(rig.hero, (amble_custom_move){.plan = boost});
        hold(INPUT(.wish = EAST, .buttons = BOOST), 0.5);
        hold(INPUT(.wish = EAST, .buttons = 1), 0.5);
        hold(INPUT(.wish = EAST, .buttons = BOOST | 1), 0.5);
        expect_at(3 + 3 + 4.5, SKIN, 0, 1e-6);
    }
}

TEST(a_mode_takes_the_tick_from_later_moves_and_collides) {
    FOR_BODIES_AT (2, 240) {
        add_block(vec3(-9, 3.8 + SKIN, -9), vec3(9, 9, 9));
        spawn(STILL);
        const amble_custom_move moves[] = {{.plan = rise}, {.plan = boost, .after = count_ticks}};
        assert_ok(amble_character_set_moves(rig.world, rig.hero, moves, 2));
        hold(INPUT(.wish = EAST, .buttons = BOOST, .axes = {0, 1}), 1);
        expect_at(0, 2, 0, 1e-6);
        expect(rig.bumps == 1 && !state_of(rig.hero).data[PRESSES] &&
               state_of(rig.hero).data[TICKS]);
        hold(NO_INPUT, 0.5);
        expect_at(0, 2 - JUMP, 0, 1e-6);
    }
}

TEST(the_games_bytes_are_got_hashed_saved_packed_and_restored) {
    begin("bytes");
    stand(STILL);
    uint64_t before = world_hash();
    amble_state state = state_of(rig.hero), unpacked;
    state.data[AMBLE_DATA_WORDS - 1] = UINT64_MAX;
    assert_ok(amble_character_set_state(rig.world, rig.hero, &state));
    expect(world_hash() != before);

    unsigned char bytes[4096];
    size_t size;
    assert_ok(amble_state_pack(&state, NULL, bytes, sizeof bytes, &size));
    assert_ok(amble_state_unpack(bytes, size, NULL, &unpacked));
    assert_memory_equal(unpacked.data, state.data, sizeof state.data);
    assert_ok(amble_character_save(rig.world, rig.hero, bytes, sizeof bytes, &size));
    spawn(EAST);
    assert_ok(amble_character_restore(rig.world, rig.hero, bytes, size));
    assert_ok(amble_character_teleport(rig.world, rig.hero, STILL));
    expect(state_of(rig.hero).data[AMBLE_DATA_WORDS - 1] == UINT64_MAX);
}

TEST(a_crowds_second_tries_leave_no_trace_in_them) {
    begin_crowd(NULL);
    add_mob(25);
    for (int i = 0; i < crowd.count; i++) {
        give(crowd.commands[i].character, (amble_custom_move){boost, count_ticks, NULL});
        crowd.commands[i].input.buttons = BOOST;
    }
    step_crowd(30);
    for (int i = 0; i < crowd.count; i++) {
        amble_state state = state_of(crowd.commands[i].character);
        expect(state.data[PRESSES] == 1 && state.data[TICKS] == 30);
    }
}

static const size_t SPOILABLE[] = {offsetof(amble_tick, dt),
                                   offsetof(amble_tick, velocity),
                                   offsetof(amble_tick, inherited),
                                   offsetof(amble_tick, facing),
                                   offsetof(amble_tick, travel),
                                   offsetof(amble_tick, top_speed),
                                   offsetof(amble_tick, accel),
                                   offsetof(amble_tick, gravity),
                                   offsetof(amble_tick, max_fall_speed),
                                   offsetof(amble_tick, turn_speed)};

static void spoil(amble_tick *tick, void *context) {
    size_t which = *(size_t *)context;
    tick->state->data[TICKS]++;
    amble_tick_crouch(tick, true);
    amble_tick_shift(tick, EAST);
    if (which < COUNT(SPOILABLE)) *(double *)((char *)tick + SPOILABLE[which]) = NAN;
    switch (which - COUNT(SPOILABLE)) {
    case 0: tick->state->coyote_left = -1; break;
    case 1: tick->state->launch.x = INFINITY; break;
    case 2: tick->state->flags = UINT64_MAX; break;
    case 3: tick->state->flags &= ~(uint64_t)AMBLE_STATE_CROUCHING; break;
    case 4: tick->dt = 0; break;
    case 5: amble_tick_sweep(tick, v_all(NAN), UP, NULL); break;
    case 6: amble_tick_wall(tick, EAST, -1, NULL); break;
    case 7: amble_tick_jump(tick, INFINITY); break;
    case 8: amble_tick_shift(tick, v_all(1e300)); break;
    default: break;
    }
}

static bool spoil_plan(amble_tick *tick, void *context) {
    spoil(tick, context);
    return false;
}

TEST(a_bad_number_from_a_callback_is_an_error_and_changes_nothing) {
    for (size_t which = 0; which < COUNT(SPOILABLE) + 9; which++) {
        FOR_EACH (planned, 0, 1) {
            begin("number %zu, planned %g", which, planned);
            add_slab();
            stand_on(STILL);
            give(rig.hero, planned == 1 ? (amble_custom_move){.plan = spoil_plan, .context = &which}
                                        : (amble_custom_move){.after = spoil, .context = &which});
            amble_command commands[] = {{.character = create_character(NORTH)},
                                        {.character = rig.hero}};
            uint64_t before = world_hash();
            assert_fails(amble_walk(rig.world, rig.hero, NULL, DT, NULL), AMBLE_ERROR_INVALID,
                         "tick");
            assert_fails(amble_crowd_step(rig.world, commands, 2, DT, NULL, NULL),
                         AMBLE_ERROR_INVALID, "tick");
            expect(world_hash() == before);
        }
    }
}

static bool dawdle(amble_tick *tick, void *context) {
    (void)context;
    tick->dt /= 2;
    return false;
}

TEST(a_tick_that_would_never_end_is_an_error) {
    begin("halving");
    spawn(STILL);
    give(rig.hero, (amble_custom_move){.plan = dawdle});
    uint64_t before = world_hash();
    expect(amble_walk(rig.world, rig.hero, NULL, DT, NULL) && world_hash() == before);
}

static void meddle(amble_tick *tick, void *context) {
    amble_hit hit;
    Vec3 feet = amble_tick_position(tick);
    assert_ok(amble_raycast(rig.world, feet, vector_to_world(v_neg(UP)), NULL, &hit));
    *(int *)context += hit.hit;
    expect(amble_collider_destroy(rig.world, hit.surface.owner.collider));
    expect(amble_character_destroy(rig.world, tick->character));
    expect(amble_character_launch(rig.world, tick->character, UP));
    expect(amble_character_set_moves(rig.world, tick->character, NULL, 0));
    expect(amble_walk(rig.world, tick->character, NULL, DT, NULL));
}

TEST(a_callback_may_query_the_world_but_not_edit_it) {
    begin("meddling");
    int hits = 0;
    add_slab();
    stand_on(STILL);
    give(rig.hero, (amble_custom_move){.after = meddle, .context = &hits});
    idle(1);
    assert_ok(
        amble_crowd_step(rig.world, &(amble_command){.character = rig.hero}, 1, DT, NULL, NULL));
    expect(hits == 2 && tick(-1)->grounded);
}

TEST(bad_settings_and_arguments_are_refused) {
    begin("refusals");
    spawn(STILL);
    uint64_t before = world_hash();
    amble_settings settings = amble_settings_action();
    settings.dash_time = -1;
    assert_fails(amble_character_set_settings(rig.world, rig.hero, &settings), AMBLE_ERROR_INVALID,
                 "dash_time");
    settings = amble_settings_action();
    settings.jump_cut = NAN;
    assert_fails(amble_character_set_settings(rig.world, rig.hero, &settings), AMBLE_ERROR_INVALID,
                 "jump_cut");
    assert_fails(amble_character_launch(rig.world, rig.hero, v_all(NAN)), AMBLE_ERROR_INVALID,
                 "velocity");
    assert_fails(amble_character_set_facing(rig.world, rig.hero, direction_to_world(UP)),
                 AMBLE_ERROR_INVALID, "facing");
    assert_fails(amble_character_set_moves(rig.world, rig.hero, NULL, 1), AMBLE_ERROR_INVALID,
                 "moves");
    assert_fails(amble_walk(rig.world, rig.hero, &INPUT(.axes = {NAN}), DT, NULL),
                 AMBLE_ERROR_INVALID, "axes");
    assert_fails(amble_world_set_surface(rig.world, 1, (amble_surface_def){-1, 1}),
                 AMBLE_ERROR_INVALID, "friction");
    expect(world_hash() == before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_modifier_sees_each_press_once),
        cmocka_unit_test(a_mode_takes_the_tick_from_later_moves_and_collides),
        cmocka_unit_test(the_games_bytes_are_got_hashed_saved_packed_and_restored),
        cmocka_unit_test(a_crowds_second_tries_leave_no_trace_in_them),
        cmocka_unit_test(a_bad_number_from_a_callback_is_an_error_and_changes_nothing),
        cmocka_unit_test(a_tick_that_would_never_end_is_an_error),
        cmocka_unit_test(a_callback_may_query_the_world_but_not_edit_it),
        cmocka_unit_test(bad_settings_and_arguments_are_refused),
    };
    return RUN_IN_PLACINGS(tests);
}
