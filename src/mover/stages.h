/* The stages of a move, and what they share. */
#ifndef AM_MOVER_STAGES_H
#define AM_MOVER_STAGES_H

#include "geometry/half_spaces.h"
#include "mover/mover.h"

#define UPWARD vec3(0, 1, 0)

/* A contact whose normal rises no more than this is upright: too steep to follow like a ramp. */
#define UPRIGHT_RISE 0.02

/* A rise smaller than this share of the move is the rounding of a game's float vectors. */
#define RISE_ROUNDING 1e-6

/* Further out than this many radii, rounding a position could undo what `clear` vouches for. */
#define FURTHEST_TRUSTED 1e8

enum {
    /* Straight legs in one slide. They take the default body 600 m up a slope. */
    MOST_LEGS = 4096,
    /* Strides in one move of a method that goes in strides: 600 m for the default body. */
    MOST_STRIDES = 4096,
    /* Legs in a row that get nowhere, before the rest of a slide is dropped. */
    MOST_IDLE_LEGS = 10
};

/* One displacement on its way. */
typedef struct Slide {
    HalfSpaces walls; /* those that it is running along */
    Vec3 start;       /* the feet, when it began */
    double asked;     /* its length in plan */
    bool rising;      /* it stays in the air, whatever it touches */
    bool snaps;       /* it follows the ground down */
} Slide;

/* All that a try at walking changes, so that the try can be taken back. */
typedef struct Checkpoint {
    Vec3 feet;
    Support support;
    double overshoot, step_overshoot, stepped, snapped;
    uint32_t path_count;
    bool grounded;
} Checkpoint;

/* How much a plane rises over a step in plan. */
static inline double rise_along(Vec3 normal, Vec3 step) {
    return normal.y == 1 ? 0 : -(normal.x * step.x + normal.z * step.z) / normal.y;
}

static inline bool is_character(const Touch *touch) { return touch->surface.owner.character.index; }

static inline bool is_walkable(const Mover *mover, const Touch *touch) {
    return touch->gap.normal.y >= mover->profile->walkable_rise && !is_character(touch);
}

/* A move or a leg no longer than this is rounding. */
static inline double least_move(const Profile *profile) { return profile->tolerance.graze * 1e-3; }
static inline double least_leg(const Mover *mover) { return least_move(mover->profile); }

static inline bool is_rising(const Profile *profile, Vec3 move) {
    return move.y > 0 && move.y > least_move(profile) + RISE_ROUNDING * length_in_plan(move);
}

/* Whether a move leaves a body that stands on still ground as it is. */
static inline bool only_presses_down(const Profile *profile, Vec3 move) {
    double least = least_move(profile);
    return move.x * move.x + move.z * move.z <= least * least && move.y <= 0 &&
           (profile->settings.slopes != AMBLE_SLOPES_PROJECT || move.y == 0);
}

/* Whether a body that began clear still is, by how near its sweeps came to anything. */
static inline bool has_kept_clear(const View *view, const Profile *profile) {
    return view->nearest >= profile->reach - profile->tolerance.clear / 2;
}

/* How far round the core the neighbourhood must reach for `clear` to last. */
static inline double watched_reach(const Profile *profile) {
    return profile->reach + profile->tolerance.clear;
}

static inline bool is_trusted_place(const Profile *profile, Vec3 place) {
    return v_largest(v_abs(place)) < FURTHEST_TRUSTED * profile->settings.radius;
}

/* A view whose origin is the character's feet. */
HOT void open_body_view(View *view, const amble_world *world, Character *character) {
    const Profile *profile = character->profile;
    Vec3 origin = character->state.position;
    if (world->planar)
        origin.z = 0 - character->axes.y.z * stance_of(profile, &character->state)->middle;
    am_view_open(view, world, character->filter, &character->near, origin,
                 character->turned ? &character->axes : NULL,
                 max_of(2 * profile->standing.middle, 2 * profile->settings.radius));
    view->one_way_least = profile->solid - profile->tolerance.clear;
}

/* Where feet that are at a point of such a view are in the world. */
HOT Vec3 body_position(const View *view, Vec3 feet) {
    Vec3 position = view_point_out(view, feet);
    if (view->world->planar) position.z = view->origin.z;
    return position;
}

