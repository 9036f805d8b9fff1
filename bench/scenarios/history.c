/* Today's library against earlier ones, which bench/run builds from the git history. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

/* A turn is long enough that refilling the processor's caches is a small part of it. Each round
 * starts afresh, since where a world lies in memory is worth a few hundredths. */
enum { TICKS_A_TURN = 40, ROUNDS = 3 };

typedef enum Contender { MOVER, OLD_MOVER, WALKER, ACTION, OLD_WALKER, CONTENDERS } Contender;

/* One of the functions of peers/amble.c, as built with an earlier library; null if it was not. */
static const Peer *earlier_peer(const char *module, const char *name) {
    void *library = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!library) return NULL;
    const Peer *(*get)(void) = (const Peer *(*)(void))dlsym(library, name);
    if (!get) die("%s has no %s", module, name);
    return get();
}

/* Multiplies each one's cost by a power of that on this level. */
static void take_turns(const Peer *const *peers, const Level *level, double power, Cost *costs) {
    Vec *spawns = level_spawns(level, WORKLOAD_CHARACTERS);
    Run runs[CONTENDERS];
    double seconds[CONTENDERS] = {0};
    int ticks = (int)scaled(WORKLOAD_TICKS);
    for (int i = 0; i < CONTENDERS; i++) {
        void *self = peers[i]->create(WORKLOAD_CHARACTERS);
        peers[i]->build(self, level);
        if (i == ACTION)
            peer_amble_configure(self, walker_like_the_workload(amble_settings_action()));
        runs[i] = run_begin(workload_new(level, spawns, WALK_SPEED), peers[i], self);
        runs[i].work->ticks = ticks;
    }
    for (int turn = 0; turn < ticks / TICKS_A_TURN; turn++)
        for (int i = 0; i < CONTENDERS; i++) {
            /* Their number is prime, so each comes after each other equally often. */
            int next = (turn + i * (1 + turn % (CONTENDERS - 1))) % CONTENDERS;
            seconds[next] += run_ticks(&runs[next], TICKS_A_TURN);
        }
    for (int i = 0; i < CONTENDERS; i++) {
        Outcome outcome = {0};
        workload_summarise(runs[i].work, &outcome);
        costs[i].cpu_ns *= pow(1e9 * seconds[i] / WORKLOAD_CHARACTERS / ticks, power);
        costs[i].travel *= pow(outcome.mean_distance, power);
        peers[i]->destroy(runs[i].self);
        free(runs[i].work);
    }
    free(spawns);
}

void scenario_history(void) {
    const Peer *peers[CONTENDERS] = {
        [MOVER] = peer_amble(),
        [OLD_MOVER] = earlier_peer(BENCH_HISTORY "/release-1.0.so", "peer_amble"),
        [WALKER] = peer_amble_walker(),
        [ACTION] = peer_amble_walker(),
        [OLD_WALKER] = earlier_peer(BENCH_HISTORY "/before-moves.so", "peer_amble_walker")};
    if (!peers[OLD_MOVER] || !peers[OLD_WALKER]) {
        fputs("The earlier libraries are not built: the rows of `history` are skipped\n", stderr);
        return;
    }
    Level levels[] = {generate_town(6), generate_hills(128), generate_rubble(), generate_town(32)};
    size_t heats = scaled(ROUNDS) * COUNT(levels);
    Cost costs[CONTENDERS];
    for (int i = 0; i < CONTENDERS; i++) costs[i] = (Cost){.cpu_ns = 1, .travel = 1};
    for (size_t i = 0; i < heats; i++)
        take_turns(peers, &levels[i % COUNT(levels)], 1.0 / (double)heats, costs);
    for (size_t i = 0; i < COUNT(levels); i++) level_free(&levels[i]);

    report_costs("the mover, against release 1.0", costs[MOVER], costs[OLD_MOVER], AT_MOST(1));
    report_costs("the walker with its moves off, against before it had them", costs[WALKER],
                 costs[OLD_WALKER], AT_MOST(1.03));
    report_costs("the action preset, against the same", costs[ACTION], costs[OLD_WALKER],
                 AT_MOST(1.25));
}
