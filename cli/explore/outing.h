/* An outing: a new character runs and jumps at random for a few seconds, then comes to rest. Its
 * start and its seed decide all of it. */
#ifndef CLI_EXPLORE_OUTING_H
#define CLI_EXPLORE_OUTING_H

#include "explore/atlas.h"

enum { TICKS_A_SECOND = 60, OUTING_TICKS = 3 * TICKS_A_SECOND, MOST_STRIDES = 16 };

/* The seed of an outing with no input at all. */
static const uint64_t STAND_STILL = 0;

/* Input that is held for a while. */
typedef struct Stride {
    uint32_t ticks;
    amble_input input;
} Stride;

/* The first footing in a spot. */
typedef struct Visit {
    amble_vec3 position;
    uint32_t tick;
    bool walked; /* it came from the last spot without leaving the ground */
} Visit;

typedef struct Outing {
    uint32_t spot; /* that it starts from */
    Route route;   /* `from` and `seed` are given; the rest is filled in */
    amble_character_id character;
    amble_status status;
    LIST(Visit) visits;
    bool fell, jumped; /* out of the world; and on leaving the ground for the last time */
    amble_vec3 brink;  /* if it fell: the last point of the level that was under it */
} Outing;

/* Returns how many strides there are. The last lasts as long as an outing can. */
size_t outing_strides(const Site *site, uint64_t seed, Stride strides[MOST_STRIDES]);

/* A direction in plan, rounded so that it reads well in a scene file. */
amble_vec3 outing_heading(const Site *site, double turns);

/* Plays outings, on the job system's threads. */
bool outings_play(const Atlas *atlas, Outing *outings, size_t count, const amble_jobs *jobs,
                  Problem *problem);

#endif
