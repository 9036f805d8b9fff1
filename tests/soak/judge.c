/* The promises, as checks on one tick of one character. */
#include "hearing.h"

const char *const fault_names[FAULT_KINDS] = {
    "none",    "nan",    "tunnel",   "penetration", "unreported", "false_overlap", "skin",
    "gain",    "limit",  "creep",    "shaking",     "flicker",    "crowd",         "cache",
    "steered", "sensor", "velocity", "energy",      "jump",       "rate",          "frame",
    "order",   "gap",    "perch",    "heap",        "stall"};

/* Out of the last sixteen ticks. A bounce or a hop makes one or two. */
enum { MOST_REVERSALS = 7, MOST_FLIPS = 7 };
/* Radians. One who stands still does so after `up` has turned by less than this. */
#define GENTLE_TURN 0.05

typedef enum Among { AMONG_ALL, AMONG_EXACT, AMONG_STILL, AMONG_BARRIERS, AMONG_MOVING } Among;

static bool is_among(const Prop *prop, Among among) {
    if (prop->role == AMBLE_ROLE_ONE_WAY || prop->role == AMBLE_ROLE_LADDER)
        return among == AMONG_MOVING && !prop->still;
    if (prop->role != AMBLE_ROLE_SOLID) return false;
    if (among == AMONG_BARRIERS) return prop->barrier && prop->still;
    if (among == AMONG_EXACT) return !prop->is_sampled;
    return among == AMONG_ALL || prop->still == (among == AMONG_STILL);
}

static bool is_near(const Stage *stage, const Part *body, double margin, Among among) {
    for (int i = 0; i < stage->prop_count; i++) {
        if (is_among(&stage->props[i], among) && is_near_on_stage(stage, i, body, margin))
            return true;
    }
    return false;
}

/* A long tick may hold a journey there and back. */
static double furthest_walk(const Hearing *hearing) {
    const amble_settings *settings = hearing->settings;
    double dt = hearing->stage->dt;
    return v_length(hearing->command->input.root_motion) +
           dt * (v_length(hearing->was->world_velocity) +
                 top_speed(settings, &hearing->command->input) + settings->dash_speed +
                 settings->wall_jump_speed + settings->jump_speed + settings->gravity * dt / 2);
}

/* By bounding balls, which is coarse but cheap. */
static bool may_be_disturbed(const Hearing *hearing) {
    const Stage *stage = hearing->stage;
    const Part *body = &hearing->now.body;
    double range = v_length(body->size) + body->rounding + v_length(hearing->now.step) +
                   hearing->settings->radius;
    if (hearing->command->move_only) range += v_length(hearing->command->displacement);
    if (stage->lags) range += furthest_walk(hearing);
    for (int i = 0; i < stage->prop_count; i++) {
        const Prop *prop = &stage->props[i];
        if (!is_among(prop, AMONG_MOVING)) continue;
        double bulk = v_length(v_max(v_abs(prop->bounds.min), v_abs(prop->bounds.max)));
        Vec3 place = hearing->stage->now[i].pose.position;
        double travel = v_distance(place, hearing->stage->before[i].pose.position);
        if (v_distance(body->centre, place) < range + bulk + travel) return true;
    }
    return hearing->was->jostled;
}

static bool crossed(const Hearing *hearing, Vec3 start, bool heed_driven) {
    const Stage *stage = hearing->stage;
    for (int i = 0; i < stage->prop_count; i++) {
        const Prop *prop = &stage->props[i];
        if (!prop->barrier || prop->role != AMBLE_ROLE_SOLID || (prop->driven && !heed_driven))
            continue;
        Vec3 from = seen_from(&stage->before[i], start);
        Vec3 to = seen_from(&stage->now[i], hearing->now.body.centre);
        bool within = v_largest(v_max(v_abs(from), v_abs(to))) < prop->barrier;
        if (within && from.y * to.y < 0) return true;
    }
    return false;
}

static bool crossed_a_barrier(const Hearing *hearing) {
    const Dossier *was = hearing->was;
    bool squeezed = hearing->move->overlap || hearing->move->crushed || was->overlap;
    if (!was->forced) return !hearing->now.outgrown && crossed(hearing, was->centre, !squeezed);
    return was->anchored && !hearing->move->overlap && crossed(hearing, was->anchor, false);
}

/* Whether a body that was wholly on the solid side of a one-way barrier no longer is. One that
 * stands up may grow into it. */
