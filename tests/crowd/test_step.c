/* The crowd call itself: its order, its checks, and its failures. */
#include "support/ledger.h"
#include "support/rig_crowd.h"

enum { MOB = 50 };

TEST(it_gives_the_bits_of_single_calls) {
    uint64_t hashes[2];
    for (int way = 0; way < 2; way++) {
        begin_crowd(NULL);
        crowd.one_by_one = way;
        rig.settings.solid = false;
        add_block(vec3(2, -0.2, -1), vec3(4, 0.2, 1));
        for (int i = 0; i < 12; i++) {
            amble_command *command = add_walker(vec3(0, 1, 0.2 * i), vec3(1, 0, 0));
            command->move_only = i % 2;
            command->displacement = vec3(0.05, -0.1, 0);
        }
        step_crowd(90);
        hashes[way] = world_hash();
    }
    assert_true(hashes[0] == hashes[1]);
}

static void shuffle_commands(uint64_t *seed) {
    for (int i = 1; i < crowd.count; i++) {
        amble_command *other = &crowd.commands[random_bits(seed) % (i + 1)];
        amble_command kept = crowd.commands[i];
        crowd.commands[i] = *other;
        *other = kept;
    }
}

TEST(the_order_of_the_list_does_not_matter) {
    uint64_t hashes[2][100], seed = 1;
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        begin_crowd(NULL);
        add_mob(MOB);
        drive(crowd.floor, vec3(1.2, 0, 0), vec3(0, 0.6, 0));
        for (size_t i = 0; i < COUNT(*hashes); i++) {
            if (shuffled) shuffle_commands(&seed);
            step_crowd(1);
            hashes[shuffled][i] = world_hash();
        }
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof *hashes);
}

TEST(one_bad_command_moves_nobody) {
    begin_crowd(NULL);
    add_mob(4);
    uint64_t hash = world_hash();
    amble_world *world = rig.world;
    amble_command *commands = crowd.commands;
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
    assert_ok(amble_crowd_step(world, commands, 4, 0, NULL, crowd.results));
    for (size_t i = 0; i < COUNT(rows); i++) {
        commands[3] = rows[i].command;
        assert_fails(amble_crowd_step(world, commands, 4, DT, NULL, NULL), rows[i].code,
                     rows[i].words);
    }
    assert_true(world_hash() == hash);
}

/* Two ticks of a small, tight mob. Returns whether the refusal was reached. */
static bool step_refusing(size_t request, uint64_t *hash) {
    Ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    begin_crowd(&allocator);
    rig.settings.walk_speed = 30;
    add_mob(9);
    bool refused = false;
    for (int done = 0; done < 2;) {
        uint64_t before = world_hash();
        size_t earlier = ledger.requests;
        ledger.refuse = request && !refused ? earlier + request : 0;
        amble_status status = amble_crowd_step(rig.world, crowd.commands, 9, DT, NULL, NULL);
        ledger.refuse = 0;
        if (status) assert_true(status->code == AMBLE_ERROR_NO_MEMORY && world_hash() == before);
        refused |= status != AMBLE_OK;
        done += !status;
    }
    *hash = world_hash();
    end_world();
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
        begin_crowd(&allocator);
        crowd.one_by_one = way;
        for (int i = -4; i < 4; i++) add_walker(vec3(i, SKIN, 0), vec3(i < 0 ? 1 : -1, 0, 0));
        step_crowd(100);
        size_t requests = ledger.requests;
        step_crowd(20);
        assert_int_equal(ledger.requests, requests);
        end_world();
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
