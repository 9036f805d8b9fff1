#include "world/source_piece.h"

amble_source_convex amble_source_convex_defaults(void) {
    return (amble_source_convex){.size = sizeof(amble_source_convex),
                                 .kind = AMBLE_CONVEX_BOX,
                                 .pose = amble_pose_at(v_all(0))};
}

static amble_status size_host_hull(const amble_source_convex *given, HostConvex *convex) {
    REQUIRE_NOT_NEGATIVE(given->radius, "radius");
    REQUIRE(given->points.count > 0, "points", "must hold at least one point");
    REQUIRE_WITHIN_LIMIT(given->points.count <= AMBLE_MAX_HULL_POINTS, "points",
                         "must hold at most 1000000 points");
    convex->size = v_all(1);
    convex->rounding += given->radius;
    convex->point_count = given->points.count;
    return am_points_check(&given->points);
}

static amble_status size_host_round(const amble_source_convex *given, HostConvex *convex) {
    REQUIRE_POSITIVE(given->radius, "radius");
    double height = given->kind == AMBLE_CONVEX_SPHERE ? given->radius : given->height;
    REQUIRE_POSITIVE(height, "height");
    if (given->kind == AMBLE_CONVEX_CYLINDER || given->kind == AMBLE_CONVEX_CONE) {
        convex->size = vec3(given->radius, height / 2, given->radius);
    } else {
        convex->size = vec3(0, max_of(height / 2 - given->radius, 0), 0);
        convex->rounding += given->radius;
    }
    return AMBLE_OK;
}

amble_status am_host_convex(const amble_source_convex *given, HostConvex *convex) {
    REQUIRE((unsigned)given->kind <= AMBLE_CONVEX_HULL, "kind", "must be an amble_convex_kind");
    REQUIRE_NOT_NEGATIVE(given->margin, "margin");
    *convex = (HostConvex){.piece = {given->id, given->material, (uint16_t)given->kind},
                           .rounding = given->margin};
    TRY(am_pose_clean(given->pose, &convex->pose));
    if (given->kind == AMBLE_CONVEX_HULL) return size_host_hull(given, convex);
    if (given->kind != AMBLE_CONVEX_BOX) return size_host_round(given, convex);
    REQUIRE_VECTOR(given->half, "half");
    REQUIRE_NOT_NEGATIVE(v_smallest(given->half), "half");
    convex->size = given->half;
    return AMBLE_OK;
}

Aabb am_host_convex_bounds(const HostConvex *convex, const amble_points *points) {
    Aabb own = convex->point_count ? aabb_empty() : aabb_about(v_all(0), convex->size);
    for (size_t i = 0; i < convex->point_count; i++) own = aabb_with(own, am_points_get(points, i));
    Placement placement = am_placement(convex->pose, v_all(1));
    return aabb_grown(am_place_box(&placement, own), v_all(convex->rounding));
}

size_t am_host_piece_bytes(const HostPiece *piece) {
    if (piece->kind == HOST_TRIANGLE) return sizeof(HostTriangle);
    return sizeof(HostConvex) + (size_t)((const HostConvex *)piece)->point_count * sizeof(Vec3);
}

static void place_host_convex(const HostConvex *convex, const Placement *body, Piece *piece) {
    static const ConvexKind kinds[] = {
        [AMBLE_CONVEX_BOX] = CONVEX_BOX,         [AMBLE_CONVEX_SPHERE] = CONVEX_SEGMENT,
        [AMBLE_CONVEX_CAPSULE] = CONVEX_SEGMENT, [AMBLE_CONVEX_CYLINDER] = CONVEX_CYLINDER,
        [AMBLE_CONVEX_CONE] = CONVEX_CONE,       [AMBLE_CONVEX_HULL] = CONVEX_HULL};
    Placement own = am_placement(convex->pose, v_all(1));
    Placement placement = am_placement_chain(body, &own);
    if (convex->piece.kind == AMBLE_CONVEX_BOX && convex->rounding == 0) {
        am_piece_set_box(piece, v_all(0), convex->size, &placement);
        return;
    }
    piece->kind = PIECE_CONVEX;
    piece->convex = (Convex){.kind = kinds[convex->piece.kind],
                             .point_count = (uint32_t)convex->point_count,
                             .points = (const Vec3 *)(convex + 1),
                             .centre = placement.offset,
                             .axes = placement.rotation,
                             .size = convex->size,
                             .rounding = convex->rounding};
}

void am_host_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece) {
    (void)shape;
    const HostPiece *stored = (const HostPiece *)(ref.stash + ref.ref);
    if (stored->kind != HOST_TRIANGLE) {
        place_host_convex((const HostConvex *)stored, placement, piece);
        return;
    }
    const Vec3 *corners = ((const HostTriangle *)stored)->corners;
    piece_set_triangle(piece, place_point(placement, corners[0]),
                       place_point(placement, corners[1]), place_point(placement, corners[2]));
}

void am_host_describe(const Shape *shape, PieceRef ref, const Spot *spot, amble_surface *surface) {
    (void)shape, (void)spot;
    const HostPiece *stored = (const HostPiece *)(ref.stash + ref.ref);
    surface->triangle = stored->id;
    surface->material = stored->material;
}
