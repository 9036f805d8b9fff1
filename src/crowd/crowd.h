/* One crowd call. Everyone first moves against the world alone. Then, in rounds, solid characters
 * whose moves conflict get a fence between them and move again, until no conflict is left. A round
 * reads only what the last one left, so neither the order of the list nor threads can matter. */
#ifndef AM_CROWD_CROWD_H
#define AM_CROWD_CROWD_H

#include <amble/crowd.h>

#include "mover/solids.h"

/* How one command went. */
typedef struct Outcome {
    amble_status status;
    bool moved; /* it has a finished move that a failure must take back */
    bool solid;
} Outcome;

/* A plane that keeps a figure from another. Vectors are in world axes. */
typedef struct Fence {
    Vec3 normal;  /* towards the figure */
    double share; /* how far it may advance from its base; below 0, how far it should give way */
    uint32_t other;
    uint32_t next;  /* 1 + the index of the figure's next fence, in the order of keys; or 0 */
    uint32_t round; /* in which it was made */
    bool firm;      /* it holds whatever the other does; else it counts on the other's retreat */
} Fence;

/* A solid character of the crowd, at the index of its command. Points are the body's centre. */
typedef struct Figure {
    Aabb box; /* holds the body and its skin all through the tick */
    Character *character;
    const Stance *stance;
    uint32_t
        leaf; /* the character's, and its reach: a large crowd's characters are slow to fetch */
    double reach;
    Vec3 start, base, end; /* before the tick, once carried, and after its move */
    double stray;          /* how far a long slide may have left the line from base to end */
    Vec3 held_back;        /* the part of its carry that other figures took back */
    Vec3 claim;            /* what this round adds to that */
    uint32_t first_fence;  /* as Fence's `next` */
    uint32_t overlaps;     /* its fences with a share below 0 */
    uint32_t holds;        /* how often it has been held back */
    bool yields;           /* obstacles can change its move */
    bool sees_bystanders;  /* a solid character that is not in the list is near */
    bool breached;         /* getting out of a collider took it past a fence */
    bool suspect;          /* it may have a conflict */
    bool queued;
} Figure;

/* Indices of commands, with room for all. */
typedef struct Queue {
    uint32_t *items;
    uint32_t count;
} Queue;

typedef struct Crowd {
    amble_world *world;
    const amble_command *commands;
    uint32_t count;
    double dt;
    const amble_jobs *jobs;
    amble_walk_result *results;

    /* All in the roster's scratch. From `figures` on, only in a world with solid characters. */
    amble_state *before;
    Outcome *outcomes;
    Figure *figures;
    Queue changed, pending; /* in the last round, and in this one */
    Fence *fences;
    uint32_t fence_count, round;
    amble_status status;
} Crowd;

/* Points the crowd's arrays into the roster's scratch, with room for that many fences. What they
 * held is kept. False if there is no memory. */
bool am_crowd_lay_out(Crowd *crowd, size_t fences);

/* Runs a task of the crowd on the host's jobs, or here if that is not worth it. */
void am_crowd_share_out(Crowd *crowd, amble_task *task, uint32_t count);

/* Starts to fetch the figures that come a little later in a list of `count`. */
void am_crowd_fetch_ahead(const Crowd *crowd, const uint32_t *indices, size_t count);

/* Carries out one command. A figure that has moved before starts over, within its fences. */
void am_crowd_move(Crowd *crowd, uint32_t index, Character *character);

/* Ends all conflicts between the figures, which have each moved once. */
amble_status am_crowd_part(Crowd *crowd);

/* How two figures meet. The normal points from the second to the first. */
typedef struct Encounter {
    Vec3 normal;
    double gap; /* along the normal, between their bases, less the skin */
} Encounter;

/* Whether their moves from base to end bring two figures within a skin, or they start so. Swapping
 * them only turns the normal round. */
bool am_figures_collide(const amble_world *world, const Figure *first, const Figure *second,
                        Encounter *encounter);

/* Likewise for being carried from start to base. The gap is minus the depth that carrying added. */
bool am_carries_collide(const Figure *first, const Figure *second, Encounter *encounter);

/* Whether their shapes overlap where their moves end. */
bool am_figures_overlap(const Figure *first, const Figure *second);

/* Sets a figure's box from its points. */
void am_figure_bound(Figure *figure);

#endif
