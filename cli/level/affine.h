/* Where a node of a model puts its points. */
#ifndef CLI_LEVEL_AFFINE_H
#define CLI_LEVEL_AFFINE_H

#include "base/vector.h"

typedef struct Affine {
    amble_vec3 x, y, z, origin;
} Affine;

static const Affine IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static inline amble_vec3 affine_turn(const Affine *a, amble_vec3 v) {
    return plus(plus(times(a->x, v.x), times(a->y, v.y)), times(a->z, v.z));
}

static inline amble_vec3 affine_apply(const Affine *a, amble_vec3 point) {
    return plus(affine_turn(a, point), a->origin);
}

static inline Affine affine_chain(const Affine *outer, Affine inner) {
    return (Affine){affine_turn(outer, inner.x), affine_turn(outer, inner.y),
                    affine_turn(outer, inner.z), affine_apply(outer, inner.origin)};
}

static inline bool affine_mirrors(const Affine *a) { return dot(cross(a->x, a->y), a->z) < 0; }

#endif
