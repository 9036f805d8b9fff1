/* The rules among solid characters. */
#ifndef TESTS_SOAK_COMPANY_H
#define TESTS_SOAK_COMPANY_H

#include "judge.h"

/* What the judge remembers of two of them. */
typedef struct Pair {
    bool near;           /* they may touch within a tick or so */
    bool apart;          /* they do not overlap */
    bool has_skin;       /* they are a skin apart, or nearly */
    bool has_whole_skin; /* so that recovery has nothing to do */
    double heaped;       /* seconds for which they have overlapped, with room about them */
} Pair;

/* All the characters of a scene. The keys of the reports' owners are those of the players' defs. */
typedef struct Company {
    const Stage *stage;
    int count;
    const Player *players;
    const amble_command *commands;
    const amble_walk_result *reports;
    Dossier *dossiers;
    Pair pairs[MOST_PLAYERS][MOST_PLAYERS]; /* the later player first */
    double perched[MOST_PLAYERS];           /* seconds */
    Vec3 last_steps[MOST_PLAYERS];
    Vec3 asked[MOST_PLAYERS];
    bool repeats[MOST_PLAYERS]; /* it asked for that on the last tick too */
    Vec3 carries[MOST_PLAYERS]; /* by what each inherited as the tick began */
    bool presses[MOST_PLAYERS], were_driven[MOST_PLAYERS]; /* on the last tick */
} Company;

/* For a player that has been placed or has changed its shape. */
void forget_pairs(Company *company, int player);

/* After the move and before judge_tick: tells each dossier what the others may have done to it. */
void note_jostling(Company *company);

/* After judge_tick of them all. */
FaultKind judge_company(Company *company, int player);

#endif
