/* Plays a scene, a tick at a time. */
#ifndef CLI_RUN_PLAY_H
#define CLI_RUN_PLAY_H

#include "scene/scene.h"

/* Where a character is in its script. */
typedef struct Cursor {
    size_t next_segment;
    size_t ticks_left;
    const Segment *begun; /* the last that began on this tick; null if none did */
} Cursor;

typedef struct Course Course;

typedef struct Play {
    Scene *scene;
    size_t tick;     /* the last one played */
    double dt, time; /* its length, and when it ended */
    Crowd crowd;     /* its results are that tick's, one a character */
    Cursor *cursors;
    Course *courses;  /* one a collider */
    size_t *restless; /* the colliders that may have somewhere to go */
    size_t restless_count;
    size_t next_edit, next_lag;
} Play;

/* Puts the colliders and characters into the scene's world. Call play_end in either case. */
bool play_begin(Play *play, Scene *scene, Problem *problem);

/* A problem names the tick. */
bool play_tick(Play *play, Problem *problem);

/* The two halves of play_tick: all that comes before the characters move, and their move. */
bool play_prepare_tick(Play *play, Problem *problem);
bool play_finish_tick(Play *play, Problem *problem);

void play_end(Play *play);

/* The name of a collider or character of the scene. */
static inline const char *owner_name(amble_owner owner) {
    return owner.user ? ((const Name *)owner.user)->text : "";
}

#endif
