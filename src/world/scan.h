/* The search of one stretch of a sweep. Faces come first: they are cheap, and a hit on one rules
 * most edges out. */
#ifndef AM_WORLD_SCAN_H
#define AM_WORLD_SCAN_H

#include "geometry/sweep.h"
#include "world/cast.h"

#define NO_PIECE UINT32_MAX

typedef struct Scan {
    Hit hit;
    Rest rest;
    double nearest; /* as Cast's */
    uint32_t hit_index, rest_index;
    uint32_t deferred_count; /* in entries_deferred */
} Scan;

HOT double swept_reach(const Sweep *sweep) { return sweep->reach + 2 * sweep_band(sweep); }

/* These FaceScans screen the faces of some entries of the group at `first`, which all belong to the
 * actor that the view has placed. They return those whose edges are still in question. */
FaceScan am_scan_pieces;

/* Most of a game's sweeps are a capsule's on a surface whose scale is even, and need no pieces. */
FaceScan am_scan_mesh, am_scan_heights;

/* The AVX2 scan of a shape that is placed so, or null. It gives the bits of the others, and leaves
 * out the triangles that are to one side. */
FaceScan *am_quad_scan(const Shape *shape, const Placement *placement);

/* With no room between the core and a plane, a triangle with no normal would seem clear. */
HOT bool needs_pieces(const Sweep *sweep) { return core_is_box(sweep->half) || sweep->graze <= 0; }

/* Faces and edges at once, for one-way pieces and obstacles, whose hits are judged one by one. */
void am_scan_whole(View *view, const Sweep *sweep, const Piece *piece, uint32_t index, Scan *scan);

/* Searches the entries that the faces left in question. */
void am_scan_edges(View *view, const Cast *cast, Scan *scan);

#endif
