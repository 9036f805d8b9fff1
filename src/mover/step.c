/* Telling a ledge from a wall. The probe goes up, in and down, but it is only a question: the body
 * itself then climbs at the move's own pace. */
#include "mover/stages.h"

/* How far short of an edge the probe comes down, as a share of the furthest at which the edge is
 * still walkable. The first suits a flat ledge, and needs the least room; the others, a rounded
 * one. */
static const double LANDING_OFFSETS[] = {0.95, 0.475, -0.05};

/* The probe comes down without this share of its skin, or it would catch on nearly upright walls.
 * With no skin to speak of, it gives up as much of THINNEST_SKIN times its reach. */
static const double SKIN_SHED = 0.9;
static const double THINNEST_SKIN = 0.01;

/* The ball that feels for a side above the limit, in radii: too small to reach across any tread. */
static const double SIDE_SPOT = 0.003;

/* A probe that would keep less than this share of its length is head on. A slide would only lead it
 * somewhere else. */
static const double LEAST_SLIDE = 0.25;

/* An overhang may ease the head aside, but not within this cosine, 30 degrees, of straight back. */
static const double STRAIGHT_BACK = 0.87;

/* A probe that has flown over a low ridge comes back this many times, each time this much nearer:
 * enough to find a ridge a twentieth as wide as the first run. */
enum { RIDGE_RETRIES = 3, RIDGE_SHORTENING = 3 };

typedef enum Landing { LANDING_WALKABLE, LANDING_STEEP, LANDING_TOO_HIGH, LANDING_NONE } Landing;

static bool meet_as_probe(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    (void)mover;
    if (!leg->cast.hit) return false;
    Vec3 delta = leg->cast.sweep.delta;
    Vec3 normal = leg->cast.contact.gap.normal;
    Vec3 slid = v_across(delta, delta.y == 0 ? v_unit(horizontal(normal)) : normal);
    slide->rest = v_scale(slid, 1 - leg->cast.time);
    move->wall =
        move->slides_left-- == 0 || v_length2(slid) < LEAST_SLIDE * LEAST_SLIDE * v_length2(delta);
    return !move->wall;
}

/* Where a body gets to with one slide. Its `wall` says whether it was stopped. */
static Move probe_along(const Mover *mover, const Move *from, Vec3 delta) {
    Move probe = *from;
    probe.wall = false;
    probe.slides_left = 1;
    Slide slide;
    slide_begin(&slide, &probe, delta);
    slide_by(mover, &probe, &slide, (SlideRule){aim_in_air, meet_as_probe});
    return probe;
}

/* One ledge test in progress. */
typedef struct LedgeProbe {
    Mover raised;           /* the body, with its foot as high as a step */
    Vec3 inward;            /* towards the ledge */
    double raise;           /* of the foot */
    double lifted;          /* of the head, where the body was too short to keep it still */
    double lowest, highest; /* the heights between which a ledge's top may be */
    double sag;             /* how much lower its edge may be, where a wall has turned the probe */
} LedgeProbe;

static Move raise_probe(const Mover *mover, const Move *move, LedgeProbe *probe) {
    double raise = max_of(0, probe->highest + mover->body->skin - move->feet.y);
    probe->raise = min_of(raise, 2 * mover->stance.half.y);
    probe->raised = with_raised_foot(*mover, probe->raise);
    probe->lifted = 0;
    if (probe->raise == raise) return *move;
    Move lifted = probe_along(&probe->raised, move, vec3(0, raise - probe->raise, 0));
    probe->lifted = lifted.feet.y - move->feet.y;
    probe->raise += probe->lifted;
    return lifted;
}

static Landing land_probe(const LedgeProbe *probe, const Move *ahead, Contact *top) {
    const Body *body = probe->raised.body;
    double margin = max_of(body->skin, THINNEST_SKIN * body->reach) * SKIN_SHED;
    Mover thin = probe->raised;
    thin.reach -= margin;
    thin.give = 0;
    Move landed = *ahead;
    Cast drop;
    if (!sweep_body(&thin, &landed, vec3(0, -(probe->raise + margin), 0), &drop))
        return LANDING_NONE;
    *top = drop.contact;
    double lowest = probe->lowest - (top->gap.feature == FEATURE_EDGE ? probe->sag : 0);
    if (top->gap.point.y < lowest) return LANDING_NONE;
    if (top->gap.point.y > probe->highest) return LANDING_TOO_HIGH;
    if (!is_walkable(&thin, &drop.contact)) return LANDING_STEEP;

    double feet_rise =
        probe->raise + drop.sweep.delta.y * drop.time + margin / drop.contact.gap.normal.y;
    double headroom = feet_rise - probe->lifted;
    if (headroom <= 0) return LANDING_WALKABLE;
    Move head = probe_along(&probe->raised, ahead, vec3(0, headroom, 0));
    Vec3 went = v_sub(head.feet, ahead->feet);
    bool is_turned_back =
        -v_dot(went, probe->inward) > max_of(STRAIGHT_BACK * horizontal_length(went), body->skin);
    bool fits = !(head.wall || is_turned_back) || went.y >= headroom - body->tolerance.height;
    return fits ? LANDING_WALKABLE : LANDING_STEEP;
}

