/* The contested agents move again, one at a time. Each meets those before it where they have
 * arrived, and the rest where they stand, so no two can end in each other. */
#include "crowd/crowd.h"

static Agent *bottom_of_stack(Agent *agent) {
    while (agent->solid.carrier) agent = (Agent *)agent->solid.carrier;
    return agent;
}

static bool takes_a_turn(const Agent *agent) { return agent->contested && !agent->solid.carrier; }

/* One who is in its way, and is not coming to meet it. Between two that stand, the carry decides.
 */
static Agent *leader_of(const Agent *agent, const Link *link) {
    const Solid *own = &agent->solid, *other = &link->other->solid;
    Vec3 normal = link->across;
    double least = own->character->body.tolerance.graze;
    double approach = -v_dot(solid_travel(own), normal), its = v_dot(solid_travel(other), normal);
    if (approach <= least && its <= least) {
        approach = -v_dot(solid_carry(own), normal);
        its = v_dot(solid_carry(other), normal);
    }
    return approach > least && its <= least ? bottom_of_stack(link->other) : NULL;
}

/* Through a stack, each before its riders; null after the last. */
static Agent *next_in_stack(Agent *agent, const Agent *bottom) {
    if (agent->first_rider) return agent->first_rider;
    while (agent != bottom && !agent->next_rider) agent = (Agent *)agent->solid.carrier;
    return agent == bottom ? NULL : agent->next_rider;
}

static void wait_for_turn(Crowd *crowd, Agent *agent) {
    Solid *solid = &agent->solid;
    if (solid->carrier) {
        Vec3 travel = v_add(solid_travel(solid), solid_travel(solid->carrier));
        solid->base = v_add(solid->start, solid_carry(solid->carrier));
        solid->end = v_add(solid->base, travel);
    }
    if (solid->carrier || !v_is_zero(solid->shove)) {
        agent->moved_box = aabb_union(solid_box(solid, solid->base), solid_box(solid, solid->end));
        am_agent_publish(crowd, agent);
    }
    solid->stance = agent->first_stance;
    solid->arrived = false;
}

static amble_status move_again(Crowd *crowd, Agent *agent) {
    uint32_t index = index_of(crowd, agent);
    am_agent_move(crowd, index, agent->solid.character);
    am_agent_publish(crowd, agent);
    return crowd->outcomes[index].status;
}

static double rise_of_head(const Agent *agent) {
    const Solid *solid = &agent->solid;
    return v_dot(v_sub(solid->end, solid->start), solid->character->axes.y) +
           2 * (solid->stance->middle - agent->first_stance->middle);
}

/* If a rider did not rise as far as the head under it, all below it get a lid. */
static bool hold_down_carriers(const Crowd *crowd, const Agent *rider) {
    const Solid *solid = &rider->solid;
    const Character *character = solid->character;
    double rise = max_of(v_dot(solid_carry(solid), solid->carrier->character->axes.y), 0);
    double short_by = rise_of_head((Agent *)solid->carrier) - rise;
    if (short_by <= character->body.tolerance.clear ||
        !crowd->outcomes[index_of(crowd, rider)].moved)
        return false;
    for (Solid *below = solid->carrier; below; solid = below, below = below->carrier) {
        below->lid = min_of(below->lid, rise_of_head((Agent *)below) - short_by);
        below->lid_owner = solid->character;
        short_by -= max_of(v_dot(solid_travel(below), below->character->axes.y), 0);
        if (short_by <= 0) break;
    }
    return true;
}

/* A stack moves as one: first as if nothing could hold its riders, and again if something did. */
static amble_status move_stack(Crowd *crowd, Agent *bottom) {
    bool held = false;
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom)) {
        TRY(move_again(crowd, agent));
        if (agent != bottom) held |= hold_down_carriers(crowd, agent);
    }
    if (!held) return AMBLE_OK;
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom))
        wait_for_turn(crowd, agent);
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom))
        TRY(move_again(crowd, agent));
    return AMBLE_OK;
}

