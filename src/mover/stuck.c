/* The three things that `when_stuck` can do with a body that is really inside something. */
#include "mover/stages.h"
#include "world/escape.h"

/* A ghost undoes overlap up to a skin deep, which is two skins of depth in all. In a wedge of 30
 * degrees the way out is four times that. */
static const double LONGEST_GHOST_PUSH = 8;

static double height_and_radius(const Mover *mover) {
    return mover->body->radius + 2 * mover->stance.middle;
}

/* Whether a part of the axis, which may be the centre alone, is inside something. */
static bool axis_is_inside(const Mover *mover, const Move *move, double half_length) {
    double tolerance = mover->body->tolerance.clear;
    Mover axis = *mover;
    axis.stance.half = vec3(0, max_of(0, half_length - 2 * tolerance), 0);
    Contact contact;
    return find_deepest(&axis, move, tolerance, &contact);
}

/* One that has `no_room` where it is may leave a statue through its side. */
static bool go_straight_out(const Mover *mover, Move *move, double limit, bool no_room) {
    OwnerList *inside = &mover->character->inside;
    Scope scope = scope_of(mover, move);
    Escape escape = {mover->view,
                     &scope,
                     probe_of(mover, move, overlap_reach(mover->body)),
                     inside,
                     mover->body->tolerance.clear,
                     NULL};
    inside->count = 0;
    am_view_owners(mover->view, &scope, &escape.probe, inside);
    escape.probe.reach = mover->body->reach;
    if (no_room) escape.shell = am_enclosing_shell(&escape);
    Vec3 offset;
    if (!am_way_deep(&escape, limit, &offset)) return false;
    advance_feet(mover, move, offset);
    return true;
}

/* Where there is no room, still colliders win over moving ones: the body at least keeps out of
 * those. */
static void yield_to_still(const Mover *mover, Move *move, double limit) {
    Mover fewer = *mover;
    fewer.scope.no_moving = true;
    am_push_clear(&fewer, move, within(limit));
}

/* The shortest way out, from any depth. */
static void push_out(const Mover *mover, Move *move, const Contact *deepest) {
    /* A crushed body stays where it is, rather than leap out through the press. */
    if (move->crushed || state_has(&mover->character->state, AMBLE_STATE_CRUSHED)) {
        double width = 2 * mover->body->radius;
        if (!am_push_clear(mover, move, within(width))) yield_to_still(mover, move, width);
        return;
    }
    double nearby = height_and_radius(mover);
    double depth = mover->body->reach - deepest->gap.distance;
    bool deep = axis_is_inside(mover, move, mover->stance.half.y);
    bool buried = deep && axis_is_inside(mover, move, 0);

    Move start = *move;
    bool pushed = am_push_clear(mover, move, within(nearby + 2 * depth));
    Vec3 offset = v_sub(move->feet, start.feet);
    if (pushed && !deep && v_length(offset) <= mover->body->reach) return;
    /* Deep among flush pieces, or in a wedge, pushes lead from one piece into the next: a straight
     * way may be shorter. */
    *move = start;
    double limit = pushed   ? v_length(offset) + mover->body->tolerance.clear
                   : buried ? ENDLESS
                            : nearby;
    if (go_straight_out(mover, move, limit, !pushed)) return;
    if (pushed) {
        advance_feet(mover, move, offset);
    } else if (buried || !deepest->buries || !go_straight_out(mover, move, ENDLESS, false)) {
        yield_to_still(mover, move, nearby);
    }
}

/* A body that a few short pushes do not free does not move at all. */
static void hold(const Mover *mover, Move *move) {
    double most = height_and_radius(mover);
    uint32_t slides = mover->settings->max_slides;
    if (!axis_is_inside(mover, move, mover->stance.half.y) &&
        am_push_clear(mover, move, (PushBounds){most, slides ? slides : 1, most}))
        return;
    move->held = true;
    move->grounded = false;
}

/* What the body is deep in is not there for it, until it is out. */
static void ghost(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    OwnerList *ghosts = &mover->character->hidden;
    Scope scope = scope_of(mover, move);
    Probe deep = probe_of(mover, move, overlap_reach(body) - body->skin);
    ghosts->count = 0;
    am_view_owners(mover->view, &scope, &deep, ghosts);
    move->ghosted = ghosts->count > 0;
    Mover passing = *mover;
    passing.scope.hidden = ghosts;
    am_push_clear(&passing, move, within(LONGEST_GHOST_PUSH * body->skin + body->tolerance.height));
}

/* A body follows what it pushes before that has moved, so the carry lets such a collider come into
 * it. That is being pushed, not being stuck, unless the body has just been put deep inside. */
static bool was_run_into(const Mover *mover, const Move *move, const Contact *deepest) {
    const amble_state *state = &mover->character->state;
    if (deepest->mass > 0 && state_has(state, AMBLE_STATE_PUSHING)) return true;
    return deepest->moving && deepest->mass > 0 && !state_has(state, AMBLE_STATE_OVERLAP) &&
           (state_has(state, AMBLE_STATE_HAS_BASE) ||
            !axis_is_inside(mover, move, mover->stance.half.y));
}

/* No character is worth a leap. Colliders come first, and the crowd then parts those in a heap. */
static void get_unstuck_in_company(const Mover *mover, Move *move, const Contact *deepest) {
    bool pushes =
        mover->settings->when_stuck == AMBLE_STUCK_PUSH_OUT || is_character(&deepest->surface);
    if (pushes && am_push_clear(mover, move, within(mover->body->radius))) return;
    Mover alone = *mover;
    alone.scope.obstacle_count = 0;
    Contact collider;
    if (find_deepest(&alone, move, overlap_reach(mover->body), &collider))
        am_get_unstuck(&alone, move, &collider);
}

void am_get_unstuck(const Mover *mover, Move *move, const Contact *deepest) {
    amble_when_stuck method = mover->settings->when_stuck;
    if (mover->scope.obstacle_count) {
        get_unstuck_in_company(mover, move, deepest);
    } else if (method == AMBLE_STUCK_PUSH_OUT || was_run_into(mover, move, deepest)) {
        push_out(mover, move, deepest);
    } else if (method == AMBLE_STUCK_HOLD) {
        hold(mover, move);
    } else {
        ghost(mover, move);
    }
}
