/* Moves of a game's own. A move is two callbacks over a tick, and keeps what it must remember in
 * the state's `data`, so that it is saved, hashed and rolled back with the rest. The walker's
 * built-in moves are written on this same interface.
 *
 * All vectors here are in the body's frame: +Y is up, +X is its side, and the origin is its feet.
 * So a move works for any up, and in 2D. With the default up and side, the axes are the world's. */
#ifndef AMBLE_TICK_H
#define AMBLE_TICK_H

#include "state.h"
#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most moves that one character can be given. */
#define AMBLE_MAX_CUSTOM_MOVES 64

/* One tick of one walker, or one part of a long tick. */
typedef struct amble_tick {
    /* To read. */
    amble_character_id character;
    const amble_settings *settings;
    const amble_input *input; /* its vectors are in world axes */
    amble_vec3 wish;          /* at most 1 long */
    amble_vec3 root_velocity; /* the input's root motion, a second */
    double height;            /* as it stands or crouches */
    double submerged;         /* the wet share of that */
    amble_vec3 water_velocity;
    amble_surface_def surface;       /* of the ground; neutral in the air */
    bool jump_pressed, dash_pressed; /* down now, and up on the tick before */
    uint32_t pressed;                /* likewise, of the input's `buttons` */
    uint64_t flags_before;           /* the state's, before those of the modes were cleared */

    /* To change. Of the state: `data`, the timers and the walker's flags. Its position, ground and
     * velocities are brought up to date only after the whole tick. */
    amble_state *state;
    double dt;           /* `plan` may shorten it: the rest of the time is then a part of its own */
    amble_vec3 velocity; /* its own; contacts clip it after the move */
    amble_vec3 inherited; /* of what it stands on, holds or has left; it moves by that too */
    amble_vec3 facing;
    amble_vec3 travel; /* its own displacement, which a mode must set */
    bool grounded;     /* it stands, and is not on its way up; `after` may take that away */
    bool jumped;       /* set it to report a jump */

    /* What steering, falling and turning go by. They start as the settings give them. */
    double top_speed, accel, gravity, max_fall_speed, turn_speed;
    bool steered; /* the horizontal velocity is settled: no steering or braking follows */

    /* How the move collides. */
    bool no_snap; /* it neither follows the ground down, nor climbs steps */
    bool flies;   /* every face turns it by its true normal, which may send it upward */
    bool floats;  /* an overhang that it presses on does not push it down */
    bool noclip;  /* it meets nothing but sensors */
    bool drop;    /* it falls through the one-way collider underfoot */

    /* What came of the move, for `after`. */
    amble_vec3 moved;              /* by its own travel */
    bool wall, ceiling;            /* one held it back */
    bool was_grounded;             /* as `grounded` was before the move */
    const amble_contact *contacts; /* of the whole tick so far, in world axes */
    uint32_t contact_count;
} amble_tick;

/* A move or a mode. Either callback may be null. They may query the world but not change it, may be
 * called more than once for a tick and on any of a crowd's threads, and must depend on nothing that
 * changes but the tick. */
typedef struct amble_custom_move {
    /* Before the body moves. A move changes the tick and returns false. A mode also sets `travel`,
     * and returns true: no later `plan` is then called, the built-in ones included. */
    bool (*plan)(amble_tick *tick, void *context);
    /* After the body has moved, whoever planned that, and after the built-in ones. */
    void (*after)(amble_tick *tick, void *context);
    void *context;
} amble_custom_move;

/* What a probe found. */
typedef struct amble_tick_hit {
    double distance; /* that the body can go before it is a skin away */
    amble_vec3 point, normal;
    amble_vec3 velocity; /* of the surface there */
    amble_surface surface;
} amble_tick_hit;

/* A ledge that the body could get onto, by going straight up and then ahead. */
typedef struct amble_ledge {
    amble_vec3 point;  /* on its top */
    amble_vec3 inward; /* against its side: unit and horizontal */
    amble_owner owner;
    bool crouched; /* it has room there only if it crouches */
} amble_ledge;

/* The ladder that a body overlaps. */
typedef struct amble_ladder {
    amble_vec3 facing;   /* towards it: unit and horizontal */
    amble_vec3 velocity; /* at the body */
    double room;         /* how much nearer a climber may come without passing through it */
    double lean;         /* how far it goes along `facing` for each unit that it rises */
    double top;          /* of the parts that the body overlaps */
} amble_ladder;

/* Gives a character these moves, in place of any that it had. They are planned in order, before the
 * built-in ones. Like a filter's callbacks, they are not saved. */
AMBLE_API amble_status amble_character_set_moves(amble_world *world, amble_character_id character,
                                                 const amble_custom_move *moves, size_t count);

/* The calls below take the tick that a callback was given, and only during that callback. */

/* The horizontal velocity approaches wish * `top_speed` at `accel`, and sets the horizontal travel.
 */
AMBLE_API void amble_tick_steer(amble_tick *tick);

/* Sets the vertical velocity and travel under `gravity`, exactly. */
AMBLE_API void amble_tick_fall(amble_tick *tick);

/* Takes off at a speed, as a jump of its own that `jump_cut` may shorten. */
AMBLE_API void amble_tick_jump(amble_tick *tick, double speed);

/* Crouches, or stands if there is room. Returns whether it now is as asked. */
AMBLE_API bool amble_tick_crouch(amble_tick *tick, bool crouch);

/* Moves the body at once, as far as there is room. That adds no velocity. */
AMBLE_API void amble_tick_shift(amble_tick *tick, amble_vec3 offset);

/* Goes along with a collider, or a host's body, for this tick: sets `inherited` to its velocity at
 * the body. False if it is gone. */
AMBLE_API bool amble_tick_hold(amble_tick *tick, uint64_t key, uint64_t body);

/* Whether the body, put at `from`, would meet anything on its way along `displacement`. In each of
 * these probes `hit` may be null. */
AMBLE_API bool amble_tick_sweep(amble_tick *tick, amble_vec3 from, amble_vec3 displacement,
                                amble_tick_hit *hit);

/* The nearest wall within `reach` of the skin that faces against a direction, or with a direction
 * of zero, any way. A wall is within 30 degrees of upright. */
AMBLE_API bool amble_tick_wall(amble_tick *tick, amble_vec3 direction, double reach,
                               amble_tick_hit *hit);

/* Whether the body, put at `from`, touches a wall in a direction whose walkable top is at most
 * `reach` above its feet. */
AMBLE_API bool amble_tick_ledge(amble_tick *tick, amble_vec3 from, amble_vec3 direction,
                                double reach, amble_ledge *ledge);

/* How far the axis of a standing body is past a drop that it could fall down, and the way out. */
AMBLE_API double amble_tick_overhang(amble_tick *tick, amble_vec3 *outward);

/* Whether the body, put at `from`, overlaps a ladder. One that is `holding` reaches it until its
 * feet are a skin above the top. */
AMBLE_API bool amble_tick_ladder(amble_tick *tick, amble_vec3 from, bool holding,
                                 amble_ladder *ladder);

/* The feet in the world, as they are now. */
AMBLE_API amble_vec3 amble_tick_position(const amble_tick *tick);

/* Turn a vector from the world's axes to the body's. */
AMBLE_API amble_vec3 amble_tick_to_body(const amble_tick *tick, amble_vec3 vector);

/* The other way round. */
AMBLE_API amble_vec3 amble_tick_to_world(const amble_tick *tick, amble_vec3 vector);

#ifdef __cplusplus
}
#endif
#endif