/* As for a collider: how far each that it pressed on gave way, and the impulse that that took. */
static amble_status report_pushes(Crowd *crowd, uint32_t index, Character *character) {
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        const amble_contact *contact = &character->contacts.items[i];
        amble_character_id id = contact->surface.owner.character;
        const Character *other =
            slots_get(&crowd->world->roster->characters, id.index, id.generation);
        if (contact->kind != AMBLE_CONTACT_WALL || !other || !other->solid) continue;
        const Solid *solid = other->solid;
        Vec3 way = v_neg(v_unit(v_across(contact->normal, other->axes.y)));
        double given = min_of(v_dot(solid->shove, way),
                              v_dot(v_sub(solid_travel(solid), agent_of(other)->wish), way));
        bool known = false;
        for (uint32_t k = 0; k < character->pushes.count; k++)
            known |= owner_compare(&character->pushes.items[k].owner, &contact->surface.owner) == 0;
        if (known || given <= other->body.tolerance.clear) continue;
        amble_push *push = ARRAY_APPEND(world_allocator(crowd->world), character->pushes);
        if (!push) return am_no_memory();
        double impulse = crowd->dt > 0 ? given * other->settings.mass / crowd->dt : 0;
        *push = (amble_push){contact->surface.owner, contact->point, v_scale(way, given),
                             v_scale(way, impulse)};
    }
    if (!crowd->results) return AMBLE_OK;
    crowd->results[index].move.pushes = character->pushes.items;
    crowd->results[index].move.push_count = character->pushes.count;
    return AMBLE_OK;
}

typedef struct OverlapSearch {
    Crowd *crowd;
    const Solid *own;
    bool is_forced; /* it may have gone into one who is in no heap */
} OverlapSearch;

static void mark_overlap(Crowd *crowd, Character *character) {
    uint32_t index = index_of(crowd, agent_of(character));
    if (!crowd->outcomes[index].moved) return;
    state_set(&character->state, AMBLE_STATE_OVERLAP, true);
    character->known = (Known){0};
    if (crowd->results && index < crowd->count) crowd->results[index].move.overlap = true;
}

static bool mark_if_overlapping(void *context, void *item) {
    const OverlapSearch *search = context;
    Character *one = search->own->character, *two = item;
    if (two->solid && !aabb_overlaps(search->own->box, two->solid->box)) return true;
    bool marks_own = !state_has(&one->state, AMBLE_STATE_OVERLAP) && character_meets(one, two);
    bool marks_other =
        two->solid && !state_has(&two->state, AMBLE_STATE_OVERLAP) && character_meets(two, one);
    /* Those in a heap each look for themselves. */
    if (search->own->heaped && state_has(&one->state, AMBLE_STATE_OVERLAP) && !search->is_forced)
        return false;
    if (!marks_own && !marks_other) return true;
    Solid bystander;
    const Solid *own = search->own;
    const Solid *other = solid_of(search->crowd->world, two, true, &bystander);
    if (!aabb_overlaps(solid_box(own, own->end), other->box) ||
        !is_overlap(own, other, am_separation(own, own->end, other, other->end).gap))
        return true;
    if (marks_own) mark_overlap(search->crowd, one);
    if (marks_other) mark_overlap(search->crowd, two);
    return true;
}

/* Only a heap, or a force that nothing holds back, leaves two in each other. That is known once
 * both have moved. */
static void report_overlap(Crowd *crowd, const Agent *agent) {
    const Solid *own = &agent->solid;
    bool strayed = v_length(solid_travel(own)) > v_length(own->shove) + agent->range + agent->skin;
    if (!agent->pressed && !agent->first_rider && !agent->overlaps && !strayed) return;
    Aabb box = solid_box(own, own->end);
    am_neighbours_visit(crowd->world, agent->slot, agent->leaf, &box, mark_if_overlapping,
                        &(OverlapSearch){crowd, own, agent->forced || strayed});
}

amble_status am_crowd_take_turns(Crowd *crowd) {
    am_crowd_order(crowd, takes_a_turn, leader_of);
    for (uint32_t i = 0; i < crowd->ordered.count; i++) {
        Agent *bottom = crowd->ordered.items[i];
        for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom))
            wait_for_turn(crowd, agent);
    }
    for (uint32_t i = 0; i < crowd->ordered.count; i++) {
        am_crowd_fetch_ahead(crowd, crowd->ordered.items + i, crowd->ordered.count - i, true);
        TRY(move_stack(crowd, crowd->ordered.items[i]));
    }
    for (uint32_t i = 0; i < crowd->linked.count; i++) {
        Agent *agent = crowd->linked.items[i];
        uint32_t index = index_of(crowd, agent);
        if (!agent->contested) continue;
        if (crowd->has_shoves && index < crowd->count && crowd->outcomes[index].moved)
            TRY(report_pushes(crowd, index, agent->solid.character));
        report_overlap(crowd, agent);
    }
    return AMBLE_OK;
}
