/* Linking the contested to their neighbours, and in turn those whom they may shove or carry. */
#include "crowd/crowd.h"

/* Mixes the keys of a pair, so that in a heap each has neighbours of its own. */
static const uint64_t SHUFFLE = 0x9E3779B97F4A7C15;

/* The nearest of an agent's neighbours that are in a box. */
typedef struct Survey {
    const amble_world *world;
    const Agent *agent;
    Aabb box;
    Vec3 leap; /* its travel, if that is longer than its radius */
    uint32_t count;
    struct Near {
        Character *character;
        double distance2; /* between their feet */
        uint64_t rank;    /* among those that are equally near */
    } nearest[MOST_LINKS];
} Survey;

static bool is_nearer(const struct Near *a, const struct Near *b) {
    return a->distance2 != b->distance2 ? a->distance2 < b->distance2 : a->rank < b->rank;
}

/* On a leap, those in its way count, and not those that it starts among. */
static double distance2_from_path(const Survey *survey, const Blocker *other) {
    Vec3 offset = v_sub(other->start, survey->agent->blocker.start), leap = survey->leap;
    if (RARELY(!v_is_zero(leap)))
        offset = v_along(offset, leap, -clamp(v_dot(offset, leap) / v_length2(leap), 0, 1));
    return v_length2(offset);
}

static bool keep_if_near(void *context, void *item) {
    Survey *survey = context;
    const Blocker *own = &survey->agent->blocker;
    Blocker bystander;
    const Blocker *other = blocker_of(survey->world, item, survey->agent->was_carried, &bystander);
    struct Near near = {item, rides_on(other, own) ? 0 : distance2_from_path(survey, other),
                        (other->key ^ own->key) * SHUFFLE};
    struct Near *nearest = survey->nearest;
    bool full = survey->count == MOST_LINKS;
    if (full && !is_nearer(&near, &nearest[MOST_LINKS - 1])) return true;
    if (!aabb_overlaps(survey->box, other->box)) return true;
    uint32_t place = full ? MOST_LINKS - 1 : survey->count++;
    for (; place > 0 && is_nearer(&near, &nearest[place - 1]); place--)
        nearest[place] = nearest[place - 1];
    nearest[place] = near;
    return true;
}

/* One who is not in the list moves only if it has to: because it rides, or is in the way. */
static Agent *enrol_unlisted(Crowd *crowd, const Blocker *bystander) {
    if (crowd->agent_count == crowd->count + MOST_UNLISTED) return NULL;
    uint32_t index = crowd->agent_count++;
    Character *character = bystander->character;
    am_agent_keep_state(crowd, index, character);
    am_agent_enrol(crowd, index, character);
    Agent *agent = &crowd->agents[index];
    agent->blocker.base = agent->blocker.end = bystander->end;
    agent->blocker.velocity = bystander->velocity;
    agent->blocker.alone = false;
    am_agent_show_path(crowd, agent, 0);
    refit_leaf(crowd, &crowd->outcomes[index]);
    return agent;
}

static void involve(Crowd *crowd, Agent *agent, double range) {
    if (agent->linked) return;
    agent->linked = true;
    agent->range = max_of(range, v_length(blocker_travel(&agent->blocker)));
    agents_add(&crowd->linked, agent);
}

static void seat(Agent *rider, Agent *carrier) {
    if (rider->blocker.carrier) return;
    for (const Blocker *below = &carrier->blocker; below; below = below->carrier) {
        if (below == &rider->blocker) return; /* a state that was put together by hand */
    }
    rider->blocker.carrier = &carrier->blocker;
    rider->next_rider = carrier->first_rider;
    carrier->first_rider = rider;
    rider->moves_again = carrier->moves_again = true;
}

/* Two that are moved one at a time would shove each other back and forth. So of two that press on
 * each other, only the heavier does, or else the lower key. Between two that go the same way,
 * the right of way decides instead, as in a crowd. */
static bool loses_to_unlisted(const Crowd *crowd, const Agent *agent, const Blocker *other) {
    const Character *own = agent->blocker.character, *rival = other->character;
    if (rival->blocker || !own->settings.pushable || index_of(crowd, agent) >= crowd->count)
        return false;
    Vec3 aim = aim_of_unlisted(crowd->world, rival);
    if (!v_is_zero(aim) && v_dot(own->state.aim, aim) > OPPOSED) return false;
    Vec3 towards = v_sub(agent->blocker.base, other->base);
    Vec3 drive = v_add(rival->state.velocity, mat_apply(&rival->axes, rival->state.pressing));
    if (v_dot(drive, towards) <= 0 || rival->state.tick + 1 < crowd->world->tick) return false;
    return own->settings.mass != rival->settings.mass ? own->settings.mass < rival->settings.mass
                                                      : own->key > rival->key;
}

/* Whether a shove may be passed on to another. Of the unlisted, one that is in a heap gets out by
 * its own move, and one that the game does not move stays. */
static bool may_be_shoved(const Crowd *crowd, const Agent *agent, const Blocker *other,
                          double gap) {
    const Character *character = other->character;
    if (!character->blocker && is_overlap(&agent->blocker, other, gap)) return false;
    if (agent->forced) return true;
    if (character->settings.pushable)
        return agent->near_press || !loses_to_unlisted(crowd, agent, other);
    if (!agent->near_press) return false;
    return character->blocker ||
           (character->state.tick + 1 >= crowd->world->tick && !other->heaped);
}

