/* Where the solid characters are, and who is near whom. Each has a box in which it is to be found,
 * and round that a leaf of the roster's tree. The leaf has slack, so it stays as it is for many
 * ticks; and so long, a list of those that touch it saves searching the tree. Boxes and lists go by
 * slot, apart from the characters, which in a large crowd are slow to fetch.
 *
 * All this is a cache: it may offer more than are near, in any order. What takes a constant roster,
 * threads may do at once for different characters. */
#ifndef AM_CHARACTER_NEIGHBOURS_H
#define AM_CHARACTER_NEIGHBOURS_H

#include "character/character.h"

/* A packed crowd's leaves each touch some thirty. */
enum { MOST_NEIGHBOURS = 45 };

typedef struct Neighbours {
    uint64_t epoch; /* it holds while this is the roster's */
    uint32_t count; /* over the most, if they do not fit */
    uint32_t slots[MOST_NEIGHBOURS];
} Neighbours;

static inline Neighbours *neighbours_at(const Roster *roster, uint32_t slot) {
    return paged_at(&roster->neighbours, slot, sizeof(Neighbours));
}

/* Empty for one that is no longer solid, and may still be on lists. */
static inline Aabb *box_at(const Roster *roster, uint32_t slot) {
    return paged_at(&roster->boxes, slot, sizeof(Aabb));
}

static inline const Aabb *box_of_leaf(const Roster *roster, const Character *character) {
    return &tree_node(&roster->blockers, character->leaf)->box;
}

/* Says where one is to be found. If this returns false, its leaf must be moved before anyone
 * looks. */
HOT bool place_in_leaf(const Roster *roster, const Character *character, Aabb box) {
    *box_at(roster, character->id.index) = box;
    return aabb_contains(*box_of_leaf(roster, character), box);
}

HOT void prefetch_place(const Roster *roster, const Character *character) {
    prefetch_object(box_at(roster, character->id.index), sizeof(Aabb));
    prefetch_object(box_of_leaf(roster, character), sizeof(Aabb));
}

/* Makes room for so many more to become solid, of whom one may be new. False if it cannot. */
bool am_neighbours_reserve(amble_world *world, uint32_t more);

/* Gives a character a leaf, or takes it away. */
void am_neighbours_set_solid(Roster *roster, Character *character, bool solid);

/* To hold a box that it does not. */
void am_neighbours_move_leaf(Roster *roster, const Character *character, Aabb box);

/* Moves all leaves. Each character must then be placed. */
void am_neighbours_shift(Roster *roster, Vec3 shift);

/* The slot of one whose box touches that in a slot; 0 if none does, and its own in a heap. */
uint32_t am_neighbours_touching(const Roster *roster, uint32_t slot);

/* Visits the other Characters that touch a box within its leaf. Returns false if the visitor
 * stopped it. */
bool am_neighbours_visit(const Roster *roster, const Character *character, const Aabb *box,
                         TreeVisitor *visit, void *context);

/* The same for any box. Those in a heap share one search of the tree. */
bool am_neighbours_visit_all(Roster *roster, const Character *character, const Aabb *box,
                             TreeVisitor *visit, void *context);

#endif
