/* A spot was first reached by a chain of random outings, which always replays but wanders. So a
 * route runs straight between spots of the shortest path, and uses an outing where that fails. */
#include "explore/route.h"

enum { LONGEST_STRAIGHT = 10 * TICKS_A_SECOND };

/* Sets the run's ticks and end if it gets within a tick's travel of the target. */
static bool arrives(const Site *site, amble_character_id runner, Run *run, amble_vec3 target) {
    const amble_settings *body = &site->brief->settings;
    double near = fmin(body->walk_speed / TICKS_A_SECOND, body->radius);
    amble_character_teleport(site->world, runner, run->from);
    double ahead = INFINITY;
    for (run->ticks = 1; run->ticks <= LONGEST_STRAIGHT; run->ticks++) {
        amble_input input = {.wish = run->heading, .jump = run->jumps && run->ticks == 1};
        amble_walk_result walk;
        if (amble_walk(site->world, runner, &input, 1.0 / TICKS_A_SECOND, &walk)) return false;
        run->to = walk.move.position;
        amble_vec3 left = minus(target, run->to);
        if (length(left) <= near) return true;
        bool stalled = walk.move.grounded && dot(left, run->heading) >= ahead;
        ahead = dot(left, run->heading);
        if (stalled || ahead < 0) return false;
    }
    return false;
}

/* The longest straight run to a spot from those before it on the shortest path, on foot if it can
 * be. It has no ticks if there is none. */
static Run straight_run(const Atlas *atlas, amble_character_id runner, uint32_t target,
                        uint32_t found_before) {
    const Spot *spots = atlas->spots.items;
    const Site *site = atlas->site;
    Run best = {0};
    for (int jumps = 0; jumps <= (site->brief->settings.jump_speed > 0) && !best.ticks; jumps++) {
        size_t back = 1;
        size_t next_tried = 1;
        for (uint32_t at = spots[target].previous; at != NOWHERE; at = spots[at].previous, back++) {
            if (spots[at].found_as >= found_before || (back < next_tried && !spots[at].is_start))
                continue;
            next_tried = back + 1 + back / 4;
            Run run = {.spot = at,
                       .from = spots[at].position,
                       .jumps = jumps,
                       .heading = site_towards(site, spots[at].position, spots[target].position)};
            if (arrives(site, runner, &run, spots[target].position)) best = run;
        }
    }
    return best;
}

bool route_plan(Route *route, const Atlas *atlas, Run last, Problem *problem) {
    amble_character_id runner;
    amble_status status = site_add_body(atlas->site, last.from, &runner);
    if (status) return problem_set(problem, "%s", status->message);
    /* Once an outing is used, only spots that were found before its end are, or it could loop. */
    uint32_t found_before = UINT32_MAX;
    bool added = LIST_ADD(route->runs, last);
    for (uint32_t at = last.spot; added && !atlas->spots.items[at].is_start;) {
        Run run = straight_run(atlas, runner, at, found_before);
        if (!run.ticks) {
            run = atlas->spots.items[at].arrival;
            found_before = atlas->spots.items[at].found_as;
        }
        added = LIST_ADD(route->runs, run);
        at = run.spot;
    }
    amble_character_destroy(atlas->site->world, runner);
    Run *runs = route->runs.items;
    for (size_t i = 0; i < route->runs.count / 2; i++) {
        Run swapped = runs[i];
        runs[i] = runs[route->runs.count - 1 - i];
        runs[route->runs.count - 1 - i] = swapped;
    }
    return added || problem_no_memory(problem);
}

size_t route_next_bend(const Route *route, const Site *site, size_t from) {
    const Footprint *trail = route->trail.items;
    size_t bend = from + 1;
    for (double travel = 0; bend + 1 < route->trail.count; bend++) {
        travel += length(minus(trail[bend].position, trail[bend - 1].position));
        double further = length(minus(trail[bend + 1].position, trail[bend].position));
        double straight = length(minus(trail[bend + 1].position, trail[from].position));
        if (travel + further - straight > site->brief->settings.radius / 30) break;
    }
    return bend;
}
