#include "explore/findings.h"

#include <stdlib.h>

/* Sets that can be joined: each item has a parent, and each set one root. Null without memory. */
static uint32_t *separate_sets(size_t count) {
    uint32_t *parents = calloc(count + 1, sizeof *parents);
    for (uint32_t i = 0; parents && i < count; i++) parents[i] = i;
    return parents;
}

static uint32_t root_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

/* Whether two falls went into one void: nothing stands between them, and nothing lies under. */
static bool share_void(const Site *site, const Brink *a, const Brink *b) {
    const amble_settings *body = &site->brief->settings;
    amble_vec3 from = to_map(site, a->void_point);
    amble_vec3 to = to_map(site, b->void_point);
    from.y = to.y = fmax(from.y, to.y) + body->radius;
    amble_vec3 line = to_world(site, minus(to, from));
    amble_volume bar = amble_volume_capsule(to_world(site, times(plus(from, to), 0.5)), line,
                                            body->radius / 10, length(line));
    amble_hit hit = {0};
    amble_cast(site->world, &bar, times(site->brief->up, site->bounds.min.y - from.y), NULL, &hit);
    return !hit.hit;
}

/* Brinks that are near each other and over one void are one edge. */
static void join_brinks(const Search *search, uint32_t *edges) {
    const Site *site = search->atlas.site;
    const Brink *brinks = search->brinks.items;
    double near = fmax(2 * site->brief->settings.height, 6 * search->atlas.width);
    for (uint32_t i = 0; i < search->brinks.count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            amble_vec3 between = minus(brinks[i].point, brinks[k].point);
            if (dot(between, between) > near * near || root_of(edges, i) == root_of(edges, k))
                continue;
            if (share_void(site, &brinks[i], &brinks[k]))
                edges[root_of(edges, i)] = root_of(edges, k);
        }
    }
}

/* How far a route to the fall goes. */
static double distance_to(const Atlas *atlas, Run fall) {
    return atlas->spots.items[fall.spot].distance +
           atlas->site->brief->settings.walk_speed * fall.ticks / TICKS_A_SECOND;
}

/* An edge is shown by its nearest fall on foot, or failing that by its nearest jump. */
static void add_brink(const Atlas *atlas, Finding *edge, const Brink *brink) {
    if (!edge->outings) edge->extent = NO_BOUNDS;
    if (!edge->outings || (brink->jumped == edge->jumped
                               ? distance_to(atlas, brink->run) < distance_to(atlas, edge->last)
                               : edge->jumped)) {
        edge->position = brink->point;
        edge->last = brink->run;
        edge->jumped = brink->jumped;
    }
    edge->extent = grown_to(edge->extent, to_map(atlas->site, brink->point));
    edge->outings += brink->falls;
}

static bool gather_falls(Findings *findings) {
    const Search *search = findings->search;
    size_t count = search->brinks.count;
    uint32_t *edges = separate_sets(count);
    Finding *falls = calloc(count + 1, sizeof *falls);
    bool going = edges && falls;
    if (going) join_brinks(search, edges);
    for (uint32_t i = 0; going && i < count; i++)
        add_brink(&search->atlas, &falls[root_of(edges, i)], &search->brinks.items[i]);
    for (size_t i = 0; going && i < count; i++)
        going = !falls[i].outings || LIST_ADD(findings->list, falls[i]);
    free(edges);
    free(falls);
    return going;
}

static bool gather_traps(Findings *findings) {
    const Atlas *atlas = &findings->search->atlas;
    for (uint32_t number = 0; number < atlas->regions.count; number++) {
        if (!search_is_trap(findings->search, number)) continue;
        const Region *region = &atlas->regions.items[number];
        const Spot *entry = &atlas->spots.items[region->first_spot];
        Finding trap = {.kind = FINDING_TRAP,
                        .position = entry->position,
                        .extent = NO_BOUNDS,
                        .last = entry->arrival,
                        .outings = region->launches,
                        .region = number};
        for (size_t i = 0; i < atlas->spots.count; i++) {
            const Spot *spot = &atlas->spots.items[i];
            if (spot->region != number) continue;
            trap.extent = grown_to(trap.extent, to_map(atlas->site, spot->position));
        }
        if (!LIST_ADD(findings->list, trap)) return false;
    }
    return true;
}

