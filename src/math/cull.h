/* Sixteen boxes at a time against a box with rounded edges, in 16-bit coordinates. The rounding
 * matters: of a floor that a capsule stands on, it keeps only what is under the axis. Every version
 * gives the same masks. */
#ifndef AM_MATH_CULL_H
#define AM_MATH_CULL_H

#include <amble/world.h>

enum { CULL_WIDTH = 16, CULL_BLOCKS = 4, COARSE_STEPS = 64000 };

typedef struct CullBox {
    uint16_t min[3], max[3];
} CullBox;

/* The points within a distance of a box. Squares of distances lose their low 16 bits. */
typedef struct CullQuery {
    CullBox core;
    uint16_t reach_squared;
} CullQuery;

typedef struct CullBlock {
    uint16_t min[3][CULL_WIDTH], max[3][CULL_WIDTH];
} CullBlock;

/* For 1 to CULL_BLOCKS blocks that lie `stride` bytes apart. Bit i of the result is set if box i
 * reaches the query, and may be if it is within 444 steps. */
typedef uint64_t CullFunction(const CullBlock *first, size_t stride, uint32_t count,
                              const CullQuery *query);

CullFunction *am_cull_choose(amble_simd simd);

#endif
