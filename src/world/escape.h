/* Ways out of overlap. */
#ifndef AM_WORLD_ESCAPE_H
#define AM_WORLD_ESCAPE_H

#include "world/cast.h"

/* A body that is inside something. */
typedef struct Escape {
    View *view;
    const Scope *scope;
    Probe probe;
    const OwnerList *inside;  /* the owners that it is in */
    double tolerance;         /* how far short of its reach it may be, and still count as clear */
    const amble_owner *shell; /* its centre may go out through the backs of this one's triangles */
} Escape;

/* The one of `inside` that has the centre between the backs of two triangles, within the body's
 * length: a mesh that is wound outwards, and not a room. Null if there is none. */
const amble_owner *am_enclosing_shell(const Escape *escape);

typedef struct Way {
    Vec3 offset;
    uint32_t pushes; /* how many surfaces it took */
    double travel;   /* their depths, added up */
} Way;

/* The shortest translation that clears all nearby surfaces together, taking them deepest first. It
 * suits shallow overlap, and fails if there is no room within `limit`. It passes through nothing:
 * only the owners that it is inside may be touched on the way. */
bool am_way_nearby(const Escape *escape, double limit, Way *way);

/* Whether a way enters no other owner, and its centre crosses no surface from outside. One that is
 * `buried` may pass through filled shapes. */
bool am_way_is_open(const Escape *escape, Vec3 offset, bool buried);

/* The shortest open way out of the owners that it is inside, from any depth; with an ENDLESS limit
 * it counts as buried. Ties go -X, +X, -Y, +Y, -Z, +Z in the world. Its work is bounded, so in
 * dense or very deep geometry it may give a longer way, or none until a later tick. */
bool am_way_deep(const Escape *escape, double limit, Vec3 *offset);

/* Its last part: looks between the axes and normals for a way within `limit`, which must be shorter
 * than `offset` if that has been `found`. Returns whether `offset` then holds a way. */
bool am_way_slanted(const Escape *escape, double limit, bool buried, bool found, Vec3 *offset);

/* And the last part of that, where other things were in the way. `offset` holds the best way so
 * far, or zero. Returns whether it has put one within `limit` there. */
bool am_way_by_fan(const Escape *escape, double limit, bool buried, Vec3 *offset);

/* Whether an open way within `limit` leads out along a direction. It gives up among a crowd of
 * pieces, or when no work is left. */
bool am_way_along(const Escape *escape, Vec3 direction, double limit, bool buried, int *work_left,
                  Vec3 *offset);

/* Work is counted in pieces measured. A depth in a curved piece or a hull takes a search, which
 * adds this much. */
static inline int work_of_depth(const Piece *piece, const Gap *gap) {
    return piece->kind == PIECE_FIELD || (piece->kind == PIECE_CONVEX && gap->distance <= 0) ? 32
                                                                                             : 0;
}

/* Whether the piece that a cursor has offered is one that the probe must leave. */
static inline bool solid_within(const Cursor *cursor, const Piece *piece, const Probe *probe,
                                double tolerance, Gap *gap) {
    return (am_view_role(cursor->view, cursor->index) != AMBLE_ROLE_ONE_WAY ||
            one_way_is_solid(cursor->view->scope)) &&
           am_piece_within(piece, probe->half, probe->centre, probe->reach - tolerance, gap);
}

#endif
