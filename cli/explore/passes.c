/* Names the places by which a route got out.
 *
 * A narrow place counts only if there is no open way round it: the gap in a wall does, and that
 * between two crates does not. So every narrow place on the route is closed, and the floor is
 * flooded on foot from the route's end. Where the route first enters that flood is its last pass.
 * The one before is found in the same way from there. */
#include <stdlib.h>

#include "explore/route.h"

enum { CHORDS = 16 }; /* across a point, in search of its width */

static const double WIDEST_GAP = 2;  /* body heights */
static const double OPENS_OUT = 1.5; /* times a gap's width, before and after it */

typedef struct Gap {
    Pass pass;
    size_t footprint; /* on the trail that it was found along */
} Gap;

typedef LIST(Footprint) Trail;
typedef LIST(Gap) Gaps;

/* The shortest line across a place between two walls that face each other; zero if there is none.
 */
static Pass measure_width(const Site *site, amble_vec3 feet) {
    const amble_settings *body = &site->brief->settings;
    double low = fmin(body->step_height, body->height / 2);
    amble_vec3 centre = plus(feet, times(site->brief->up, (low + body->height) / 2));
    amble_volume probe =
        amble_volume_capsule(centre, site->brief->up, 0.95 * body->radius, body->height - low);
    Pass narrowest = {PASS_GAP, feet, {0, 0, 0}};
    double least = WIDEST_GAP * body->height;
    for (int i = 0; i < CHORDS; i++) {
        amble_vec3 sweep = times(site_heading(site, 0.5 * i / CHORDS), least);
        amble_hit left = {0};
        amble_hit right = {0};
        amble_cast(site->world, &probe, sweep, NULL, &left);
        if (left.hit && !left.started_inside)
            amble_cast(site->world, &probe, times(sweep, -1), NULL, &right);
        amble_vec3 span = in_plan(site, minus(right.point, left.point));
        if (!right.hit || dot(left.normal, right.normal) > -0.2 || length(span) >= least) continue;
        least = length(span);
        narrowest.span = span;
        narrowest.position =
            plus(plus(feet, in_plan(site, minus(left.point, feet))), times(span, 0.5));
    }
    return narrowest;
}

/* Adds each place that is the narrowest between two wider ones. Of a passage it takes the far end.
 */
static bool find_gaps(const Site *site, const Footprint *trail, size_t count, Gaps *gaps) {
    double widest = 0;
    double least = INFINITY; /* while the way is narrowing */
    Gap gap = {0};
    for (size_t i = 0; i < count; i++) {
        Pass here = measure_width(site, trail[i].position);
        double width = is_zero(here.span) ? INFINITY : length(here.span);
        if (width > OPENS_OUT * least) {
            if (!LIST_ADD(*gaps, gap)) return false;
            least = INFINITY;
            widest = 0;
        }
        widest = fmax(widest, width);
        if (OPENS_OUT * width >= widest || width > 1.02 * least) continue;
        least = fmin(least, width);
        gap = (Gap){here, i};
    }
    return isinf(least) || LIST_ADD(*gaps, gap);
}

/* A way joins the places that stand for its spots, so it may seem to pass beside the gap. */
static bool crosses(const Atlas *atlas, const Pass *gap, const Way *way) {
    const Site *site = atlas->site;
    amble_vec3 span = to_map(site, gap->span);
    amble_vec3 from = to_map(site, minus(atlas->spots.items[way->from].position, gap->position));
    amble_vec3 to = to_map(site, minus(atlas->spots.items[way->to].position, gap->position));
    return (cross(span, from).y < 0) != (cross(span, to).y < 0) &&
           fabs(from.y) < site->brief->settings.height / 2 + atlas->width &&
           hypot(from.x, from.z) < length(span) / 2 + 2 * atlas->width;
}

