/* A box is its own bounds. */
#include "shape/solid.h"

static void box_shape_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                            Piece *piece) {
    (void)ref;
    am_piece_set_box(piece, v_all(0), shape->bounds.max, placement);
}

static const ShapeKind BOX_KIND = {
    .collect = collect_whole, .piece = box_shape_piece, .size = sizeof(Shape), .any_scale = true};

amble_status amble_shape_box(amble_world *world, amble_vec3 half, amble_shape_id *shape) {
    REQUIRE_VECTOR(half, "half");
    REQUIRE(v_smallest(half) >= 0, "half", "must not be negative");
    Shape *made;
    TRY(am_shape_new(world, &BOX_KIND, shape, &made));
    made->bounds = aabb_about(v_all(0), half);
    return am_shape_publish(world, made, shape);
}
