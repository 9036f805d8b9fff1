/* Undoing overlap before a move, and judging it afterwards. */
#include "mover/stages.h"
#include "world/escape.h"

/* Where a whole skin does not fit, these shares of it are tried in turn. */
static const double SKIN_SHARES[] = {1, 0.5, 0.125, 0};

/* Passing through a one-way collider is no overlap; but one underfoot keeps its skin's distance. A
 * steep one does not: that would lift the body off its ground, to slide back down. */
static void see_one_way_as_ground(Mover *mover, bool as_ground) {
    double least = mover->grounded ? mover->profile->walkable_rise : ENDLESS;
    mover->view.one_way_rise = as_ground ? least : -ENDLESS;
}

/* Sets `clear`, and returns whether anything is far enough inside the skin to be pushed out. The
 * band between the two keeps rounding from changing the answer while `clear` is trusted. */
static bool find_intruder(Mover *mover, Touch *deepest) {
    Probe probe =
        mover_probe(mover, mover->profile->reach - 0.75 * mover->profile->tolerance.clear);
    mover->clear = !am_view_deepest(&mover->view, &probe, deepest);
    mover->view.nearest = ENDLESS;
    return !mover->clear && deepest->gap.distance < skin_reach(mover);
}

bool am_axis_is_inside(Mover *mover) {
    double tolerance = mover->profile->tolerance.clear;
    Probe axis = {vec3(0, max_of(0, mover->stance->half.y - 2 * tolerance), 0), mover_centre(mover),
                  tolerance};
    Touch touch;
    return am_view_deepest(&mover->view, &axis, &touch);
}

bool am_push_clear(Mover *mover, double limit, uint32_t most_pushes, double most_travel) {
    const Profile *profile = mover->profile;
    View *view = &mover->view;
    OwnerList *inside = &mover->character->inside;
    Probe probe = mover_probe(mover, skin_reach(mover));
    inside->count = 0;
    am_view_owners(view, &probe, inside);
    for (size_t i = 0; i < sizeof SKIN_SHARES / sizeof(double); i++) {
        probe.reach = profile->solid + SKIN_SHARES[i] * profile->settings.skin;
        Way way;
        if (!am_way_nearby(view, &probe, inside, profile->tolerance.graze, limit, &way)) continue;
        if (way.pushes > most_pushes || way.travel > most_travel) continue;
        advance_feet(mover, way.offset);
        return true;
    }
    return false;
}

/* For what is only inside the skin, which is never worth a long way. */
static void regain_skin(Mover *mover) {
    am_push_clear(mover, 4 * mover->profile->settings.skin + mover->profile->tolerance.height,
                  UINT32_MAX, ENDLESS);
}

/* A body follows what it pushes before that has moved, so the carry lets such a collider come into
 * it. That is being pushed, not being stuck, unless the body has just been put deep inside. */
static bool was_run_into(Mover *mover, const Touch *deepest) {
    return deepest->moving && deepest->mass > 0 && !state_has(&mover->state, AMBLE_STATE_OVERLAP) &&
           (state_has(&mover->state, AMBLE_STATE_HAS_BASE) || !am_axis_is_inside(mover));
}

void am_recover(Mover *mover) {
    if (mover->clear) return;
    Vec3 before = mover->feet;
    Touch deepest;
    see_one_way_as_ground(mover, true);
    if (find_intruder(mover, &deepest)) {
        amble_when_stuck method = mover->profile->settings.when_stuck;
        if (deepest.gap.distance >= overlap_reach(mover)) {
            regain_skin(mover);
        } else if (method == AMBLE_STUCK_PUSH_OUT || was_run_into(mover, &deepest)) {
            am_push_out(mover, &deepest);
        } else if (method == AMBLE_STUCK_HOLD) {
            am_hold(mover);
        } else {
            am_ghost(mover);
        }
        if (mover->support.base < ENDLESS) mover->support.base += mover->feet.y - before.y;
    }
    see_one_way_as_ground(mover, false);
}

void am_report_crush(Mover *mover) {
    View *view = &mover->view;
    Selection before = view->selection;
    Probe probe = mover_probe(mover, overlap_reach(mover));
    Touch press;
    am_view_select(view, (Selection){.no_still = true, .hidden = before.hidden});
    bool moving = am_view_deepest(view, &probe, &press);
    am_view_select(view, before);
    if (!moving && !am_view_deepest(view, &probe, &press)) return;

    OwnerList presser = {&press.surface.owner, 1, 1};
    Cast cast;
    cast_begin(&cast, mover, v_scale(press.gap.normal, mover->profile->reach - press.gap.distance));
    am_view_select(view, (Selection){.hidden = &presser});
    bool pressed_on = am_view_cast(view, &cast);
    am_view_select(view, before);
    mover->crushed = true;
    am_add_contact(mover, AMBLE_CONTACT_CRUSH, &press);
    /* With nothing else behind it, it is caught between two parts of the one collider. */
    am_add_contact(mover, AMBLE_CONTACT_CRUSH, pressed_on ? &cast.touch : &press);
}

static void report_overlap(Mover *mover, bool *by_mover) {
    View *view = &mover->view;
    OwnerList *reported = &mover->character->inside;
    Probe probe = mover_probe(mover, overlap_reach(mover));
    reported->count = 0;
    for (Touch touch; am_view_deepest(view, &probe, &touch);) {
        mover->overlap = true;
        *by_mover |= touch.moving;
        am_add_contact(mover, AMBLE_CONTACT_OVERLAP, &touch);
        am_view_list_owner(view, reported, &touch.surface.owner);
        am_view_select(view, (Selection){.hidden = reported});
    }
    am_view_select(view, (Selection){0});
}

/* A walk may sink a little way into the skin over a field. Straight up is the way out that adds
 * nothing to the move. */
static void rise_out_of_ground(Mover *mover, const Touch *ground) {
    if (!mover->grounded || !is_walkable(mover, ground)) return;
    double rise = (mover->profile->reach - ground->gap.distance) / ground->gap.normal.y;
    if (rise >= mover->profile->settings.skin) return;
    Cast cast;
    cast_begin(&cast, mover, vec3(0, rise, 0));
    am_view_cast(&mover->view, &cast);
    advance_feet(mover, vec3(0, rise * cast.time, 0));
}

void am_judge_overlap(Mover *mover) {
    View *view = &mover->view;
    if (mover->clear && has_kept_clear(view, mover->profile)) return;
    if (mover->ghosted) am_view_select(view, (Selection){0});
    Touch deepest;
    see_one_way_as_ground(mover, true);
    if (find_intruder(mover, &deepest)) {
        bool by_mover = false;
        if (deepest.gap.distance < overlap_reach(mover)) {
            report_overlap(mover, &by_mover);
        } else if (!mover->held) {
            rise_out_of_ground(mover, &deepest);
            regain_skin(mover);
            find_intruder(mover, &deepest);
        }
        bool pressed = by_mover || state_has(&mover->state, AMBLE_STATE_CRUSHED);
        if (mover->overlap && pressed && !mover->crushed && !mover->ghosted) am_report_crush(mover);
    }
    see_one_way_as_ground(mover, false);
}
