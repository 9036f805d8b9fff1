/* Convex hulls, and wedges. */
#include "geometry/hull.h"
#include "shape/solid.h"

typedef struct HullShape {
    Shape shape;
    HullFaces hull;
} HullShape;

static void hull_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece) {
    (void)ref;
    const HullFaces *hull = &((const HullShape *)shape)->hull;
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = CONVEX_HULL,
                             .point_count = hull->points.count,
                             .points = hull->points.items,
                             .faces = hull,
                             .centre = placement->offset,
                             .axes = placement->rotation,
                             .size = placement->scale};
}

static void hull_shape_release(Shape *shape, ShapeStore *store) {
    am_hull_release(&((HullShape *)shape)->hull, &store->allocator);
}

static const ShapeKind hull_kind = {.collect = collect_whole,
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

amble_status amble_shape_hull(amble_world *world, const amble_points *points,
                              amble_shape_id *shape) {
    REQUIRE_GIVEN(points);
    REQUIRE(points->count > 0, "points", "must hold at least one point");
    REQUIRE_WITHIN_LIMIT(points->count <= AMBLE_MAX_HULL_POINTS, "points",
                         "must number at most a million");
    TRY(am_points_check(points));
    Shape *made;
    TRY(am_shape_new(world, &hull_kind, shape, &made));
    HullFaces *hull = &((HullShape *)made)->hull;
    if (!hull_from_points(hull, &shape_store(world)->allocator, points)) {
        am_shape_drop(shape_store(world), made);
        return am_no_memory();
    }
    made->bounds = hull->bounds;
    return am_shape_publish(world, made, shape);
}

amble_status amble_shape_wedge(amble_world *world, amble_vec3 half, amble_shape_id *shape) {
    REQUIRE(v_in_range(half) && v_smallest(half) > 0, "half",
            "must be above 0 on each axis, and at most 1e9");
    Vec3 corners[6] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}};
    for (int i = 0; i < 6; i++) corners[i] = v_mul(corners[i], half);
    return amble_shape_hull(world, &(amble_points){corners, 6, 0, AMBLE_DOUBLE}, shape);
}
