/* Finding the agents whose first moves could meet, and the neighbours that those may involve. */
#include "crowd/crowd.h"

/* A normal that rises more has one character above the other, and neither shoves. */
static const double HIGHEST_SHOVE = 0.7;

/* Turns by this angle spread evenly round a circle, however many there are. */
static const double GOLDEN_ANGLE = 2.399963229728653;
enum { SCATTER_HEADINGS = 4096 };

/* Mixes the keys of a pair, so that in a heap each has neighbours of its own. */
static const uint64_t SHUFFLE = 0x9E3779B97F4A7C15;

/* How many agents ahead a survey starts to fetch. */
enum { SURVEY_LEAD = 8 };

HOT const Solid *solid_for(const Crowd *crowd, const Agent *agent, Character *other,
                           Solid *bystander) {
    if (other->solid) return other->solid;
    bool carried = crowd->before[index_of(crowd, agent)].tick == crowd->world->tick;
    *bystander = am_bystander(crowd->world, other, carried);
    return bystander;
}

static const amble_state *state_before(const Crowd *crowd, const Character *character) {
    return character->solid ? &crowd->before[index_of(crowd, agent_of(character))]
                            : &character->state;
}

HOT bool stands_on(const Crowd *crowd, const Character *rider, const Character *carrier) {
    if (rider->solid && !rider->solid->rides) return false;
    const amble_state *state = state_before(crowd, rider);
    return stands_on_a_character(state) && state->ground_key == carrier->key &&
           character_meets(rider, carrier);
}

/* What is left of the gap between their starts, whichever of the two moves first. */
static double least_gap(const Solid *own, const Solid *other, Separation apart) {
    Vec3 normal = apart.normal;
    double stray = agent_of(own->character)->stray;
    if (other->character->solid) stray += agent_of(other->character)->stray;
    return apart.gap - stray +
           min_of(v_dot(v_sub(solid_carry(own), solid_carry(other)), normal), 0) +
           min_of(v_dot(solid_travel(own), normal), 0) -
           max_of(v_dot(solid_travel(other), normal), 0);
}

/* The nearest of an agent's neighbours, by the distance between their feet. */
typedef struct Survey {
    Crowd *crowd;
    Agent *agent;
    Aabb box;
    uint32_t count;
    struct Near {
        Character *character;
        double distance2;
        uint64_t rank; /* among those that are equally near */
    } near[MOST_LINKS];
} Survey;

/* Null if its box is not in the survey's. Leaves have slack that depends on their history. */
HOT const Solid *solid_in(const Survey *survey, Character *character, Solid *bystander) {
    const Solid *solid = solid_for(survey->crowd, survey->agent, character, bystander);
    return aabb_overlaps(survey->box, solid->box) ? solid : NULL;
}

static bool is_at_peace(void *context, void *item) {
    const Survey *survey = context;
    const Solid *own = &survey->agent->solid;
    Solid bystander;
    const Solid *other = solid_in(survey, item, &bystander);
    if (!other) return true;
    if (stands_on(survey->crowd, item, own->character)) return false;
    if (!character_meets(own->character, item)) return true;
    Separation apart = am_separation(own, own->start, other, other->start);
    return least_gap(own, other, apart) >= -own->character->body.tolerance.clear;
}

static bool visit_round(Survey *survey, TreeVisitor *visit) {
    const Agent *agent = survey->agent;
    return am_neighbours_visit(survey->crowd->world, agent->slot, agent->leaf, &survey->box, visit,
                               survey);
}

static void find_contested_share(void *work, size_t begin, size_t end) {
    Survey survey;
    survey.crowd = work;
    for (size_t i = begin; i < end; i++) {
        if (!survey.crowd->outcomes[i].solid) continue;
        if (i + SURVEY_LEAD < end && survey.crowd->outcomes[i + SURVEY_LEAD].solid)
            neighbours_prefetch(survey.crowd->world, survey.crowd->agents[i + SURVEY_LEAD].slot);
        Agent *agent = survey.agent = &survey.crowd->agents[i];
        survey.box = aabb_grown(agent->solid.box, v_all(agent->skin));
        if (!agent->contested) agent->contested = !visit_round(&survey, is_at_peace);
    }
}