/* Whether the ground carries another after this one, which may be held back. */
static bool is_carried_after(const Agent *agent, const Blocker *other) {
    const Blocker *own = &agent->blocker;
    return agent->moves_again && !v_is_zero(blocker_carry(own)) &&
           v_dot(blocker_carry(other), v_sub(own->start, other->start)) > 0;
}

static Link *add_link(Crowd *crowd, Agent *agent, const Character *other) {
    Link *link = &crowd->links[crowd->link_count++];
    *link = (Link){.other = agent_of(other), .character = other};
    agent->link_count++;
    return link;
}

/* The one at the other end of a link is to have links of its own. False if there is no room. */
static bool draw_in(Crowd *crowd, const Agent *agent, const Blocker *other, Link *link) {
    if (!link->other) link->other = enrol_unlisted(crowd, other);
    if (!link->other) return false;
    link->other->near_press |= agent->near_press;
    involve(crowd, link->other, agent->range);
    return true;
}

static void link_rider(Crowd *crowd, Agent *agent, const Blocker *rider) {
    Link *link = add_link(crowd, agent, rider->character);
    if (draw_in(crowd, agent, rider, link)) seat(link->other, agent);
}

static void link_neighbour(Crowd *crowd, Agent *agent, const Blocker *other) {
    const Blocker *own = &agent->blocker;
    bool is_placed = crowd->place && agent == crowd->agents;
    if (!is_placed && !character_meets(own->character, other->character)) return;
    Separation apart = am_separation(own, own->start, other, other->start);
    if (least_gap(own, other, apart) > agent->range + own->character->body.tolerance.height) return;

    Link *link = add_link(crowd, agent, other->character);
    link->across = apart.normal;
    if (!rides_on(own, other)) am_link_measure(crowd, agent, other, apart, link);
    if (!character_meets(other->character, own->character)) {
        link->other = NULL;
    } else if (link->other && is_carried_after(agent, other)) {
        link->other->moves_again = true;
        draw_in(crowd, agent, other, link);
    } else if (!v_is_zero(link->normal) && may_be_shoved(crowd, agent, other, apart.gap)) {
        draw_in(crowd, agent, other, link);
    }
}

static amble_status link_agent(Crowd *crowd, Agent *agent) {
    amble_world *world = crowd->world;
    Roster *roster = world->roster;
    size_t bytes = ((size_t)crowd->link_count + MOST_LINKS) * sizeof(Link);
    if (!ARRAY_RESERVE(world_allocator(world), roster->links, bytes)) return am_no_memory();
    crowd->links = (void *)roster->links.items;

    const Blocker *own = &agent->blocker;
    agent->range = max_of(agent->range, v_length(blocker_carry(own)));
    agent->pressed |= agent->forced;
    agent->near_press |= agent->forced;
    agent->first_link = crowd->link_count;
    Survey survey;
    survey.world = world;
    survey.agent = agent;
    survey.box = aabb_grown(own->box, v_all(agent->range + own->character->body.skin));
    survey.leap = blocker_travel(own);
    if (v_length(survey.leap) <= own->character->body.radius) survey.leap = v_all(0);
    survey.count = 0;
    am_neighbours_visit_all(roster, own->character, &survey.box, keep_if_near, &survey);
    for (uint32_t i = 0; i < survey.count; i++) {
        Blocker bystander;
        const Blocker *other =
            blocker_of(world, survey.nearest[i].character, agent->was_carried, &bystander);
        if (rides_on(other, own)) {
            link_rider(crowd, agent, other);
        } else {
            link_neighbour(crowd, agent, other);
        }
    }

    const Character *under = own->stands_on ? am_map_get(&roster->keys, own->stands_on) : NULL;
    if (under && under->blocker && rides_on(own, under->blocker)) {
        involve(crowd, agent_of(under), 0);
        seat(agent, agent_of(under));
    }
    crowd->has_shoves |= agent->pressed || own->character->settings.pushable;
    return AMBLE_OK;
}

HOT void fetch_for_linking(const Crowd *crowd, const Agent *agent) {
    uint32_t slot = outcome_of(crowd, agent)->slot;
    prefetch_object(agent, sizeof *agent);
    prefetch_object(neighbours_at(crowd->world->roster, slot), CACHE_LINE);
    prefetch_as_obstacle(character_in(crowd->world->roster, slot));
}

static bool has_lower_key(const Agent *one, const Agent *other) {
    return one->blocker.key < other->blocker.key;
}

amble_status am_crowd_link(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (!crowd->outcomes[i].contested) continue;
        crowd->agents[i].moves_again = true;
        involve(crowd, &crowd->agents[i], 0);
    }
    Agents *linked = &crowd->linked;
    am_sort_agents(linked->items, crowd->ordered.items, linked->count, has_lower_key);
    for (uint32_t i = 0; i < linked->count; i++) {
        if (i + PASS_LEAD < linked->count) fetch_for_linking(crowd, linked->items[i + PASS_LEAD]);
        TRY(link_agent(crowd, linked->items[i]));
    }
    return AMBLE_OK;
}
