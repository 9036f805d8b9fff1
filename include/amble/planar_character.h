/* 2D characters: the mover, the walker and crowds. Seen from the side, a character is a capsule or
 * a box of half width `radius`, and its position is its feet. Seen from above, it is a circle or a
 * square of half width `radius`, and its position is its centre. */
#ifndef AMBLE_PLANAR_CHARACTER_H
#define AMBLE_PLANAR_CHARACTER_H

#include "crowd.h"
#include "planar_world.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A character. */
typedef struct amble2_character_def {
    uint32_t size;
    /* Seen from above: it has no ground, every surface is a wall, and it slides alike in every
     * direction. To drive it with the walker, give it amble2_settings_top_down. */
    bool top_down;
    amble2_vec position;
    /* [+Y] Any length; {0, -1} where Y points down. Seen from above, it only turns a square. */
    amble2_vec up;
    amble_settings settings;
    amble_filter filter;
    uint64_t key; /* unique among characters; 0 takes the next free number */
    void *user;
} amble2_character_def;

/* A surface that a move met. */
typedef struct amble2_contact {
    amble_contact_kind kind;
    amble2_surface surface;
    amble2_vec point;  /* on the surface */
    amble2_vec normal; /* from the surface towards the body */
} amble2_contact;

/* What a character stands on. */
typedef struct amble2_ground {
    amble2_surface surface;
    amble2_vec point;
    amble2_vec normal;   /* of the side; at a corner, of the most upward side there */
    amble2_vec velocity; /* of the surface under the feet */
} amble2_ground;

/* A collider with a mass that gave way. Apply either the displacement or the impulse. */
typedef struct amble2_push {
    amble_owner owner;
    amble2_vec point;
    amble2_vec displacement;
    amble2_vec impulse; /* its mass * displacement / dt; zero if dt is */
} amble2_push;

/* The report of a move. Its contacts, pushes and events belong to the character, until its next
 * move. */
typedef struct amble2_move_result {
    amble2_vec position;
    bool grounded;
    bool wall;            /* a wall held this move back */
    bool ceiling;         /* a ceiling did */
    bool overlap;         /* the shape is still inside something */
    bool crushed;         /* moving colliders left it no room */
    amble2_ground ground; /* all zero unless grounded */
    double stepped;       /* height gained on ledges */
    double snapped;       /* height lost by following the ground down */
    double weight;        /* on ground that has a mass: the impulse against up */
    const void *contacts; /* read them with amble2_result_contact */
    const void *pushes;   /* read them with amble2_result_push */
    const amble_event *events;
    uint32_t contact_count, push_count, event_count;
} amble2_move_result;

/* One tick of a player's input. All zero is no input. */
typedef struct amble2_input {
    amble2_vec wish; /* where to go, in world axes; clamped to length 1 */
    bool jump;       /* held, it jumps again on landing; in water it strokes up */
    bool sink;       /* strokes down in water */
    bool crouch;
    bool drop; /* falls through the one-way collider underfoot */
    bool sprint, dash;
    /* This tick's travel, from an animation, in world axes. It replaces steering. */
    amble2_vec root_motion;
    bool root_motion_lifts; /* its part along up counts too, in place of gravity */
    bool animated;          /* it counts even if it is zero */
    uint32_t buttons;       /* the game's own, for its own moves */
    double axes[4];         /* likewise */
} amble2_input;

/* The report of a walker's tick. */
typedef struct amble2_walk_result {
    amble2_move_result move;
    amble2_vec velocity;       /* its own: without that of the ground that it stands on */
    amble2_vec world_velocity; /* its own and what it inherits */
    amble2_vec facing;         /* a horizontal unit vector */
    amble2_vec
        smooth_position; /* the feet, with steps smoothed as the eye's are, for drawing a model */
    amble2_vec eye;      /* with the smoothing of steps and crouching, if that is on */
    double height;       /* lower while it crouches */
    double submerged;    /* the wet share of its height, from 0 to 1 */
    bool crouching, swimming, climbing, eye_in_water;
    bool sliding; /* down a face that is too steep, or too slippery, to stand on */
    bool dashing, wall_sliding, mantling;

    /* What happened on this tick. */
    bool jumped, landed, bumped_head, entered_water, left_water;
    double landing_speed; /* towards the ground, if it landed */
} amble2_walk_result;

/* What one character of a crowd does this tick. */
typedef struct amble2_command {
    amble_character_id character;
    bool move_only; /* call the mover with `displacement`, not the walker with `input` */
    amble2_vec displacement;
    amble2_input input;
} amble2_command;

/* The fixed part of a character, for rollback: with its settings and its world, this decides its
 * path. It is plain data that may be copied and compared. */
