#include "character/neighbours.h"

#include <string.h>

bool am_neighbours_reserve(amble_world *world) {
    Roster *roster = world->roster;
    uint32_t had = roster->neighbours.count, count = roster->characters.table.count + 1;
    roster->heap_box = aabb_empty();
    if (count <= had) return true;
    if (!ARRAY_RESERVE(world_allocator(world), roster->neighbours, count) ||
        !ARRAY_RESERVE(world_allocator(world), roster->heap, count))
        return false;
    memset(roster->neighbours.items + had, 0, (count - had) * sizeof(Neighbours));
    roster->neighbours.count = count;
    return true;
}

static const Aabb *box_of_leaf(const Roster *roster, uint32_t leaf) {
    return &tree_node(&roster->solids, leaf)->box;
}

/* By key, which spares a move the sorting of its obstacles. */
static bool list_one(void *context, void *item) {
    Neighbours *list = context;
    Character *added = item;
    if (list->count++ >= MOST_NEIGHBOURS) return false;
    uint32_t place = list->count - 1;
    for (; place > 0 && list->items[place - 1]->key > added->key; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = added;
    return true;
}

typedef struct Arrival {
    Roster *roster;
    Character *character;
    Neighbours *list;
} Arrival;

/* Each goes on the other's list. One that is full is made afresh when it is next needed. */
static bool introduce(void *context, void *item) {
    const Arrival *arrival = context;
    const Character *other = item;
    Neighbours *its = &arrival->roster->neighbours.items[other->id.index];
    if (!list_one(arrival->list, item)) return false;
    if (its->epoch != arrival->roster->epoch || its->count > MOST_NEIGHBOURS) return true;
    for (uint32_t i = 0; i < its->count; i++) {
        if (its->items[i] == arrival->character) return true;
    }
    if (!list_one(its, arrival->character)) its->epoch = 0;
    return true;
}

void am_neighbours_hold(const amble_world *world, Character *character, Aabb box) {
    Roster *roster = world->roster;
    if (aabb_contains(*box_of_leaf(roster, character->leaf), box)) return;
    bool was_in_heap = aabb_overlaps(roster->heap_box, *box_of_leaf(roster, character->leaf));
    am_tree_update(&roster->solids, character->leaf, box, leaf_slack(character), 1);
    if (!was_in_heap) roster->heap_box = aabb_empty();
    Neighbours *list = &roster->neighbours.items[character->id.index];
    list->epoch = roster->epoch;
    list->count = 0;
    /* In a heap it is quicker to start all lists afresh than to add to them. */
    if (!am_tree_visit_round(&roster->solids, character->leaf, box_of_leaf(roster, character->leaf),
                             introduce, &(Arrival){roster, character, list}))
        list->epoch = ++roster->epoch;
}

static const Neighbours *list_of(const Roster *roster, uint32_t slot, uint32_t leaf) {
    Neighbours *list = &roster->neighbours.items[slot];
    if (list->epoch == roster->epoch) return list;
    list->epoch = roster->epoch;
    list->count = 0;
    am_tree_visit_round(&roster->solids, leaf, box_of_leaf(roster, leaf), list_one, list);
    return list;
}

bool am_neighbours_visit(const amble_world *world, uint32_t slot, uint32_t leaf, const Aabb *box,
                         TreeVisitor *visit, void *context) {
    const Roster *roster = world->roster;
    const Neighbours *list = list_of(roster, slot, leaf);
    if (list->count > MOST_NEIGHBOURS)
        return am_tree_visit_round(&roster->solids, leaf, box, visit, context);
    for (uint32_t i = 0; i < list->count; i++) prefetch_bytes(list->items[i], 1);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!visit(context, list->items[i])) return false;
    }
    return true;
}

static bool add_to_heap(void *context, void *item) {
    Roster *roster = context;
    roster->heap.items[roster->heap.count++] = item;
    return true;
}

bool am_neighbours_visit_all(const amble_world *world, Character *character, const Aabb *box,
                             TreeVisitor *visit, void *context) {
    Roster *roster = world->roster;
    am_neighbours_hold(world, character, *box);
    if (list_of(roster, character->id.index, character->leaf)->count <= MOST_NEIGHBOURS)
        return am_neighbours_visit(world, character->id.index, character->leaf, box, visit,
                                   context);
    if (!aabb_contains(roster->heap_box, *box)) {
        roster->heap_box = *box_of_leaf(roster, character->leaf);
        roster->heap.count = 0;
        am_tree_visit(&roster->solids, &roster->heap_box, 0, add_to_heap, roster);
    }
    for (uint32_t i = 0; i < roster->heap.count; i++) {
        Character *other = roster->heap.items[i];
        if (other != character && !visit(context, other)) return false;
    }
    return true;
}
