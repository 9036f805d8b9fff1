/* Spheres, capsules, cylinders, cones and ellipsoids: each is one convex solid. */
#include "shape/solid.h"

typedef struct RoundShape {
    Shape shape;
    ConvexKind kind;
    Vec3 size;
    double rounding;
} RoundShape;

static void round_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                        Piece *piece) {
    (void)ref;
    const RoundShape *solid = (const RoundShape *)shape;
    Vec3 scale = v_abs(placement->scale);
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = solid->kind,
                             .centre = placement->offset,
                             .axes = placement->rotation,
                             .size = v_mul(solid->size, scale),
                             .rounding = solid->rounding * scale.x};
}

static const ShapeKind round_kind = {
    .collect = collect_whole, .piece = round_piece, .size = sizeof(RoundShape)};

static const ShapeKind ellipsoid_kind = {
    .collect = collect_whole, .piece = round_piece, .size = sizeof(RoundShape), .any_scale = true};

static amble_status make_round(amble_world *world, ConvexKind kind, Vec3 size, double rounding,
                               amble_shape_id *shape) {
    Shape *made;
    TRY(am_shape_new(world, kind == CONVEX_ELLIPSOID ? &ellipsoid_kind : &round_kind, shape,
                     &made));
    RoundShape *solid = (RoundShape *)made;
    solid->kind = kind;
    solid->size = size;
    solid->rounding = rounding;
    made->bounds = aabb_about(v_all(0), v_add(size, v_all(rounding)));
    return am_shape_publish(world, made, shape);
}

amble_status amble_shape_sphere(amble_world *world, double radius, amble_shape_id *shape) {
    REQUIRE_POSITIVE(radius, "radius");
    return make_round(world, CONVEX_SEGMENT, v_all(0), radius, shape);
}

static amble_status check_radius_and_height(double radius, double height) {
    REQUIRE_POSITIVE(radius, "radius");
    REQUIRE_POSITIVE(height, "height");
    return AMBLE_OK;
}

amble_status amble_shape_capsule(amble_world *world, double radius, double height,
                                 amble_shape_id *shape) {
    TRY(check_radius_and_height(radius, height));
    return make_round(world, CONVEX_SEGMENT, vec3(0, max_of(height / 2 - radius, 0), 0), radius,
                      shape);
}

amble_status amble_shape_cylinder(amble_world *world, double radius, double height,
                                  amble_shape_id *shape) {
    TRY(check_radius_and_height(radius, height));
    return make_round(world, CONVEX_CYLINDER, vec3(radius, height / 2, radius), 0, shape);
}

amble_status amble_shape_cone(amble_world *world, double radius, double height,
                              amble_shape_id *shape) {
    TRY(check_radius_and_height(radius, height));
    return make_round(world, CONVEX_CONE, vec3(radius, height / 2, radius), 0, shape);
}

amble_status amble_shape_ellipsoid(amble_world *world, amble_vec3 radii, amble_shape_id *shape) {
    REQUIRE(v_in_range(radii) && v_smallest(radii) > 0, "radii",
            "must each be above 0, and at most 1e9");
    return make_round(world, CONVEX_ELLIPSOID, radii, 0, shape);
}