static int compare_numbers(double a, double b) { return (a > b) - (a < b); }

static int compare_points(amble_vec3 a, amble_vec3 b) {
    if (a.x != b.x) return compare_numbers(a.x, b.x);
    return a.y != b.y ? compare_numbers(a.y, b.y) : compare_numbers(a.z, b.z);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->kind != b->kind) return compare_numbers(a->kind, b->kind);
    if (a->outings != b->outings) return a->outings > b->outings ? -1 : 1;
    return compare_points(a->position, b->position);
}

static int compare_patches(const void *left, const void *right) {
    const Patch *a = left;
    const Patch *b = right;
    return a->area != b->area ? compare_numbers(b->area, a->area)
                              : compare_points(a->position, b->position);
}

/* Missed spots that touch, corners included, make a patch. */
static void join_missed(const Atlas *atlas, uint32_t *patches, uint32_t place) {
    uint64_t key = spot_key(atlas, atlas->spots.items[place].position);
    for (int i = 0; i < 27; i++) {
        int64_t step = (i % 3 - 1) * KEY_STRIDES[0] + (i / 3 % 3 - 1) * KEY_STRIDES[1] +
                       (i / 9 - 1) * KEY_STRIDES[2];
        uint32_t near = index_map_find(&atlas->spot_at, key + (uint64_t)step);
        if (near == NOWHERE || !atlas_is_missed(atlas, &atlas->spots.items[near])) continue;
        patches[root_of(patches, near)] = root_of(patches, place);
    }
}

static bool gather_missed(Findings *findings) {
    const Atlas *atlas = &findings->search->atlas;
    const Spot *spots = atlas->spots.items;
    double spot_area = atlas->width * atlas->width;
    findings->reached_area = atlas->reached_count * spot_area;
    uint32_t *patches = separate_sets(atlas->spots.count);
    double *areas = calloc(atlas->spots.count + 1, sizeof *areas);
    bool going = patches && areas;
    for (uint32_t i = 0; going && i < atlas->spots.count; i++) {
        if (atlas_is_missed(atlas, &spots[i])) join_missed(atlas, patches, i);
    }
    for (uint32_t i = 0; going && i < atlas->spots.count; i++) {
        if (atlas_is_missed(atlas, &spots[i])) areas[root_of(patches, i)] += spot_area;
    }
    for (uint32_t i = 0; going && i < atlas->spots.count; i++) {
        findings->missed_area += areas[i];
        going = areas[i] == 0 || LIST_ADD(findings->missed, (Patch){spots[i].position, areas[i]});
    }
    free(patches);
    free(areas);
    if (findings->missed.count)
        qsort(findings->missed.items, findings->missed.count, sizeof(Patch), compare_patches);
    return going;
}

bool findings_gather(Findings *findings, Search *search, Problem *problem) {
    findings->search = search;
    if (!gather_falls(findings) || !gather_traps(findings) || !gather_missed(findings)) {
        return problem_no_memory(problem);
    }
    Finding *list = findings->list.items;
    if (list) qsort(list, findings->list.count, sizeof *list, compare_findings);
    for (size_t i = 0; list && i < findings->list.count; i++) {
        list[i].number = ++findings->counts[list[i].kind];
        if (!route_plan(&list[i].route, &search->atlas, list[i].last, problem)) return false;
    }
    return true;
}

void findings_free(Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++) {
        free(findings->list.items[i].route.runs.items);
        free(findings->list.items[i].route.trail.items);
    }
    free(findings->list.items);
    free(findings->missed.items);
}