HOT Sweep body_sweep(const Profile *profile, const Stance *stance, Vec3 feet, Vec3 delta) {
    return (Sweep){stance->half,   vec3(feet.x, feet.y + stance->middle, feet.z), delta,
                   profile->reach, profile->reach - profile->tolerance.graze,     profile->give};
}

static inline bool is_a_leg(const Mover *mover, Vec3 leg) {
    return v_length2(leg) > least_leg(mover) * least_leg(mover);
}

/* The longest stride of the methods that go in strides: too short to pass through anything. */
static inline double longest_stride(const Mover *mover) {
    return mover->profile->settings.radius / 2;
}

/* Nearer to the core than this, a surface is inside the shape itself. */
static inline double overlap_reach(const Mover *mover) {
    return mover->profile->solid - mover->profile->tolerance.clear;
}

/* Nearer than this, it is inside the skin. */
static inline double skin_reach(const Mover *mover) {
    return mover->profile->reach - mover->profile->tolerance.clear;
}

static inline void slide_begin(Slide *slide, const Mover *mover, Vec3 move, bool rising,
                               bool snaps) {
    slide->walls.count = 0;
    slide->start = mover->feet;
    slide->asked = length_in_plan(move);
    slide->rising = rising;
    slide->snaps = snaps;
}

/* Readies a cast of the body from where it is. */
static inline void cast_begin(Cast *cast, const Mover *mover, Vec3 delta) {
    cast->sweep = body_sweep(mover->profile, mover->stance, mover->feet, delta);
    cast->hints[0] = mover->support.normal;
    cast->hint_count = mover->grounded;
    cast->rest_rise = 0;
}

/* Makes the cast of a leg. That of a move's first may have been made already: a shortcut leaves
 * one only for a body that needs no carrying or recovery, so it started from the same place. */
static inline bool cast_leg(Mover *mover, Cast *cast) {
    const Foresight *foresight = mover->foresight;
    mover->foresight = NULL;
    if (!foresight || !v_equal(foresight->cast.sweep.delta, cast->sweep.delta))
        return am_view_cast(&mover->view, cast);
    *cast = foresight->cast;
    mover->view.nearest = min_of(mover->view.nearest, foresight->nearest);
    mover->view.met_field |= foresight->met_field;
    return foresight->hit;
}

/* Shortens a cast's body from below: the foot goes up by `raise`, and the head stays. */
static inline void raise_foot(Cast *cast, double raise) {
    cast->sweep.half.y -= raise / 2;
    cast->sweep.from.y += raise / 2;
}

/* mover.c: how much more than it needs a view gathers, for moves like this one. */
void am_plan_gathering(View *view, const Profile *profile, bool grounded, Vec3 move);

/* shortcuts.c: makes a whole move, if it is of a kind that needs none of the stages. If not, it
 * leaves them what it has found out. */
bool am_take_shortcut(amble_world *world, Character *character, Vec3 displacement,
                      Foresight *foresight);

/* carry.c: step 1. */
void am_carry(Mover *mover);

/* recover.c: step 2; and, once the move is over, whether it is clear. */
void am_recover(Mover *mover);
void am_judge_overlap(Mover *mover);
/* Clears the nearby surfaces by a skin, or by as much of one as there is room for. */
bool am_push_clear(Mover *mover, double limit, uint32_t most_pushes, double most_travel);
bool am_axis_is_inside(Mover *mover);
void am_report_crush(Mover *mover);

/* The three ways to recover from real overlap, whose deepest touch is given. */
void am_push_out(Mover *mover, const Touch *deepest);
void am_hold(Mover *mover);
void am_ghost(Mover *mover);

/* slide.c and walk.c: step 3, in the air and on the ground. Each hands over to the other. */
void am_slide(Mover *mover, Slide *slide, Vec3 move);
void am_walk(Mover *mover, Slide *slide, Vec3 plan);

/* The other methods of steps 3 and 4. */
void am_move_discrete(Mover *mover, Slide *slide, Vec3 move);
bool am_find_ground_discrete(Mover *mover, bool *found);
void am_walk_two_capsule(Mover *mover, Slide *slide, Vec3 plan);
typedef void WalkMethod(Mover *mover, Slide *slide, Vec3 plan);
void am_walk_guarded(Mover *mover, Slide *slide, Vec3 plan, WalkMethod *walk);

