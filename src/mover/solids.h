/* Solid characters as obstacles: what a single move and a crowd share. */
#ifndef AM_MOVER_SOLIDS_H
#define AM_MOVER_SOLIDS_H

#include "mover/mover.h"

static inline bool character_meets(const Character *character, const Character *other) {
    return other->key != character->key && am_filter_meets(character->filter, other);
}

/* A new last obstacle of the mover, whose piece is to be filled in. Null if the view has failed. */
Piece *am_add_obstacle(Mover *mover, const Character *owner);

/* Adds the solid characters within reach of a move, in key order, but for those that a crowd call
 * is moving. Takes back the part of the carry that went into one of them. */
void am_add_bystanders(Mover *mover, Move *move, Vec3 displacement);

/* The default ObstacleSource of a solid character: the others, where they stand. */
void am_find_solid_characters(void *context, Mover *mover, Move *move);

/* Shifts the body before its move, as far as there is room. It adds no velocity. */
void am_nudge(const Mover *mover, Move *move, Vec3 offset);

/* Turns a fall onto another character into a shift sideways. `normal` is that of the contact, and
 * `away` leads from the other's centre to this one's. */
void am_slide_off(const Mover *mover, Move *move, Vec3 normal, Vec3 away, double blocked_fall);

#endif
