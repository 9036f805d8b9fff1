/* Boxes, spheres, capsules, cylinders, cones and ellipsoids: each is one convex shape. */
#include "shape/shape.h"

typedef struct Primitive {
    Shape shape;
    ConvexKind kind;
    Vec3 size;
    double rounding;
} Primitive;

static void primitive_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                            Piece *piece) {
    (void)ref;
    const Primitive *primitive = (const Primitive *)shape;
    if (primitive->kind == CONVEX_BOX) {
        am_piece_set_box(piece, v_all(0), primitive->size, placement);
        return;
    }
    Vec3 scale = v_abs(placement->scale);
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = primitive->kind,
                             .centre = placement->offset,
                             .axes = placement->rotation,
                             .size = v_mul(primitive->size, scale),
                             .rounding = primitive->rounding * scale.x};
}

static const ShapeKind round_kind = {
    .collect = collect_whole, .piece = primitive_piece, .size = sizeof(Primitive)};

static const ShapeKind stretchable_kind = {.collect = collect_whole,
                                           .piece = primitive_piece,
                                           .size = sizeof(Primitive),
                                           .any_scale = true};

static amble_status add_primitive(amble_world *world, ConvexKind kind, Vec3 size, double rounding,
                                  amble_shape_id *shape) {
    bool stretches = kind == CONVEX_BOX || kind == CONVEX_ELLIPSOID;
    Primitive made = {.shape.kind = stretches ? &stretchable_kind : &round_kind,
                      .shape.bounds = aabb_about(v_all(0), v_add(size, v_all(rounding))),
                      .kind = kind,
                      .size = size,
                      .rounding = rounding};
    return am_shape_add(world, &made.shape, shape);
}

amble_status amble_shape_box(amble_world *world, amble_vec3 half, amble_shape_id *shape) {
    REQUIRE_VECTOR(half, "half");
    REQUIRE(v_smallest(half) >= 0, "half", "must not be negative");
    return add_primitive(world, CONVEX_BOX, half, 0, shape);
}

amble_status amble_shape_ellipsoid(amble_world *world, amble_vec3 radii, amble_shape_id *shape) {
    REQUIRE(v_in_range(radii) && v_smallest(radii) > 0, "radii",
            "must each be above 0, and at most 1e9");
    return add_primitive(world, CONVEX_ELLIPSOID, radii, 0, shape);
}

static amble_status add_upright(amble_world *world, ConvexKind kind, double radius, double height,
                                amble_shape_id *shape) {
    REQUIRE_POSITIVE(radius, "radius");
    REQUIRE_POSITIVE(height, "height");
    if (kind != CONVEX_SEGMENT)
        return add_primitive(world, kind, vec3(radius, height / 2, radius), 0, shape);
    return add_primitive(world, kind, vec3(0, max_of(height / 2 - radius, 0), 0), radius, shape);
}

amble_status amble_shape_sphere(amble_world *world, double radius, amble_shape_id *shape) {
    return add_upright(world, CONVEX_SEGMENT, radius, radius, shape);
}

amble_status amble_shape_capsule(amble_world *world, double radius, double height,
                                 amble_shape_id *shape) {
    return add_upright(world, CONVEX_SEGMENT, radius, height, shape);
}

amble_status amble_shape_cylinder(amble_world *world, double radius, double height,
                                  amble_shape_id *shape) {
    return add_upright(world, CONVEX_CYLINDER, radius, height, shape);
}

amble_status amble_shape_cone(amble_world *world, double radius, double height,
                              amble_shape_id *shape) {
    return add_upright(world, CONVEX_CONE, radius, height, shape);
}
