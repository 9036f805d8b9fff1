/* Saving and restoring, for rollback, prediction and saved games. Saved things are matched by key,
 * so they can be restored into another world that was built with the same keys. */
#ifndef AMBLE_STATE_H
#define AMBLE_STATE_H

#include "character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bits of amble_state's `flags`. */
typedef enum amble_state_flag {
    AMBLE_STATE_GROUNDED = 1 << 0,
    AMBLE_STATE_ON_EDGE = 1 << 1,  /* its support is an edge, not a face */
    AMBLE_STATE_ON_LEDGE = 1 << 2, /* its support is the steep side of a ledge */
    AMBLE_STATE_HAS_BASE = 1 << 3, /* it has stood somewhere since it was placed */
    AMBLE_STATE_OVERLAP = 1 << 4,  /* it is inside something */
    AMBLE_STATE_CRUSHED = 1 << 5,  /* and moving colliders put it there */
    AMBLE_STATE_DROPPING = 1 << 6, /* it is falling through a one-way collider */
    AMBLE_STATE_CROUCHING = 1 << 7,
    AMBLE_STATE_SWIMMING = 1 << 8,
    AMBLE_STATE_CLIMBING = 1 << 9,
    AMBLE_STATE_WET = 1 << 10,          /* some of it is in water */
    AMBLE_STATE_JUMP_HELD = 1 << 11,    /* the present press of jump has been used in water */
    AMBLE_STATE_LET_GO = 1 << 12,       /* it has jumped off the ladder that it still overlaps */
    AMBLE_STATE_CLIMBING_OUT = 1 << 13, /* it is heaving itself out of water, onto a bank */
    AMBLE_STATE_HEAD_HELD = 1 << 14,    /* a ceiling stopped its rise on the last tick */
    AMBLE_STATE_PUSHING = 1 << 15,      /* it has followed a collider that is yet to give way */
    AMBLE_STATE_SLIDING = 1 << 16,
    AMBLE_STATE_JUMPING = 1 << 17,   /* it is rising from a jump of its own */
    AMBLE_STATE_JUMP_DOWN = 1 << 18, /* the buttons, on the last tick */
    AMBLE_STATE_DASH_DOWN = 1 << 19,
    AMBLE_STATE_DASHING = 1 << 20,
    AMBLE_STATE_MANTLING = 1 << 21,
    AMBLE_STATE_WALL_SLIDING = 1 << 22,
    AMBLE_STATE_LOST_LEDGE = 1 << 23, /* its mantle was stopped; it has yet to stand or jump */
    AMBLE_STATE_CORRECTED = 1 << 24 /* amble_place last took it too far for that to be a velocity */
} amble_state_flag;

/* Stands for an owner's `body` where a key is a character's, not a collider's. */
#define AMBLE_CHARACTER_BODY UINT64_MAX

/* The size of the game's own block in a state: 128 bytes. */
#define AMBLE_DATA_WORDS 16

/* An amble_surface without its owner. */
typedef struct amble_surface_part {
    uint32_t child, triangle;
    amble_cell cell;
    uint16_t material;
    int8_t face;
    uint8_t role;
} amble_surface_part;

/* The fixed part of a character: with its settings and its world, this decides its path. It is
 * plain data with no padding or pointers. For a file or another machine, use
 * amble_character_save. */
