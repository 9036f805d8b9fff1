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
} Scan;

HOT double swept_reach(const Sweep *sweep) { return sweep->reach + 2 * sweep_band(sweep); }

/* These screen the faces of some entries of the group at `first`, which all belong to the actor
 * that the view has placed. They return those whose edges are still in question. */
uint64_t am_scan_pieces(View *view, const Sweep *sweep, uint32_t first, uint64_t mask, Scan *scan);

/* Most of a game's sweeps are a capsule's on a surface whose scale is even, and need no pieces. */
uint64_t am_scan_mesh(const View *view, const Sweep *sweep, uint32_t first, uint64_t mask,
                      Scan *scan);
uint64_t am_scan_heights(const View *view, const Sweep *sweep, uint32_t first, uint64_t mask,
                         Scan *scan);

/* The planes that rule pieces out: those of the hints, then that of the hit on a face. */
typedef struct Partings {
    Parting items[3];
    int count;
} Partings;

typedef struct QuadScans {
    uint64_t (*screen)(const View *view, const Sweep *sweep, uint32_t first, uint64_t mask,
                       Scan *scan);
    /* Returns those that are not ruled out. */
    uint64_t (*sift)(const View *view, const Sweep *sweep, uint32_t first, uint64_t mask,
                     const Partings *partings);
} QuadScans;

/* The AVX2 scans of a shape that is placed so, or null. They give the bits of the others. */
const QuadScans *am_quad_scans(const Shape *shape, const Placement *placement);

/* With no room between the core and a plane, a triangle with no normal would seem clear. */
HOT bool needs_pieces(const Sweep *sweep) { return core_is_box(sweep->half) || sweep->graze <= 0; }

/* Faces and edges at once, for one-way pieces and obstacles, whose hits are judged one by one. */
void am_scan_whole(View *view, const Sweep *sweep, const Piece *piece, uint32_t index, Scan *scan);

/* Searches the entries that the faces left in question, which are in entry_masks. */
void am_scan_edges(View *view, const Cast *cast, Scan *scan);

#endif
