/* The rectangle kit: sweeps and sliding on the caller's own rectangles, with no world, no state and
 * no allocation. Touching is not overlap. A size may be zero: such a wall still blocks, and such a
 * body is still blocked, though it fits in the seam between two walls. */
#ifndef AMBLE_RECT_H
#define AMBLE_RECT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stands for no wall, where an index is reported. */
#define AMBLE2_NO_WALL SIZE_MAX

/* A point or a direction in the plane. */
typedef struct amble2_vec {
    double x, y;
} amble2_vec;

/* The numbers from `start` to `start + size`. */
typedef struct amble2_interval {
    double start, size;
} amble2_interval;

/* A rectangle along the axes, from its least corner to `corner + size`. */
typedef struct amble2_rect {
    amble2_vec corner, size;
} amble2_rect;

/* Where one interval enters another. All zero for a miss. */
typedef struct amble2_interval_hit {
    bool hit;
    double time;   /* the share of the displacement, from 0 to 1 */
    double normal; /* -1 or 1, against the motion */
} amble2_interval_hit;

/* Where one rectangle enters another. All zero for a miss. */
typedef struct amble2_rect_hit {
    bool hit;
    double time;       /* the share of the displacement, from 0 to 1 */
    amble2_vec normal; /* of the side that was met; along X if it met a corner exactly */
} amble2_rect_hit;

/* The report of a slide. Walls are named by their index, or AMBLE2_NO_WALL. */
typedef struct amble2_slide_result {
    amble2_vec corner; /* where the rectangle ended */
    amble2_vec normal; /* on each axis -1 or 1, against the motion, if a wall stopped it; or 0 */
    amble2_vec pushed; /* how far the safe form pushed it before it moved */
    size_t wall_x, wall_y; /* what stopped it on each axis */
    size_t overlapped;     /* the first wall that it ended inside */
    bool overlap;          /* whether there is one */
} amble2_slide_result;

/* When a moving interval enters a still one. It misses if they overlap already, if it moves away,
 * or if it ends only touching; it hits at time 0 if it starts touching and moves inward. */
AMBLE_API amble_status amble2_interval_sweep(amble2_interval moving, double displacement,
                                             amble2_interval still, amble2_interval_hit *hit);

/* When a moving rectangle enters a still one, by the same rules. Gliding along a side misses. */
AMBLE_API amble_status amble2_rect_sweep(amble2_rect moving, amble2_vec displacement,
                                         amble2_rect still, amble2_rect_hit *hit);

/* The shortest push along one axis that takes `moving` out of `still`; zero unless they overlap.
 * Ties go -X, +X, -Y, +Y. */
AMBLE_API amble_status amble2_rect_penetration(amble2_rect moving, amble2_rect still,
                                               amble2_vec *push);

/* Moves a rectangle until it touches a wall, then along that wall. Flush walls are one surface.
 * A wall that it starts inside does not block it. */
AMBLE_API amble_status amble2_rect_slide(amble2_rect moving, amble2_vec displacement,
                                         const amble2_rect *walls, size_t count,
                                         amble2_slide_result *result);

/* The same, after pushing the rectangle out of every wall that it starts inside, by the shortest
 * way. Only one whose centre is in a wall is pushed through others; if any other has no room, it is
 * not pushed, and the overlap is reported. Both the push and the slide leave a gap of a 65536th of
 * its longer side, where there is room. */
AMBLE_API amble_status amble2_rect_slide_safe(amble2_rect moving, amble2_vec displacement,
                                              const amble2_rect *walls, size_t count,
                                              amble2_slide_result *result);

#ifdef __cplusplus
}
#endif
#endif
