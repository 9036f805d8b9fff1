/* Who gives way, and how far. This works on plans alone, as horizontal vectors between planes. It
 * may be rough: the moves that follow meet the real shapes, and the world.
 *
 * First each push is shared by mass. Then the plans are settled one by one, and each gives way
 * wholly to those before it. That passes a shove through a crowd in one tick, and leaves no arch
 * standing at a door. */
#include <string.h>

#include "crowd/crowd.h"
#include "geometry/half_spaces.h"

/* Enough for a row of a few to agree on a speed. */
enum { SHARING_SWEEPS = 6 };

/* One who is left less than this share of its way by those against it is jammed. */
static const double JAMMED = 0.1;

/* The cosine within which going back is a way out of another's path. */
static const double LEAST_BACKING = 0.3;

static const Body *body_of(const Agent *agent) { return &agent->blocker.character->body; }

static bool is_pushable(const Agent *agent) {
    return agent->blocker.character->settings.pushable && !agent->forced;
}

/* One without mass still has to be moved by something. */
static double mass_of(const Agent *agent) {
    return max_of(agent->blocker.character->settings.mass, DBL_EPSILON);
}

static bool drives(const Agent *agent) {
    return agent->forced || v_length(agent->wish) > body_of(agent)->tolerance.clear;
}

static bool is_under_way(const Agent *agent) { return agent->walks_apart || drives(agent); }

static bool go_the_same_way(const Agent *one, const Agent *other) {
    return is_under_way(one) && is_under_way(other) && v_dot(one->aim, other->aim) > OPPOSED;
}

static void shove(Agent *agent, const Agent *by) {
    if (!agent->blocker.shover) agent->blocker.shover = by->blocker.character;
}

/* One who is shoved from the side gives up as much of its own way as keeps it within a speed. */
static Vec3 shoved_within(Vec3 plan, Vec3 normal, double shove, double fastest) {
    double along = v_dot(plan, normal) + shove;
    double left = sqrt(max_of(fastest * fastest - along * along, 0));
    return v_along(v_approach(v_all(0), v_across(plan, normal), left), normal, along);
}

/* Takes `closing` out of two plans by their masses, as in a collision without bounce. */
static void share_by_mass(Agent *one, Agent *other, Vec3 normal, double closing) {
    double own = closing * mass_of(other) / (mass_of(one) + mass_of(other));
    double approach = max_of(-v_dot(one->plan, normal), 0);
    double its_approach = max_of(v_dot(other->plan, normal), 0);
    double fastest = max_of(v_length(one->plan), v_length(other->plan));
    if (one->forced || other->forced) {
        own = one->forced ? 0 : closing;
        fastest = ENDLESS;
    } else if (!is_pushable(one)) {
        double stopped = min_of(its_approach, closing);
        own = min_of(own * (1 - stopped / closing), approach);
    }
    one->plan = shoved_within(one->plan, normal, own, fastest);
    other->plan = shoved_within(other->plan, normal, own - closing, fastest);
    if (is_pushable(one) && v_dot(other->plan, normal) > 0) shove(one, other);
    if (v_dot(one->plan, normal) < 0) shove(other, one);
}

static double closing_of(const Agent *agent, const Link *link) {
    Vec3 its = link->other ? link->other->plan : v_all(0);
    return v_dot(v_sub(its, agent->plan), link->normal) - link->gap;
}

static void part_evenly(Agent *agent, const Link *link) {
    Agent *other = link->other;
    double closing = closing_of(agent, link);
    double own = !other || other->forced ? closing : closing / 2;
    agent->plan = v_along(agent->plan, link->normal, own);
    agent->blocker.shover = link->character;
    if (own == closing) return;
    other->plan = v_along(other->plan, link->normal, -own);
    shove(other, agent);
}

static Vec3 last_travel(const Crowd *crowd, const Agent *agent) {
    return v_scale(v_sub(agent->blocker.last_velocity, agent->blocker.first_velocity), crowd->dt);
}