static bool is_nearer(const struct Near *a, const struct Near *b) {
    if (a->distance2 != b->distance2) return a->distance2 < b->distance2;
    return a->rank < b->rank;
}

HOT struct Near near_of(const Agent *agent, Character *character, const Solid *other) {
    return (struct Near){character, v_length2(v_sub(other->start, agent->solid.start)),
                         (other->key ^ agent->solid.key) * SHUFFLE};
}

static bool keep_if_near(void *context, void *item) {
    Survey *survey = context;
    const Agent *agent = survey->agent;
    Solid bystander;
    const Solid *other = solid_for(survey->crowd, agent, item, &bystander);
    bool full = survey->count == MOST_LINKS;
    struct Near near = near_of(agent, item, other);
    if (other->rides && stands_on(survey->crowd, item, agent->solid.character)) near.distance2 = 0;
    if ((full && !is_nearer(&near, &survey->near[MOST_LINKS - 1])) ||
        !aabb_overlaps(survey->box, other->box))
        return true;
    uint32_t place = full ? MOST_LINKS - 1 : survey->count++;
    for (; place > 0 && is_nearer(&near, &survey->near[place - 1]); place--)
        survey->near[place] = survey->near[place - 1];
    survey->near[place] = near;
    return true;
}

/* A point of the unit disc that is a key's own. */
static Vec3 scatter_point(const Mat3 *axes, uint64_t key) {
    double number = (double)(key % SCATTER_HEADINGS);
    double radius = sqrt((number + 1) / SCATTER_HEADINGS), angle = GOLDEN_ANGLE * number;
    return v_along(v_scale(axes->x, radius * amble_cos(angle)), axes->z, radius * amble_sin(angle));
}

/* Two in each other part sideways, and two on one spot scatter by their keys. */
static Separation sideways(const amble_world *world, const Solid *own, const Solid *other) {
    const Character *one = own->character, *two = other->character;
    const Mat3 *axes = one->key < two->key ? &one->axes : &two->axes;
    Vec3 offset = v_across(v_sub(own->base, other->base), axes->y), away = offset;
    if (v_length(away) <= one->body.tolerance.clear)
        away = v_sub(scatter_point(axes, one->key), scatter_point(axes, two->key));
    if (world->planar) away.z = 0;
    Vec3 normal = v_is_zero(away) ? v_scale(axes->z, one->key < two->key ? 1 : -1) : v_unit(away);
    double width = core_extent(own->stance->half, mat_unapply(&one->axes, normal)) +
                   core_extent(other->stance->half, mat_unapply(&two->axes, normal)) +
                   one->body.rounding + two->body.rounding + skin_between(own, other);
    return (Separation){normal, v_dot(offset, normal) - width};
}

