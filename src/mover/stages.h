/* The stages of a move, by the file that each is in. mover.c calls them in order. */
#ifndef AM_MOVER_STAGES_H
#define AM_MOVER_STAGES_H

#include "mover/mover.h"
#include "mover/slide.h"

/* Strides in one move of a method that goes in strides: 600 m for the default body. */
enum { MOST_STRIDES = 4096 };

static inline bool is_character(const amble_surface *surface) {
    return surface->owner.character.index;
}

/* Whether a walker slips on ground whose normal rises by so much. */
bool am_slips(const Mover *mover, double friction, double rise);
bool am_is_too_slippery(const Mover *mover, const Contact *contact);

static inline bool is_walkable(const Mover *mover, const Contact *contact) {
    return contact->gap.normal.y >= mover->body->walkable_rise && !contact->slick &&
           !(RARELY(mover->view->world->surfaces.count) && am_is_too_slippery(mover, contact));
}

static inline bool is_its_ground(const Move *move, const Contact *contact) {
    return is_same_owner(&contact->surface.owner, &move->support.surface.owner);
}

/* The centre of the body alone. */
static inline Mover as_a_point(Mover mover) {
    mover.stance.half = v_all(0);
    mover.reach = mover.body->tolerance.height;
    mover.give = 0;
    return mover;
}

/* On an edge or the side of a ledge, where height that is gained counts as a step. */
static inline bool is_stepping(const Move *move) {
    return move->support.on_edge || move->support.on_ledge;
}

/* From now on it walks as if on a horizontal face, until it touches the real ground. */
static inline void assume_flat_ground(Move *move) {
    move->support.normal = move->support.face = UPWARD;
    move->support.on_edge = move->support.on_ledge = false;
}

/* Forgets what was of the last run alone. */
static inline void begin_run(Mover *mover, Move *move) {
    mover->start = mover->carried = move->feet;
    mover->first_push = move->pushes;
    move->limits = 0;
    move->slid = v_all(0);
    move->overshoot = move->step_overshoot = 0;
    move->met = move->steers = move->skidded = move->dodged = move->skims = move->calmed = false;
    move->overlap = move->crushed = move->ghosted = move->held = move->touching = false;
    move->slides_left = mover->settings->max_slides ? mover->settings->max_slides : 1;
}

/* Before a try is taken back: what refused it is still reported. */
static inline void keep_report(Move *start, const Move *tried) {
    start->contacts = tried->contacts;
    start->met = tried->met;
    start->wall = tried->wall;
    start->ceiling = tried->ceiling;
}

/* Whether a displacement leaves a body that stands on still ground as it is. */
static inline bool only_presses_down(const Character *character, Vec3 displacement) {
    return !is_a_leg(&character->body, horizontal(displacement)) && displacement.y <= 0 &&
           (character->settings.slopes != AMBLE_SLOPES_PROJECT || displacement.y == 0);
}

/* The same body with its foot higher by `raise`, and its head where it was. */
static inline Mover with_raised_foot(Mover mover, double raise) {
    mover.stance.half.y -= raise / 2;
    mover.stance.middle += raise / 2;
    return mover;
}

/* A body that is being pushed meets only what is still, but must not rise or sink through its
 * pusher. */
static inline Mover with_pushers(Mover mover) {
    mover.scope.no_moving = false;
    return mover;
}

static inline bool find_deepest(const Mover *mover, const Move *move, double reach,
                                Contact *contact) {
    Scope scope = scope_of(mover, move);
    Probe probe = probe_of(mover, move, reach);
    return am_view_deepest(mover->view, &scope, &probe, contact);
}

/* Step 1, carry.c, with ride.c and pushers.c: rides the ground, and is pushed. */
void am_carry(const Mover *mover, Move *move, Vec3 drift);
/* A push and a velocity take the same time, so one who is pushed along goes no faster. And a wall
 * that it leaves faster than it was carried there has not held it. */
Vec3 am_less_pushes(const Mover *mover, Move *move, Vec3 displacement);
/* In world axes, of the ground's surface under the feet, over this run. */
Vec3 am_ground_velocity(const Mover *mover, const Move *move, const Actor *ground);
/* A collider; or a host's body, if it is within `range` of the skin, since a host is asked only by
 * box. Null if there is none. */
const Actor *am_find_actor(const Mover *mover, const Move *move, amble_owner owner, double range);

