/* Undoing overlap before a move, and judging it afterwards. */
#include "mover/stages.h"
#include "world/escape.h"

/* Where a whole skin does not fit, these shares of it are tried in turn. */
static const double SKIN_SHARES[] = {1, 0.5, 0.125, 0};

/* Getting a skin back is never worth a way longer than this many skins, which a wedge of 30 degrees
 * takes. */
static const double LONGEST_WAY_TO_SKIN = 4;

/* So many pieces may be under one foot. */
enum { MOST_GROUNDS = 4 };

/* Passing through a one-way collider is no overlap; but one underfoot keeps its skin's distance. A
 * steep one does not: that would lift the body off its ground, to slide back down. */
static Mover with_one_way_as_ground(Mover mover, const Move *move) {
    mover.scope.one_way.least_rise = move->grounded ? mover.body->walkable_rise : ENDLESS;
    return mover;
}

/* Finds out whether it is clear, and returns whether anything is far enough in to be pushed out. */
static bool find_intruder(const Mover *mover, Move *move, Contact *deepest) {
    bool near = find_deepest(mover, move, clear_reach(mover->body), deepest);
    move->clear = !near;
    return near && deepest->gap.distance < skin_reach(mover->body);
}

bool am_push_clear(const Mover *mover, Move *move, PushBounds bounds) {
    const Body *body = mover->body;
    OwnerList *inside = &mover->character->inside;
    Scope scope = scope_of(mover, move);
    Escape escape = {mover->view,           &scope, probe_of(mover, move, skin_reach(body)), inside,
                     body->tolerance.graze, NULL};
    inside->count = 0;
    am_view_owners(mover->view, &scope, &escape.probe, inside);
    for (size_t i = 0; i < sizeof SKIN_SHARES / sizeof(double); i++) {
        escape.probe.reach = body->rounding + SKIN_SHARES[i] * body->skin;
        Way way;
        if (!am_way_nearby(&escape, bounds.distance, &way)) continue;
        if (way.pushes > bounds.pushes || way.travel > bounds.travel) continue;
        advance_feet(mover, move, way.offset);
        return true;
    }
    return false;
}

/* A walk may sink a little way into the skin over curved ground. Straight up is the way out that
 * adds nothing to the move. */
static void rise_out_of_ground(const Mover *mover, Move *move, Contact ground) {
    for (int i = 0; i < MOST_GROUNDS && move->grounded && is_walkable(mover, &ground); i++) {
        double rise = (mover->body->reach - ground.gap.distance) / ground.gap.normal.y;
        Cast cast;
        if (rise >= LONGEST_WAY_TO_SKIN * mover->body->skin ||
            sweep_body(mover, move, vec3(0, rise, 0), &cast) ||
            !find_deepest(mover, move, skin_reach(mover->body), &ground))
            return;
    }
}

static void regain_skin(const Mover *mover, Move *move, const Contact *deepest) {
    const Body *body = mover->body;
    rise_out_of_ground(mover, move, *deepest);
    am_push_clear(mover, move, within(LONGEST_WAY_TO_SKIN * body->skin + body->tolerance.height));
}

SELDOM static bool recover_from_doubt(const Mover *whole, Move *move) {
    Mover mover = with_one_way_as_ground(*whole, move);
    double height = move->feet.y;
    Contact deepest;
    if (!find_intruder(&mover, move, &deepest)) return false;
    bool stuck = deepest.gap.distance < overlap_reach(mover.body);
    if (is_character(&deepest.surface))
        am_add_contact(&mover, move, AMBLE_CONTACT_PUSHED, &deepest);
    if (stuck) {
        am_get_unstuck(&mover, move, &deepest);
    } else {
        regain_skin(&mover, move, &deepest);
    }
    if (move->support.base < ENDLESS) move->support.base += move->feet.y - height;
    mover.scope.obstacle_count = 0;
    return stuck && find_deepest(&mover, move, overlap_reach(mover.body), &deepest);
}

bool am_recover(const Mover *mover, Move *move) {
    return RARELY(!move->clear) && recover_from_doubt(mover, move);
}

void am_report_crush(const Mover *mover, Move *move) {
    const Body *body = mover->body;
    Mover other = *mover;
    other.scope.no_still = true;
    Contact press;
    if (!find_deepest(&other, move, overlap_reach(body), &press) &&
        !find_deepest(mover, move, overlap_reach(body), &press))
        return;

    other = *mover;
    other.scope.hidden = &(OwnerList){&press.surface.owner, 1, 1};
    Cast behind = {0};
    cast_body(&other, move, v_scale(press.gap.normal, body->reach - press.gap.distance), &behind);
    move->crushed = true;
    am_add_contact(mover, move, AMBLE_CONTACT_CRUSH, &press);
    /* With nothing else behind it, it is caught between two parts of the one collider. */
    am_add_contact(mover, move, AMBLE_CONTACT_CRUSH, behind.hit ? &behind.contact : &press);
}

bool am_report_overlap(const Mover *mover, Move *move) {
    OwnerList *reported = &mover->character->inside;
    Mover the_rest = *mover;
    the_rest.scope.hidden = reported;
    reported->count = 0;
    bool moving = false;
    for (Contact contact; find_deepest(&the_rest, move, overlap_reach(mover->body), &contact);) {
        move->overlap = true;
        moving |= contact.moving;
        am_add_contact(mover, move, AMBLE_CONTACT_OVERLAP, &contact);
        am_view_list_owner(mover->view, reported, &contact.surface.owner);
    }
    return moving;
}

SELDOM static void judge_doubt(const Mover *whole, Move *move) {
    Mover mover = with_one_way_as_ground(*whole, move);
    Contact deepest;
    if (!find_intruder(&mover, move, &deepest)) return;
    bool pressed = state_has(&mover.character->state, AMBLE_STATE_CRUSHED);
    if (deepest.gap.distance < overlap_reach(mover.body)) {
        pressed |= am_report_overlap(&mover, move);
    } else if (!move->held) {
        regain_skin(&mover, move, &deepest);
        find_intruder(&mover, move, &deepest);
    }
    if (move->overlap && pressed && !move->crushed && !move->ghosted) am_report_crush(&mover, move);
}

void am_judge_overlap(const Mover *mover, Move *move) {
    if (RARELY(!move->clear)) judge_doubt(mover, move);
}
