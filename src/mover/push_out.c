/* `push_out`: the shortest way out, from any depth. */
#include "mover/stages.h"
#include "world/escape.h"

static bool centre_is_inside(Mover *mover) {
    Probe centre = {v_all(0), mover_centre(mover), mover->profile->tolerance.clear};
    Touch touch;
    return am_view_deepest(&mover->view, &centre, &touch);
}

static bool go_straight_out(Mover *mover, double limit) {
    OwnerList *inside = &mover->character->inside;
    Probe probe = mover_probe(mover, overlap_reach(mover));
    inside->count = 0;
    am_view_owners(&mover->view, &probe, inside);
    probe.reach = mover->profile->reach;
    Vec3 offset;
    if (!am_way_straight(&mover->view, &probe, inside, mover->profile->tolerance.clear, limit,
                         &offset))
        return false;
    advance_feet(mover, offset);
    return true;
}

/* Where there is no room, colliders win over characters, and still colliders over moving ones: the
 * body at least keeps out of those. */
static void yield_to_still(Mover *mover, double limit) {
    View *view = &mover->view;
    uint32_t obstacles = view->obstacle_count;
    view->obstacle_count = 0;
    if (!obstacles || !am_push_clear(mover, limit, UINT32_MAX, ENDLESS)) {
        am_view_select(view, (Selection){.no_moving = true});
        am_push_clear(mover, limit, UINT32_MAX, ENDLESS);
        am_view_select(view, (Selection){0});
    }
    view->obstacle_count = obstacles;
}

void am_push_out(Mover *mover, const Touch *deepest) {
    const amble_settings *settings = &mover->profile->settings;
    /* A crushed body stays where it is, rather than leap out through the press. */
    if (mover->crushed || state_has(&mover->state, AMBLE_STATE_CRUSHED)) {
        double limit = 2 * settings->radius;
        if (!am_push_clear(mover, limit, UINT32_MAX, ENDLESS)) yield_to_still(mover, limit);
        return;
    }
    double nearby = settings->radius + 2 * mover->stance->middle;
    double depth = mover->profile->reach - deepest->gap.distance;
    Checkpoint start = am_checkpoint(mover);
    bool deep = am_axis_is_inside(mover);
    bool buried = deep && centre_is_inside(mover);

    bool pushed = am_push_clear(mover, nearby + 2 * depth, UINT32_MAX, ENDLESS);
    if (pushed && !deep) return;
    /* Deep among flush pieces, their pushes lead from one into the next: a straight way may be
     * shorter. */
    Vec3 offset = v_sub(mover->feet, start.feet);
    am_go_back(mover, &start);
    double limit = pushed   ? v_length(offset) + mover->profile->tolerance.clear
                   : buried ? ENDLESS
                            : nearby;
    if (go_straight_out(mover, limit)) return;
    if (pushed) {
        advance_feet(mover, offset);
        return;
    }
    /* Blocks get built round a body, which is then buried even though its centre is free. */
    bool in_blocks = deepest->surface.face >= 0;
    if (buried || !in_blocks || !go_straight_out(mover, ENDLESS)) yield_to_still(mover, nearby);
}
