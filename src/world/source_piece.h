/* A host's pieces as a neighbourhood's stash keeps them. A piece's reference is its offset there.
 * None has padding or a pointer, so two can be compared byte by byte. */
#ifndef AM_WORLD_SOURCE_PIECE_H
#define AM_WORLD_SOURCE_PIECE_H

#include <amble/source.h>

#include "shape/shape.h"

enum { HOST_TRIANGLE = AMBLE_CONVEX_HULL + 1 };

/* Starts every piece. */
typedef struct HostPiece {
    uint32_t id;
    uint16_t material;
    uint16_t kind; /* an amble_convex_kind, or HOST_TRIANGLE */
} HostPiece;

typedef struct HostTriangle {
    HostPiece piece;
    Vec3 corners[3];
} HostTriangle;

/* A hull's points follow it. */
typedef struct HostConvex {
    HostPiece piece;
    amble_pose pose;
    Vec3 size; /* as Convex's */
    double rounding;
    uint64_t point_count;
} HostConvex;

/* Checks the fields of a host's convex piece and gives its stored form, but for the points. */
amble_status am_host_convex(const amble_source_convex *given, HostConvex *convex);

/* In the body's frame. */
Aabb am_host_convex_bounds(const HostConvex *convex, const amble_points *points);

size_t am_host_piece_bytes(const HostPiece *piece);

/* A source's ShapeKind. */
void am_host_piece(const Shape *shape, PieceRef ref, const Placement *placement, Piece *piece);
void am_host_describe(const Shape *shape, PieceRef ref, const Spot *spot, amble_surface *surface);

#endif