/* Returns whether any way was still open. */
static bool close_gaps(Atlas *atlas, const Gaps *gaps) {
    bool closed = false;
    for (Way *way = atlas->ways.items; way < atlas->ways.items + atlas->ways.count; way++) {
        for (size_t i = 0; i < gaps->count && way->is_walked && !way->is_narrow; i++) {
            way->is_narrow = crosses(atlas, &gaps->items[i].pass, way);
            closed |= way->is_narrow;
        }
    }
    return closed;
}

typedef struct Flood {
    Atlas *atlas;
    uint32_t *next;  /* for each spot, the next towards the source; NOWHERE outside the flood */
    uint32_t *queue; /* as long */
    Trail detour;
    Gaps detour_gaps; /* of all the detours to one source */
} Flood;

static void flood_from(Flood *flood, uint32_t source) {
    const Atlas *atlas = flood->atlas;
    memset(flood->next, 0xFF, atlas->spots.count * sizeof *flood->next);
    flood->queue[0] = flood->next[source] = source;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t at = flood->queue[head];
        for (uint32_t i = atlas->spots.items[at].first_in; i != NOWHERE;
             i = atlas->ways.items[i].next_in) {
            const Way *way = &atlas->ways.items[i];
            if (!way->is_walked || way->is_narrow || flood->next[way->from] != NOWHERE) continue;
            flood->next[way->from] = at;
            flood->queue[tail++] = way->from;
        }
    }
}

static uint32_t spot_under(const Atlas *atlas, const Footprint *print) {
    uint32_t place = print->grounded ? atlas_find(atlas, print->position) : NOWHERE;
    return place != NOWHERE && atlas->spots.items[place].found_as ? place : NOWHERE;
}

/* The last footprint before `end` that is on a spot, or SIZE_MAX. */
static size_t last_footing(const Atlas *atlas, const Footprint *trail, size_t end) {
    while (end-- > 0 && spot_under(atlas, &trail[end]) == NOWHERE) continue;
    return end;
}

/* Finds the gaps on the flood's own way from a spot to its source. */
static bool find_detour_gaps(Flood *flood, uint32_t at) {
    const Site *site = flood->atlas->site;
    flood->detour.count = 0;
    for (; flood->next[at] != at; at = flood->next[at]) {
        amble_vec3 from = flood->atlas->spots.items[at].position;
        amble_vec3 step = minus(flood->atlas->spots.items[flood->next[at]].position, from);
        int parts = (int)fmin(length(step) / site->brief->settings.radius, 8) + 1;
        for (int i = 0; i < parts; i++) {
            if (!LIST_ADD(flood->detour,
                          (Footprint){.position = plus(from, times(step, (double)i / parts))}))
                return false;
        }
    }
    return find_gaps(site, flood->detour.items, flood->detour.count, &flood->detour_gaps);
}

/* The first footprint from which there is an open way on foot to the one at `end`. */
static size_t find_entry(Flood *flood, const Footprint *trail, size_t end, Problem *problem) {
    flood->detour_gaps.count = 0;
    for (int detours = 0;; detours++) {
        flood_from(flood, spot_under(flood->atlas, &trail[end]));
        size_t entry = 0;
        uint32_t place;
        while ((place = spot_under(flood->atlas, &trail[entry])) == NOWHERE ||
               flood->next[place] == NOWHERE)
            entry++;
        if (!find_detour_gaps(flood, place)) problem_no_memory(problem);
        if (detours == MOST_DETOURS || !close_gaps(flood->atlas, &flood->detour_gaps)) return entry;
    }
}

