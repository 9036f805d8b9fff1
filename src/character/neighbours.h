/* Which solid characters are near each other. Leaves of the roster's tree have slack, so most stay
 * as they are for some ticks; and so long, a list of those that touch one saves searching the tree.
 * It is a cache, and may offer more than are near. */
#ifndef AM_CHARACTER_NEIGHBOURS_H
#define AM_CHARACTER_NEIGHBOURS_H

#include "character/character.h"

/* Call before the others, in each call that moves characters. False if there is no memory. */
bool am_neighbours_reserve(amble_world *world);

/* Makes a character's leaf hold a box. Not for several threads at once. */
void am_neighbours_hold(const amble_world *world, Character *character, Aabb box);

HOT void neighbours_prefetch(const amble_world *world, uint32_t slot) {
    prefetch_bytes(&world->roster->neighbours.items[slot], 1);
}

/* Visits the others whose leaves touch a box that its own leaf holds. Returns false if the visitor
 * stopped it. Threads may do this for different characters. */
bool am_neighbours_visit(const amble_world *world, uint32_t slot, uint32_t leaf, const Aabb *box,
                         TreeVisitor *visit, void *context);

/* The same for any box, on one thread. Those in a heap share one search of the tree. */
bool am_neighbours_visit_all(const amble_world *world, Character *character, const Aabb *box,
                             TreeVisitor *visit, void *context);

#endif