typedef struct amble_state {
    amble_vec3 position;
    amble_vec3 up;             /* a unit vector */
    amble_vec3 side;           /* as it was given */
    amble_vec3 velocity;       /* the walker's own */
    amble_vec3 inherited;      /* the velocity of the ground that it stands on, or has left */
    amble_vec3 support_normal; /* of its contact with the ground, in axes of side, up and across */
    amble_vec3 ground_normal;  /* of the face there, in the same axes */
    amble_pose ground_pose;    /* where the ground was at its last move */
    uint64_t ground_key, ground_body; /* as in amble_owner; see AMBLE_CHARACTER_BODY */
    amble_surface_part ground_part;
    uint64_t tick;      /* the world's, at its last move */
    double base;        /* the height of its last support, relative to the feet */
    double coyote_left; /* seconds in which a jump still works */
    double buffer_left; /* seconds for which a jump is still remembered */
    double eye_offset;  /* along up: the smoothed eye's lag */
    uint64_t flags;     /* amble_state_flag bits */
    double lead;        /* seconds by which the walker is ahead of plain moves, in that tick */
    double fit_radius, fit_height; /* its old size, until the new one fits; else 0 */
    amble_vec3 motion;             /* of a solid character: its velocity over its last move */
    amble_vec3 aim;   /* of a pushable one: the horizontal direction that it asked for */
    amble_vec3 swing; /* its last move, if it may be shaking; in axes of side, up and across */

    /* The walker's moves. All vectors but the first are in axes of side, up and across. */
    amble_vec3 facing;
    amble_vec3 launch;            /* the part of its velocity that is not braked in the air */
    amble_vec3 pressing;          /* the velocity that it would have too, but for what it pushes */
    amble_vec3 downhill;          /* of a slide; zero if there is no way across it */
    amble_vec3 heading;           /* of a dash, a climb, a slide or a mantle, */
    double move_left;             /* with the seconds or the length that are left of it */
    double rise_left;             /* of a mantle, */
    uint64_t held_key, held_body; /* and its ledge */
    double dash_cooldown, steering_lock; /* seconds that are left of these */
    double crouch_offset;                /* along up: the eye's lag behind a crouch */
    uint32_t air_jumps_used, air_dashes_used;
    uint32_t buttons;    /* the game's own, on the last tick */
    uint16_t diversions; /* ticks on end, up to 5, that did not go as their contacts said */
    uint16_t reversals;  /* a bit for each of the last moves that went back along a swing */

    /* The game's own bytes, for its own moves. They start as zero, and a teleport keeps them. A
     * save holds them as words, so between machines of either byte order keep to 64-bit fields. */
    uint64_t data[AMBLE_DATA_WORDS];
} amble_state;

/* No packed state is larger than this. */
#define AMBLE_MAX_PACKED_STATE (2 * sizeof(amble_state))

/* What a saved world held, and the world that it was restored into did not. */
typedef struct amble_missing_key {
    uint64_t key;   /* 0 if nothing was missing */
    bool character; /* or else it is a collider's */
} amble_missing_key;

/* Copies out the fixed part. */
AMBLE_API amble_status amble_character_get_state(const amble_world *world,
                                                 amble_character_id character, amble_state *state);

/* Puts back the fixed part, with its rotation normalised. Settings, and the contacts and sensors
 * that it is in, stay. */
AMBLE_API amble_status amble_character_set_state(amble_world *world, amble_character_id character,
                                                 const amble_state *state);

/* Writes a state, without loss, as its differences from `base`: an earlier one that the receiver
 * has too, or null. `size` is set to the bytes that it takes. A null buffer only measures. */
AMBLE_API amble_status amble_state_pack(const amble_state *state, const amble_state *base,
                                        void *buffer, size_t capacity, size_t *size);

/* Checks and reads what amble_state_pack wrote. Another `base` than that call had is an error,
 * unless it gives the same state. `state` may be `base`. */
AMBLE_API amble_status amble_state_unpack(const void *data, size_t size, const amble_state *base,
                                          amble_state *state);

/* Writes a whole character in a versioned, endian-safe form: the fixed part, its settings, up and
 * side, its filter's mask and lists, and its present contacts and sensors. `size` is set to the
 * bytes that it takes. A null buffer only measures; one that is too small is an error. */
AMBLE_API amble_status amble_character_save(const amble_world *world, amble_character_id character,
                                            void *buffer, size_t capacity, size_t *size);

/* Restores a character from amble_character_save. Its key, user data and callbacks stay. */
AMBLE_API amble_status amble_character_restore(amble_world *world, amble_character_id character,
                                               const void *data, size_t size);

/* Writes the moving parts of a world, in the same way: its tick and origin, the pose and motion of
 * each collider that has moved, and every character. Shapes and voxel cells are not saved. */
AMBLE_API amble_status amble_world_save(const amble_world *world, void *buffer, size_t capacity,
                                        size_t *size);

/* Restores a world from amble_world_save. Every saved key must be there. Other colliders go back to
 * where they were made; other characters are left alone. */
AMBLE_API amble_status amble_world_restore(amble_world *world, const void *data, size_t size);

/* The key for lack of which the last amble_world_restore failed. */
AMBLE_API amble_missing_key amble_world_missing_key(const amble_world *world);

/* A hash of what amble_character_save writes, for peers to compare. */
AMBLE_API amble_status amble_character_hash(const amble_world *world, amble_character_id character,
                                            uint64_t *hash);

/* A hash of what amble_world_save writes. */
AMBLE_API amble_status amble_world_hash(const amble_world *world, uint64_t *hash);

#ifdef __cplusplus
}
#endif
#endif