/* Whether a face goes on past the limit, which spares most sloping walls the probe. The ball is
 * wholly above the limit, and half sunk in the face's plane. */
static bool side_outgrows(const Mover *mover, const Move *move, const Gap *side, double highest) {
    if (side->feature != FEATURE_FACE) return false;
    double size = SIDE_SPOT * mover->body->radius;
    double rise = highest + 2 * size - side->point.y;
    Vec3 outward = horizontal(side->normal);
    Vec3 uphill = v_scale(outward, -side->normal.y / v_length2(outward));
    Probe spot = {v_all(0), v_along(side->point, v_add(uphill, UPWARD), rise), size};
    spot.centre = v_along(spot.centre, side->normal, size / 2);
    Scope scope = scope_of(mover, move);
    Contact found;
    return am_view_deepest(mover->view, &scope, &spot, &found);
}

BUSY bool am_find_ledge(const Mover *mover, const Move *move, const Contact *side, double limit,
                        Contact *top) {
    const Body *body = mover->body;
    Vec3 normal = side->gap.normal;
    double outward = horizontal_length(normal);
    LedgeProbe probe;
    double touched = move->feet.y + body->rounding - body->reach * max_of(normal.y, 0);
    probe.lowest = touched - body->tolerance.height;
    probe.highest = limit + body->tolerance.height;
    if (max_of(touched, side->gap.point.y) > probe.highest) return false;
    if (side->slick || normal.y < -UPRIGHT_RISE || outward == 0) return false;
    if (side_outgrows(mover, move, &side->gap, probe.highest)) return false;
    Move raised = raise_probe(mover, move, &probe);

    Vec3 inward = probe.inward = v_scale(horizontal(normal), -1 / outward);
    /* A sloping side needs this much more to reach the limit. */
    double run = side->gap.feature == FEATURE_EDGE
                     ? 0
                     : (probe.highest - touched) * max_of(normal.y, 0) / outward;
    bool flat_foot = core_is_box(mover->stance.half);
    for (size_t offset = 0, retries = 0; offset < sizeof LANDING_OFFSETS / sizeof(double);) {
        double short_by =
            flat_foot ? -body->reach : LANDING_OFFSETS[offset] * body->rounding * body->slope_sine;
        Move ahead = probe_along(&probe.raised, &raised,
                                 v_scale(inward, body->reach * outward - short_by + run));
        Vec3 went = v_sub(ahead.feet, raised.feet);
        if (v_dot(went, inward) <= body->tolerance.clear) return false;
        probe.sag = side->gap.feature == FEATURE_EDGE
                        ? steepest_rise(body, horizontal_length(v_across(went, inward)))
                        : 0;
        Landing landing = land_probe(&probe, &ahead, top);
        if (landing == LANDING_WALKABLE) return true;
        if (ahead.wall || (landing == LANDING_TOO_HIGH && !flat_foot)) return false;
        if (landing == LANDING_STEEP && !flat_foot) {
            double past_crest = body->reach * v_dot(top->gap.normal, inward);
            if (past_crest > 0 && past_crest < run && retries++ < RIDGE_RETRIES) {
                run -= past_crest;
            } else {
                offset++;
            }
        } else if (run > body->tolerance.height && retries++ < RIDGE_RETRIES) {
            run /= RIDGE_SHORTENING;
        } else {
            return false;
        }
    }
    return false;
}

/* Whether it goes on up the straight edge that it stands on: each contact then lies in the other's
 * plane. */
static bool is_the_same_crest(const Body *body, const Support *support, const Gap *edge) {
    if (!support->on_edge || support->on_ledge) return false;
    Vec3 along = v_sub(edge->point, support->point);
    return max_of(fabs(v_dot(along, support->normal)), fabs(v_dot(along, edge->normal))) <=
           body->tolerance.height;
}

/* A ridge between slopes is no steeper than they are; a lip is steeper than the top behind it. */
bool am_lip_is_too_high(const Mover *mover, const Move *move, const Contact *contact) {
    const Body *body = mover->body;
    double limit = move->support.base + mover->stance.step + body->tolerance.height;
    if (contact->gap.feature != FEATURE_EDGE || contact->gap.point.y <= limit ||
        is_the_same_crest(body, &move->support, &contact->gap))
        return false;
    Scope scope = scope_of(mover, move);
    Faces faces =
        am_view_faces(mover->view, &scope, contact, body->tolerance.height, body->walkable_rise);
    return faces.steepest.y > contact->gap.normal.y;
}