static bool sank_into_a_deck(const Hearing *hearing) {
    const Stage *stage = hearing->stage;
    const Part *before = &hearing->was->body, *after = &hearing->now.body;
    if (after->size.y > before->size.y || hearing->was->dropping || hearing->command->input.drop)
        return false;
    for (int i = 0; i < stage->prop_count; i++) {
        const Prop *prop = &stage->props[i];
        if (!prop->barrier || prop->role != AMBLE_ROLE_ONE_WAY) continue;
        Vec3 from = seen_from(&stage->now[i], before->centre);
        Vec3 to = seen_from(&stage->now[i], after->centre);
        if (from.y < 0 || v_largest(v_max(v_abs(from), v_abs(to))) > prop->barrier ||
            is_near_on_stage(stage, i, before, 0))
            continue;
        if (to.y < 0 || is_near_on_stage(stage, i, after, overlap_margin(hearing->player)))
            return true;
    }
    return false;
}

/* Whether something is in the way of the middle of the head, on a leg that ends with the body's
 * centre at `end`. */
static bool head_is_blocked(const Hearing *hearing, Vec3 end, Vec3 leg) {
    const Part *body = &hearing->now.body;
    double radius = hearing->settings->radius;
    if (v_is_zero(leg)) return false;
    Vec3 way = v_unit(leg);
    Vec3 across = v_perpendicular(way);
    double to_head = max_of(body->size.y + body->rounding - radius, 0);
    Part path = {.kind = PART_BOX,
                 .centre = v_along(v_along(end, body->axes.y, to_head), leg, -0.5),
                 .size = {0, v_length(leg) / 2, 0},
                 .axes = {across, way, v_cross(across, way)},
                 .rounding = radius / 4};
    return is_near(hearing->stage, &path, 0, AMONG_STILL);
}

/* A move that took all that was asked, and met nothing, went straight; or, if it walked off its
 * ground, level and then down. Then at least the middle of its head has had a clear way, whatever
 * its method does with the feet. */
static bool went_straight_through(const Hearing *hearing) {
    const Dossier *now = &hearing->now;
    double radius = hearing->settings->radius;
    if (!hearing->command->move_only || v_length(now->step) < radius ||
        hearing->move->contact_count)
        return false;
    if (!hearing->was->clear || hearing->now.disturbed ||
        v_distance(now->step, hearing->command->displacement) > REST * radius)
        return false;
    /* `two_capsule` goes over a mound and down its far side with no contact. */
    if (hearing->settings->stepping == AMBLE_STEPPING_TWO_CAPSULE &&
        hearing->settings->shape == AMBLE_BODY_CAPSULE && hearing->was->grounded && now->grounded)
        return false;
    Vec3 up = now->body.axes.y;
    bool walked_off = hearing->was->grounded && !now->grounded;
    Vec3 fall = v_scale(up, walked_off ? min_of(v_dot(now->step, up), 0) : 0);
    return head_is_blocked(hearing, v_sub(now->body.centre, fall), v_sub(now->step, fall)) ||
           head_is_blocked(hearing, now->body.centre, fall);
}

/* A distance field's part lies inside its surface, hence the wide margin. */
static bool is_by_a_field(const Stage *stage, const Part *body, const amble_settings *settings) {
    for (int i = 0; i < stage->prop_count; i++) {
        if (stage->props[i].is_sampled && is_near_on_stage(stage, i, body, settings->radius / 2))
            return true;
    }
    return false;
}

static FaultKind judge_clearance(Hearing *hearing) {
    const Dossier *was = hearing->was;
    Dossier *now = &hearing->now;
    double skin = hearing->settings->skin;
    bool worn = is_near(hearing->stage, &now->body, skin / 4, AMONG_ALL);
    now->clear =
        !worn || !is_near(hearing->stage, &now->body, overlap_margin(hearing->player), AMONG_ALL);
    if (!now->clear && !hearing->move->overlap) return FAULT_UNREPORTED;
    if (!now->clear && was->clear && !was->overlap && !hearing->move->crushed)
        return FAULT_PENETRATION;

    /* A distance field's part lies inside its surface, hence the wide margin. */
    if (hearing->move->overlap && !hearing->settings->solid &&
        !is_near(hearing->stage, &now->body, hearing->settings->radius / 2, AMONG_ALL)) {
        return FAULT_FALSE_OVERLAP;
    }
    if (hearing->now.disturbed || hearing->move->overlap) return FAULT_NONE;
    /* It may stand up into a slot that is just as wide as it is. */
    bool had_skin = was->has_skin && now->body.size.y <= was->body.size.y;
    if (had_skin && worn && is_near(hearing->stage, &now->body, skin / 4, AMONG_EXACT)) {
        return FAULT_SKIN;
    }
    if (was->overlap && !had_skin && is_by_a_field(hearing->stage, &now->body, hearing->settings))
        return FAULT_NONE; /* just out of it, it may not have its skin back yet */
    now->has_skin =
        had_skin || (!worn && !is_near(hearing->stage, &now->body, skin * WHOLE_SKIN, AMONG_ALL));
    return FAULT_NONE;
}

