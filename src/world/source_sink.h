/* What a host hands back during one gathering. All of it goes into the neighbourhood's stash, so a
 * warm neighbourhood gathers again without allocating. */
#ifndef AM_WORLD_SOURCE_SINK_H
#define AM_WORLD_SOURCE_SINK_H

#include "world/source.h"
#include "world/source_piece.h"

/* Follows each kept piece's own bytes in the stash, and links it to the one before. */
typedef struct Receipt {
    Aabb bounds;
    uint32_t piece, body; /* offsets of the HostPiece and its Actor */
    uint32_t earlier;     /* the offset of the receipt before */
} Receipt;

struct amble_sink {
    const Actor *source;
    const amble_filter *filter;
    Gatherer *gatherer;  /* if it is null, nothing is kept, */
    WaterVisitor *visit; /* and this is given the triangles of water */
    void *context;
    uint64_t sought; /* the id of a body to stop at, or 0 */
    amble_status status;
    bool stopped;
    uint32_t surfaces; /* bodies of water with no convex piece so far */
    uint32_t count;    /* of pieces kept */
    uint32_t latest;   /* the offset of the last receipt */

    /* The body whose pieces are coming. */
    bool started, stashed, is_surface;
    uint32_t body_offset;
    Aabb box; /* where pieces are wanted, in its frame; empty if the filter rules it out */
    Actor body;
};

#endif
