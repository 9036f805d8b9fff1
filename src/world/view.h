/* One move's, or one query's, window on the world. It works in the body's frame: up is +Y, and the
 * origin is near the body, so that precision does not depend on where in the world that is. It
 * gathers as needed. After a failure it finds nothing, and `status` says why. */
#ifndef AM_WORLD_VIEW_H
#define AM_WORLD_VIEW_H

#include "world/scope.h"

/* How a body is moving, so that a view can gather ahead of it. All zero gathers only what is asked.
 */
typedef struct Heading {
    double radius;
    Vec3 travel; /* in one move */
    bool grounded;
} Heading;

struct View;
struct Cast;
struct Scan;
typedef uint64_t FaceScan(struct View *view, const struct Cast *cast, uint32_t first, uint64_t mask,
                          struct Scan *scan);

typedef struct View {
    const amble_world *world;
    const amble_filter *filter;
    Neighbourhood *near;
    amble_status status;
    Vec3 origin;
    const Mat3 *axes; /* null if they are the world's */
    double size;      /* of the body, or another length typical of the work */
    Heading heading;  /* it changes only the time that questions take */

    bool changed;  /* on opening, the neighbourhood was stale, or had a callback to ask */
    bool gathered; /* since it was opened */
    bool inexact;  /* it has made a piece whose distances come from a search */
    uint32_t sweeps;
    uint32_t crowded_pieces; /* that crowded probes have gone through; no cache changes that */

    /* The rest belongs to the question in progress, or is kept from the last to save time. */
    const Scope *scope;
    bool selective;     /* the scope leaves some owners out */
    double placed_time; /* of the pieces below; -1 if they have been shifted */
    uint32_t placed_member;
    const Actor *placed; /* whose `placement` that is */
    bool placed_plainly; /* a solid height field or mesh of floats, whose scale is even */
    bool placed_quads;   /* its scan is an AVX2 one */
    FaceScan *placed_scan;
    Placement placement;
    uint32_t memo_first;  /* the group that is in `memo` */
    uint64_t memo_filled; /* which of its pieces have been made */
    Piece memo[GROUP_SIZE];
} View;

/* A body at rest: a core, and how far it reaches. */
typedef struct Probe {
    Vec3 half, centre;
    double reach;
} Probe;

/* A surface that a body has met. It stays good when the view gathers again. */
typedef struct Contact {
    Gap gap;
    amble_surface surface;
    Vec3 velocity; /* of the surface there, if it moves */
    double mass;
    bool moving;
    bool buries; /* it is of a kind that gets built round a body: a block of a grid */
    bool slick, pushable, claimed; /* as an Obstacle's */
} Contact;

/* Goes through the pieces near a box, then the obstacles. It may offer more than touch the box, so
 * never let a result depend on being offered one. It, and any copy, is good until the view is asked
 * another question; its scope must last as long. */
typedef struct Cursor {
    View *view;
    CullQuery query;
    uint64_t mask;     /* what is left of the last group of entries */
    uint32_t next;     /* where the group after it starts */
    uint32_t obstacle; /* the next one */
    uint32_t index;    /* of the piece last offered: an entry, or past them an obstacle */
} Cursor;

/* `filter` has been checked and is not null. It, `axes` and `near` must outlive the view. A query
 * passes an empty neighbourhood and releases it afterwards. */
void am_view_open(View *view, const amble_world *world, const amble_filter *filter,
                  Neighbourhood *near, Vec3 origin, const Mat3 *axes, double size);

HOT Vec3 view_vector_in(const View *view, Vec3 v) {
    return RARELY(view->axes) ? mat_unapply(view->axes, v) : v;
}
HOT Vec3 view_vector_out(const View *view, Vec3 v) {
    return RARELY(view->axes) ? mat_apply(view->axes, v) : v;
}
HOT Vec3 view_point_in(const View *view, Vec3 point) {
    return view_vector_in(view, v_sub(point, view->origin));
}
HOT Vec3 view_point_out(const View *view, Vec3 point) {
    return v_add(view->origin, view_vector_out(view, point));
}

/* A vector without its part across the plane, if the world is one. */
static inline Vec3 confined(const View *view, Vec3 v) {
    return RARELY(view->world->planar) ? v_across(v, view_vector_in(view, vec3(0, 0, 1))) : v;
}

/* am_actor_velocity, in the view's frame. */
static inline Vec3 view_velocity(const View *view, const Actor *actor, Vec3 point, double time,
                                 double span) {
    return view_vector_in(
        view, am_actor_velocity(actor, view_point_out(view, point), time, span, view->world->dt));
}

