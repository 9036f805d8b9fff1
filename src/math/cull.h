/* 32 boxes at a time against a box with rounded edges, in 16-bit coordinates. The rounding
 * matters: of a floor that a capsule stands on, it keeps only what is under the axis. Every version
 * gives the same masks. */
#ifndef AM_MATH_CULL_H
#define AM_MATH_CULL_H

#include <amble/world.h>

enum { CULL_WIDTH = 32, COARSE_STEPS = 64000 };

typedef struct CullBox {
    uint16_t min[3], max[3];
} CullBox;

/* The points within a distance of a box. Squares of distances lose their low 16 bits. */
typedef struct CullQuery {
    CullBox core;
    uint16_t reach_squared;
} CullQuery;

/* Boxes lie in six rows, `pitch` apart: the least x, y and z, then the greatest. This tries the
 * first CULL_WIDTH of them. Bit i of the result is set if box i reaches the
 * query, and may be if it is within 444 steps. */
typedef uint32_t CullFunction(const uint16_t *rows, size_t pitch, const CullQuery *query);

/* For a width from am_usable_simd. */
CullFunction *am_cull_choose(amble_simd simd);

#endif
