/* The two things that every stage is given: a Mover, which it only reads, and a Move, which is all
 * that it changes. To take a try back, keep a copy of the Move and assign it. To ask what would
 * happen, work on the copy. To move another shape, or meet other things, pass a changed Mover.
 *
 * Everything is in the view's frame: up is +Y, and the feet began at the origin. */
#ifndef AM_MOVER_MOVE_H
#define AM_MOVER_MOVE_H

#include "character/character.h"
#include "world/cast.h"

/* What is asked of one run of the five steps. All zero is a plain move of no length. */
typedef struct MoveRequest {
    Vec3 displacement;
    /* What it keeps, over dt, of the motion of ground that it has left. This goes along with the
     * colliders' motion, so that a jump inside a train meets the train where it is. */
    Vec3 drift;
    Vec3 unsteered; /* a walker's displacement, had it kept the velocity that it came with */
    double dt;
    double unplayed; /* the share of the colliders' motion that is left for later runs */
    bool walks;      /* it comes from a velocity, and slips on slippery ground */
    bool no_snap;    /* it neither follows the ground down nor is drawn onto it: flying, swimming */
    bool flies;      /* it slides along every face alike, by its true normal */
    bool floats;     /* pressing on an overhanging wall does not push it down: swimming */
    bool noclip;     /* it meets nothing but sensors */
    bool drop;       /* it falls through the one-way collider underfoot */
    bool hovers;     /* as a ghost, it rises by `ghost_rise` in place of the displacement's rise */
    double ghost_rise;
} MoveRequest;

/* What the body stands on, or last stood on. */
typedef struct Support {
    Vec3 normal; /* of the contact */
    Vec3 face;   /* the most upward there */
    Vec3 point;
    double base; /* the height from which steps are measured; ENDLESS if it has never stood */
    double mass;
    amble_surface surface;
    bool on_edge, on_ledge;
} Support;

typedef enum LimitKind {
    LIMIT_WALL,     /* or a ceiling */
    LIMIT_PUSHER,   /* it came into the body */
    LIMIT_YIELDING, /* it gave way, at `velocity` */
    LIMIT_BRINK,    /* the ledge guard turned it */
    LIMIT_STALL     /* a jam. It moves with the ground, and rises by `velocity` at most */
} LimitKind;

/* A plane that held the body back, which is what a velocity must be clipped by. */
typedef struct Limit {
    LimitKind kind;
    Vec3 normal;
    Vec3 velocity; /* of its surface */
    double pushed; /* how far it moved the body, or kept it from being carried */
} Limit;

/* A run meets few planes; past this many, the rest are not noted. */
enum { MOST_LIMITS = 11 };

typedef struct Move {
    Vec3 feet;
    Vec3 slid; /* in this run, against what carries it; recovery does not count */
    Support support;
    Vec3 inherited; /* as amble_state's, in world axes */
    /* How far it has risen since it last touched the ground, and how much of that was a step. */
    double overshoot, step_overshoot;
    double drop_above; /* one-way surfaces above this height are being dropped through */
    double turn, stepped, snapped;
    uint32_t slides_left;
    /* The lengths of lists that are only ever appended to, so that an undo shortens them. The
     * character holds the first three, and the Mover points to the last. */
    uint32_t contacts, pushes, corners, limits;
    bool grounded;
    bool clear;    /* recovery is known to have nothing to do */
    bool touching; /* it has met its ground where the feet now are */
    bool wall, ceiling, overlap, crushed;
    bool met;     /* it has had a contact in this run, new or not */
    bool skidded; /* it came down to its ground along a steep face, in this run */
    bool dodged;  /* it went aside to get under an overhang and up a step, in this run */
    bool skims;   /* where it looked for ground, it found only a face to slide down */
    bool calmed;  /* it gave up this run, so as not to shake */
    bool steers;  /* a walker's own displacement is under way */
    bool ghosted; /* it passes through the owners in the character's `hidden` */
    bool held;    /* `hold` keeps it still */
} Move;

typedef struct Mover {
    View *view;
    Character *character; /* for its lists, and its state from before the move */
    const amble_settings *settings;
    const Body *body;
    const MoveRequest *request;
    Limit *limits;
    Stance stance;
    double reach, give;  /* of its sweeps */
    Vec3 start;          /* the feet, when this run began */
    Vec3 carried;        /* and once it had been carried */
    double from;         /* the time in the world's tick at which it did; it ends at the scope's */
    double whole_dt;     /* of all runs together */
    uint32_t first_push; /* of this run */
    Scope scope;         /* use scope_of, which adds what the move itself has changed */
} Mover;

#define UPWARD vec3(0, 1, 0)

HOT Scope scope_of(const Mover *mover, const Move *move) {
    Scope scope = mover->scope;
    scope.shifts = mover->character->shifts.items;
    scope.shift_count = move->pushes;
    scope.one_way.highest = move->drop_above;
    return scope;
}

/* Of the whole move's time. */
static inline double share_of_time(const Mover *mover, double dt) {
    return dt < mover->whole_dt ? dt / mover->whole_dt : 1;
}

static inline Vec3 centre_of(const Mover *mover, const Move *move) {
    return vec3(move->feet.x, move->feet.y + mover->stance.middle, move->feet.z);
}

/* Where a surface with that normal touches the skin. Of a box's side, it is any point. */
static inline Vec3 point_touched(const Mover *mover, const Move *move, Vec3 normal) {
    Vec3 side = v_sub(centre_of(mover, move), core_support(mover->stance.half, normal));
    return v_along(side, normal, -mover->reach);
}

static inline Probe probe_of(const Mover *mover, const Move *move, double reach) {
    return (Probe){mover->stance.half, centre_of(mover, move), reach};
}

#endif