/* walls.c: what is left of a move among walls. */
Vec3 am_leg_in_air(const Mover *mover, const HalfSpaces *walls, Vec3 move);
Vec3 am_leg_on_plane(const Mover *mover, const HalfSpaces *walls, HalfSpace plane, Vec3 plan);
/* On the plane that the support gives in that direction, at the pace that `slopes` asks for. */
Vec3 am_leg_on_ground(const Mover *mover, const HalfSpaces *walls, Vec3 plan);
/* Forgets the walls that a displacement has left behind. */
void am_leave_walls(const Mover *mover, HalfSpaces *walls, Vec3 moved);
/* Adds a sloping wall as an upright one too, in the two cases where its own plane would shake. */
void am_add_upright(const Mover *mover, HalfSpaces *walls, const Touch *touch, double least);
/* Reports a wall or ceiling that holds back `rest`, and adds it. False if no slide is left. */
bool am_meet_wall(Mover *mover, HalfSpaces *walls, const Touch *touch, Vec3 rest);

/* Notes a direction in plan, of any length, in which the walk was held back without a contact. */
void am_hinder(Mover *mover, Vec3 normal);

/* step.c: step 4. */
/* Whether a steep touch is the side of a ledge no higher than `limit`; if so, gives its top. */
bool am_find_ledge(Mover *mover, const Touch *touch, double limit, double *top);
/* Whether a walkable touch is the lip of a ledge above the step height. */
bool am_lip_is_too_high(Mover *mover, const Touch *touch);
/* Starts up a ledge whose side it touches. Returns what that leaves of the walk's `rest`. */
Vec3 am_climb(Mover *mover, const Touch *touch, double top, Vec3 rest);

/* ground.c: step 5. */
void am_stand_on(Mover *mover, const Touch *touch);
void am_stand_on_ledge(Mover *mover, const Touch *touch, double top);
/* Steep faces hold the body up together if the way down between them is itself walkable. `touch` is
 * of one of them, and `lowest` is the height from which steps are then measured. */
bool am_stand_in_groove(Mover *mover, const HalfSpaces *walls, const Touch *touch, double lowest);
/* Stands on a touch if that holds the body up. */
bool am_try_to_stand(Mover *mover, const Touch *touch);
/* Goes down onto ground within the overshoot and the snap distance. Where there is none, it only
 * gives the overshoot back, and returns false. */
bool am_settle(Mover *mover, const Slide *slide);
void am_find_ground(Mover *mover, const Slide *slide);

/* dead_end.c: takes back a walk that has lost the ground by going up a steep face, if pressing on
 * would only bring the body back down. Returns whether it did. */
bool am_refuse_dead_end(Mover *mover, const Slide *slide, const Checkpoint *start, Vec3 plan);

/* push.c: whether the touched collider gives way before `rest`. */
bool am_gives_way(Mover *mover, const Touch *touch, Vec3 rest);

/* path.c: the feet go forward, and sensors notice. */
void am_extend_path(Mover *mover);
void am_sense_path(Mover *mover);
Checkpoint am_checkpoint(const Mover *mover);
void am_go_back(Mover *mover, const Checkpoint *checkpoint);

static inline void advance_feet(Mover *mover, Vec3 offset) {
    if (v_is_zero(offset)) return;
    mover->feet = v_add(mover->feet, offset);
    mover->rested = false;
    if (mover->world->sensor_holders) am_extend_path(mover);
}

/* report.c */
void am_add_contact(Mover *mover, amble_contact_kind kind, const Touch *touch);
/* In world axes, of the ground's surface at a point of the view's frame. */
Vec3 am_ground_velocity(const Mover *mover, const Actor *ground, Vec3 point);
/* Puts the position and the ground into the state. */
void am_record_outcome(Mover *mover);

/* Fills a result from the character alone, as for a move that took a shortcut. */
void am_report_quiet_move(const Character *character, double dt, amble_move_result *result);

/* events.c: lists the move's events, and makes room to apply them. */
void am_list_events(Mover *mover);
void am_apply_events(Character *character);

#endif
