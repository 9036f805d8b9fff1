/* The walker: input and dt in, a moving body out. It adds acceleration, gravity, jumping,
 * crouching, swimming, ladders and flight to the mover. */
#ifndef AMBLE_WALKER_H
#define AMBLE_WALKER_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One tick of a player's input. All zero is no input. */
typedef struct amble_input {
    amble_vec3 wish; /* where to go, in world axes; clamped to length 1 */
    bool jump;       /* held, it jumps again on landing; in water, or as a ghost, it rises */
    bool sink;       /* in water, or as a ghost, it goes down */
    bool crouch;     /* once let go, it stands up where there is room */
    bool drop;       /* falls through the one-way collider underfoot */
    bool sprint, dash;
    /* This tick's travel, from an animation, in world axes. It replaces steering. */
    amble_vec3 root_motion;
    bool root_motion_lifts; /* its part along up counts too, in place of gravity */
    bool animated;          /* it counts even if it is zero */
    uint32_t buttons;       /* the game's own, for its own moves */
    double axes[4];         /* likewise */
} amble_input;

/* The report of a walker's tick. */
typedef struct amble_walk_result {
    amble_move_result move;
    amble_vec3 velocity;       /* its own: without that of the ground that it stands on */
    amble_vec3 world_velocity; /* its own and what it inherits */
    amble_vec3 facing;         /* a horizontal unit vector */
    amble_vec3
        smooth_position; /* the feet, with steps smoothed as the eye's are, for drawing a model */
    amble_vec3 eye;      /* with the smoothing of steps and crouching, if that is on */
    double height;       /* lower while it crouches */
    double submerged;    /* the wet share of its height, from 0 to 1 */
    bool crouching, swimming, climbing, eye_in_water; /* at the end of the tick */
    bool sliding; /* down a face that is too steep, or too slippery, to stand on */
    bool dashing, wall_sliding, mantling;

    /* What happened on this tick. */
    bool jumped, landed, bumped_head, entered_water, left_water;
    double landing_speed; /* towards the ground, if it landed */
} amble_walk_result;

/* Runs one tick. A dt of 0 changes nothing. `input` and `result` may be null. */
AMBLE_API amble_status amble_walk(amble_world *world, amble_character_id character,
                                  const amble_input *input, double dt, amble_walk_result *result);

/* Sets the walker's own velocity. One that points upward takes it off the ground. */
AMBLE_API amble_status amble_character_set_velocity(amble_world *world,
                                                    amble_character_id character,
                                                    amble_vec3 velocity);

/* Adds to its velocity, for knock-back and jump pads. In the air it is neither braked nor cut
 * short, and steering works relative to it. */
AMBLE_API amble_status amble_character_launch(amble_world *world, amble_character_id character,
                                              amble_vec3 velocity);

/* Turns it to face along the horizontal part of a direction. */
AMBLE_API amble_status amble_character_set_facing(amble_world *world, amble_character_id character,
                                                  amble_vec3 facing);

/* Reports a character as it is now, with its ground but no contacts or events. */
AMBLE_API amble_status amble_character_inspect(const amble_world *world,
                                               amble_character_id character,
                                               amble_walk_result *result);

/* How far a point is under water, measured along `up` to the surface; 0 if it is dry. `filter` may
 * be null. */
AMBLE_API amble_status amble_water_depth(const amble_world *world, amble_vec3 point, amble_vec3 up,
                                         const amble_filter *filter, double *depth);

#ifdef __cplusplus
}
#endif
#endif
