/* Some agents move again, one at a time. Each meets those before it where they have
 * arrived, and the rest where they stand, so no two can end in each other. */
#include "crowd/crowd.h"

static Agent *bottom_of_stack(Agent *agent) {
    while (agent->blocker.carrier) agent = (Agent *)agent->blocker.carrier;
    return agent;
}

static bool takes_a_turn(const Agent *agent) {
    return agent->moves_again && !agent->blocker.carrier;
}

/* One who is in its way, and is not coming to meet it. Between two that stand, the carry decides.
 */
static Agent *leader_of(const Agent *agent, const Link *link) {
    const Blocker *own = &agent->blocker, *other = &link->other->blocker;
    Vec3 normal = link->across;
    double least = own->character->body.tolerance.graze;
    double approach = -v_dot(blocker_travel(own), normal),
           its = v_dot(blocker_travel(other), normal);
    if (approach <= least && its <= least) {
        approach = -v_dot(blocker_carry(own), normal);
        its = v_dot(blocker_carry(other), normal);
    }
    return approach > least && its <= least ? bottom_of_stack(link->other) : NULL;
}

/* Through a stack, each before its riders; null after the last. */
static Agent *next_in_stack(Agent *agent, const Agent *bottom) {
    if (agent->first_rider) return agent->first_rider;
    while (agent != bottom && !agent->next_rider) agent = (Agent *)agent->blocker.carrier;
    return agent == bottom ? NULL : agent->next_rider;
}

/* Until their turn, the others meet a stack as it stood, and look for it where it is now bound. */
static void stand_by(Crowd *crowd, Agent *bottom) {
    for (Agent *agent = bottom; agent; agent = next_in_stack(agent, bottom)) {
        Blocker *blocker = &agent->blocker;
        if (blocker->carrier) {
            Vec3 travel = v_add(blocker_travel(blocker), blocker_travel(blocker->carrier));
            blocker->base = v_add(blocker->start, blocker_carry(blocker->carrier));
            blocker->end = v_add(blocker->base, travel);
        }
        if (blocker->carrier || !v_is_zero(blocker->shove)) {
            am_agent_show_path(crowd, agent, 0);
            refit_leaf(crowd, outcome_of(crowd, agent));
        }
        blocker->stance = blocker->first_stance;
        blocker->arrived = false;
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
    Character *character = agent->blocker.character;
    am_agent_undo(crowd, index, character);
    swap_obstacles(crowd->world->roster, character);
    am_agent_move(crowd, index, character, to_fetch);
    swap_obstacles(crowd->world->roster, character);
    refit_leaf(crowd, &crowd->outcomes[index]);
    return crowd->outcomes[index].status;
}

static double rise_of_head(const Agent *agent) {
    const Blocker *blocker = &agent->blocker;
    return v_dot(v_sub(blocker->end, blocker->start), blocker->character->axes.y) +
           2 * (blocker->stance->middle - blocker->first_stance->middle);
}

/* If a rider did not rise as far as the head under it, all below it get a lid. */
static bool hold_down_carriers(const Crowd *crowd, const Agent *rider) {
    const Blocker *blocker = &rider->blocker;
    const Character *character = blocker->character;
    double rise = max_of(v_dot(blocker_carry(blocker), blocker->carrier->character->axes.y), 0);
    double short_by = rise_of_head((Agent *)blocker->carrier) - rise;
    if (short_by <= character->body.tolerance.clear || !outcome_of(crowd, rider)->moved)
        return false;
    for (Blocker *below = blocker->carrier; below; blocker = below, below = below->carrier) {
        below->lid = min_of(below->lid, rise_of_head((Agent *)below) - short_by);
        below->lid_owner = blocker->character;
        short_by -= max_of(v_dot(blocker_travel(below), below->character->axes.y), 0);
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
    const Character *character = agent->blocker.character;
    prefetch_object(neighbours_at(roster, character->id.index), CACHE_LINE);
    character_prefetch(character);
    prefetch_place(roster, character);
    if (character->events.items) prefetch_object(character->events.items, sizeof(amble_event));
    if (character->contacts.items)
        prefetch_object(character->contacts.items, sizeof(amble_contact));
    if (!agent->link_count || !nearest->other) return;
    prefetch_object(nearest->other, sizeof(Blocker));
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
