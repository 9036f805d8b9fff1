/* A hull as a shape. */
#ifndef AM_SHAPE_HULL_H
#define AM_SHAPE_HULL_H

#include "geometry/hull.h"
#include "shape/shape.h"

typedef struct HullShape {
    Shape shape;
    HullFaces hull;
} HullShape;

extern const ShapeKind am_hull_kind;

#endif
