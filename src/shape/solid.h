/* What the shapes that are a single convex solid or field have in common. */
#ifndef AM_SHAPE_SOLID_H
#define AM_SHAPE_SOLID_H

#include "shape/shape.h"

static inline bool collect_whole(const Shape *shape, Collector *collector) {
    return !aabb_overlaps(shape->bounds, collector->box) ||
           collector->add(collector, &shape->bounds, 0, AMBLE_ROLE_SOLID);
}

#endif
