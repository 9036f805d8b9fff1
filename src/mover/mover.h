/* One move of one character: begin, run, finish. The mover works on a copy of the state, so a move
 * that fails, or is never finished, changes nothing but the arrays of the last report.
 *
 * Inside a move everything is in the view's frame: up is +Y, and the feet start at the origin. */
#ifndef AM_MOVER_MOVER_H
#define AM_MOVER_MOVER_H

#include "mover/character.h"
#include "world/cast.h"

/* Vectors are in world axes. All zero is a plain move of no length. */
typedef struct MoveRequest {
    Vec3 displacement;
    /* What it keeps, over dt, of the motion of ground that it has left. This goes along with the
     * colliders' motion, so that a jump inside a train meets the train where it is. */
    Vec3 drift;
    double dt;
    bool no_snap; /* it neither follows the ground down nor is drawn onto it: flying, swimming */
    bool floats;  /* pressing on an overhanging wall does not push it down: swimming */
    bool noclip;  /* it meets nothing but sensors */
    bool drop;    /* it falls through the one-way collider underfoot */
    bool hovers;  /* as a ghost, it rises by `ghost_rise` in place of the displacement's rise */
    double ghost_rise;
    double grasp; /* above 0: in the air, look for a ledge up to this high on walls that it meets */
} MoveRequest;

/* What the body stands on. */
typedef struct Support {
    Vec3 normal; /* of the contact */
    Vec3 face;   /* the most upward there */
    double base; /* the height from which steps are measured; ENDLESS if it has never stood */
    bool on_edge, on_ledge;
} Support;

enum { PATH_LENGTH = 32, MOST_HINDRANCES = 4 };

typedef struct Mover Mover;

/* The first cast of a move, where a shortcut has made it and then given up. */
typedef struct Foresight {
    bool known;
    bool hit, met_field;
    double nearest;
    Cast cast;
} Foresight;

/* Adds obstacles to the view, once the body has been carried and before it recovers and moves by
 * `displacement`, which is in the view's frame. */
typedef void ObstacleSource(void *context, Mover *mover, Vec3 displacement);

struct Mover {
    amble_world *world;
    Character *character;
    const Profile *profile;
    const Stance *stance;
    amble_state state; /* its position and ground are brought up to date at the end of a run */
    ObstacleSource *find_obstacles; /* may be set after beginning; by default, solid characters */
    void *obstacle_context;

    Vec3 feet;
    bool grounded;
    bool rested;  /* `ground` was touched where the feet now are */
    bool clear;   /* as Character's */
    bool resting; /* likewise */
    Support support;
    Touch ground;
    const MoveRequest *request;
    const Foresight *foresight; /* null if there is none, or once it has been used */
    uint32_t slides_left;
    /* How far it has risen since it last touched the ground, and how much of that was a step. */
    double overshoot, step_overshoot;

    /* What happened. */
    bool wall, ceiling, overlap, crushed;
    bool ghosted; /* it moved as a ghost */
    bool held;    /* `hold` kept it still */
    bool grasped; /* the request's `grasp` found a ledge, whose top is at `ledge_top` */
    double ledge_top;
    uint8_t hindrance_count;
    bool unchanged; /* it was resting, and the move was skipped */
    double turn, stepped, snapped;
    double request_dt;    /* the request itself need not outlive the run */
    Vec3 ground_velocity; /* the walker may change `state.inherited` afterwards */
    Vec3 carried;         /* where the feet were once it had been carried */

    /* Level unit directions in which a walk was held back by no one wall: at a brink, or in a jam.
     */
    Vec3 hindrances[MOST_HINDRANCES];

    ObstacleList obstacles; /* a solid character's, on loan */
    uint32_t path_count;    /* corners of the path that have not yet been tested against sensors */
    Vec3 path[PATH_LENGTH];
    View view;
};

void am_mover_begin(Mover *mover, amble_world *world, Character *character);

/* Crouches or stands before a run, whether or not there is room. */
void am_mover_set_crouching(Mover *mover, bool crouching);

/* The five steps of a move. At most once between beginning and finishing. It leaves the contacts in
 * the character, and in `state.inherited` the velocity of the ground, if it ends on any. */
void am_mover_run(Mover *mover, const MoveRequest *request);

/* After a run: stores `state` in the character, works out the events, and fills `result`, which may
 * be null. It leaves a solid character's leaf to am_character_refit. */
amble_status am_mover_finish(Mover *mover, amble_move_result *result);

/* All of amble_move but its checks. */
amble_status am_move_plainly(amble_world *world, Character *character, Vec3 displacement, double dt,
                             amble_move_result *result);

/* After a run: the level direction, not of unit length, in which a wall holds back a body that
 * heads along `plan`. On the ground it is across the wall's crease with that ground. */
Vec3 am_wall_in_plan(const Mover *mover, Vec3 normal, Vec3 plan);

/* Takes back the last finished move, given the state from before it. Leaves the leaf alone too. */
void am_character_undo(Character *character, const amble_state *before);

/* The default ObstacleSource of a solid character: the others, where they stand. */
void am_find_solid_characters(void *context, Mover *mover, Vec3 displacement);

/* Another character's shape, without its skin, as a piece in a view's frame. */
void am_character_piece(const Character *character, const View *view, Piece *piece);

static inline Vec3 in_plan(Vec3 v) { return vec3(v.x, 0, v.z); }
static inline double length_in_plan(Vec3 v) { return sqrt(v.x * v.x + v.z * v.z); }

static inline Vec3 mover_centre(const Mover *mover) {
    return vec3(mover->feet.x, mover->feet.y + mover->stance->middle, mover->feet.z);
}

static inline Probe mover_probe(const Mover *mover, double reach) {
    return (Probe){mover->stance->half, mover_centre(mover), reach};
}

#endif
