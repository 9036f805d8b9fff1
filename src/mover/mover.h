/* One move of one character, as a transaction: begin, run, finish. Until it has finished, and if it
 * fails, nothing has changed but the arrays of the last report. */
#ifndef AM_MOVER_MOVER_H
#define AM_MOVER_MOVER_H

#include "mover/move.h"

typedef struct Transaction {
    Mover mover;
    Move move;
    amble_world *world;
    uint64_t flags_before;
    bool walks;  /* set by the walker, which runs the timers itself */
    Body fitted; /* the body that moves, while its own has no room */
    bool idle;   /* its last run only pressed down */
    amble_pose ground_pose;
    Vec3 carry;   /* of all its runs */
    double asked; /* the length of all their displacements */
    Limit limits[MOST_LIMITS];
    View view;
} Transaction;

/* Enough to ask questions with. It changes nothing but caches. */
void am_mover_open(Transaction *transaction, amble_world *world, Character *character);

void am_mover_begin(Transaction *transaction, amble_world *world, Character *character, double dt);

/* Crouches or stands before a run, whether or not there is room. */
void am_mover_set_stance(Transaction *transaction, const Stance *stance);

/* Moves the body between runs, as far as there is room. */
void am_mover_shift(Transaction *transaction, Vec3 offset);

/* The five steps of a move. A long tick is several runs, each with a share of the colliders'
 * motion.
 */
void am_mover_run(Transaction *transaction, const MoveRequest *request);

/* Stores the move in the character, works out the events, and fills `result`, which may be null.
 * It leaves a solid character's leaf to the crowd. */
amble_status am_mover_finish(Transaction *transaction, amble_move_result *result);

/* All of a plain move, for one that is not solid. */
amble_status am_mover_move(amble_world *world, Character *character, const MoveRequest *request,
                           amble_move_result *result);

/* All of a move that others make for it, by a shove or by carrying it. Its last report stays. */
amble_status am_mover_go_along(Transaction *transaction, amble_world *world, Character *character,
                               double dt);

/* Makes a move that is sure to change nothing, if this is one. */
bool am_mover_rests(amble_world *world, Character *character, const MoveRequest *request,
                    amble_move_result *result);

/* Whether a steep contact is the side of a ledge no higher than `limit`; if so, gives its top. */
bool am_find_ledge(const Mover *mover, const Move *move, const Contact *side, double limit,
                   Contact *top);

/* Makes the solid characters within `range` of the skin its obstacles, for a question. */
void am_find_company(Mover *mover, const Move *move, double range);

/* Whether the body could take a larger stance where it is. */
bool am_has_room(const Mover *mover, const Move *move, const Stance *larger);

#endif
