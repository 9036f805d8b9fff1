/* What a Shape2D or Shape3D holds, and Amble's shape for it. */
#ifndef AMBLE_GODOT_GEOMETRY_H
#define AMBLE_GODOT_GEOMETRY_H

#include "engine/engine.h"

typedef enum Form {
    FORM_NONE, /* a separation ray, or a shape with no points yet */
    FORM_BOX,
    FORM_BALL,
    FORM_CAPSULE,
    FORM_CYLINDER,
    FORM_CONVEX,
    FORM_CONCAVE, /* triangles, or in 2D segments */
    FORM_HEIGHTS,
    FORM_PLANE
} Form;

typedef struct Geometry {
    Dimension dimension;
    Form form;
    Vec half; /* of a box or a round form */
    Vec normal;
    double offset;
    const float *numbers; /* points or heights, for as long as the scope lasts */
    size_t count;
    uint32_t columns, rows;
} Geometry;

Geometry geometry_read(Scope *scope, Dimension dimension, Variant resource);
amble_aabb geometry_bounds(const Geometry *geometry);

/* Takes the frame of Amble's shape to that of Godot's. */
Affine geometry_frame(const Geometry *geometry);

/* Turns `stretch` into a collider's scale, if Amble's shape for that form can take it as one. */
bool form_takes(Dimension dimension, Form form, const Affine *stretch, Vec *scale);

/* `stretch` may be null. Otherwise it is built into the shape. */
amble_status geometry_build(amble_world *world, const Geometry *geometry, const Affine *stretch,
                            amble_shape_id *shape);

/* Splits a transform into a stretch, and then a rigid motion. False if it flattens space. */
bool split_transform(const Affine *transform, Affine *rigid, Affine *stretch);
bool nearly_same_stretch(const Affine *a, const Affine *b);

#endif
