/* Playing a stretch of a scene again in a second world, in ways that must come to the same. */
#ifndef TESTS_SOAK_REPLAY_H
#define TESTS_SOAK_REPLAY_H

#include "judge.h"
#include "run/play.h"

/* The second world. It is built from the document when it is first needed. */
typedef struct Replay {
    json_t *document;
    Play play;
} Replay;

void end_replay(Replay *replay);

/* A world's moving parts. `items` is freed with free. */
typedef LIST(unsigned char) Save;

void save_world(const amble_world *world, Save *save);

/* Some ticks of one walker with steady input, among still things. */
typedef struct Span {
    Save start;
    int player;
    amble_input input;
    int ticks;
    double time;
    double fastest; /* that it went, or was told to go */
    Vec3 end;
} Span;

/* Whether shorter ticks end in the same place. A span of one tick is a long tick. */
bool holds_at_other_rates(Replay *replay, const Span *span);

/* Whether it ends in the same place while all the world moves steadily, in one of these ways. */
enum { WORLD_MOTIONS = 4 };
bool holds_in_a_moving_world(Replay *replay, const Span *span, int motion);

/* Whether the last tick of `play` gives the same bits from a save, with its commands reversed. */
bool holds_in_reverse_order(Replay *replay, const Save *before, const Play *play);

#endif