/* company.c: makes the solid characters near a run its obstacles, once the body has been carried.
 * Takes back the part of the carry that went into one of them. */
void am_join_company(Mover *mover, Move *move);
/* One who has yet to move counts as going on as it last went, whatever it plans. */
Side am_side_of(const Mover *mover, const Contact *contact);
/* Reports that another character shoved it, and that it `moved` so in all. */
void am_note_shove(const Mover *mover, Move *move, Vec3 shove, Vec3 moved);

/* The character that it stands on, at the mover's time. In the world's axes. */
typedef struct Carrier {
    Vec3 head, velocity;
    Vec3 start;          /* of the head, before this tick, but for a crouch */
    double gone, height; /* since then; and of the character, standing */
} Carrier;

bool am_find_carrier(const Mover *mover, const Move *move, Carrier *carrier);

/* heads.c: after joining company. */
void am_slip_off_heads(Mover *mover, Move *move);
double am_slip_length(const Mover *mover);

/* Step 2, recover.c, which returns whether it is still inside something; and once the move is over,
 * whether it is clear. */
bool am_recover(const Mover *mover, Move *move);
void am_judge_overlap(const Mover *mover, Move *move);
/* Lists what it is inside. Returns whether any of that moves. */
bool am_report_overlap(const Mover *mover, Move *move);
void am_report_crush(const Mover *mover, Move *move);

/* How far recovery may go: from where it is, in pushes, and in their depths together. */
typedef struct PushBounds {
    double distance;
    uint32_t pushes;
    double travel;
} PushBounds;

static inline PushBounds within(double distance) {
    return (PushBounds){distance, UINT32_MAX, ENDLESS};
}

/* Clears the nearby surfaces by a skin, or by as much of one as there is room for. */
bool am_push_clear(const Mover *mover, Move *move, PushBounds bounds);

/* stuck.c: the ways out of real overlap, whose deepest contact is given. */
void am_get_unstuck(const Mover *mover, Move *move, const Contact *deepest);

/* Step 3, air.c and walk.c: these take the slide's rest. Each hands over to the other. */
void am_fly(const Mover *mover, Move *move, Slide *slide);
void am_walk(const Mover *mover, Move *move, Slide *slide);
/* Slides in the air by the true normals, whatever it meets, and reports nothing. */
void am_shift(const Mover *mover, Move *move, Vec3 offset);
/* The plane that the support gives in a horizontal direction. */
Vec3 am_ground_ahead(const Mover *mover, const Move *move, Vec3 heading);
/* What walls leave of a walk on that plane; and the same at the pace that `slopes` asks for. */
Vec3 am_clip_on_ground(const Mover *mover, const Move *move, const HalfSpaces *walls, Vec3 wanted);
Vec3 am_leg_on_ground(const Mover *mover, const Move *move, const HalfSpaces *walls, Vec3 wanted);

/* The other methods of steps 3 and 4, each in its file. */
typedef void SlideMethod(const Mover *mover, Move *move, Slide *slide);
void am_move_discrete(const Mover *mover, Move *move, Slide *slide);
/* Returns whether it could tell without a sweep, and has set `grounded`. */
bool am_find_ground_discrete(const Mover *mover, Move *move);
void am_walk_two_capsule(const Mover *mover, Move *move, Slide *slide);
void am_walk_guarded(const Mover *mover, Move *move, Slide *slide, SlideMethod *walk);

/* footing.c: as amble_tick_overhang. */
double am_overhang(const Mover *mover, const Move *move, Vec3 *outward);

/* room.c: leaves a transaction that has just begun with a smaller body, if its own has no room. */
void am_fit_body(Transaction *transaction);
/* And at its end, gives it its own body again, and reports what that overlaps. */
void am_report_misfit(Transaction *transaction);
/* The share of an offset, by which the centre has just gone, that lies before any surface. */
double am_centre_gets(const Mover *mover, Move move, Vec3 offset);
/* For a body whose centre has just sunk by so much, as it does when it is made shorter. */
void am_lower_centre(const Mover *mover, Move *move, double sunk);

/* contact.c: what meeting a surface does. */
void am_add_contact(const Mover *mover, Move *move, amble_contact_kind kind,
                    const Contact *contact);
/* Reports a wall or ceiling that holds back `rest`, and adds it. False if no slide is left. */
bool am_meet_wall(const Mover *mover, Move *move, HalfSpaces *walls, const Contact *contact,
                  Vec3 rest);
