/* Debug drawing, collected into the arrays that a mesh of lines or draw_multiline_colors takes. */
#ifndef AMBLE_GODOT_DRAWING_H
#define AMBLE_GODOT_DRAWING_H

#include "library/types.h"

struct Drawing {
    union {
        amble_draw in_3d;
        amble2_draw in_2d;
    } draw; /* for the library's calls */
    Dimension dimension;
    Arena *arena;
    float *points, *colours;
    Variant labels;
};

/* It lasts as long as the arena, which has room for one. */
Drawing *drawing_start(Arena *arena, Dimension dimension);
/* Gives {points, colors, labels}. There is a colour a point in 3D, and a colour a line in 2D. */
Variant drawing_out(const Drawing *drawing);
/* Null is allowed. */
void drawing_release(Drawing *drawing);

#endif
