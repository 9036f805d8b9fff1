/* How a mesh stores its triangles, for the sweeps that read them where they lie. */
#ifndef AM_SHAPE_MESH_H
#define AM_SHAPE_MESH_H

#include "shape/shape.h"

/* One cache line. */
typedef struct FloatTriangle {
    Vec3 normal;
    union {
        struct {
            float corner[3][3];
            uint32_t index; /* in the user's order */
        };
        float lanes[10]; /* so that each corner can be read as four */
    };
} FloatTriangle;

/* An even scale leaves the stored normals as they are. */
static inline bool is_scaled_evenly(const Placement *placement) {
    return !placement->scaled || v_equal(placement->scale, v_all(placement->scale.x));
}

HOT Vec3 float_corner(const FloatTriangle *triangle, int corner) {
    const float *point = triangle->corner[corner];
    return vec3(point[0], point[1], point[2]);
}

HOT Triangle float_triangle(const FloatTriangle *stored) {
    return (Triangle){{float_corner(stored, 0), float_corner(stored, 1), float_corner(stored, 2)},
                      stored->normal};
}

#endif