/* Whether it began within the skin of a one-way prop. It gets that skin back as it comes out. */
static bool was_passing_through(const Hearing *hearing) {
    const Stage *stage = hearing->stage;
    for (int i = 0; i < stage->prop_count; i++) {
        if (stage->props[i].role == AMBLE_ROLE_ONE_WAY &&
            is_near_on_stage(hearing->stage, i, &hearing->was->body,
                             WHOLE_SKIN * hearing->settings->skin))
            return true;
    }
    return false;
}

/* Falling down a steep slope, or rising along an overhang, may add to the plan. So may getting back
 * the half skin that it may use on a distance field. */
static bool gained(const Hearing *hearing) {
    if (!hearing->command->move_only) return false;
    Vec3 up = hearing->now.body.axes.y;
    double slack = REST * hearing->settings->radius;
    double asked = v_length(v_across(hearing->command->displacement, up));
    double gain = v_length(v_across(hearing->now.step, up)) - asked - slack;
    if (gain <= 0 || (gain <= hearing->settings->skin / 2 &&
                      is_by_a_field(hearing->stage, &hearing->now.body, hearing->settings)))
        return false;
    for (uint32_t i = 0; i < hearing->move->contact_count; i++) {
        const amble_contact *contact = &hearing->move->contacts[i];
        if (is_held_back_by(contact) && fabs(v_dot(contact->normal, up)) > 1e-6) return false;
    }
    return !was_passing_through(hearing);
}

static bool stalled(const Hearing *hearing) {
    const amble_move_result *move = hearing->move;
    double radius = hearing->settings->radius;
    Vec3 up = hearing->now.body.axes.y;
    return hearing->command->move_only && hearing->was->grounded &&
           !hearing->settings->ledge_guard && !move->contact_count && !move->wall &&
           !move->ceiling &&
           v_length(v_across(hearing->command->displacement, up)) > 100 * REST * radius &&
           v_is_zero(hearing->now.step);
}

static int bits_set(unsigned bits) { return bits ? (int)(bits & 1) + bits_set(bits >> 1) : 0; }

static FaultKind judge_rest(Hearing *hearing) {
    const Dossier *was = hearing->was;
    Dossier *now = &hearing->now;
    const amble_command *command = hearing->command;
    Vec3 up = now->body.axes.y;
    double rest = REST * hearing->settings->radius;
    double length = v_length(now->step);
    now->steady = was->steady + 1;
    now->standing = now->grounded ? was->standing + 1 : 0;
    if (!was->steady || command->input.jump) return FAULT_NONE;

    bool idle = command->move_only ? v_length(v_across(command->displacement, up)) < 1e-9 * rest &&
                                         v_dot(command->displacement, up) <= 0
                                   : !hearing->now.wet && v_is_zero(command->input.wish) &&
                                         v_length(was->velocity) < 1e-3 * rest;
    idle &= !command->input.drop && !now->driven && !was->driven;
    idle &= now->body.size.y <= was->body.size.y; /* standing up may ease it from an overhang */
    idle &= !hearing->report->jumped || was->since_jump > hearing->settings->jump_buffer;
    if (idle && was->standing > 1 && (length > rest || !now->grounded)) return FAULT_CREEP;

    bool reversed = min_of(length, v_length(was->step)) > rest &&
                    v_dot(now->step, was->step) < -0.5 * length * v_length(was->step);
    bool flipped = now->grounded != was->grounded && length < 100 * rest &&
                   v_dot(now->step, was->step) <= rest * rest;
    now->reversals = (uint16_t)(was->reversals << 1 | reversed);
    now->flips = (uint16_t)(was->flips << 1 | flipped);
    if (bits_set(now->reversals) > MOST_REVERSALS) return FAULT_SHAKING;
    return bits_set(now->flips) > MOST_FLIPS ? FAULT_FLICKER : FAULT_NONE;
}

