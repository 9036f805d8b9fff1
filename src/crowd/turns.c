/* Some agents move again, one at a time. Each meets those before it where they have
 * arrived, and the rest where they stand, so no two can end in each other. */
#include "crowd/crowd.h"

static Agent *bottom_of_stack(Agent *agent) {
    while (agent->solid.carrier) agent = (Agent *)agent->solid.carrier;
    return agent;
}

static bool takes_a_turn(const Agent *agent) { return agent->moves_again && !agent->solid.carrier; }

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

/* Until their turn, the others meet a stack as it stood, and look for it where it is now bound. */
static void stand_by(Crowd *crowd, Agent *bottom) {
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom)) {
        Solid *solid = &agent->solid;
        if (solid->carrier) {
            Vec3 travel = v_add(solid_travel(solid), solid_travel(solid->carrier));
            solid->base = v_add(solid->start, solid_carry(solid->carrier));
            solid->end = v_add(solid->base, travel);
        }
        if (solid->carrier || !v_is_zero(solid->shove)) {
            am_agent_show_path(crowd, agent, 0);
            refit_leaf(crowd, outcome_of(crowd, agent));
        }
        solid->stance = solid->first_stance;
        solid->arrived = false;
    }
}

/* Obstacles are large, so all share one list, which stays in the processor's cache. */
static void swap_obstacles(Roster *roster, Character *character) {
    ObstacleList own = character->obstacles;
    character->obstacles = roster->obstacles;
    roster->obstacles = own;
}

static amble_status move_again(Crowd *crowd, Agent *agent, const Character *to_fetch) {
    uint32_t index = index_of(crowd, agent);
    Character *character = agent->solid.character;
    am_agent_undo(crowd, index, character);
    swap_obstacles(crowd->world->roster, character);
    am_agent_move(crowd, index, character, to_fetch);
    swap_obstacles(crowd->world->roster, character);
    refit_leaf(crowd, &crowd->outcomes[index]);
    return crowd->outcomes[index].status;
}

static double rise_of_head(const Agent *agent) {
    const Solid *solid = &agent->solid;
    return v_dot(v_sub(solid->end, solid->start), solid->character->axes.y) +
           2 * (solid->stance->middle - solid->first_stance->middle);
}

/* If a rider did not rise as far as the head under it, all below it get a lid. */
static bool hold_down_carriers(const Crowd *crowd, const Agent *rider) {
    const Solid *solid = &rider->solid;
    const Character *character = solid->character;
    double rise = max_of(v_dot(solid_carry(solid), solid->carrier->character->axes.y), 0);
    double short_by = rise_of_head((Agent *)solid->carrier) - rise;
    if (short_by <= character->body.tolerance.clear || !outcome_of(crowd, rider)->moved)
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
static amble_status move_stack(Crowd *crowd, Agent *bottom, const Character *to_fetch) {
    bool held = false;
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom)) {
        TRY(move_again(crowd, agent, to_fetch));
        if (agent != bottom) held |= hold_down_carriers(crowd, agent);
    }
    if (!held) return AMBLE_OK;
    stand_by(crowd, bottom);
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom))
        TRY(move_again(crowd, agent, to_fetch));
    return AMBLE_OK;
}

/* What an agent points to, once it and its character have been fetched. */
HOT void fetch_for_turn(const Roster *roster, const Agent *agent, const Link *nearest) {
    const Character *character = agent->solid.character;
    prefetch_object(neighbours_at(roster, character->id.index), CACHE_LINE);
    character_prefetch(character);
    prefetch_place(roster, character);
    if (character->events.items) prefetch_object(character->events.items, sizeof(amble_event));
    if (character->contacts.items)
        prefetch_object(character->contacts.items, sizeof(amble_contact));
    if (!agent->link_count || !nearest->other) return;
    prefetch_object(nearest->other, sizeof(Solid));
    prefetch_as_obstacle(nearest->character);
}

amble_status am_crowd_take_turns(Crowd *crowd) {
    const Roster *roster = crowd->world->roster;
    am_crowd_order(crowd, takes_a_turn, leader_of);
    Agent **bottoms = crowd->ordered.items;
    uint32_t count = crowd->ordered.count;
    for (uint32_t i = 0; i < count; i++) stand_by(crowd, bottoms[i]);
    for (uint32_t i = 0; i < count; i++) {
        const Character *later = NULL;
        uint32_t index =
            i + MOVE_LEAD < count ? index_of(crowd, bottoms[i + MOVE_LEAD]) : crowd->count;
        if (index < crowd->count) {
            fetch_command(crowd, index);
            later = character_in(roster, crowd->outcomes[index].slot);
        }
        if (i + 1 < count) fetch_for_turn(roster, bottoms[i + 1], links_of(crowd, bottoms[i + 1]));
        TRY(move_stack(crowd, bottoms[i], later));
    }
    return AMBLE_OK;
}