/* To push one that got nowhere on the last tick would only wedge it tighter. */
static bool was_held(const Crowd *crowd, const Agent *agent) {
    return v_length(last_travel(crowd, agent)) < body_of(agent)->tolerance.height;
}

static void share_push(const Crowd *crowd, Agent *agent, const Link *link, bool first_sweep) {
    Agent *other = link->other;
    if (closing_of(agent, link) <= body_of(agent)->tolerance.leg) return;
    if (link->gap < 0 && !agent->forced) {
        part_evenly(agent, link);
        return;
    }
    if (!other || !other->linked || !is_pushable(other)) return;
    /* Two that both walk meet once, or all the weight of a crowd would bear on its first row. */
    if (is_pushable(agent) && is_under_way(agent) && is_under_way(other)) {
        Vec3 its = other->walks_apart ? last_travel(crowd, other) : other->wish;
        bool overtakes = v_dot(its, link->normal) < 0 && !was_held(crowd, other) &&
                         v_dot(v_sub(its, agent->wish), link->normal) > link->gap;
        if (!first_sweep || (go_the_same_way(agent, other) && !overtakes)) return;
    }
    double closing = closing_of(agent, link);
    if (closing > 0) share_by_mass(agent, other, link->normal, closing);
}

/* Of two that go the same way, the one in front; else the one that presses. */
static Agent *has_right_of_way(const Agent *agent, const Link *link) {
    Agent *other = link->other;
    if (v_is_zero(link->normal) || agent->forced) return NULL;
    if (other->forced) return other;
    double lead = v_dot(v_add(agent->plan, other->plan), link->normal);
    if (go_the_same_way(agent, other)) {
        Vec3 way = v_add(agent->aim, other->aim);
        lead = v_dot(v_sub(other->blocker.base, agent->blocker.base), way);
    }
    if (fabs(lead) <= body_of(agent)->tolerance.height)
        return other->blocker.key < agent->blocker.key ? other : NULL;
    return lead > 0 ? other : NULL;
}

/* Those that its first move ran along. */
static void add_walls(const Crowd *crowd, const Agent *agent, HalfSpaces *spaces) {
    const Character *character = agent->blocker.character;
    for (uint32_t i = 0; index_of(crowd, agent) < crowd->count && i < character->contacts.count;
         i++) {
        const amble_contact *contact = &character->contacts.items[i];
        Vec3 normal = v_across(contact->normal, character->axes.y);
        if (contact->kind != AMBLE_CONTACT_WALL || v_is_zero(normal)) continue;
        normal = v_unit(normal);
        am_half_spaces_add(spaces, normal, min_of(v_dot(agent->wish, normal), 0));
    }
}

/* With no room between them all, it does what it can for each in turn. */
static Vec3 fit_between(const HalfSpaces *spaces, Vec3 plan, double slack) {
    Vec3 nearest;
    if (am_half_spaces_nearest(spaces, plan, slack, &nearest)) return nearest;
    for (uint32_t i = spaces->count; i-- > 0;) {
        const HalfSpace *space = &spaces->items[i];
        plan = v_along(plan, space->normal, max_of(space->least - v_dot(plan, space->normal), 0));
    }
    return plan;
}

