/* An outing: a new character runs and jumps at random for a few seconds, then comes to rest. Its
 * start and its seed decide all of it. */
#ifndef CLI_EXPLORE_OUTING_H
#define CLI_EXPLORE_OUTING_H

#include "explore/atlas.h"

enum { TICKS_A_SECOND = 60, OUTING_TICKS = 3 * TICKS_A_SECOND, MOST_STRIDES = 16 };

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
    Run run; /* its end is filled in. Its ticks are too, and are given only for one heading */
    amble_character_id character;
    amble_status status;
    LIST(Visit) visits;
    bool fell, jumped;     /* out of the world; and on leaving the ground for the last time */
    amble_vec3 void_point; /* if it fell: where it sank past the brink, at the brink's height */
    bool strayed;          /* out of the atlas, onto the backdrop */
    amble_vec3 brink;      /* if it fell: the last point of the level that was under it */
} Outing;

/* Returns how many strides there are. The last lasts as long as an outing can. */
size_t outing_strides(const Site *site, const Run *run, Stride strides[MOST_STRIDES]);

/* Plays outings, on the job system's threads. */
bool outings_play(const Atlas *atlas, Outing *outings, size_t count, const amble_jobs *jobs,
                  Problem *problem);

#endif
