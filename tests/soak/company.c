#include "company.h"

/* Seconds. One who slides off a head, or out of a heap, at a radius a second is clear by then. */
#define LONGEST_PERCH 3.0
#define LONGEST_HEAP 5.0

static const amble_settings *settings_of(const Company *company, int player) {
    return &company->players[player].def.settings;
}

static Pair *pair_of(Company *company, int one, int other) {
    return one > other ? &company->pairs[one][other] : &company->pairs[other][one];
}

static double skin_between(const Company *company, int one, int other) {
    return max_of(settings_of(company, one)->skin, settings_of(company, other)->skin);
}

/* The player that an owner is, or -1. */
static int player_of(const Company *company, const amble_owner *owner) {
    for (int i = 0; owner->character.index && i < company->count; i++) {
        if (company->players[i].def.key == owner->key) return i;
    }
    return -1;
}

static double bulk_of(const Part *body) { return v_length(body->size) + body->rounding; }

static bool are_within(const Company *company, int one, int other, double margin) {
    const Part *a = &company->dossiers[one].body, *b = &company->dossiers[other].body;
    return v_distance(a->centre, b->centre) <= bulk_of(a) + bulk_of(b) + margin &&
           is_near_part(a, b, margin);
}

void forget_pairs(Company *company, int player) {
    for (int i = 0; i < company->count; i++) *pair_of(company, i, player) = (Pair){.near = true};
}

/* Whether it stands on a character, or is sliding off the top of one. */
static bool is_on_a_head(const Company *company, int player) {
    const amble_move_result *move = &company->reports[player].move;
    Vec3 up = v_unit(company->players[player].def.up);
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        if (contact->surface.owner.character.index && v_dot(contact->normal, up) > 1e-6)
            return true;
    }
    return move->ground.surface.owner.character.index != 0;
}

static bool was_shoved(const Company *company, int player) {
    const amble_move_result *move = &company->reports[player].move;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        if (contact->kind == AMBLE_CONTACT_PUSHED && contact->surface.owner.character.index)
            return true;
    }
    return false;
}

static bool met_a_character(const Company *company, int player) {
    const amble_move_result *move = &company->reports[player].move;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        if (move->contacts[i].surface.owner.character.index) return true;
    }
    return false;
}

/* As with a crate, it may then have its own speed back at once. */
static bool presses_on_a_pushable(const Company *company, int player) {
    const amble_move_result *move = &company->reports[player].move;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        int other = player_of(company, &move->contacts[i].surface.owner);
        if (other >= 0 && settings_of(company, other)->pushable) return true;
    }
    return false;
}

/* Whether a prop comes nearer to a body that sinks as fast as walkable ground would. */
static bool is_on_walkable_ground(const Company *company, int player) {
    const amble_settings *settings = settings_of(company, player);
    Part sunk = company->dossiers[player].body;
    sunk.centre = v_along(sunk.centre, sunk.axes.y, -settings->skin / 2);
    double margin = settings->skin * (1 - cos(settings->max_slope) / 2);
    for (int i = 0; i < company->stage->prop_count; i++) {
        if (is_near_on_stage(company->stage, i, &sunk, margin)) return true;
    }
    return false;
}

/* Before judge_tick, while its dossier is of the last tick. */
static double distance_gone(const Company *company, int player) {
    return v_distance(company->reports[player].move.position, company->dossiers[player].feet);
}

/* One who is wedged between a steep face and another character sinks when that one makes room; and
 * one who perches slips off. */
static bool loses_its_prop(const Company *company, int player, int other) {
    const amble_settings *settings = settings_of(company, player);
    double gone = distance_gone(company, other);
    const Dossier *prop = &company->dossiers[other];
    Part now = body_of(&company->players[other].def, prop->feet, company->reports[other].height);
    bool ducks = now.size.y < prop->body.size.y || prop->shrank || prop->reshaped;
    if (!company->dossiers[player].standing || (gone == 0 && !ducks)) return false;
    if (ducks) gone += settings_of(company, other)->height;
    if (settings->perch_radius < 2 * settings->radius)
        return are_within(company, player, other, 2 * settings->radius);
    return are_within(company, player, other, 2 * skin_between(company, player, other) + gone) &&
           (company->reports[player].move.wall || !is_on_walkable_ground(company, player));
}

/* A mantle that is blocked at once shows in no report, and leaves it the other's velocity. */
static bool may_have_let_go(const Company *company, int player, int other) {
    const amble_move_result *move = &company->reports[player].move;
    return settings_of(company, player)->mantle_height > 0 &&
           settings_of(company, other)->standable && !company->dossiers[player].grounded &&
           (move->wall || move->ceiling) &&
           are_within(company, player, other, 2 * skin_between(company, player, other));
}