/* Names what lies between two footprints: the narrowest gap, or else the flight. */
static void add_pass(Route *route, const Atlas *atlas, const Gaps *gaps, size_t from, size_t to) {
    const Footprint *trail = route->trail.items;
    const Pass *narrowest = NULL;
    for (const Gap *gap = gaps->items; gap < gaps->items + gaps->count; gap++) {
        size_t nearest = gap->footprint < from ? from : gap->footprint > to ? to : gap->footprint;
        if (length(minus(trail[nearest].position, trail[gap->footprint].position)) >
            2 * atlas->width)
            continue;
        /* One that it falls through is only the shaft of a drop. */
        if (to_map(atlas->site, minus(gap->pass.position, trail[from].position)).y <
            -atlas->site->brief->settings.height / 4)
            continue;
        if (!narrowest || length(gap->pass.span) <= length(narrowest->span)) narrowest = &gap->pass;
    }
    const Pass *later = route->passes + route->pass_count - (route->pass_count > 0);
    if (narrowest) {
        bool named = route->pass_count && is_zero(minus(later->position, narrowest->position));
        if (!named) route->passes[route->pass_count++] = *narrowest;
    } else if (!trail[from + 1].grounded && trail[to].grounded) {
        route->passes[route->pass_count++] = (Pass){
            .kind = trail[to - 1].jumped ? PASS_JUMP : PASS_DROP, .position = trail[from].position};
    }
}

static bool leads_into_flood(const Flood *flood, const Pass *gap) {
    const Atlas *atlas = flood->atlas;
    for (const Way *way = atlas->ways.items; way < atlas->ways.items + atlas->ways.count; way++) {
        if (way->is_narrow && flood->next[way->from] == NOWHERE &&
            flood->next[way->to] != NOWHERE && crosses(atlas, gap, way))
            return true;
    }
    return false;
}

/* One passage may have been measured at either end, or aslant across its mouth. */
static bool is_among(const Site *site, const Pass *gap, const Pass *passes, size_t count) {
    amble_vec3 centre =
        plus(gap->position, times(site->brief->up, site->brief->settings.height / 2));
    for (size_t i = 0; i < count; i++) {
        amble_vec3 between = minus(passes[i].position, gap->position);
        if (length(between) < (length(gap->span) + length(passes[i].span)) / 2) return true;
        amble_hit wall = {0};
        amble_raycast(site->world, centre, between, NULL, &wall);
        double width = length(measure_width(site, plus(gap->position, times(between, 0.5))).span);
        if (!wall.hit && width > 0 && width < OPENS_OUT * length(gap->span)) return true;
    }
    return false;
}

/* Those that had to be closed too, to keep the route's start out of the flood. */
static void add_other_gaps(Route *route, const Flood *flood) {
    const Site *site = flood->atlas->site;
    for (size_t i = 0; i < flood->detour_gaps.count && route->other_count < MOST_DETOURS; i++) {
        const Pass *gap = &flood->detour_gaps.items[i].pass;
        if (!is_among(site, gap, route->passes, route->pass_count) &&
            !is_among(site, gap, route->other_gaps, route->other_count) &&
            leads_into_flood(flood, gap))
            route->other_gaps[route->other_count++] = *gap;
    }
}

bool route_find_passes(Route *route, Atlas *atlas, Problem *problem) {
    const Footprint *trail = route->trail.items;
    size_t count = route->trail.count;
    uint32_t *room = calloc(2 * atlas->spots.count, sizeof *room);
    Flood flood = {.atlas = atlas, .next = room, .queue = room + atlas->spots.count};
    Gaps gaps = {0};
    if (!room || !find_gaps(atlas->site, trail, count, &gaps)) problem_no_memory(problem);
    close_gaps(atlas, &gaps);
    size_t end = last_footing(atlas, trail, count);
    if (end != SIZE_MAX && end + 1 < count) add_pass(route, atlas, &gaps, end, count - 1);
    while (room && end != SIZE_MAX && route->pass_count < MOST_PASSES && !problem->found) {
        size_t entry = find_entry(&flood, trail, end, problem);
        end = last_footing(atlas, trail, entry);
        if (end == SIZE_MAX) break;
        add_pass(route, atlas, &gaps, end, entry);
        add_other_gaps(route, &flood);
    }
    free(room);
    free(gaps.items);
    free(flood.detour.items);
    free(flood.detour_gaps.items);
    return !problem->found;
}
