/* Pieces as lines. */
#ifndef AM_DRAW_WIREFRAME_H
#define AM_DRAW_WIREFRAME_H

#include <amble/draw.h>

#include "geometry/piece.h"

typedef struct Pen {
    const amble_draw *draw;
    const amble_allocator *allocator;
    Vec3 origin; /* of the pieces' frame, whose axes are the world's */
    Vec3 half;   /* planes and distance fields are drawn only this far round the origin */
    uint32_t colour;
} Pen;

static inline void pen_line(const Pen *pen, Vec3 from, Vec3 to) {
    pen->draw->line(pen->draw->context, v_add(pen->origin, from), v_add(pen->origin, to),
                    pen->colour);
}

/* False if memory runs out. */
bool am_draw_piece(const Pen *pen, const Piece *piece);

/* These two are drawn as the lines in which evenly spaced planes cut them. */
void am_draw_plane(const Pen *pen, const Plane *plane);
void am_draw_sdf(const Pen *pen, const Field *field);

#endif
