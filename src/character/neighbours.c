#include "character/neighbours.h"

#include <string.h>

bool am_neighbours_reserve(amble_world *world) {
    Roster *roster = world->roster;
    uint32_t had = roster->neighbours.count, count = roster->characters.table.count + 1;
    if (count <= had) return true;
    if (!ARRAY_RESERVE(world_allocator(world), roster->neighbours, count)) return false;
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
    list_one(arrival->list, item);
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
    am_tree_update(&roster->solids, character->leaf, box, leaf_slack(character), 1);
    Neighbours *list = &roster->neighbours.items[character->id.index];
    list->epoch = roster->epoch;
    list->count = 0;
    am_tree_visit_round(&roster->solids, character->leaf, box_of_leaf(roster, character->leaf),
                        introduce, &(Arrival){roster, character, list});
}

bool am_neighbours_visit(const amble_world *world, uint32_t slot, uint32_t leaf, const Aabb *box,
                         TreeVisitor *visit, void *context) {
    const Roster *roster = world->roster;
    Neighbours *list = &roster->neighbours.items[slot];
    if (list->epoch != roster->epoch) {
        list->epoch = roster->epoch;
        list->count = 0;
        am_tree_visit_round(&roster->solids, leaf, box_of_leaf(roster, leaf), list_one, list);
    }
    if (list->count > MOST_NEIGHBOURS)
        return am_tree_visit_round(&roster->solids, leaf, box, visit, context);
    for (uint32_t i = 0; i < list->count; i++) prefetch_bytes(list->items[i], 1);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!visit(context, list->items[i])) return false;
    }
    return true;
}
