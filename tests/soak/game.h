/* A scene that is being played and judged. */
#ifndef TESTS_SOAK_GAME_H
#define TESTS_SOAK_GAME_H

#include "company.h"
#include "replay.h"

/* Seconds. A longer tick is one that the walker must play in parts. */
#define LONG_TICK 0.05

/* The span that a player is in. */
typedef struct Watch {
    Span span;
    bool open, saved;
    bool rides;   /* it began on the ground, and kept out of water, which has no current */
    bool outruns; /* its snap, on a slope */
} Watch;

typedef struct Game {
    Play play;
    Stage stage;
    Prop props[MOST_PROPS];
    Player players[MOST_PLAYERS];
    Dossier dossiers[MOST_PLAYERS];
    uint64_t sensors_inside[MOST_PLAYERS];
    Company company;
    Replay replay;
    Watch watches[MOST_PLAYERS];
    Save before_step;
    bool water_moves;
} Game;

/* Replays are dear, so with many players only some are made. */
bool is_sampled(const Game *game, int index, uint64_t one_in);

/* Cuts a walker's time into spans of steady input, and judges each as it ends. A long tick is a
 * span of its own. */
FaultKind watch_span(Game *game, int index);

#endif
