#include <string.h>

#include "state/saved.h"

enum { TICKS = 150, REPLAYED = 6 };

/* What a tick reported, without ids or pointers, which differ from world to world. */
typedef struct Account {
    uint64_t hash;
    double numbers[PLAYERS][12];
    uint64_t events[PLAYERS];
} Account;

static Account accounts[TICKS + REPLAYED];
static Saved saves[TICKS];
static struct { int swimming, climbing, on_lift, sensor_events, met_characters; } seen;

static uint64_t fold_events(const amble_world *world, const amble_move_result *move) {
    uint64_t folded = 0;
    for (uint32_t i = 0; i < move->event_count; i++) {
        const amble_event *event = &move->events[i];
        const amble_owner *owner = &event->owner;
        bool character = owner->character.index;
        assert_true(character
                        ? AMBLE_SAME_ID(owner->character, amble_character_find(world, owner->key))
                        : AMBLE_SAME_ID(owner->collider, amble_collider_find(world, owner->key)));
        folded = folded * 1009 + owner->key * 16 + character * 8 + event->kind;
        seen.sensor_events += event->kind == AMBLE_EVENT_SENSOR_LEFT;
        seen.met_characters += character;
    }
    return folded;
}

static Account play(amble_world *world) {
    amble_walk_result results[PLAYERS];
    assert_ok(park_step(world, results));
    Account account = {.hash = hash_of(world)};
    for (int i = 0; i < PLAYERS; i++) {
        const amble_walk_result *result = &results[i];
        const amble_move_result *move = &result->move;
        const double numbers[] = {result->eye.x,
                                  result->eye.y,
                                  result->eye.z,
                                  result->submerged,
                                  result->landing_speed,
                                  move->turn,
                                  move->stepped,
                                  move->ground.point.x,
                                  move->ground.velocity.x,
                                  move->contact_count,
                                  result->jumped + 2 * result->landed,
                                  result->entered_water + 2 * result->left_water};
        memcpy(account.numbers[i], numbers, sizeof numbers);
        account.events[i] = fold_events(world, move);
        seen.swimming += result->swimming;
        seen.climbing += result->climbing;
        seen.on_lift += move->ground.surface.owner.key == LIFT;
    }
    return account;
}

static int record_game(void **unused) {
    (void)unused;
    amble_world *world = played_for(0);
    for (int tick = 0; tick < TICKS + REPLAYED; tick++) {
        if (tick < TICKS) save_world(world, &saves[tick]);
        accounts[tick] = play(world);
    }
    amble_world_destroy(world);
    return 0;
}

static void replay_from(amble_world *world, int start) {
    assert_ok(amble_world_restore(world, saves[start].data, saves[start].size));
    Saved again;
    save_world(world, &again);
    assert_int_equal(again.size, saves[start].size);
    assert_memory_equal(again.data, saves[start].data, again.size);
    for (int tick = start; tick < start + REPLAYED; tick++) {
        Account account = play(world);
        assert_memory_equal(&account, &accounts[tick], sizeof account);
    }
}

TEST(the_game_covers_lifts_water_ladders_sensors_and_crowds) {
    assert_in_range(seen.swimming, 30, 1000);
    assert_in_range(seen.climbing, 30, 1000);
    assert_in_range(seen.on_lift, 30, 1000);
    assert_true(seen.sensor_events > 3 && seen.met_characters > 3);
}

TEST(every_tick_replays_in_a_world_that_has_been_elsewhere) {
    amble_world *world = played_for(0);
    for (int i = 0; i < TICKS; i++) replay_from(world, i * 67 % TICKS);
    amble_world_destroy(world);
}

TEST(every_tick_replays_in_a_fresh_world_built_in_another_order) {
    for (int tick = 0; tick < TICKS; tick++) {
        amble_world *world = park_create(NULL, true);
        replay_from(world, tick);
        amble_world_destroy(world);
    }
}

TEST(characters_restored_one_by_one_replay_too) {
    amble_world *source = played_for(40);
    amble_world *copy = park_create(NULL, true);
    for (int tick = 0; tick < 40; tick++) assert_ok(park_step(copy, NULL));
    assert_int_not_equal(hash_of(copy), hash_of(source));
    for (uint64_t key = 1; key <= PLAYERS; key++) {
        Saved saved;
        save_player(source, key, &saved);
        assert_ok(restore_player(copy, key, &saved));
    }
    Account account = play(copy);
    assert_memory_equal(&account, &accounts[40], sizeof account);
    amble_world_destroy(source);
    amble_world_destroy(copy);
}

TEST(the_fixed_part_alone_decides_the_path) {
    amble_world *source = played_for(0);
    amble_world *copy = played_for(0);
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint64_t key = 1; key <= PLAYERS; key++) {
            amble_character_id theirs = amble_character_find(copy, key);
            amble_state states[2];
            assert_ok(amble_character_get_state(source, amble_character_find(source, key), states));
            assert_ok(amble_character_get_state(copy, theirs, &states[1]));
            assert_memory_equal(&states[0], &states[1], sizeof *states);
            assert_ok(amble_character_teleport(copy, theirs, vec3(-50, 9, (double)key)));
            assert_ok(amble_character_set_state(copy, theirs, &states[0]));
        }
        assert_ok(park_step(source, NULL));
        assert_ok(park_step(copy, NULL));
    }
    amble_world_destroy(source);
    amble_world_destroy(copy);
}

TEST(a_contact_whose_owner_is_gone_still_ends) {
    amble_world *world = played_for(0);
    amble_character_id player = amble_character_find(world, 6);
    assert_ok(amble_move(world, player, vec3(0, -1, 0), 0, NULL));
    assert_ok(amble_collider_destroy(world, amble_collider_find(world, FLOOR)));
    Saved saved;
    save_world(world, &saved);
    for (int round = 0; round < 2; round++) {
        amble_move_result result;
        assert_ok(amble_move(world, player, v_all(0), 0, &result));
        assert_int_equal(result.event_count, 1);
        assert_int_equal(result.events[0].kind, AMBLE_EVENT_CONTACT_ENDED);
        assert_int_equal(result.events[0].owner.key, FLOOR);
        assert_ok(amble_world_restore(world, saved.data, saved.size));
    }
    amble_world_destroy(world);
}

TEST(what_was_not_saved_is_left_alone) {
    amble_world *world = played_for(9);
    amble_character_def def = amble_character_defaults();
    def.position = vec3(1, 2, 3);
    amble_character_id newcomer;
    assert_ok(amble_character_create(world, &def, &newcomer));
    assert_ok(amble_world_restore(world, saves[3].data, saves[3].size));
    assert_int_equal(amble_world_tick(world), 3);
    assert_ok(amble_character_get(world, newcomer, &def));
    assert_at(def.position, vec3(1, 2, 3), 0);
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_covers_lifts_water_ladders_sensors_and_crowds),
        cmocka_unit_test(every_tick_replays_in_a_world_that_has_been_elsewhere),
        cmocka_unit_test(every_tick_replays_in_a_fresh_world_built_in_another_order),
        cmocka_unit_test(characters_restored_one_by_one_replay_too),
        cmocka_unit_test(the_fixed_part_alone_decides_the_path),
        cmocka_unit_test(a_contact_whose_owner_is_gone_still_ends),
        cmocka_unit_test(what_was_not_saved_is_left_alone),
    };
    return cmocka_run_group_tests(tests, record_game, NULL);
}
