/* Single moves that cost far more than the mean, in Amble and in Jolt. */
#include <stdlib.h>

#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

static void report_beside_jolt(const char *what, double ours, double jolts, Target target) {
    if (peer_jolt())
        report_ratio(what, 1e6 * ours, 1e6 * jolts, "µs", target);
    else
        report_figure(what, 1e6 * ours, "µs", NO_TARGET);
}

/* Wraps a peer, and times each of its moves. The CPU clock is too slow to read that often. But runs
 * repeat exactly, so a move's least time over several is free of interruptions. */
static struct {
    const Peer *peer;
    double *least;
    size_t count, next;
} stopwatch;

static bool timed_move(void *self, size_t index, const Vec *velocity, Vec *feet) {
    double start = wall_seconds();
    bool grounded = stopwatch.peer->move(self, index, velocity, feet);
    double *least = &stopwatch.least[stopwatch.next++ % stopwatch.count];
    *least = fmin(*least, wall_seconds() - start);
    return grounded;
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* In seconds. */
typedef struct Tail {
    double median, one_in_a_thousand, worst;
} Tail;

static Tail measure_tail(const Peer *peer, const Level *level, Workload *work) {
    if (!peer) return (Tail){0};
    size_t count = (size_t)work->ticks * WORKLOAD_CHARACTERS;
    double *times = new_array(count, sizeof *times);
    for (size_t i = 0; i < count; i++) times[i] = INFINITY;
    stopwatch.peer = peer;
    stopwatch.least = times;
    stopwatch.count = count;
    stopwatch.next = 0;
    Peer timed = *peer;
    timed.move = timed_move;
    workload_measure(work, &timed, level, 3);
    qsort(times, count, sizeof *times, compare_doubles);
    Tail tail = {times[count / 2], times[count - 1 - count / 1000], times[count - 1]};
    free(times);
    return tail;
}

void scenario_tail(void) {
    Level level = generate_rubble();
    Vec *spawns = level_spawns(&level, WORKLOAD_CHARACTERS);
    Workload *work = workload_new(&level, spawns, WALK_SPEED);
    work->ticks = (int)scaled(WORKLOAD_TICKS / 2);
    Tail ours = measure_tail(peer_amble(), &level, work),
         jolts = measure_tail(peer_jolt(), &level, work);
    report_beside_jolt("the median move in the rubble, against Jolt's", ours.median, jolts.median,
                       NO_TARGET);
    report_beside_jolt("the 99.9th percentile", ours.one_in_a_thousand, jolts.one_in_a_thousand,
                       NO_TARGET);
    report_beside_jolt("the worst", ours.worst, jolts.worst, NO_TARGET);
    free(work);
    free(spawns);
    level_free(&level);
}

enum { CORNER_CELLS = 250, CORNER_VISITS = 10, TICKS_IN = 40, TICKS_OUT = 20 };
static const double CORNER_SIDE = 2.5;

/* A floor and two walls that meet at the origin. */
static Level fine_corner(void) {
    const Vec x = {CORNER_SIDE, 0, 0}, y = {0, CORNER_SIDE, 0}, z = {0, 0, CORNER_SIDE};
    const Vec sheets[3][2] = {{z, x}, {y, z}, {x, y}};
    Level level = {0};
    for (int i = 0; i < 3; i++)
        level_add_sheet(&level, (Vec){0, 0, 0}, sheets[i], CORNER_CELLS, NULL);
    return level;
}

static Vec walk_for(const Peer *peer, void *self, Vec heading, int ticks) {
    Vec feet = {0, 0, 0};
    double vertical = 0;
    bool grounded = false;
    for (int tick = 0; tick < ticks; tick++) {
        if (peer->advance) peer->advance(self);
        vertical = next_vertical_speed(vertical, grounded, false);
        Vec velocity = raised(heading, vertical);
        grounded = peer->move(self, 0, &velocity, &feet);
    }
    return feet;
}

typedef struct Visits {
    double seconds_a_move;
    double completed; /* the share that reached the corner and left it again */
} Visits;

/* Each visit meets a wall at another angle, slides into the corner, presses there, and leaves. */
static Visits visit_corner(const Peer *peer, const Level *level) {
    Visits visits = {0};
    if (!peer) return visits;
    void *self = peer->create(1);
    peer->build(self, level);
    size_t count = scaled(CORNER_VISITS);
    double start = cpu_seconds();
    for (size_t i = 0; i < count; i++) {
        double angle = AMBLE_PI / 180 * (31 + 3.0 * i);
        Vec outward = {WALK_SPEED * amble_cos(angle), 0, WALK_SPEED * amble_sin(angle)};
        peer->spawn(self, 0, (Vec){1.5, 0.05, 1.5});
        Vec deepest = walk_for(peer, self, times(outward, -1), TICKS_IN);
        Vec end = walk_for(peer, self, outward, TICKS_OUT);
        bool went_in = distance(deepest, (Vec){BODY_RADIUS, 0, BODY_RADIUS}) < 0.05;
        bool came_out = plan_distance(deepest, end) > 0.95 * WALK_SPEED * TICKS_OUT * TICK_SECONDS;
        visits.completed += went_in && came_out;
    }
    visits.seconds_a_move = (cpu_seconds() - start) / (double)(count * (TICKS_IN + TICKS_OUT));
    visits.completed /= (double)count;
    peer->destroy(self);
    return visits;
}

void scenario_corner(void) {
    Level level = fine_corner();
    Visits ours = visit_corner(peer_amble(), &level), jolts = visit_corner(peer_jolt(), &level);
    report_beside_jolt("a move among 1 cm triangles, against Jolt's", ours.seconds_a_move,
                       jolts.seconds_a_move, AT_MOST(1));
    report_figure("walks in and out that Amble completed", 100 * ours.completed, "%",
                  AT_LEAST(100));
    if (peer_jolt()) report_figure("that Jolt completed", 100 * jolts.completed, "%", NO_TARGET);
    level_free(&level);
}