/* Another character is a wall to it, unless they have lost their skin, or it shoves or carries. */
void note_jostling(Company *company) {
    for (int i = 0; i < company->count; i++) {
        if (!settings_of(company, i)->solid) continue;
        Dossier *dossier = &company->dossiers[i];
        dossier->jostled = is_on_a_head(company, i) || was_shoved(company, i);
        /* In the parts of a long tick, it may hold on to another and let go again. */
        dossier->jostled |= company->stage->lags && settings_of(company, i)->wall_slide_speed > 0 &&
                            met_a_character(company, i);
        company->were_driven[i] = dossier->driven;
        company->last_steps[i] = dossier->step;
        company->repeats[i] = v_equal(company->asked[i], company->commands[i].displacement);
        company->asked[i] = company->commands[i].displacement;
        company->carries[i] =
            v_scale(v_sub(dossier->world_velocity, dossier->velocity), company->stage->dt);
        dossier->may_be_eased = false;
        dossier->pressed_on_another = company->presses[i];
        company->presses[i] = presses_on_a_pushable(company, i) || was_shoved(company, i);
        dossier->pressed_on_another |= company->presses[i];
        for (int k = 0; k < company->count; k++) {
            const Pair *pair = pair_of(company, i, k);
            if (k == i || !settings_of(company, k)->solid) continue;
            /* A nudge goes past a character too, even one that comes from afar. */
            dossier->may_be_eased |=
                settings_of(company, i)->corner_nudge > 0 &&
                (pair->near ||
                 are_within(company, i, k, distance_gone(company, i) + distance_gone(company, k)));
            if (!pair->near) continue;
            dossier->jostled |= !pair->has_whole_skin || may_have_let_go(company, i, k);
            if (loses_its_prop(company, i, k)) dossier->standing = 0;
        }
    }
}

static bool has_room(const Company *company, int player, double margin) {
    const Stage *stage = company->stage;
    Part above = company->dossiers[player].body;
    above.centre = v_along(above.centre, above.axes.y, 1.01 * margin);
    for (int i = 0; i < stage->prop_count; i++) {
        if (is_near_on_stage(stage, i, &above, margin)) return false;
    }
    return settings_of(company, player)->when_stuck == AMBLE_STUCK_PUSH_OUT;
}

static FaultKind judge_pair(Company *company, int one, int other) {
    const Dossier *a = &company->dossiers[one], *b = &company->dossiers[other];
    Pair *pair = pair_of(company, one, other), was = *pair;
    double skin = skin_between(company, one, other);
    double reach = bulk_of(&a->body) + bulk_of(&b->body);
    pair->near = v_distance(a->body.centre, b->body.centre) < 1.5 * reach;
    pair->has_skin = !are_within(company, one, other, WHOLE_SKIN * skin);
    pair->has_whole_skin = pair->has_skin && !are_within(company, one, other, (1 - 1e-4) * skin);
    pair->apart =
        pair->has_skin || !are_within(company, one, other, overlap_margin(&company->players[one]));
    if (was.apart && !pair->apart && !a->overlap && !b->overlap) return FAULT_CROWD;

    /* Only a collider, or a third who is in the way already, forces two together. */
    if (was.has_skin && !pair->has_skin && a->kept_skin && b->kept_skin &&
        are_within(company, one, other, skin / 4))
        return pair->apart ? FAULT_SKIN : FAULT_CROWD;
    double room = 2 * settings_of(company, one)->radius;
    bool heaped = !pair->apart && has_room(company, one, room) && has_room(company, other, room);
    pair->heaped = heaped ? was.heaped + company->stage->dt : 0;
    return pair->heaped > LONGEST_HEAP ? FAULT_HEAP : FAULT_NONE;
}

static bool is_free(const amble_move_result *move) {
    for (uint32_t i = 0; i < move->contact_count; i++) {
        if (move->contacts[i].kind != AMBLE_CONTACT_GROUND) return false;
    }
    return !move->wall && !move->ceiling;
}

/* The gap that two share is the one that is left once they have been carried. */
static Vec3 own_step(const Company *company, int player) {
    const Dossier *dossier = &company->dossiers[player];
    if (company->commands[player].move_only && !dossier->grounded) return dossier->step;
    return v_along(dossier->step, v_sub(dossier->velocity, dossier->world_velocity),
                   company->stage->dt);
}

