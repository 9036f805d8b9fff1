/* Convex hulls, and wedges. */
#include "shape/hull.h"

static void hull_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece) {
    (void)ref;
    piece->kind = PIECE_CONVEX;
    piece->convex = convex_of_hull(&((const HullShape *)shape)->hull, placement->offset,
                                   &placement->rotation, placement->scale);
}

static void hull_shape_release(Shape *shape) {
    am_hull_release(&((HullShape *)shape)->hull, &shape->allocator);
}

const ShapeKind am_hull_kind = {.collect = collect_whole,
                                .piece = hull_piece,
                                .release = hull_shape_release,
                                .size = sizeof(HullShape),
                                .any_scale = true};

static bool hull_from_points(HullFaces *hull, const amble_allocator *allocator,
                             const amble_points *points) {
    Vec3 *cloud = am_allocate(allocator, points->count, sizeof *cloud);
    if (!cloud) return false;
    for (size_t i = 0; i < points->count; i++) cloud[i] = am_points_get(points, i);
    bool built = am_hull_build(hull, allocator, cloud, (uint32_t)points->count);
    am_release(allocator, cloud, points->count, sizeof *cloud);
    return built;
}

amble_status amble_bake_hull(const amble_allocator *allocator, const amble_points *points,
                             amble_baked **baked) {
    REQUIRE_GIVEN(points);
    REQUIRE(points->count > 0, "points", "must hold at least one point");
    REQUIRE_WITHIN_LIMIT(points->count <= AMBLE_MAX_HULL_POINTS, "points",
                         "must number at most a million");
    TRY(am_points_check(points));
    Shape *made;
    TRY(am_bake_begin(allocator, &am_hull_kind, baked, &made));
    HullFaces *hull = &((HullShape *)made)->hull;
    bool built = hull_from_points(hull, &made->allocator, points);
    made->bounds = hull->bounds;
    return am_bake_end(made, built ? AMBLE_OK : am_no_memory(), baked);
}

amble_status amble_shape_hull(amble_world *world, const amble_points *points,
                              amble_shape_id *shape) {
    TRY(am_shape_may_add(world, shape));
    amble_baked *baked;
    TRY(amble_bake_hull(&shape_store(world)->allocator, points, &baked));
    return am_shape_publish(world, (Shape *)baked, shape);
}

amble_status amble_shape_wedge(amble_world *world, amble_vec3 half, amble_shape_id *shape) {
    REQUIRE(v_in_range(half) && v_smallest(half) > 0, "half",
            "must be above 0 on each axis, and at most 1e9");
    Vec3 corners[6] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}};
    for (int i = 0; i < 6; i++) corners[i] = v_mul(corners[i], half);
    return amble_shape_hull(world, &(amble_points){corners, 6, 0, AMBLE_DOUBLE}, shape);
}
