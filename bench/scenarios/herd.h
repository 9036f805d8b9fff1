/* A world with characters that wander in it as the workload's do, for comparing two ways of using
 * Amble. Only the library's calls are timed. */
#ifndef BENCH_HERD_H
#define BENCH_HERD_H

#include <stdatomic.h>

#include "vector.h"
#include "workload.h"

/* Which call moves the characters. */
typedef enum Driver { DRIVE_MOVER, DRIVE_WALKER, DRIVE_CROWD, DRIVE_PLANAR } Driver;

typedef struct Member {
    Vec spawn, feet, next_feet, heading;
    double vertical_speed;
    uint64_t seed;
    bool grounded;
} Member;

typedef struct Herd {
    amble_world *world;
    atomic_size_t bytes, most_bytes; /* that the world holds */

    /* These may be changed before the characters are added. */
    Driver driver;
    amble_settings settings;
    Vec axes[3];            /* the X, Y and Z of spawns and headings, in the world */
    double speed;           /* at 0 they stand, and do not jump */
    bool along_x;           /* they walk only left and right */
    const Vec *goal;        /* if given, they all head for it, and do not jump */
    double lowest;          /* one that falls below this goes back to its spawn */
    const amble_jobs *jobs; /* for DRIVE_CROWD */
    void (*before_tick)(struct Herd *herd); /* not timed */
    void *context;

    size_t count;
    Member *members;
    amble_command *commands;
    amble_walk_result *results; /* for DRIVE_CROWD */
    uint64_t tick;
} Herd;

/* What a character and tick came to, on average. */
typedef struct Cost {
    double cpu_ns, wall_ns;
    double travel; /* in plan */
} Cost;

Herd *herd_new(Driver driver);
void herd_free(Herd *herd);

amble_collider_id herd_place(Herd *herd, amble_shape_id shape, amble_pose pose);
void herd_place_level(Herd *herd, const Level *level);

/* A floor at 0 if wanted, and endless walls round the square from the origin. */
void herd_fence(Herd *herd, double side, bool with_floor);

void herd_populate(Herd *herd, const Vec *spawns, size_t count);

/* Like find_spawns, but it dies if there are too few. */
Vec *level_spawns(const Level *level, size_t count);

/* Lets herds settle, then times them in turns, so that all feel the same load on the machine. */
void herds_measure(Herd *const *herds, size_t count, Cost *costs);

#endif
