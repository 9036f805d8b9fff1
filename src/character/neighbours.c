#include "character/neighbours.h"

/* A leaf reaches ahead by so much of its character's motion, but no further than so many radii. */
static const double LEAD_SECONDS = 0.6, MOST_LEAD_RADII = 5;

/* Among more than these it does not, since lists would overflow. */
enum { FEW_NEIGHBOURS = 5 };

bool am_neighbours_reserve(amble_world *world, uint32_t more) {
    const amble_allocator *allocator = world_allocator(world);
    Roster *roster = world->roster;
    size_t slots = (size_t)roster->characters.table.count + 2; /* slot 0 is never used */
    size_t blockers = (size_t)roster->blocker_count + more;
    return am_tree_reserve_for(&roster->blockers, allocator, blockers) &&
           am_paged_reserve(&roster->boxes, allocator, slots, sizeof(Aabb)) &&
           am_paged_reserve(&roster->neighbours, allocator, slots, sizeof(Neighbours)) &&
           ARRAY_RESERVE(allocator, roster->heap, blockers);
}

static bool list_character(void *context, void *item) {
    Neighbours *list = context;
    if (list->count++ >= MOST_NEIGHBOURS) return false;
    list->slots[list->count - 1] = ((const Character *)item)->id.index;
    return true;
}

/* Returns whether all fit. */
static bool make_list(const Roster *roster, const Character *character, Neighbours *list) {
    list->epoch = roster->epoch;
    list->count = 0;
    return am_tree_visit_round(&roster->blockers, character->leaf, box_of_leaf(roster, character),
                               list_character, list);
}

/* Null if they do not fit. */
HOT const Neighbours *list_at(const Roster *roster, uint32_t slot) {
    Neighbours *list = neighbours_at(roster, slot);
    if (list->epoch != roster->epoch) make_list(roster, character_in(roster, slot), list);
    return list->count <= MOST_NEIGHBOURS ? list : NULL;
}

static void add_to_list(const Roster *roster, Neighbours *list, uint32_t slot) {
    if (list->epoch != roster->epoch || list->count > MOST_NEIGHBOURS) return;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->slots[i] == slot) return;
    }
    if (list->count < MOST_NEIGHBOURS) {
        list->slots[list->count++] = slot;
    } else {
        list->epoch--; /* some on it may have gone, so it is made afresh when it is needed */
    }
}

/* Puts one whose leaf is new on the lists of all that it touches. */
static void introduce(Roster *roster, const Character *character) {
    Neighbours *list = neighbours_at(roster, character->id.index);
    if (make_list(roster, character, list)) {
        for (uint32_t i = 0; i < list->count; i++)
            add_to_list(roster, neighbours_at(roster, list->slots[i]), character->id.index);
    } else {
        list->epoch = ++roster->epoch; /* in a heap it is quicker to start all lists afresh */
    }
}

/* A move looks further up and down than it does to the side. */
static Vec3 leaf_slack(const Character *character) {
    double radius = character->body.radius;
    return v_along(v_all(radius), v_abs(character->axes.y), radius);
}

void am_neighbours_set_solid(Roster *roster, Character *character, bool solid) {
    if (solid == (character->leaf != 0)) return;
    Aabb box = solid ? am_character_box(character) : aabb_empty();
    *box_at(roster, character->id.index) = box;
    roster->heap_box = aabb_empty();
    if (solid) {
        character->leaf =
            am_tree_insert(&roster->blockers, character, aabb_grown(box, leaf_slack(character)), 1);
        roster->blocker_count++;
        introduce(roster, character);
    } else {
        am_tree_remove(&roster->blockers, character->leaf);
        character->leaf = 0;
        roster->blocker_count--;
    }
}

void am_neighbours_move_leaf(Roster *roster, const Character *character, Aabb box) {
    if (neighbours_at(roster, character->id.index)->count <= FEW_NEIGHBOURS) {
        Vec3 lead = clamp_to_half(v_scale(character->state.motion, LEAD_SECONDS),
                                  v_all(MOST_LEAD_RADII * character->body.radius));
        box = aabb_union(box, aabb_shifted(box, lead));
    }
    bool is_in_heap = aabb_overlaps(roster->heap_box, *box_of_leaf(roster, character));
    if (!is_in_heap) roster->heap_box = aabb_empty();
    am_tree_update(&roster->blockers, character->leaf, box, leaf_slack(character), 1);
    introduce(roster, character);
}

void am_neighbours_shift(Roster *roster, Vec3 shift) {
    am_tree_shift(&roster->blockers, shift);
    roster->heap_box = aabb_empty();
    roster->epoch++;
}

/* Which of six comparisons fails cannot be predicted, so there is only one. */
HOT bool boxes_touch(const Aabb *a, const Aabb *b) {
    return v_largest(v_max(v_sub(a->min, b->max), v_sub(b->min, a->max))) <= 0;
}

uint32_t am_neighbours_touching(const Roster *roster, uint32_t slot) {
    const Neighbours *list = list_at(roster, slot);
    const Aabb *own = box_at(roster, slot);
    if (!list) return slot;
    for (uint32_t i = 0; i < list->count; i++) {
        if (boxes_touch(own, box_at(roster, list->slots[i]))) return list->slots[i];
    }
    return 0;
}

bool am_neighbours_visit(const Roster *roster, const Character *character, const Aabb *box,
                         TreeVisitor *visit, void *context) {
    const Neighbours *list = list_at(roster, character->id.index);
    if (!list) return am_tree_visit_round(&roster->blockers, character->leaf, box, visit, context);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t slot = list->slots[i];
        if (boxes_touch(box, box_at(roster, slot)) && !visit(context, character_in(roster, slot)))
            return false;
    }
    return true;
}

static bool add_to_heap(void *context, void *item) {
    Roster *roster = context;
    roster->heap.items[roster->heap.count++] = item;
    return true;
}

bool am_neighbours_visit_all(Roster *roster, const Character *character, const Aabb *box,
                             TreeVisitor *visit, void *context) {
    const Aabb *leaf_box = box_of_leaf(roster, character);
    if (!aabb_contains(*leaf_box, *box))
        am_neighbours_move_leaf(roster, character,
                                aabb_union(*box, *box_at(roster, character->id.index)));
    if (list_at(roster, character->id.index))
        return am_neighbours_visit(roster, character, box, visit, context);
    if (!aabb_contains(roster->heap_box, *box)) {
        roster->heap_box = *leaf_box;
        roster->heap.count = 0;
        am_tree_visit(&roster->blockers, leaf_box, 0, add_to_heap, roster);
    }
    for (uint32_t i = 0; i < roster->heap.count; i++) {
        Character *other = roster->heap.items[i];
        if (other != character && !visit(context, other)) return false;
    }
    return true;
}