static void settle(const Crowd *crowd, Agent *agent) {
    const Body *body = body_of(agent);
    const Link *links = links_of(crowd, agent);
    HalfSpaces spaces;
    spaces.count = 0;
    double fastest = v_length(agent->plan), furthest = fastest;
    double retreat = 0;
    add_walls(crowd, agent, &spaces);
    for (uint32_t i = 0; i < agent->link_count && !agent->forced; i++) {
        const Agent *other = links[i].other;
        if (v_is_zero(links[i].normal) || (other && other->linked && !other->settled)) continue;
        Vec3 its = other && other->linked ? other->plan : v_all(0);
        double least = v_dot(its, links[i].normal) - links[i].gap;
        bool insists = links[i].gap < 0 || (other && other->pressed);
        if (!insists && !is_pushable(agent)) least = min_of(least, 0);
        if (least > 0 && least > v_dot(agent->plan, links[i].normal) + body->tolerance.leg) {
            if (insists || !agent->blocker.shover) agent->blocker.shover = links[i].character;
            agent->pressed |= insists;
            double backing = -v_dot(agent->aim, links[i].normal);
            if (backing > LEAST_BACKING && other && is_under_way(agent) && !v_is_zero(other->aim))
                retreat = max_of(retreat, least / backing);
            fastest = max_of(fastest, v_length(its));
            furthest = max_of(furthest, v_length(its) - min_of(links[i].gap, 0));
        }
        am_half_spaces_add(&spaces, links[i].normal, least);
    }
    agent->settled = true;
    if (agent->forced) return;
    /* There is always room the way that a crowd came, if all take it. */
    Vec3 plan = retreat > 0 ? v_scale(agent->aim, -retreat) : agent->plan;
    plan = fit_between(&spaces, plan, body->tolerance.graze);
    /* A wedge would make a shove grow from each to the next. */
    double longest =
        agent->blocker.heaped ? v_length(agent->wish) + longest_spread(agent) : furthest;
    longest = min_of(longest, max_of(fastest, longest_spread(agent)));
    agent->plan = v_approach(v_all(0), plan, longest);
}

static void enqueue(Crowd *crowd, Agent *agent) {
    agent->queued = true;
    agents_add(&crowd->ordered, agent);
}

/* Settles the agents of `ordered` from `first` on, and then the others that they press on,
 * nearest first. */
static void settle_outward(Crowd *crowd, uint32_t first) {
    for (uint32_t i = first; i < crowd->ordered.count; i++) {
        Agent *agent = crowd->ordered.items[i];
        settle(crowd, agent);
        for (uint32_t k = 0; k < agent->link_count; k++) {
            const Link *link = &links_of(crowd, agent)[k];
            Agent *other = link->other;
            if (!other || !other->linked || other->queued ||
                closing_of(agent, link) <= body_of(agent)->tolerance.leg)
                continue;
            enqueue(crowd, other);
        }
    }
}

static double depth_in_heap(const Crowd *crowd, const Agent *agent) {
    double depth = 0;
    for (uint32_t i = 0; i < agent->link_count; i++)
        depth -= min_of(links_of(crowd, agent)[i].gap, 0);
    return depth;
}

/* Climbs from an agent to the densest place near it. */
static Agent *heart_of_heap(const Crowd *crowd, Agent *agent) {
    for (Agent *from = NULL; from != agent;) {
        from = agent;
        for (uint32_t i = 0; i < from->link_count; i++) {
            Agent *other = links_of(crowd, from)[i].other;
            if (other && other->linked && !other->queued &&
                depth_in_heap(crowd, other) > depth_in_heap(crowd, agent))
                agent = other;
        }
    }
    return agent;
}

static bool is_opposed(const Crowd *crowd, const Agent *agent) {
    for (uint32_t i = 0; is_pushable(agent) && drives(agent) && i < agent->link_count; i++) {
        const Link *link = &links_of(crowd, agent)[i];
        const Agent *other = link->other;
        if (other && other->linked && is_pushable(other) && drives(other) &&
            !go_the_same_way(agent, other) && link->gap <= body_of(agent)->tolerance.height &&
            v_dot(agent->aim, link->normal) < 0)
            return true;
    }
    return false;
}

static bool is_stronger(const Agent *one, const Agent *other) {
    return one->strength != other->strength ? one->strength > other->strength
                                            : one->blocker.key < other->blocker.key;
}

/* Where walkers go against each other, the strongest gets its way, and all in its path go along.
 * It is the same one on every tick, so a jam cannot last. */
