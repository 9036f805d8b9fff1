/* The work that every peer does. 256 characters ignore each other for 1200 ticks. Each picks a new
 * heading every second, steers a little on every tick, and asks to jump on one tick in 120. The
 * benchmark applies gravity, and the peer moves the character. One that falls 10 m below the level
 * goes back to its spawn. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "peers/peer.h"

enum { WORKLOAD_CHARACTERS = 256, WORKLOAD_TICKS = 1200, TICKS_A_HEADING = 60 };

#define WALK_SPEED 5.0
#define FAST_SPEED 40.0
#define JUMP_SPEED 6.0
#define FALL_LIMIT 10.0

/* Where a character is after a tick. It has no padding, so that a trace can be hashed. */
typedef struct Sample {
    amble_vec3 feet;
    int32_t grounded, teleported;
} Sample;

/* All input is drawn ahead of the timed loop. */
typedef struct Workload {
    int ticks; /* how many to run: all of them, unless this is lowered */
    double lowest_allowed;
    double headings[WORKLOAD_TICKS][WORKLOAD_CHARACTERS][2];
    uint8_t jumps[WORKLOAD_TICKS][WORKLOAD_CHARACTERS];
    Sample trace[WORKLOAD_TICKS + 1]
                [WORKLOAD_CHARACTERS]; /* of the last run; tick 0 is the spawn */
} Workload;

/* What some runs of one peer came to. */
typedef struct Outcome {
    double best_ns, worst_ns; /* CPU time a character and tick, in the fastest and slowest run */
    double build_ms;
    double mean_distance; /* in plan */
    double grounded_share;
    int teleports;
    bool repeatable;
    uint32_t trace_hash;
} Outcome;

/* A velocity in plan, with every direction equally likely. */
amble_vec3 draw_heading(uint64_t *seed, double speed);

/* Turns a heading by up to half a degree, since a hand on a mouse never repeats a move. Returns
 * whether to jump. */
bool draw_input(uint64_t *seed, amble_vec3 *heading);
double next_vertical_speed(double speed, bool grounded, bool jump);

/* Free it with free(). */
Workload *workload_new(const Level *level, const amble_vec3 *spawns, double speed);
uint32_t workload_input_hash(const Workload *work);

/* One run in progress, into the work's trace. */
typedef struct Run {
    Workload *work;
    const Peer *peer;
    void *self; /* the peer's world, with the level built */
    int tick;
    double vertical[WORKLOAD_CHARACTERS];
} Run;

Run run_begin(Workload *work, const Peer *peer, void *self);

/* Returns the seconds that they took. */
double run_ticks(Run *run, int count);

/* Adds what the trace tells to an outcome. */
void workload_summarise(const Workload *work, Outcome *outcome);

/* Builds the level in a peer, and runs the work in it some times. */
Outcome workload_measure(Workload *work, const Peer *peer, const Level *level, int runs);

#endif
