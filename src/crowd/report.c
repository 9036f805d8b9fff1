/* What can be reported only once all have moved: whom each has pushed, and who is in another. */
#include "crowd/crowd.h"

/* As for a collider: how far each that it pressed on gave way, and the impulse that that took. */
static amble_status report_pushes(Crowd *crowd, uint32_t index, Character *character) {
    for (uint32_t i = 0; i < character->contacts.count; i++) {
        const amble_contact *contact = &character->contacts.items[i];
        amble_character_id id = contact->surface.owner.character;
        const Character *other =
            slots_get(&crowd->world->roster->characters, id.index, id.generation);
        if (contact->kind != AMBLE_CONTACT_WALL || !other || !other->blocker) continue;
        const Blocker *blocker = other->blocker;
        Vec3 way = v_neg(v_unit(v_across(contact->normal, other->axes.y)));
        double given = min_of(v_dot(blocker->shove, way),
                              v_dot(v_sub(blocker_travel(blocker), agent_of(other)->wish), way));
        bool known = false;
        for (uint32_t k = 0; k < character->pushes.count; k++)
            known |= is_same_owner(&character->pushes.items[k].owner, &contact->surface.owner);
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
    const Blocker *own;
} OverlapSearch;

static void mark_overlap(Crowd *crowd, Character *character) {
    uint32_t index = index_of(crowd, agent_of(character));
    if (!crowd->outcomes[index].moved) return;
    state_set(&character->state, AMBLE_STATE_OVERLAP, true);
    character->known = (Known){0};
    if (crowd->results && index < crowd->count) crowd->results[index].move.overlap = true;
}

static bool is_marked(const Character *character) {
    return state_has(&character->state, AMBLE_STATE_OVERLAP);
}

static bool mark_if_overlapping(void *context, void *item) {
    const OverlapSearch *search = context;
    const Blocker *own = search->own;
    Character *one = own->character, *two = item;
    if (is_marked(one) && is_marked(two)) return true;
    if (two->blocker && !aabb_overlaps(own->box, two->blocker->box)) return true;
    bool marks_own = !is_marked(one) && character_meets(one, two);
    bool marks_other = two->blocker && !is_marked(two) && character_meets(two, one);
    if (!marks_own && !marks_other) return true;
    Blocker bystander;
    const Blocker *other = blocker_of(search->crowd->world, two, true, &bystander);
    if (!aabb_overlaps(blocker_box(own, own->end), other->box) ||
        !is_overlap(own, other, am_separation(own, own->end, other, other->end).gap))
        return true;
    if (marks_own) mark_overlap(search->crowd, one);
    if (marks_other) mark_overlap(search->crowd, two);
    return true;
}

/* Only a heap, or a force that nothing holds back, leaves two in each other. That is known once
 * both have moved. */
static void report_overlap(Crowd *crowd, const Agent *agent) {
    const Blocker *own = &agent->blocker;
    bool strayed = v_length(blocker_travel(own)) >
                   v_length(own->shove) + agent->range + own->character->body.skin;
    if (!agent->pressed && !own->heaped && !agent->first_rider && !agent->overlaps && !strayed)
        return;
    Aabb box = blocker_box(own, own->end);
    am_neighbours_visit_all(crowd->world->roster, own->character, &box, mark_if_overlapping,
                            &(OverlapSearch){crowd, own});
}

amble_status am_crowd_report(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->linked.count; i++) {
        const Agent *agent = crowd->linked.items[i];
        uint32_t index = index_of(crowd, agent);
        if (!agent->moves_again) continue;
        if (crowd->has_shoves && index < crowd->count && crowd->outcomes[index].moved)
            TRY(report_pushes(crowd, index, agent->blocker.character));
        report_overlap(crowd, agent);
    }
    return AMBLE_OK;
}