/* What walls leave of a part of the displacement, in the air. */
Vec3 am_leg_in_air(const Mover *mover, const Move *move, const HalfSpaces *walls, Vec3 part);
/* Adds a sloping wall as an upright one too, where its own plane would shake the body. `part` is
 * what the walls are for, of the whole displacement. Returns that normal, or else zero. */
Vec3 am_add_upright(const Mover *mover, const Move *move, HalfSpaces *walls, const Contact *contact,
                    Vec3 part, double least);
/* A direction, of any length, in which the body was held back by no one surface. It rises no faster
 * than the fastest of those that were met, if any were. */
Limit am_stall(const Mover *mover, const Move *tried, Vec3 held_back);
void am_add_stall(const Mover *mover, Move *move, Vec3 held_back);
void am_add_limit(const Mover *mover, Move *move, Limit limit);

/* push.c: whether the collider gives way before `rest`. */
bool am_gives_way(const Mover *mover, Move *move, const Contact *contact, Vec3 rest);
/* Makes one push for each owner, out of those of all runs. */
void am_sum_pushes(const Mover *mover, const Move *move);
/* In this run. */
bool am_has_pushed(const Mover *mover, const Move *move, const amble_owner *owner);

/* Step 4, step.c and lift.c. */
/* Whether a walkable contact is the lip of a ledge above the step height. */
bool am_lip_is_too_high(const Mover *mover, const Move *move, const Contact *contact);
/* Starts up a ledge whose side it touches. False, with nothing changed, if an overhang keeps it
 * down. */
bool am_climb(const Mover *mover, Move *move, Slide *slide, const Contact *side, const Gap *ledge);

/* Step 5, ground.c. */
void am_stand_on(const Mover *mover, Move *move, const Contact *contact);
void am_stand_on_ledge(const Mover *mover, Move *move, const Contact *side, double top);
/* Gives up the ground that it has found, which is still reported as met. */
void am_leave_ground(const Mover *mover, Move *move);
/* Before a wall is added: a slick head makes no groove; nor does a claim, or two things that are
 * parting. One that is made is as slippery as its most slippery face. */
void am_note_prop(const Mover *mover, const Move *move, Slide *slide, const Contact *contact);
/* Steep faces hold the body up together if the way down between them is itself walkable. `contact`
 * is of one of them, and `lowest` is the height from which steps are then measured. */
bool am_stand_in_groove(const Mover *mover, Move *move, const Slide *slide, const Contact *contact,
                        double lowest);
/* Stands on a contact if that holds the body up. */
bool am_try_to_stand(const Mover *mover, Move *move, const Contact *contact);
/* Goes down onto ground within the overshoot and the snap distance. Where there is none, it only
 * gives the overshoot back, and returns false. */
bool am_settle(const Mover *mover, Move *move, const Slide *slide);
void am_find_ground(const Mover *mover, Move *move, const Slide *slide);

/* The rule against shaking. Clipping never leaves a body further from its goal than it began. But
 * a move can be clipped by two rules in turn, as when it walks up one face and slides down the
 * next; and if that took it backwards, the same move would bring it forward again on the next tick.
 * So such a move is not made. */
static inline bool retreats(const Mover *mover, Vec3 goal, Vec3 moved) {
    Vec3 short_by = v_sub(goal, moved);
    return v_length2(short_by) > v_length2(goal) && is_a_leg(mover->body, goal) &&
           v_length(short_by) > v_length(goal) + mover->body->tolerance.clear;
}

/* By more than 120 degrees. */
static inline bool goes_back_along(Vec3 one, Vec3 other) {
    double dot = v_dot(one, other);
    return dot < 0 && 4 * dot * dot > v_length2(one) * v_length2(other);
}

static inline bool was_turned(const Move *move) {
    return move->limits || move->skidded || move->support.on_ledge;
}

/* shaking.c: am_travel for a body that has twice reversed of late; and counting those. */
void am_travel_without_shaking(const Mover *mover, Move *move);
void am_note_swing(amble_state *state, const Move *move);

/* fall_back.c: if so, the move may be left with the contacts of that fall. */
bool am_would_fall_back(const Mover *mover, Move *move, const Move *start, Vec3 goal);

/* mover.c: steps 2 to 5, for a body that has been carried. */
void am_travel(const Mover *mover, Move *move);

#endif
