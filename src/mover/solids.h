/* Solid characters as obstacles: what a single move and a crowd share. */
#ifndef AM_MOVER_SOLIDS_H
#define AM_MOVER_SOLIDS_H

#include "mover/mover.h"

/* A character's shape at one stance, without its skin. `centre` is in the frame of `axes`, which
 * may be null for the world's. */
void am_stance_piece(const Character *character, const Stance *stance, Vec3 centre,
                     const Mat3 *axes, Piece *piece);

/* Whether a character's filter lets it meet another. */
bool am_character_meets(const Character *character, const Character *other);

/* A new last obstacle of the view, whose piece is to be filled in. Null if the view has failed. */
Piece *am_add_obstacle(Mover *mover, const Character *owner);

/* Adds the solid characters within reach of a move, in key order, but for those that a crowd call
 * is moving. Takes back the part of the carry that went into one of them. */
void am_add_bystanders(Mover *mover, Vec3 displacement);

/* Shifts the body before its move, as far as there is room. It adds no velocity. */
void am_nudge(Mover *mover, Vec3 offset);

/* Turns a fall onto another character into a shift sideways. `normal` is that of the contact, and
 * `away` leads from the other's centre to this one's. */
void am_slide_off(Mover *mover, Vec3 normal, Vec3 away, double blocked_fall);

#endif
