#include "explore/atlas.h"

#include <stdlib.h>

/* In cells. It makes room round the level, and keeps borders off the round numbers of floors. */
static const double GRID_MARGIN = 64.37;

static double border_below(double offset, double size) {
    return (floor(offset / size + GRID_MARGIN) - GRID_MARGIN) * size;
}

amble_vec3 grid_corner(const Site *site, amble_vec3 point, double width) {
    amble_vec3 low = site->bounds.min;
    return plus(low, (amble_vec3){border_below(point.x - low.x, width), 0,
                                  border_below(point.z - low.z, width)});
}

static uint64_t key_part(double offset, double size, int axis) {
    double index = fmin(fmax(floor(offset / size + GRID_MARGIN), 1), (1 << KEY_BITS) - 2);
    return (uint64_t)index * (uint64_t)KEY_STRIDES[axis];
}

uint64_t grid_key(const Site *site, amble_vec3 position, double width, double depth) {
    amble_vec3 offset = minus(to_map(site, position), site->bounds.min);
    return key_part(offset.x, width, 0) + key_part(offset.y, depth, 1) +
           key_part(offset.z, width, 2);
}

static Spot unvisited(Spot floor) {
    return (Spot){.position = floor.position,
                  .first_out = NOWHERE,
                  .first_in = NOWHERE,
                  .merit = floor.merit,
                  .is_walled = floor.is_walled};
}

/* A thin wall can run through a cell, which then has a second spot behind it. */
static uint64_t sided_key(const Atlas *atlas, amble_vec3 position) {
    const Brief *brief = atlas->site->brief;
    uint64_t key = spot_key(atlas, position);
    uint32_t first = index_map_find(&atlas->spot_at, key);
    if (first == NOWHERE) return key;
    amble_vec3 between = minus(atlas->spots.items[first].position, position);
    if (length(between) < 2 * brief->settings.radius) return key;
    amble_hit wall = {0};
    amble_raycast(atlas->site->world, plus(position, times(brief->up, brief->settings.height / 2)),
                  between, NULL, &wall);
    return key | (uint64_t)wall.hit << 3 * KEY_BITS;
}

uint32_t atlas_find(const Atlas *atlas, amble_vec3 position) {
    return index_map_find(&atlas->spot_at, sided_key(atlas, position));
}

uint32_t atlas_spot(Atlas *atlas, amble_vec3 position) {
    uint64_t key = sided_key(atlas, position);
    uint32_t place = index_map_find(&atlas->spot_at, key);
    if (place != NOWHERE) return place;
    place = (uint32_t)atlas->spots.count;
    bool added = LIST_ADD(atlas->spots, unvisited((Spot){.position = position})) &&
                 index_map_add(&atlas->spot_at, key, place);
    return added ? place : NOWHERE;
}

bool atlas_link(Atlas *atlas, uint32_t from, uint32_t to, bool walked) {
    uint64_t key = (uint64_t)from << 32 | to;
    uint32_t place = index_map_find(&atlas->known_ways, key);
    if (place != NOWHERE) atlas->ways.items[place].is_walked |= walked;
    if (from == to || place != NOWHERE) return true;
    Spot *spots = atlas->spots.items;
    place = (uint32_t)atlas->ways.count;
    if (!LIST_ADD(atlas->ways,
                  (Way){from, to, spots[from].first_out, spots[to].first_in, walked, false}))
        return false;
    spots[from].first_out = spots[to].first_in = place;
    return index_map_add(&atlas->known_ways, key, place);
}

void atlas_forget_visits(Atlas *atlas) {
    for (size_t i = 0; i < atlas->spots.count; i++)
        atlas->spots.items[i] = unvisited(atlas->spots.items[i]);
    free(atlas->known_ways.slots);
    atlas->known_ways = (IndexMap){0};
    atlas->ways.count = atlas->regions.count = atlas->reached_count = 0;
}

bool atlas_is_missed(const Atlas *atlas, const Spot *spot) {
    if (spot->merit < 1) return false;
    uint64_t key = spot_key(atlas, spot->position);
    for (int64_t step = -1; step <= 1; step++) {
        uint32_t near = index_map_find(&atlas->spot_at, key + (uint64_t)(step * KEY_STRIDES[1]));
        if (near != NOWHERE && atlas->spots.items[near].found_as) return false;
    }
    return true;
}

/* Regions are strongly connected components, found by Kosaraju's two searches. */
typedef struct Walk {
    uint32_t *stack, *next_way, *finished;
    size_t finished_count;
} Walk;

static const uint32_t UNSEEN = NOWHERE;
static const uint32_t SEEN = NOWHERE - 1;

