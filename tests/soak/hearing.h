/* One tick of one character, as the judge's files share it. */
#ifndef TESTS_SOAK_HEARING_H
#define TESTS_SOAK_HEARING_H

#include "judge.h"

typedef struct Hearing {
    const Stage *stage;
    const Player *player;
    const amble_settings *settings;
    const amble_command *command;
    const amble_walk_result *report;
    const amble_move_result *move;
    const Dossier *was;
    Dossier now;
} Hearing;

/* Follows the checks of clearance. */
FaultKind judge_momentum(Hearing *hearing);

#endif
