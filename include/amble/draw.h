/* Debug drawing through the host's callbacks. Nothing is recorded for it, so it costs nothing until
 * it is called. */
#ifndef AMBLE_DRAW_H
#define AMBLE_DRAW_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where and what to draw. Points are in world axes, colours are 0xRRGGBB, and a text lasts only for
 * its call. */
typedef struct amble_draw {
    uint32_t size;
    void (*line)(void *context, amble_vec3 from, amble_vec3 to, uint32_t colour);
    void (*text)(void *context, amble_vec3 at, const char *text); /* may be null */
    void *context;
    double floor_range; /* how far down the floor ray looks, in body heights [10] */
} amble_draw;

/* No callbacks yet. */
AMBLE_API amble_draw amble_draw_defaults(void);

/* Draws a wireframe of all geometry that reaches into a box, coloured by role. Planes and distance
 * fields are drawn only within the box. Characters are left to amble_draw_character. */
AMBLE_API amble_status amble_draw_world(const amble_world *world, amble_aabb box,
                                        const amble_draw *draw);

/* Draws a character: its body, its facing, what is left of a dash or a mantle, the contacts and
 * normals of its last move, the floor ray, and a line of text on its state. */
AMBLE_API amble_status amble_draw_character(const amble_world *world, amble_character_id character,
                                            const amble_draw *draw);

#ifdef __cplusplus
}
#endif
#endif
