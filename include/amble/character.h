/* Characters and the mover: a displacement in, a position and a report out. A position is always
 * the feet: the shape's lowest point along up. Defaults suit metres. */
#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include "settings.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A character. */
typedef struct amble_character_def {
    uint32_t size;
    amble_vec3 position;
    amble_vec3 up;   /* [+Y] any length */
    amble_vec3 side; /* [+X] taken across up; where it is parallel to up, +Z (or else +X) is used */
    amble_settings settings;
    amble_filter filter;
    uint64_t key; /* unique among characters; 0 takes the next free number */
    void *user;
} amble_character_def;

/* What a contact did to a move. */
typedef enum amble_contact_kind {
    AMBLE_CONTACT_GROUND,  /* walkable ground that it landed on or turned up */
    AMBLE_CONTACT_STEP,    /* the side of a ledge that it climbed */
    AMBLE_CONTACT_WALL,    /* held it back */
    AMBLE_CONTACT_CEILING, /* held it back from above */
    AMBLE_CONTACT_PUSHED,  /* a moving collider, or a character, that pushed it */
    AMBLE_CONTACT_OVERLAP, /* it is still inside this */
    AMBLE_CONTACT_CRUSH    /* these come in pairs: what pressed it, then what it was pressed on */
} amble_contact_kind;

/* A surface that a move met. */
typedef struct amble_contact {
    amble_contact_kind kind;
    amble_surface surface;
    amble_vec3 point;  /* on the surface */
    amble_vec3 normal; /* from the surface towards the body */
} amble_contact;

/* What a character stands on. */
typedef struct amble_ground {
    amble_surface surface;
    amble_vec3 point;
    amble_vec3 normal;   /* of the face; at an edge, of the most upward face there */
    amble_vec3 velocity; /* of the surface under the feet */
} amble_ground;

/* A collider with a mass that gave way. Apply either the displacement or the impulse. */
typedef struct amble_push {
    amble_owner owner;
    amble_vec3 point;
    amble_vec3 displacement;
    amble_vec3 impulse; /* its mass * displacement / dt; zero if dt is */
} amble_push;

/* What changed between a character and an owner. */
typedef enum amble_event_kind {
    AMBLE_EVENT_CONTACT_ENDED,
    AMBLE_EVENT_CONTACT_BEGAN,
    AMBLE_EVENT_SENSOR_ENTERED,
    AMBLE_EVENT_SENSOR_STAYED,
    AMBLE_EVENT_SENSOR_LEFT /* after ENTERED, if one move passed right through */
} amble_event_kind;

/* Events come in the order of their kinds, then of their owners' keys. The owner of an ending may
 * have been destroyed since. */
typedef struct amble_event {
    amble_event_kind kind;
    amble_owner owner;
} amble_event;

/* The report of a move. Its arrays belong to the character, until it moves again or is destroyed.
 * The world may be edited meanwhile: destroy a coin while you read its event. */
typedef struct amble_move_result {
    amble_vec3 position;
    bool grounded;
    bool wall;           /* a wall held this move back */
    bool ceiling;        /* a ceiling did */
    bool overlap;        /* the shape is still inside something */
    bool crushed;        /* moving colliders left it no room */
    amble_ground ground; /* all zero unless grounded */
    double turn;         /* radians about up by which the ground turned it */
    double stepped;      /* height gained on ledges */
    double snapped;      /* height lost by following the ground down */
    double weight; /* on ground that has a mass: the impulse against up, mass * gravity * dt */
    const amble_contact *contacts; /* in the order in which they were met */
    const amble_push *pushes;
    const amble_event *events;
    uint32_t contact_count, push_count, event_count;
} amble_move_result;

/* A character at the origin with the default settings and filter. */
AMBLE_API amble_character_def amble_character_defaults(void);

/* Adds a character. It is not grounded until its first move. */
AMBLE_API amble_status amble_character_create(amble_world *world, const amble_character_def *def,
                                              amble_character_id *character);

/* Removes a character. */
AMBLE_API amble_status amble_character_destroy(amble_world *world, amble_character_id character);

/* Reads back everything in a def as it is now. The filter's arrays belong to the character, until
 * its filter changes. */
AMBLE_API amble_status amble_character_get(const amble_world *world, amble_character_id character,
                                           amble_character_def *def);

/* The character with a key, or the null id. */
AMBLE_API amble_character_id amble_character_find(const amble_world *world, uint64_t key);

/* Changes the settings. The feet stay where they are. A body that has no room to grow moves at
 * its old size until it has, and reports overlap. */
AMBLE_API amble_status amble_character_set_settings(amble_world *world,
                                                    amble_character_id character,
                                                    const amble_settings *settings);

/* Changes them only if the body then fits, where it is or a little to one side. `fits` says whether
 * it did. */
AMBLE_API amble_status amble_character_try_settings(amble_world *world,
                                                    amble_character_id character,
                                                    const amble_settings *settings, bool *fits);

/* Changes what it meets. */
AMBLE_API amble_status amble_character_set_filter(amble_world *world, amble_character_id character,
                                                  const amble_filter *filter);

/* Changes the user data that reports and hits give for it. */
AMBLE_API amble_status amble_character_set_user(amble_world *world, amble_character_id character,
                                                void *user);

/* Turns the body about its centre. */
AMBLE_API amble_status amble_character_set_up(amble_world *world, amble_character_id character,
                                              amble_vec3 up);

/* Turns a box body about up. */
AMBLE_API amble_status amble_character_set_side(amble_world *world, amble_character_id character,
                                                amble_vec3 side);

/* Puts it somewhere else, and keeps its velocity, ground and timers. */
AMBLE_API amble_status amble_character_set_position(amble_world *world,
                                                    amble_character_id character,
                                                    amble_vec3 position);

/* Puts it somewhere else, and clears its velocity, ground and timers. */
AMBLE_API amble_status amble_character_teleport(amble_world *world, amble_character_id character,
                                                amble_vec3 position);

/* Moves a character by a displacement, under the game's own rules of speed and gravity. `dt` is
 * the time that the move takes, for conveyors and impulses. `result` may be null. */
AMBLE_API amble_status amble_move(amble_world *world, amble_character_id character,
                                  amble_vec3 displacement, double dt, amble_move_result *result);

#ifdef __cplusplus
}
#endif
#endif