/* Gives a link its normal and gap, from how the two lie at their starts. */
static void measure(const Crowd *crowd, Agent *agent, const Solid *other, Separation apart,
                    Link *link) {
    Solid *own = &agent->solid;
    const Body *body = &own->character->body;
    Vec3 up = own->character->axes.y;
    Vec3 carry = v_sub(solid_carry(own), solid_carry(other));
    Vec3 whole = v_add(carry, v_sub(solid_travel(own), solid_travel(other)));
    if (is_overlap(own, other, apart.gap) && !v_is_zero(carry)) {
        apart = am_separation(own, own->base, other, other->base);
        whole = v_sub(whole, carry);
        carry = v_all(0);
    }
    if (is_overlap(own, other, apart.gap)) {
        bool deep = apart.gap < -body->radius;
        if (deep || (crowd->world->planar && fabs(apart.normal.z) > HIGHEST_SHOVE))
            apart = sideways(crowd->world, own, other);
        own->heaped |= fabs(v_dot(apart.normal, up)) <= HIGHEST_SHOVE;
    } else if (v_length(whole) > body->radius &&
               !am_solids_meet(own, v_sub(own->base, carry), whole, other, other->base, &apart)) {
        return; /* across a long move, the plane at its start would be met by those who pass */
    }
    double rise = v_dot(apart.normal, up);
    link->across = apart.normal;
    if (fabs(rise) > HIGHEST_SHOVE) return;
    double least = apart.gap < -body->tolerance.height ? apart.gap : 0;
    link->gap = apart.gap + v_dot(carry, apart.normal);
    /* One who is only carried into another is held back, and shoves nobody. */
    bool forced = agent->forced || (other->character->solid && agent_of(other->character)->forced);
    if (!forced) link->gap = max_of(link->gap, least);
    link->gap /= sqrt(1 - rise * rise);
    link->normal = v_unit(v_along(apart.normal, up, -rise));
    if (link->gap >= -body->tolerance.height) return;
    agent->pressed = agent->near_press = true;
    agent->range = max_of(agent->range, min_of(body->skin - 2 * link->gap, longest_spread(agent)));
}

/* One who is not in the list moves only if it has to: because it rides, or is in the way. */
static Agent *enrol_unlisted(Crowd *crowd, const Solid *bystander) {
    if (crowd->agent_count == crowd->count + MOST_UNLISTED) return NULL;
    uint32_t index = crowd->agent_count++;
    Character *character = bystander->character;
    crowd->before[index] = character->state;
    crowd->outcomes[index] = (Outcome){.solid = true};
    am_agent_enrol(crowd, index, character);
    Agent *agent = &crowd->agents[index];
    Solid *solid = &agent->solid;
    solid->base = solid->end = bystander->end;
    agent->moved_box = solid_box(solid, solid->end);
    agent->moved_velocity = bystander->velocity;
    am_agent_publish(crowd, agent);
    return agent;
}

static void involve(Crowd *crowd, Agent *agent, double range) {
    if (agent->linked) return;
    agent->linked = true;
    agent->range = max_of(range, v_length(solid_travel(&agent->solid)));
    agents_add(&crowd->linked, agent);
}

static void seat(Agent *rider, Agent *carrier) {
    for (const Solid *below = &carrier->solid; below; below = below->carrier) {
        if (below == &rider->solid) return;
    }
    if (rider->solid.carrier) return;
    rider->solid.carrier = &carrier->solid;
    rider->next_rider = carrier->first_rider;
    carrier->first_rider = rider;
    rider->contested = carrier->contested = true;
}

/* Two that are moved one at a time would shove each other back and forth. So of two that press on
 * each other, only the heavier does, or else the lower key. */
static bool loses_to_unlisted(const Crowd *crowd, const Agent *agent, const Solid *other) {
    const Character *own = agent->solid.character, *rival = other->character;
    if (rival->solid || !own->settings.pushable || index_of(crowd, agent) >= crowd->count)
        return false;
    Vec3 towards = v_sub(agent->solid.base, other->base);
    Vec3 drive = v_add(rival->state.velocity, mat_apply(&rival->axes, rival->state.pressing));
    if (v_dot(drive, towards) <= 0 || rival->state.tick + 1 < crowd->world->tick) return false;
    return own->settings.mass != rival->settings.mass ? own->settings.mass < rival->settings.mass
                                                      : own->key > rival->key;
}

/* Whether a shove may be passed on to another. Of the unlisted, one that is in a heap gets out by
 * its own move, and one that the game does not move stays. */
static bool may_be_shoved(const Crowd *crowd, const Agent *agent, const Solid *other) {
    const Character *character = other->character;
    if (agent->forced) return true;
    if (character->settings.pushable)
        return agent->near_press || !loses_to_unlisted(crowd, agent, other);
    bool is_live = character->state.tick + 1 >= crowd->world->tick && !other->heaped;
    return agent->near_press && (character->solid || is_live);
}

