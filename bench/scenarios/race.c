/* The workload of `make bench` against Jolt, held to its targets. */
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

/* Over all levels, in ns a move. */
typedef struct Tally {
    double our_log_sum, jolts_log_sum;
    double lowest_ratio;
} Tally;

static void race_on(const Level *level, double speed, Tally *tally) {
    Vec *spawns = level_spawns(level, WORKLOAD_CHARACTERS);
    Workload *work = workload_new(level, spawns, speed);
    work->ticks = (int)scaled(WORKLOAD_TICKS / 4);
    double ours = workload_measure(work, peer_amble(), level, 2).best_ns;
    double jolts = workload_measure(work, peer_jolt(), level, 2).best_ns;
    tally->our_log_sum += log(ours);
    tally->jolts_log_sum += log(jolts);
    tally->lowest_ratio = fmin(tally->lowest_ratio, jolts / ours);
    free(work);
    free(spawns);
}

/* Returns the lowest ratio. */
static double report_race(const char *what, double speed, Target target) {
    Level levels[] = {generate_town(6), generate_hills(128), generate_rubble()};
    size_t count = COUNT(levels);
    Tally tally = {.lowest_ratio = INFINITY};
    for (size_t i = 0; i < count; i++) {
        race_on(&levels[i], speed, &tally);
        level_free(&levels[i]);
    }
    report_ratio(what, exp(tally.jolts_log_sum / (double)count),
                 exp(tally.our_log_sum / (double)count), "ns", target);
    return tally.lowest_ratio;
}

void scenario_jolt(void) {
    if (!peer_jolt()) return;
    double lowest =
        report_race("Jolt against Amble: the mean of three levels", WALK_SPEED, AT_LEAST(10));
    report_figure("the lowest level", lowest, "×", AT_LEAST(7));
    report_race("the mean at 40 m/s", FAST_SPEED, AT_LEAST(6));
}
