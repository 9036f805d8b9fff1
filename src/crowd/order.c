/* Putting agents in an order in which each comes after those that it waits for. */
#include "crowd/crowd.h"

static void enter(Crowd *crowd, Agent *agent) {
    agent->visit = crowd->visit;
    agent->links_seen = 0;
    agents_add(&crowd->path, agent);
}

/* Depth first, with a path of its own, since a queue may be thousands long. */
void am_crowd_order(Crowd *crowd, bool (*takes_part)(const Agent *), WaitsFor *waits_for) {
    crowd->visit++;
    crowd->ordered.count = 0;
    for (uint32_t i = 0; i < crowd->linked.count; i++) {
        Agent *first = crowd->linked.items[i];
        if (first->visit != crowd->visit && takes_part(first)) enter(crowd, first);
        while (crowd->path.count) {
            Agent *agent = crowd->path.items[crowd->path.count - 1];
            if (agent->links_seen == agent->link_count) {
                agents_add(&crowd->ordered, agent);
                crowd->path.count--;
                continue;
            }
            const Link *link = links_of(crowd, agent) + agent->links_seen++;
            Agent *other = link->other ? waits_for(agent, link) : NULL;
            if (other && other->linked && other->visit != crowd->visit && takes_part(other))
                enter(crowd, other);
        }
    }
}

void am_sort_agents(Agent **items, Agent **spare, uint32_t count,
                    bool (*precedes)(const Agent *, const Agent *)) {
    uint32_t half = count / 2;
    if (half == 0) return;
    am_sort_agents(items, spare, half, precedes);
    am_sort_agents(items + half, spare, count - half, precedes);
    if (!precedes(items[half], items[half - 1])) return;
    for (uint32_t i = 0; i < half; i++) spare[i] = items[i];
    for (uint32_t left = 0, right = half; left < half;) {
        bool takes_right = right < count && precedes(items[right], spare[left]);
        Agent *next = takes_right ? items[right++] : spare[left++];
        items[left + right - half - 1] = next;
    }
}
