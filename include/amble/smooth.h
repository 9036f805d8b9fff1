/* Drawing between ticks, hiding a network correction, and a camera arm, in 3D and 2D. Nothing here
 * changes a character's path, and none of it is saved. */
#ifndef AMBLE_SMOOTH_H
#define AMBLE_SMOOTH_H

#include "character.h"
#include "planar_world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A character as it is to be drawn. */
typedef struct amble_appearance {
    amble_vec3 position;
    amble_vec3 smooth_position; /* with steps smoothed, for a model */
    amble_vec3 eye;
    amble_vec3 facing, up; /* unit vectors, at right angles */
    double height;
} amble_appearance;

/* Hides the jump that a rollback leaves in a drawn position. */
typedef struct amble_correction {
    uint32_t size;
    double time;          /* [0.1] seconds over which a jump is hidden */
    double snap_distance; /* [4] a longer one is shown at once */
    amble_vec3 offset;    /* add this to what you draw */
    double time_left;
} amble_correction;

/* Keeps a camera out of walls. It meets what is solid: no one-way collider, sensor, water or
 * ladder.
 */
typedef struct amble_camera_arm {
    uint32_t size;
    double radius;  /* [0.2] of a ball that holds the camera's near plane */
    double cushion; /* [0.45] it starts to draw in when a wall comes this near to the ball's path */
    double in_time; /* [0.15] seconds in which it draws in, if the wall leaves it that long */
    double out_time; /* [0.8] seconds in which it lets out again */
    double length;   /* [the largest double] as it is now; put that back after a cut */
} amble_camera_arm;

/* A character at a fraction of the world's last tick, from 0 to 1. On turning ground it follows the
 * arc. It never streaks across a teleport, a new position, a restore or a shift of the origin. A
 * new up or facing is drawn as part of the next move. In a world that is never advanced, each move
 * is a tick. */
AMBLE_API amble_status amble_character_interpolate(const amble_world *world,
                                                   amble_character_id character, double fraction,
                                                   amble_appearance *appearance);

/* A correction with nothing to hide. */
AMBLE_API amble_correction amble_correction_defaults(void);

/* Call after a rollback, with the character's position on the same tick before and after it. */
AMBLE_API amble_status amble_correction_add(amble_correction *correction, amble_vec3 before,
                                            amble_vec3 after);

/* Shrinks the offset. Call it once a frame, with the frame's time. */
AMBLE_API amble_status amble_correction_advance(amble_correction *correction, double dt);

/* An arm that starts as long as there is room for. */
AMBLE_API amble_camera_arm amble_camera_arm_defaults(void);

/* Gives the place for a camera that would be at `pivot + offset`. Call it once a frame, with the
 * frame's time. `filter` may be null. */
AMBLE_API amble_status amble_camera_arm_update(const amble_world *world, amble_camera_arm *arm,
                                               amble_vec3 pivot, amble_vec3 offset, double dt,
                                               const amble_filter *filter, amble_vec3 *camera);

/* A 2D character as it is to be drawn. */
typedef struct amble2_appearance {
    amble2_vec position;
    amble2_vec smooth_position; /* with steps smoothed, for a sprite */
    amble2_vec eye;
    amble2_vec facing; /* seen from the side, it flips at once */
    amble2_vec up;     /* zero, seen from above */
    double height;
} amble2_appearance;

/* As amble_correction. */
typedef struct amble2_correction {
    uint32_t size;
    double time;
    double snap_distance;
    amble2_vec offset;
    double time_left;
} amble2_correction;

/* As amble_character_interpolate. */
AMBLE_API amble_status amble2_character_interpolate(const amble_world *world,
                                                    amble_character_id character, double fraction,
                                                    amble2_appearance *appearance);

/* As amble_correction_defaults. */
AMBLE_API amble2_correction amble2_correction_defaults(void);

/* As amble_correction_add. */
AMBLE_API amble_status amble2_correction_add(amble2_correction *correction, amble2_vec before,
                                             amble2_vec after);

/* As amble_correction_advance. */
AMBLE_API amble_status amble2_correction_advance(amble2_correction *correction, double dt);

/* As amble_camera_arm_update. */
AMBLE_API amble_status amble2_camera_arm_update(const amble_world *world, amble_camera_arm *arm,
                                                amble2_vec pivot, amble2_vec offset, double dt,
                                                const amble_filter *filter, amble2_vec *camera);

#ifdef __cplusplus
}
#endif
#endif