typedef struct amble2_state {
    uint64_t words[sizeof(amble_state) / sizeof(uint64_t)];
} amble2_state;

/* For a character seen from above: a circle of radius 0.3 in AMBLE_MODE_FLY with no gravity. It
 * reaches `fly_speed` [6], and stops, at `fly_accel` [40]. */
AMBLE_API amble_settings amble2_settings_top_down(void);

/* For a platformer whose tiles are a unit wide: a box with a shaped jump, a dash and wall jumps. */
AMBLE_API amble_settings amble2_settings_platformer(void);

/* A character seen from the side, at the origin, with the default settings and filter. */
AMBLE_API amble2_character_def amble2_character_defaults(void);

/* Adds a character. It is not grounded until its first move. */
AMBLE_API amble_status amble2_character_create(amble_world *world, const amble2_character_def *def,
                                               amble_character_id *character);

/* Reads back everything in a def as it is now. The filter's arrays belong to the character, until
 * its filter changes. */
AMBLE_API amble_status amble2_character_get(const amble_world *world, amble_character_id character,
                                            amble2_character_def *def);

/* Turns the body about its centre. */
AMBLE_API amble_status amble2_character_set_up(amble_world *world, amble_character_id character,
                                               amble2_vec up);

/* Puts it somewhere else, and keeps its velocity, ground and timers. */
AMBLE_API amble_status amble2_character_set_position(amble_world *world,
                                                     amble_character_id character,
                                                     amble2_vec position);

/* Puts it somewhere else, and clears its velocity, ground and timers. */
AMBLE_API amble_status amble2_character_teleport(amble_world *world, amble_character_id character,
                                                 amble2_vec position);

/* Sets the walker's own velocity. One that points upward takes it off the ground. */
AMBLE_API amble_status amble2_character_set_velocity(amble_world *world,
                                                     amble_character_id character,
                                                     amble2_vec velocity);

/* Adds to its velocity, for knock-back and jump pads. In the air it is neither braked nor cut
 * short, and steering works relative to it. */
AMBLE_API amble_status amble2_character_launch(amble_world *world, amble_character_id character,
                                               amble2_vec velocity);

/* Turns it to face along the horizontal part of a direction. */
AMBLE_API amble_status amble2_character_set_facing(amble_world *world, amble_character_id character,
                                                   amble2_vec facing);

/* Reports a character as it is now, with its ground but no contacts or events. */
AMBLE_API amble_status amble2_character_inspect(const amble_world *world,
                                                amble_character_id character,
                                                amble2_walk_result *result);

/* Copies out the fixed part. For files and the network use amble_character_save. */
AMBLE_API amble_status amble2_character_get_state(const amble_world *world,
                                                  amble_character_id character,
                                                  amble2_state *state);

/* Puts back the fixed part. Settings, and the contacts and sensors that it is in, stay. */
AMBLE_API amble_status amble2_character_set_state(amble_world *world, amble_character_id character,
                                                  const amble2_state *state);

/* As amble_state_pack. */
AMBLE_API amble_status amble2_state_pack(const amble2_state *state, const amble2_state *base,
                                         void *buffer, size_t capacity, size_t *size);

/* As amble_state_unpack. */
AMBLE_API amble_status amble2_state_unpack(const void *data, size_t size, const amble2_state *base,
                                           amble2_state *state);

/* Moves a character by a displacement, under the game's own rules of speed and gravity. `dt` is
 * the time that the move takes, for conveyors and impulses. `result` may be null. */
AMBLE_API amble_status amble2_move(amble_world *world, amble_character_id character,
                                   amble2_vec displacement, double dt, amble2_move_result *result);

/* Runs one tick of the walker. A dt of 0 changes nothing. `input` and `result` may be null. */
AMBLE_API amble_status amble2_walk(amble_world *world, amble_character_id character,
                                   const amble2_input *input, double dt,
                                   amble2_walk_result *result);

/* Puts a solid character where it is said to be, by the rules of amble_place. */
AMBLE_API amble_status amble2_place(amble_world *world, amble_character_id character,
                                    amble2_vec position, double dt, amble2_move_result *result);

/* Moves a crowd by one tick, by the rules of amble_crowd_step. `jobs` and `results` may be null. */
AMBLE_API amble_status amble2_crowd_step(amble_world *world, const amble2_command *commands,
                                         size_t count, double dt, const amble_jobs *jobs,
                                         amble2_walk_result *results);

/* One of a move's contacts, in the order in which they were met; all zero past the last. */
AMBLE_API amble2_contact amble2_result_contact(const amble2_move_result *result, uint32_t index);

/* One of a move's pushes; all zero past the last. */
AMBLE_API amble2_push amble2_result_push(const amble2_move_result *result, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