static double extent_along(const Part *body, Vec3 direction) {
    return v_dot(v_abs(mat_unapply(&body->axes, direction)), body->size) + body->rounding;
}

/* Below zero once the first has gone past the second. */
static double gap_along(const Part *one, const Part *other, Vec3 normal) {
    return v_dot(v_sub(one->centre, other->centre), normal) - extent_along(one, normal) -
           extent_along(other, normal);
}

/* One that another alone holds back ends at that other, even if it is moving away; and two that
 * hold each other back have come equally far. Travel across the contact may carry them past each
 * other, so it is all allowed for. */
static bool shared_the_gap(const Company *company, int one) {
    const amble_contact *contact = only_obstacle(&company->reports[one].move);
    int other = contact ? player_of(company, &contact->surface.owner) : -1;
    if (other < 0 || company->stage->lags || settings_of(company, one)->pushable ||
        settings_of(company, other)->pushable)
        return true;
    const Dossier *a = &company->dossiers[one], *b = &company->dossiers[other];
    const amble_contact *answer = only_obstacle(&company->reports[other].move);
    bool mutual = answer && player_of(company, &answer->surface.owner) == one;
    if (!a->kept_skin || !b->kept_skin || !(mutual || is_free(&company->reports[other].move)))
        return true;
    /* A dash may end within the tick; and a wall jump or a mantle starts only once they meet. */
    const amble_settings *its = settings_of(company, other);
    bool takes_off =
        company->reports[other].jumped && its->wall_jump_speed + its->mantle_height > 0;
    if (a->driven || b->driven || company->were_driven[one] || takes_off) return true;
    /* A brink holds either back with no contact. */
    if (a->grounded && settings_of(company, one)->ledge_guard) return true;
    if (b->shrank || (b->grounded && its->ledge_guard)) return true;
    /* Between a collider and one who stands still, a move that would only be undone is not made. */
    if (!mutual && v_is_zero(a->step) && v_is_zero(b->step) &&
        !has_room(company, one, settings_of(company, one)->radius))
        return true;
    double slack = v_length(v_across(a->step, contact->normal)) +
                   v_length(v_across(b->step, contact->normal)) + skin_between(company, one, other);
    /* Unless it has got all that it could have had alone, and only ends against the other. */
    const amble_command *command = &company->commands[one];
    bool is_new = command->move_only && !company->repeats[one];
    Vec3 asked = is_new ? command->displacement : company->last_steps[one];
    bool is_short = v_dot(v_sub(a->step, asked), contact->normal) > slack;
    Vec3 both = v_add(own_step(company, one), own_step(company, other));
    double gap = gap_along(&a->body, &b->body, contact->normal);
    if (mutual && is_short && gap >= 0 && v_dot(both, contact->normal) > slack) return false;
    /* It may have met the other early in the tick, and be leaving of its own accord. */
    bool leaves = !command->move_only && v_dot(a->velocity, contact->normal) > 0;
    /* It is carried first, and its own move may take it back. */
    slack += v_length(v_across(company->carries[one], contact->normal));
    return leaves || gap <= skin_between(company, one, other) + slack;
}

/* With nothing else near, nothing keeps it from sliding off. */
static bool stays_on_a_head(Company *company, int player) {
    const amble_command *command = &company->commands[player];
    double room = 2 * settings_of(company, player)->radius;
    int neighbours = 0;
    bool idle = !command->move_only && v_is_zero(command->input.wish) && !command->input.jump &&
                settings_of(company, player)->mode == AMBLE_MODE_WALK;
    bool perched = idle && is_on_a_head(company, player) && has_room(company, player, room);
    for (int i = 0; perched && i < company->count; i++) {
        if (i == player || !are_within(company, player, i, room)) continue;
        neighbours++;
        perched = !settings_of(company, i)->standable;
    }
    company->perched[player] =
        perched && neighbours == 1 ? company->perched[player] + company->stage->dt : 0;
    return company->perched[player] > LONGEST_PERCH;
}

FaultKind judge_company(Company *company, int player) {
    if (!settings_of(company, player)->solid) return FAULT_NONE;
    FaultKind kind = FAULT_NONE;
    for (int i = 0; i < player; i++) {
        FaultKind found =
            settings_of(company, i)->solid ? judge_pair(company, player, i) : FAULT_NONE;
        if (!kind) kind = found;
    }
    if (kind) return kind;
    if (!shared_the_gap(company, player)) return FAULT_GAP;
    return stays_on_a_head(company, player) ? FAULT_PERCH : FAULT_NONE;
}
