/* Judges a trace against its level, in doubles and with none of any peer's code. */
#ifndef BENCH_JUDGE_H
#define BENCH_JUDGE_H

#include "oracle/grid.h"
#include "workload.h"

/* Counts of character-ticks. Spawns and teleports are left out. */
typedef struct Faults {
    long nans;
    long penetrations; /* the body is more than 1 mm inside the level */
    long tunnels;      /* its centre passed through a triangle, and there was no way round */
    long false_ground; /* grounded, with nothing within 10 cm of the lower half of its foot */
    long jitter;       /* the third or later reversal in a row, on one heading */
} Faults;

Faults judge(Grid *grid, const Workload *work);

#endif
