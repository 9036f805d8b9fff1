/* Rollback in seeded worlds that have everything. The optional argument is how many to try. */
#include <stdlib.h>
#include <string.h>

#include "state/fair.h"

static uint64_t world_count = 8;
static struct { int swimming, climbing, riding, resting; } seen;

static bool same_owner(const amble_owner *a, const amble_owner *b) {
    return a->key == b->key && a->body == b->body;
}

static bool same_lists(const amble_move_result *a, const amble_move_result *b) {
    bool same = a->event_count == b->event_count && a->contact_count == b->contact_count &&
                a->push_count == b->push_count;
    for (uint32_t i = 0; same && i < a->event_count; i++) {
        same = a->events[i].kind == b->events[i].kind &&
               same_owner(&a->events[i].owner, &b->events[i].owner);
    }
    for (uint32_t i = 0; same && i < a->contact_count; i++) {
        same = a->contacts[i].kind == b->contacts[i].kind &&
               v_equal(a->contacts[i].point, b->contacts[i].point);
    }
    for (uint32_t i = 0; same && i < a->push_count; i++)
        same = v_equal(a->pushes[i].impulse, b->pushes[i].impulse);
    return same;
}

static bool same_report(const amble_walk_result *a, const amble_walk_result *b) {
    return same_lists(&a->move, &b->move) && v_equal(a->eye, b->eye) &&
           v_equal(a->move.ground.point, b->move.ground.point) &&
           v_equal(a->move.ground.velocity, b->move.ground.velocity) &&
           a->move.weight == b->move.weight && a->move.wall == b->move.wall &&
           a->submerged == b->submerged && a->landing_speed == b->landing_speed;
}

static amble_state state_of(const Fair *fair, int player) {
    amble_state state;
    amble_character_id id = amble_character_find(fair->world, (uint64_t)player + 1);
    assert_ok(amble_character_get_state(fair->world, id, &state));
    return state;
}

static void tally(const amble_walk_result *result) {
    seen.swimming += result->swimming;
    seen.climbing += result->climbing;
    seen.riding += !v_is_zero(result->move.ground.velocity);
    seen.resting += result->move.grounded && v_is_zero(result->velocity);
}

static void replay_one_tick(Fair *fair) {
    static unsigned char saved[1 << 14];
    size_t size;
    uint64_t tick = amble_world_tick(fair->world);
    Fair fresh;
    fair_open(&fresh, fair->seed, fair->hosted, tick);
    assert_ok(amble_world_save(fair->world, saved, sizeof saved, &size));
    assert_ok(amble_world_restore(fresh.world, saved, size));
    fair_step(fair);
    fair_step(&fresh);
    for (int i = 0; i < FAIR_PLAYERS; i++) {
        amble_state states[] = {state_of(fair, i), state_of(&fresh, i)};
        tally(&fair->results[i]);
        bool same_state = memcmp((void *)&states[0], (void *)&states[1], sizeof *states) == 0;
        if (same_state && same_report(&fair->results[i], &fresh.results[i])) continue;
        fail_msg("seed %d, tick %d: player %d has another %s", (int)fair->seed, (int)tick + 1, i,
                 same_state ? "report" : "state");
    }
    amble_world_destroy(fresh.world);
}

static void replay_every_tick(bool hosted) {
    for (uint64_t seed = 0; seed < world_count; seed++) {
        Fair fair;
        fair_open(&fair, seed, hosted, 0);
        for (int tick = 0; tick < FAIR_TICKS; tick++) replay_one_tick(&fair);
        amble_world_destroy(fair.world);
    }
    assert_true(seen.swimming > 20 && seen.climbing > 20 && seen.riding > 20 && seen.resting > 20);
}

TEST(every_tick_replays_in_a_fresh_world) { replay_every_tick(false); }
TEST(so_it_does_among_a_hosts_bodies) { replay_every_tick(true); }

TEST(a_hosts_bodies_act_as_colliders_do) {
    for (uint64_t seed = 0; seed < world_count; seed++) {
        Fair own, hosted;
        fair_open(&own, seed, false, 0);
        fair_open(&hosted, seed, true, 0);
        for (int tick = 1; tick <= FAIR_TICKS; tick++) {
            fair_step(&own);
            fair_step(&hosted);
            for (int i = 0; i < FAIR_PLAYERS; i++) {
                const amble_move_result *a = &own.results[i].move, *b = &hosted.results[i].move;
                if (v_distance(a->position, b->position) < 1e-6 && a->event_count == b->event_count)
                    continue;
                fail_msg("seed %d, tick %d: player %d differs", (int)seed, tick, i);
            }
        }
        amble_world_destroy(own.world);
        amble_world_destroy(hosted.world);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) world_count = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_replays_in_a_fresh_world),
        cmocka_unit_test(so_it_does_among_a_hosts_bodies),
        cmocka_unit_test(a_hosts_bodies_act_as_colliders_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