static inline Aabb probe_box(const Probe *probe) {
    return aabb_about(probe->centre, v_add(probe->half, v_all(probe->reach)));
}

/* The address of a new item of an array whose length is kept in `length`. If there is no memory it
 * is null, and the view fails. */
#define VIEW_APPEND_AT(view, array, length)                                                        \
    (ARRAY_RESERVE(world_allocator((view)->world), array, (size_t)(length) + 1)                    \
         ? &(array).items[(length)++]                                                              \
         : ((view)->status = am_no_memory(), NULL))

/* Whether all that is within `reach` of a box of the view's frame has been gathered. */
bool am_view_covers(const View *view, const Aabb *core, double reach);

/* False only if no piece of those roles is within `reach` of a box. It gathers nothing. */
static inline bool view_may_hold(const View *view, uint32_t roles, Aabb core, double reach) {
    return view->near->roles & roles || !am_view_covers(view, &core, reach);
}

/* Starts a cursor on what is within `reach` of a box of the view's frame, as that goes by `delta`.
 * False if that takes more than `budget`, which may be ENDLESS, or if the view has failed; the
 * cursor then offers nothing. */
bool am_view_find_along(View *view, const Scope *scope, Aabb core, Vec3 delta, double reach,
                        double budget, Cursor *cursor);

static inline bool am_view_find(View *view, const Scope *scope, Aabb core, double reach,
                                double budget, Cursor *cursor) {
    return am_view_find_along(view, scope, core, v_all(0), reach, budget, cursor);
}

/* A cursor on what is within a probe's reach, or that its core is in. */
static inline Cursor view_cursor(View *view, const Scope *scope, const Probe *probe) {
    Cursor cursor;
    am_view_find(view, scope, aabb_about(probe->centre, probe->half), max_of(probe->reach, 0),
                 ENDLESS, &cursor);
    return cursor;
}

/* The next piece, good until the next call; null at the end. Even a copy of it lasts only until the
 * view gathers again, since a host's hull points into the neighbourhood. */
const Piece *am_cursor_next(Cursor *cursor);

/* Saves time by passing over some or all of the last piece's owner's other pieces. */
void am_cursor_skip_owner(Cursor *cursor);

/* These take a cursor's `index`, and are good for as long as the cursor is. */
const Piece *am_view_piece(View *view, uint32_t index);
amble_role am_view_role(const View *view, uint32_t index);
const amble_owner *am_view_owner(const View *view, uint32_t index);
const Actor *am_view_actor_of(const View *view, uint32_t index); /* not for an obstacle */
void am_view_contact(View *view, uint32_t index, const Gap *gap, Contact *contact);
/* Whether a piece blocks a body at that gap: always, unless it is one-way. */
bool am_view_blocks(View *view, uint32_t index, const Gap *gap);

/* A collider, or a host's body that is in the neighbourhood; null if there is none. */
const Actor *am_view_actor(const View *view, uint64_t key, uint64_t body);

/* Gives a host's body its user data, if it is near a probe. */
void am_view_find_user(View *view, Probe probe, amble_owner *owner);

/* Whether any piece is within the probe's reach, from whichever side. */
bool am_view_touches(View *view, const Scope *scope, const Probe *probe);

/* A cursor on a probe that may be deep among thousands of pieces. If it touches many, it offers
 * just those that touch its least inner part that does, and the obstacles. */
typedef struct Innermost {
    Cursor cursor;
    Probe inner;
    bool crowded;
} Innermost;

void am_view_innermost(View *view, const Scope *scope, const Probe *probe, Innermost *innermost);
const Piece *am_innermost_next(Innermost *innermost);

/* The nearest blocking piece that is nearer to the core than the probe's reach. For a box among
 * many, it is the nearest of the innermost. */
bool am_view_deepest(View *view, const Scope *scope, const Probe *probe, Contact *contact);

/* Adds to a list, once each, the owners of blocking pieces nearer than the probe's reach. */
void am_view_owners(View *view, const Scope *scope, const Probe *probe, OwnerList *owners);

/* Adds an owner that is not yet in a list. A failed allocation fails the view. */
void am_view_list_owner(View *view, OwnerList *owners, const amble_owner *owner);

/* The faces that meet at a contact's point. */
typedef struct Faces {
    Vec3 top;              /* the most upward */
    Vec3 steepest;         /* the least upward of those that rise enough */
    amble_surface surface; /* of the top one */
} Faces;

Faces am_view_faces(View *view, const Scope *scope, const Contact *contact, double slack,
                    double least_rise);

#endif
