/* One move's, or one query's, window on the world. It works in the body's frame: up is +Y, and the
 * origin is near the body, so that precision does not depend on where in the world that is. It
 * gathers as needed. After a failure it finds nothing, and `status` says why. */
#ifndef AM_WORLD_VIEW_H
#define AM_WORLD_VIEW_H

#include "world/neighbourhood.h"

#define BLOCKING_ROLES (ROLE_BIT(AMBLE_ROLE_SOLID) | ROLE_BIT(AMBLE_ROLE_ONE_WAY))

enum { VIEW_SHIFTS = 8 };

/* Something that blocks but is no collider, such as another character. It is never ground. */
typedef struct Obstacle {
    Piece piece; /* in the view's frame */
    amble_owner owner;
} Obstacle;

typedef ARRAY(Obstacle) ObstacleList;
typedef ARRAY(amble_owner) OwnerList;

/* Which actors a view sees for now. All zero is all of them. */
typedef struct Selection {
    bool no_still, no_moving; /* obstacles count as still */
    const OwnerList *hidden, *also_hidden;
    const OwnerList *only;
} Selection;

/* An actor that is seen as if it had been pushed by `offset`. */
typedef struct Shift {
    amble_owner owner;
    Vec3 offset;
} Shift;

typedef struct View {
    const amble_world *world;
    const amble_filter *filter;
    Neighbourhood *near;
    amble_status status;
    Vec3 origin;
    const Mat3 *axes; /* null if they are the world's */
    double size;      /* of the body, or another length typical of the work */

    /* A caller may set these after opening. */
    Vec3 margin, lookahead; /* a gathered box is grown by one, and drawn out along the other */
    uint32_t roles;         /* the ROLE_BITs that it sees: BLOCKING_ROLES at first */
    bool one_way_is_solid;  /* from every side */
    double one_way_least;   /* a one-way piece nearer to the core than this has been entered */
    double one_way_top;     /* those met above this height are being dropped through */
    double one_way_rise;    /* nor does one block whose normal rises less than this */
    const Beam *beam;       /* in the world, or null: see am_gather */
    const Obstacle *obstacles;
    uint32_t obstacle_count;

    bool met_field; /* it has made a field's piece, whose distances come from a search */
    bool changed;   /* on opening, the neighbourhood was stale, or had a callback to ask */
    bool gathered;  /* since it was opened */
    double nearest; /* the least distance at which a sweep has found a piece */
    uint32_t sweeps;

    Selection selection;
    double time;
    uint32_t shift_count;
    double largest_shift;
    uint32_t placed_member;
    const Actor *placed; /* whose `placement` that is */
    bool placed_plainly; /* a solid height field or mesh of floats, neither turned nor scaled */
    const struct QuadScans *placed_quads; /* null unless this processor has some for it */
    Placement placement;
    uint32_t memo_first;  /* the group that is in `memo` */
    uint64_t memo_filled; /* which of its pieces have been made */
    Shift shifts[VIEW_SHIFTS];
    Piece memo[GROUP_SIZE];
} View;

/* A body at rest: a core, and how far it reaches. */
typedef struct Probe {
    Vec3 half, centre;
    double reach;
} Probe;

/* A surface that a body has met. It stays good when the view gathers again. */
typedef struct Touch {
    Gap gap;
    amble_surface surface;
    double mass;
    bool moving;
} Touch;

/* Goes through the pieces near a box, then the obstacles. It may offer more than touch the box, so
 * never let a result depend on being offered one. Until it is done, nothing else may use the view
 * in a way that could gather. */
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

static inline Vec3 view_vector_in(const View *view, Vec3 v) {
    return view->axes ? mat_unapply(view->axes, v) : v;
}
static inline Vec3 view_vector_out(const View *view, Vec3 v) {
    return view->axes ? mat_apply(view->axes, v) : v;
}
static inline Vec3 view_point_in(const View *view, Vec3 point) {
    return view_vector_in(view, v_sub(point, view->origin));
}
static inline Vec3 view_point_out(const View *view, Vec3 point) {
    return v_add(view->origin, view_vector_out(view, point));
}

static inline Aabb probe_box(const Probe *probe) {
    return aabb_about(probe->centre, v_add(probe->half, v_all(probe->reach)));
}

void am_view_select(View *view, Selection selection);

/* Sees moving actors as they were at a time from 0 to 1 in this tick. It is 1 at first. */
void am_view_set_time(View *view, double time);

/* False if there is no room for another. */
bool am_view_shift(View *view, const amble_owner *owner, Vec3 offset);

/* Whether all that is within `reach` of a box of the view's frame has been gathered. */
bool am_view_covers(const View *view, const Aabb *core, double reach);

typedef enum Surroundings {
    SURROUNDINGS_UNKNOWN, /* they have not all been gathered */
    SURROUNDINGS_EMPTY,
    SURROUNDINGS_OCCUPIED /* or they may be */
} Surroundings;

/* What is within `reach` of a box, as far as can be told without gathering. */
Surroundings am_view_survey(const View *view, const Aabb *core, double reach);

/* Starts a cursor on a box of the view's frame. False if that takes more than `budget`, which may
 * be ENDLESS, or if the view has failed; the cursor then offers nothing. */
bool am_view_find(View *view, Aabb box, double budget, Cursor *cursor);

/* The same, for what is within `reach` of a box. */
bool am_view_find_within(View *view, Aabb core, double reach, double budget, Cursor *cursor);

/* The next piece, good until the next call; null at the end. Even a copy of it lasts only until the
 * view gathers again, since a host's hull points into the neighbourhood. */
const Piece *am_cursor_next(Cursor *cursor);

/* These take a cursor's `index`, and are good until the view gathers again. */
const Piece *am_view_piece(View *view, uint32_t index);
amble_role am_view_role(const View *view, uint32_t index);
const amble_owner *am_view_owner(const View *view, uint32_t index);
void am_view_touch(View *view, uint32_t index, const Gap *gap, Touch *touch);
/* Whether a piece blocks a body at that gap: always, unless it is one-way. */
bool am_view_blocks(View *view, uint32_t index, const Gap *gap);

/* A collider, or a host's body that is in the neighbourhood; null if there is none. */
const Actor *am_view_actor(const View *view, uint64_t key, uint64_t body);

/* The same, whatever the neighbourhood holds. A host is asked only by box, so its body counts just
 * if it was within the probe's reach at the start of this tick. */
const Actor *am_view_actor_near(View *view, uint64_t key, uint64_t body, const Probe *probe);

/* The nearest blocking piece that is nearer to the core than the probe's reach. */
bool am_view_deepest(View *view, const Probe *probe, Touch *touch);

/* Adds to a list, once each, the owners of blocking pieces nearer than the probe's reach. */
void am_view_owners(View *view, const Probe *probe, OwnerList *owners);

/* Adds an owner that is not yet in a list. A failed allocation fails the view. */
void am_view_list_owner(View *view, OwnerList *owners, const amble_owner *owner);
bool am_owner_listed(const OwnerList *owners, const amble_owner *owner);

/* Of the faces that meet at a touch's point, finds the most upward, and gives the touch that face's
 * surface. `steepest` is the least upward one whose normal rises by at least `least_rise`. */
Vec3 am_view_top_face(View *view, Touch *touch, double slack, double least_rise, Vec3 *steepest);

#endif
