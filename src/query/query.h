/* What the queries share: a view in the frame of their volume, and a list of what they found. */
#ifndef AM_QUERY_QUERY_H
#define AM_QUERY_QUERY_H

#include <amble/query.h>

#include "character/character.h"
#include "geometry/triangle.h"

/* The most pieces that a query or a drawing looks at together: about 1 GB at worst. */
#define MOST_QUERY_WORK 2e7

typedef struct Query {
    Probe probe;      /* the volume, about the view's origin */
    double magnitude; /* the largest coordinate of that origin in the world */
    double tolerance; /* overlap up to this deep is touching */
    amble_filter defaults;
    Seat *seat;
    Mat3 axes;
    Neighbourhood near;
    ObstacleList characters;
    ARRAY(amble_hit) found; /* one an owner, in the order of the owners */
    Scope scope;
    View view;
} Query;

/* Checks the arguments. If it succeeds, the query must be closed. */
amble_status am_query_open(Query *query, const amble_world *world, const amble_volume *volume,
                           const amble_filter *filter);

/* Likewise, with a box as the volume. It may be flat, or endless. */
amble_status am_query_open_box(Query *query, const amble_world *world, Aabb box,
                               const amble_filter *filter);

/* Gives the first failure since opening. */
amble_status am_query_close(Query *query);

/* Likewise; and if there was none, copies out what was found, in hit_precedes' order. */
amble_status am_query_close_with(Query *query, amble_hits *hits);

amble_status am_hits_check(const amble_hits *hits);

/* Shows the view the solid characters near a path from its origin, if the filter wants them. */
void am_query_meet_characters(Query *query, Vec3 displacement, double range);

/* Starts a cursor, or fails the query if the box holds too much. */
void am_query_find(Query *query, const Scope *scope, Aabb box, Cursor *cursor);
void am_query_find_within(Query *query, const Scope *scope, Aabb core, double reach,
                          Cursor *cursor);

/* The owner's place in `found`, where a new one is all zero but for the owner. Null on failure. */
amble_hit *am_query_entry(Query *query, const amble_owner *owner);

/* The report of a gap to the piece that a cursor has just offered. */
amble_hit am_query_report(Query *query, const Cursor *cursor, const Gap *gap, double distance);

/* Whether a piece is within a probe's reach. The depth of a core in a field is slow to find, so
 * there `gap` is that of any point that is. */
bool am_query_reaches(const Piece *piece, const Probe *probe, Gap *gap);

/* The nearest hit. With `all`, `found` is filled too. */
amble_hit am_query_cast(Query *query, Vec3 displacement, bool all);

bool am_query_overlaps_owner(Query *query, amble_owner owner);

/* Sets `hit` to the way out of the owner that the volume is deepest in, if it overlaps any. The
 * distance is minus the depth. */
void am_query_deepest(Query *query, amble_hit *hit);

/* Nearest first. Casts that began inside lead a tie, which then goes by owner. */
static inline bool hit_precedes(const amble_hit *first, const amble_hit *second) {
    if (first->distance != second->distance) return first->distance < second->distance;
    if (first->started_inside != second->started_inside) return first->started_inside;
    return owner_compare(&first->surface.owner, &second->surface.owner) < 0;
}

/* A quick test for the many triangles of a fine mesh. */
static inline bool is_surely_beyond(const Piece *piece, const Probe *probe, double distance) {
    return piece->kind == PIECE_TRIANGLE &&
           triangle_is_beyond(&piece->triangle, probe->half, probe->centre, distance);
}

static inline bool query_is_point(const Query *query) {
    return query->probe.reach == 0 && v_is_zero(query->probe.half);
}

#endif
