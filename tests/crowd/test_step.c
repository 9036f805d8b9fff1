/* The crowd call itself: its order, its checks, and its failures. */
#include "support/ledger.h"
#include "throng.h"

enum { MOB = 50 };

TEST(it_gives_the_bits_of_single_calls) {
    uint64_t hashes[2];
    for (int way = 0; way < 2; way++) {
        Throng *throng = throng_create(NULL);
        throng->one_by_one = way;
        throng->def.settings.solid = false;
        throng_add_block(throng, vec3(3, 0, 0), vec3(1, 0.2, 1));
        for (int i = 0; i < 12; i++) {
            amble_command *command = throng_add(throng, vec3(0, 1, 0.2 * i), vec3(1, 0, 0));
            command->move_only = i % 2;
            command->displacement = vec3(0.05, -0.1, 0);
        }
        throng_step(throng, 90);
        hashes[way] = throng_hash(throng);
        throng_destroy(throng);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(the_order_of_the_list_does_not_matter) {
    Throng *plain = throng_create(NULL), *shuffled = throng_create(NULL);
    throng_add_mob(plain, MOB);
    throng_add_mob(shuffled, MOB);
    uint64_t seed = 1;
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 1; i < MOB; i++) {
            amble_command *other = &shuffled->commands[random_bits(&seed) % (i + 1)];
            amble_command kept = shuffled->commands[i];
            shuffled->commands[i] = *other;
            *other = kept;
        }
        for (int which = 0; which < 2; which++) {
            Throng *throng = which ? shuffled : plain;
            throng_drive(throng, throng->floor, vec3(0.02, 0, 0), 0.01);
            throng_step(throng, 1);
        }
        assert_true(throng_hash(plain) == throng_hash(shuffled));
    }
    throng_destroy(plain);
    throng_destroy(shuffled);
}

TEST(one_bad_command_moves_nobody) {
    Throng *throng = throng_create(NULL);
    throng_add_mob(throng, 4);
    uint64_t hash = throng_hash(throng);
    amble_world *world = throng->world;
    amble_command *commands = throng->commands;
    amble_character_id last = commands[3].character;
    const struct {
        amble_command command;
        amble_error_code code;
        const char *words;
    } rows[] = {
        {{.character = commands[0].character}, AMBLE_ERROR_INVALID, "twice"},
        {{.character = {last.index, last.generation + 1}}, AMBLE_ERROR_STALE_ID, "character"},
        {{.character = last, .input.wish.x = NAN}, AMBLE_ERROR_INVALID, "wish"},
        {{last, true, .displacement.y = INFINITY}, AMBLE_ERROR_INVALID, "displacement"},
    };
    assert_fails(amble_crowd_step(NULL, commands, 4, DT, NULL, NULL), AMBLE_ERROR_INVALID, "world");
    assert_fails(amble_crowd_step(world, NULL, 4, DT, NULL, NULL), AMBLE_ERROR_INVALID, "commands");
    assert_fails(amble_crowd_step(world, commands, 4, -1, NULL, NULL), AMBLE_ERROR_INVALID, "dt");
    assert_fails(amble_crowd_step(world, commands, 4, DT, &(amble_jobs){0}, NULL),
                 AMBLE_ERROR_INVALID, "jobs");
    assert_fails(amble_crowd_step(world, commands, AMBLE_MAX_CROWD + 1, DT, NULL, NULL),
                 AMBLE_ERROR_LIMIT, "count");
    assert_ok(amble_crowd_step(world, NULL, 0, DT, NULL, NULL));
    assert_ok(amble_crowd_step(world, commands, 4, 0, NULL, throng->results));
    for (size_t i = 0; i < COUNT(rows); i++) {
        commands[3] = rows[i].command;
        assert_fails(amble_crowd_step(world, commands, 4, DT, NULL, NULL), rows[i].code,
                     rows[i].words);
    }
    assert_true(throng_hash(throng) == hash);
    throng_destroy(throng);
}

/* Two ticks of a small, tight mob. Returns whether the refusal was reached. */
static bool step_refusing(size_t request, uint64_t *hash) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    Throng *throng = throng_create(&allocator);
    throng->def.settings.walk_speed = 30;
    throng_add_mob(throng, 9);
    bool refused = false;
    for (int done = 0; done < 2;) {
        uint64_t before = throng_hash(throng);
        size_t earlier = ledger.requests;
        ledger.refuse = request && !refused ? earlier + request : 0;
        amble_status status = amble_crowd_step(throng->world, throng->commands, 9, DT, NULL, NULL);
        ledger.refuse = 0;
        if (status)
            assert_true(status->code == AMBLE_ERROR_NO_MEMORY && throng_hash(throng) == before);
        refused |= status != AMBLE_OK;
        done += !status;
    }
    *hash = throng_hash(throng);
    throng_destroy(throng);
    assert_int_equal(ledger.blocks, 0);
    return refused;
}

TEST(a_failed_allocation_moves_nobody) {
    uint64_t wanted, got;
    step_refusing(0, &wanted);
    for (size_t request = 1; step_refusing(request, &got); request++) assert_true(got == wanted);
}

TEST(a_steady_crowd_allocates_nothing) {
    for (int way = 0; way < 2; way++) {
        Ledger ledger = {0};
        amble_allocator allocator = ledger_allocator(&ledger);
        Throng *throng = throng_create(&allocator);
        throng->one_by_one = way;
        for (int i = -4; i < 4; i++)
            throng_add(throng, vec3(i, SKIN, 0), vec3(i < 0 ? 1 : -1, 0, 0));
        throng_step(throng, 100);
        size_t requests = ledger.requests;
        throng_step(throng, 20);
        assert_int_equal(ledger.requests, requests);
        throng_destroy(throng);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_bits_of_single_calls),
        cmocka_unit_test(the_order_of_the_list_does_not_matter),
        cmocka_unit_test(one_bad_command_moves_nobody),
        cmocka_unit_test(a_failed_allocation_moves_nobody),
        cmocka_unit_test(a_steady_crowd_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