static void settle_contests(Crowd *crowd) {
    Agents *rivals = &crowd->path;
    for (uint32_t i = 0; i < crowd->linked.count; i++) {
        if (is_opposed(crowd, crowd->linked.items[i])) agents_add(rivals, crowd->linked.items[i]);
    }
    am_sort_agents(rivals->items, crowd->ordered.items, rivals->count, is_stronger);
    crowd->ordered.count = 0;
    for (uint32_t i = 0; i < rivals->count; i++) {
        Agent *agent = rivals->items[i];
        if (agent->queued) continue;
        double share = v_dot(agent->plan, agent->wish) / v_length2(agent->wish);
        agent->plan = v_scale(agent->wish, share < JAMMED ? 0.5 : share);
        enqueue(crowd, agent);
        settle_outward(crowd, crowd->ordered.count - 1);
    }
    rivals->count = 0;
}

static bool is_unsettled_driver(const Agent *agent) {
    return !agent->queued && is_under_way(agent);
}

static void settle_all(Crowd *crowd) {
    settle_contests(crowd);
    am_crowd_order(crowd, is_unsettled_driver, has_right_of_way);
    for (uint32_t i = 0; i < crowd->ordered.count; i++) crowd->ordered.items[i]->queued = true;
    settle_outward(crowd, 0);
    for (uint32_t i = 0; i < crowd->linked.count; i++) {
        Agent *agent = crowd->linked.items[i];
        while (!agent->queued && !v_is_zero(agent->plan)) {
            enqueue(crowd, heart_of_heap(crowd, agent));
            settle_outward(crowd, crowd->ordered.count - 1);
        }
    }
}

/* The bits of a positive double rise with it, by this much for about a tenth more. */
static const uint64_t STRENGTH_STEP = (uint64_t)1 << 49;

/* The momentum that it asks for, in steps: rounding must not decide a tie. */
static uint64_t strength_of(const Crowd *crowd, const Agent *agent) {
    uint32_t index = index_of(crowd, agent);
    if (index >= crowd->count) return 0;
    const amble_command *command = &crowd->commands[index];
    double length = command->move_only ? v_length(agent->wish)
                                       : min_of(v_length(command->input.wish), 1) * crowd->dt *
                                             agent->blocker.character->settings.walk_speed;
    double momentum = length * mass_of(agent);
    uint64_t bits;
    memcpy(&bits, &momentum, sizeof bits);
    return (bits + STRENGTH_STEP / 3) / STRENGTH_STEP;
}

static Vec3 aim_of(const Crowd *crowd, const Agent *agent) {
    uint32_t index = index_of(crowd, agent);
    if (index >= crowd->count) return aim_of_unlisted(crowd->world, agent->blocker.character);
    Vec3 aim = aim_of_command(crowd, index, agent->blocker.character);
    return v_is_zero(aim) ? v_unit(agent->wish) : aim;
}

void am_crowd_shove(Crowd *crowd) {
    Agent **agents = crowd->linked.items;
    uint32_t count = crowd->linked.count;
    for (uint32_t i = 0; i < count; i++) {
        const Blocker *blocker = &agents[i]->blocker;
        agents[i]->wish = agents[i]->plan =
            v_across(blocker_travel(blocker), blocker->character->axes.y);
        agents[i]->aim = aim_of(crowd, agents[i]);
        agents[i]->walks_apart =
            index_of(crowd, agents[i]) >= crowd->count && !v_is_zero(agents[i]->aim);
        agents[i]->strength = strength_of(crowd, agents[i]);
    }
    for (int sweep = 0; sweep < SHARING_SWEEPS; sweep++) {
        for (uint32_t i = 0; i < count; i++) {
            const Link *links = links_of(crowd, agents[i]);
            for (uint32_t k = 0; k < agents[i]->link_count; k++)
                share_push(crowd, agents[i], &links[k], sweep == 0);
        }
    }
    settle_all(crowd);
    for (uint32_t i = 0; i < count; i++) {
        Agent *agent = agents[i];
        Blocker *blocker = &agent->blocker;
        Vec3 shove = v_across(v_sub(agent->plan, agent->wish), blocker->character->axes.y);
        if (!blocker->shover || v_length(shove) <= body_of(agent)->tolerance.graze) continue;
        blocker->shove = shove;
        blocker->end = v_add(blocker->end, shove);
        agent->moves_again = true;
    }
}
