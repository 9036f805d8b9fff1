/* Sixteen boxes at a time against one, in 16-bit coordinates. Every version gives the same masks.
 */
#ifndef AM_MATH_CULL_H
#define AM_MATH_CULL_H

#include <amble/world.h>

enum { CULL_WIDTH = 16, COARSE_STEPS = 65000 };

typedef struct CullBox {
    int16_t min[3], max[3];
} CullBox;

typedef struct CullBlock {
    int16_t min[3][CULL_WIDTH], max[3][CULL_WIDTH];
} CullBlock;

/* Bit i of the result is set if box i touches `box`. */
typedef uint32_t CullFunction(const CullBlock *block, const CullBox *box);

CullFunction *am_cull_choose(amble_simd simd);

#endif