static FaultKind hear(Hearing *hearing) {
    const Dossier *was = hearing->was;
    bool is_ghost = hearing->settings->when_stuck == AMBLE_STUCK_GHOST &&
                    (was->overlap || hearing->move->overlap || was->forced);
    if (was->known && !is_ghost && (crossed_a_barrier(hearing) || went_straight_through(hearing))) {
        return FAULT_TUNNEL;
    }
    hearing->now.forced =
        hearing->move->overlap &&
        (was->known ? was->forced || hearing->now.outgrown
                    : is_near(hearing->stage, &hearing->now.body, 0, AMONG_BARRIERS));
    hearing->now.anchored = was->forced ? was->anchored && !is_ghost : was->known && !was->overlap;
    if (!was->forced) hearing->now.anchor = was->body.centre;
    FaultKind kind = judge_clearance(hearing);
    hearing->now.kept_skin = was->has_skin && hearing->now.has_skin;
    if (!kind) kind = judge_momentum(hearing);
    if (kind || !hearing->now.kept_skin) return kind;
    if (sank_into_a_deck(hearing)) return FAULT_TUNNEL;
    bool stayed = v_is_zero(hearing->now.step) && !hearing->stage->lags &&
                  hearing->now.body.size.y == was->body.size.y;
    hearing->now.went_straight = hearing->command->move_only && !was->grounded &&
                                 !hearing->now.grounded && !hearing->move->contact_count &&
                                 v_distance(hearing->now.step, hearing->command->displacement) <
                                     REST * hearing->settings->radius;
    hearing->now.went_straight |= stayed && !hearing->move->contact_count;
    if (hearing->settings->slopes == AMBLE_SLOPES_PROJECT) return FAULT_NONE;
    if (stalled(hearing)) return FAULT_STALL;
    return gained(hearing) ? FAULT_GAIN : judge_rest(hearing);
}

FaultKind judge_tick(const Stage *stage, const Player *player, const amble_command *command,
                     const amble_walk_result *report, Dossier *dossier) {
    const amble_move_result *move = &report->move;
    Vec3 sum = v_add(v_add(move->position, v_add(report->velocity, report->world_velocity)),
                     v_add(move->ground.normal, move->ground.velocity));
    if (!v_is_finite(sum) || !is_finite(move->turn + move->stepped + move->snapped))
        return FAULT_NAN;

    bool is_animated = command->input.animated || command->input.root_motion_lifts ||
                       !v_is_zero(command->input.root_motion);
    Hearing hearing = {
        stage,
        player,
        &player->def.settings,
        command,
        report,
        move,
        dossier,
        .now = {.known = true,
                .grounded = move->grounded,
                .overlap = move->overlap,
                .body = body_of(&player->def, move->position, report->height),
                .feet = move->position,
                .step = dossier->known ? v_sub(move->position, dossier->feet) : v_all(0),
                .velocity = report->velocity,
                .world_velocity = report->world_velocity,
                .wet = report->submerged > 0 || report->left_water,
                .climbing = report->climbing,
                .sliding = report->sliding,
                .dropping = command->input.drop || (dossier->dropping && !move->grounded),
                .jump_down = command->input.jump,
                .since_jump = command->input.jump ? 0 : dossier->since_jump + stage->dt,
                .outgrown = move->overlap && (dossier->outgrown || dossier->reshaped),
                .launched = dossier->launched && (!move->grounded || is_animated),
                .driven = report->dashing || report->mantling || report->wall_sliding ||
                          command->input.dash || is_animated,
                .anchor = dossier->anchor}};
    hearing.now.shrank = hearing.now.body.size.y < dossier->body.size.y;
    hearing.now.centre = hearing.now.body.centre;
    hearing.now.disturbed = may_be_disturbed(&hearing);
    FaultKind kind = hear(&hearing);
    *dossier = hearing.now;
    return kind;
}

void note_change(const Stage *stage, const Player *player, const amble_walk_result *now,
                 Dossier *dossier) {
    Part body = body_of(&player->def, now->move.position, now->height);
    if (!dossier->forced && !dossier->overlap && is_near(stage, &body, 0, AMONG_ALL)) {
        dossier->forced = dossier->anchored = true;
        dossier->anchor = dossier->body.centre;
    }
    dossier->forced |= is_near(stage, &body, 0, AMONG_BARRIERS);
    dossier->clear &= !is_near(stage, &body, 0, AMONG_ALL) && !dossier->disturbed;
    /* To regain even a little of a thick skin is more than rest. */
    const amble_settings *settings = &player->def.settings;
    double whole =
        max_of(WHOLE_SKIN * settings->skin, settings->skin - REST * settings->radius / 4);
    dossier->has_skin &= !is_near(stage, &body, whole, AMONG_ALL);
    if (is_by_a_field(stage, &body, settings)) dossier->has_skin = dossier->clear = false;
    dossier->upset |= v_distance(body.axes.y, dossier->body.axes.y) > GENTLE_TURN;
    if (dossier->upset) dossier->grounded = now->move.grounded;
    dossier->world_velocity = now->world_velocity;
    dossier->velocity = now->velocity;
    dossier->body = body;
    dossier->feet = now->move.position;
    dossier->in_flight = false;
}