static void add_link(Crowd *crowd, Agent *agent, Character *character) {
    Solid *own = &agent->solid;
    Solid bystander;
    const Solid *other = solid_for(crowd, agent, character, &bystander);
    bool is_rider = stands_on(crowd, character, own->character);
    bool forces = crowd->place && agent == crowd->agents;
    Link link = {.other = agent_of(character), .character = character};
    bool joins = is_rider;
    if (!is_rider) {
        if (!forces && !character_meets(own->character, character)) return;
        Separation apart = am_separation(own, own->start, other, other->start);
        if (least_gap(own, other, apart) > agent->range + own->character->body.tolerance.height)
            return;
        link.across = apart.normal;
        if (!stands_on(crowd, own->character, character))
            measure(crowd, agent, other, apart, &link);
        if (!character_meets(character, own->character)) link.other = NULL;
        joins = character_meets(character, own->character) && !v_is_zero(link.normal) &&
                (link.other || !is_overlap(own, other, apart.gap)) &&
                may_be_shoved(crowd, agent, other);
    }
    /* If this one is held back, so are those whom the same ground carries after it. */
    if (link.other && agent->contested && !v_is_zero(solid_carry(own)) &&
        v_dot(solid_carry(other), v_sub(own->start, other->start)) > 0)
        joins = link.other->contested = true;
    if (joins && !link.other) link.other = enrol_unlisted(crowd, other);
    if (joins && link.other) {
        link.other->near_press |= agent->near_press;
        involve(crowd, link.other, agent->range);
        if (is_rider) seat(link.other, agent);
    }
    crowd->links[crowd->link_count++] = link;
    agent->link_count++;
}

static amble_status link_agent(Crowd *crowd, Agent *agent) {
    Roster *roster = crowd->world->roster;
    size_t bytes = ((size_t)crowd->link_count + MOST_LINKS) * sizeof(Link);
    if (!ARRAY_RESERVE(world_allocator(crowd->world), roster->links, bytes)) return am_no_memory();
    crowd->links = (void *)roster->links.items;

    const Character *character = agent->solid.character;
    agent->range = max_of(agent->range, v_length(solid_carry(&agent->solid)));
    Survey survey;
    survey.crowd = crowd;
    survey.agent = agent;
    survey.box = aabb_grown(agent->solid.box, v_all(agent->range + character->body.skin));
    survey.count = 0;
    am_neighbours_visit_all(crowd->world, agent->solid.character, &survey.box, keep_if_near,
                            &survey);
    agent->pressed |= agent->forced;
    agent->near_press |= agent->forced;
    agent->first_link = crowd->link_count;
    for (uint32_t i = 0; i < survey.count; i++) add_link(crowd, agent, survey.near[i].character);

    Character *under =
        agent->solid.rides ? am_carrier_of(crowd->world, state_before(crowd, character)) : NULL;
    if (under && under->solid && character_meets(character, under)) {
        involve(crowd, agent_of(under), 0);
        seat(agent, agent_of(under));
    }
    crowd->has_shoves |= agent->pressed || character->settings.pushable;
    return AMBLE_OK;
}

static bool has_lower_key(const Agent *one, const Agent *other) {
    return one->solid.key < other->solid.key;
}

amble_status am_crowd_link(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (crowd->outcomes[i].solid) am_agent_publish(crowd, &crowd->agents[i]);
    }
    am_crowd_share_out(crowd, find_contested_share, crowd->count);
    for (uint32_t i = 0; i < crowd->count; i++) {
        Agent *agent = &crowd->agents[i];
        if (crowd->outcomes[i].solid && agent->contested) involve(crowd, agent, 0);
    }
    Agents *linked = &crowd->linked;
    am_sort_agents(linked->items, crowd->ordered.items, linked->count, has_lower_key);
    for (uint32_t i = 0; i < linked->count; i++) {
        am_crowd_fetch_ahead(crowd, linked->items + i, linked->count - i, false);
        TRY(link_agent(crowd, linked->items[i]));
    }
    return AMBLE_OK;
}
