/* What the files of the carry share. */
#ifndef AM_MOVER_RIDE_H
#define AM_MOVER_RIDE_H

#include "mover/stages.h"

/* The motion of the point that the body rides on, over a whole tick. */
typedef struct Ride {
    bool turns;
    amble_pose from, to;
    Vec3 arm;   /* from the ground's origin to that point, in the ground's frame */
    Vec3 shift; /* of that origin, in the view's frame */
} Ride;

/* It rides by the centre of its foot, which stays as far from the ground however that tilts. */
static inline Vec3 foot_of(const Mover *mover, const Move *move) {
    return v_add(move->feet, vec3(0, mover->body->rounding, 0));
}

/* A carry has slides of its own, whatever `max_slides` is: one that ended at a wall would leave the
 * body with a velocity along it that it has not got. Returns the move as it was. */
static inline Move begin_carry(Slide *slide, Move *move, Vec3 offset) {
    enum { LEAST_SLIDES = 4 };
    Move start = *move;
    if (move->slides_left < LEAST_SLIDES) move->slides_left = LEAST_SLIDES;
    slide_begin(slide, move, offset);
    return start;
}

/* ride.c. Times are shares of the tick; `time` is the one at which the body is where it is. */
Ride am_ride_between(const Mover *mover, const Move *move, amble_pose from, amble_pose to,
                     double time);
Vec3 am_ride_offset(const Mover *mover, const Ride *ride, double start, double end);
void am_turn_with(const Mover *mover, Move *move, const Ride *ride, double share);
/* To a rider, a wall that keeps it from being carried is one that pushes it back. That uses up no
 * slides. */
void am_note_held_back(const Mover *mover, Move *move, const Move *start, Vec3 offset);
/* Being carried collides like any move, but only with what stands still. */
void am_be_moved(const Mover *mover, Move *move, Vec3 offset, bool on_foot);

/* pushers.c: takes this run's share of a ride, and yields to all that moves but `ground`, which may
 * be NULL. */
void am_play_tick(const Mover *whole, Move *move, const Actor *ground, const Ride *ride);

#endif
