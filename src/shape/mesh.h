/* How a mesh stores its triangles, for the sweeps that read them where they lie. */
#ifndef AM_SHAPE_MESH_H
#define AM_SHAPE_MESH_H

#include "shape/mesh_tree.h"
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

HOT Vec3 float_corner(const FloatTriangle *triangle, int corner) {
    const float *point = triangle->corner[corner];
    return vec3(point[0], point[1], point[2]);
}

HOT Triangle float_triangle(const FloatTriangle *stored) {
    return (Triangle){{float_corner(stored, 0), float_corner(stored, 1), float_corner(stored, 2)},
                      stored->normal};
}

typedef struct DoubleTriangle {
    Vec3 corner[3];
    uint32_t index;
} DoubleTriangle;

typedef struct Mesh {
    Shape shape;
    FloatTriangle *floats; /* one of these two is null */
    DoubleTriangle *doubles;
    FloatTriangle *float_room; /* one longer, so that `floats` can start on a cache line */
    uint16_t *materials;       /* may be null */
    MeshNodes nodes;
    uint32_t count;
} Mesh;

HOT Vec3 mesh_corner(const Mesh *mesh, uint32_t triangle, int corner) {
    if (mesh->doubles) return mesh->doubles[triangle].corner[corner];
    return float_corner(&mesh->floats[triangle], corner);
}

HOT Aabb mesh_triangle_bounds(const Mesh *mesh, uint32_t triangle) {
    return aabb_with(aabb_spanning(mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1)),
                     mesh_corner(mesh, triangle, 2));
}

/* A triangle's place in the user's order. */
HOT uint32_t mesh_index(const Mesh *mesh, uint32_t triangle) {
    return RARELY(mesh->doubles) ? mesh->doubles[triangle].index : mesh->floats[triangle].index;
}

extern const ShapeKind am_mesh_kind;

/* Gives a new mesh room for its triangles. False if memory runs out. */
bool am_mesh_make_room(Mesh *mesh, uint32_t count, amble_number_type type, bool materials);

/* Sets a triangle, and grows the bounds to hold it. */
void am_mesh_store(Mesh *mesh, uint32_t place, const Vec3 corners[3], uint32_t index);

#endif
