#include "shape/shape.h"

typedef struct PlaneShape {
    Shape shape;
    Plane plane;
} PlaneShape;

static bool plane_collect(const Shape *shape, Collector *collector) {
    const Plane *plane = &((const PlaneShape *)shape)->plane;
    double height = v_dot(plane->normal, aabb_centre(collector->box)) - plane->offset;
    if (fabs(height) > core_extent(aabb_half(collector->box), plane->normal)) return true;
    return collector->add(collector, &shape->bounds, 0, AMBLE_ROLE_SOLID);
}

static void plane_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                        Piece *piece) {
    (void)ref;
    Plane plane = ((const PlaneShape *)shape)->plane;
    if (placement->scaled) {
        Vec3 stretched = v_div(plane.normal, placement->scale);
        plane = (Plane){v_unit(stretched), plane.offset / v_length(stretched)};
    }
    if (placement->turned) plane.normal = mat_apply(&placement->rotation, plane.normal);
    plane.offset += v_dot(plane.normal, placement->offset);
    piece_set_plane(piece, plane.normal, plane.offset);
}

static const ShapeKind PLANE_KIND = {
    .collect = plane_collect, .piece = plane_piece, .size = sizeof(PlaneShape), .any_scale = true};

amble_status amble_shape_plane(amble_world *world, amble_vec3 normal, double offset,
                               amble_shape_id *shape) {
    REQUIRE_DIRECTION(normal, "normal");
    REQUIRE_VECTOR(v_all(offset), "offset");
    PlaneShape made = {{.kind = &PLANE_KIND, .bounds = aabb_endless()},
                       {v_direction(normal), offset}};
    return am_shape_add(world, &made.shape, shape);
}