static void search_forwards(Atlas *atlas, Walk *walk, uint32_t root) {
    Spot *spots = atlas->spots.items;
    size_t depth = 0;
    for (uint32_t next = root;;) {
        if (spots[next].region == UNSEEN) {
            spots[next].region = SEEN;
            walk->next_way[depth] = spots[next].first_out;
            walk->stack[depth++] = next;
        }
        while (depth && walk->next_way[depth - 1] == NOWHERE) {
            walk->finished[walk->finished_count++] = walk->stack[--depth];
        }
        if (!depth) return;
        const Way *way = &atlas->ways.items[walk->next_way[depth - 1]];
        walk->next_way[depth - 1] = way->next_out;
        next = way->to;
    }
}

static void count_in(Region *region, const Spot *spots, uint32_t place) {
    const Spot *spot = &spots[place];
    region->spots++;
    region->launches += spot->launches;
    region->falls += spot->falls;
    region->merit += spot->merit;
    region->walled_merit += spot->is_walled ? spot->merit : 0;
    region->has_start |= spot->is_start;
    if (spot->launches < region->fewest_launches) region->fewest_launches = spot->launches;
    if (spot->found_as < spots[region->first_spot].found_as) region->first_spot = place;
}

static Region search_backwards(Atlas *atlas, Walk *walk, uint32_t root) {
    Spot *spots = atlas->spots.items;
    Region region = {.first_spot = root, .fewest_launches = UINT32_MAX};
    uint32_t number = (uint32_t)atlas->regions.count;
    size_t depth = 0;
    spots[root].region = number;
    for (walk->stack[depth++] = root; depth;) {
        uint32_t place = walk->stack[--depth];
        count_in(&region, spots, place);
        for (uint32_t i = spots[place].first_in; i != NOWHERE; i = atlas->ways.items[i].next_in) {
            uint32_t from = atlas->ways.items[i].from;
            if (spots[from].region == SEEN) {
                spots[from].region = number;
                walk->stack[depth++] = from;
            } else if (spots[from].region != number) {
                atlas->regions.items[spots[from].region].has_exit = true;
            }
        }
    }
    return region;
}

bool atlas_find_regions(Atlas *atlas) {
    size_t count = atlas->spots.count;
    Spot *spots = atlas->spots.items;
    atlas->regions.count = atlas->largest_region = 0;
    uint32_t *room = calloc(3 * count + 1, sizeof *room);
    if (!room || !LIST_RESERVE(atlas->regions, count + 1)) {
        free(room);
        return false;
    }
    Walk walk = {room, room + count, room + 2 * count, 0};
    for (size_t i = 0; i < count; i++) spots[i].region = UNSEEN;
    for (uint32_t i = 0; i < count; i++) {
        if (spots[i].found_as) search_forwards(atlas, &walk, i);
    }
    Region *regions = atlas->regions.items;
    while (walk.finished_count) {
        uint32_t root = walk.finished[--walk.finished_count];
        if (spots[root].region != SEEN) continue;
        Region region = search_backwards(atlas, &walk, root);
        regions[atlas->regions.count++] = region;
        if (region.spots > regions[atlas->largest_region].spots) {
            atlas->largest_region = spots[root].region;
        }
    }
    free(room);
    return true;
}

/* A flight counts for this many times its length, so that a path keeps to the ground if it can. */
static const double FLIGHT_COST = 20;

bool atlas_measure(Atlas *atlas) {
    Spot *spots = atlas->spots.items;
    bool going = true;
    for (size_t i = atlas->ways.count; going && i-- > 0;) {
        Way way = atlas->ways.items[i];
        if (way.is_walked) going = atlas_link(atlas, way.to, way.from, true);
    }
    LIST(uint32_t) queue = {0};
    bool *is_queued = calloc(atlas->spots.count, sizeof *is_queued);
    going = going && is_queued;
    for (uint32_t i = 0; going && i < atlas->spots.count; i++) {
        spots[i].previous = NOWHERE;
        spots[i].distance = spots[i].is_start ? 0 : INFINITY;
        if (spots[i].is_start) going = LIST_ADD(queue, i);
    }
    for (size_t head = 0; going && head < queue.count; head++) {
        uint32_t at = queue.items[head];
        is_queued[at] = false;
        for (uint32_t i = spots[at].first_out; going && i != NOWHERE;
             i = atlas->ways.items[i].next_out) {
            const Way *way = &atlas->ways.items[i];
            double step = length(minus(spots[way->to].position, spots[at].position));
            double distance = spots[at].distance + step * (way->is_walked ? 1 : FLIGHT_COST);
            if (distance >= spots[way->to].distance) continue;
            spots[way->to].distance = distance;
            spots[way->to].previous = at;
            if (!is_queued[way->to]) going = LIST_ADD(queue, way->to);
            is_queued[way->to] = true;
        }
    }
    free(queue.items);
    free(is_queued);
    return going;
}

void atlas_free(Atlas *atlas) {
    free(atlas->spots.items);
    free(atlas->ways.items);
    free(atlas->regions.items);
    free(atlas->spot_at.slots);
    free(atlas->known_ways.slots);
}
