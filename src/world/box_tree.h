/* A balanced tree of boxes that come, go and move. Each node knows the newest stamp below it, so a
 * search for recent changes skips whatever has stayed as it was. */
#ifndef AM_WORLD_BOX_TREE_H
#define AM_WORLD_BOX_TREE_H

#include "base/paged.h"
#include "geometry/beam.h"

typedef struct TreeNode {
    Aabb box;
    uint64_t stamp;
    uint32_t child[2]; /* 0 in a leaf */
    uint32_t parent;   /* or the next free node */
    uint32_t height;
    void *item;
} TreeNode;

/* All zero is an empty tree. Node 0 stands for none. */
typedef struct BoxTree {
    Paged nodes;
    uint32_t root, first_free;
} BoxTree;

static inline TreeNode *tree_node(const BoxTree *tree, uint32_t node) {
    return paged_at(&tree->nodes, node, sizeof(TreeNode));
}

/* Returns whether to go on. */
typedef bool TreeVisitor(void *context, void *item);

/* Makes sure that the next am_tree_insert cannot fail. */
bool am_tree_reserve(BoxTree *tree, const amble_allocator *allocator);

/* Makes sure that none can fail while the tree holds at most that many items. */
bool am_tree_reserve_for(BoxTree *tree, const amble_allocator *allocator, size_t items);

void am_tree_release(BoxTree *tree, const amble_allocator *allocator);

/* Returns the item's leaf, which lasts until it is removed. The stamp must be above 0. */
uint32_t am_tree_insert(BoxTree *tree, void *item, Aabb box, uint64_t stamp);
void am_tree_remove(BoxTree *tree, uint32_t leaf);

/* Gives a leaf a new box and a stamp no older than its last. If the box has left the leaf's, that
 * becomes the box grown by `slack`. Never allocates. */
void am_tree_update(BoxTree *tree, uint32_t leaf, Aabb box, Vec3 slack, uint64_t stamp);

/* Moves every box, and grows it by more than the rounding of that. */
void am_tree_shift(BoxTree *tree, Vec3 shift);

/* Visits, in no fixed order, the items stamped after `since` whose leaves touch the box and the
 * beam, which may be null. Returns false if the visitor stopped it. */
bool am_tree_visit_along(const BoxTree *tree, const Aabb *box, const Beam *beam, uint64_t since,
                         TreeVisitor *visit, void *context);

/* Visits the other items whose leaves touch a box that is about one leaf. It climbs from that leaf,
 * which takes half the tests that coming down from the root does. */
bool am_tree_visit_round(const BoxTree *tree, uint32_t leaf, const Aabb *box, TreeVisitor *visit,
                         void *context);

static inline bool am_tree_visit(const BoxTree *tree, const Aabb *box, uint64_t since,
                                 TreeVisitor *visit, void *context) {
    return am_tree_visit_along(tree, box, NULL, since, visit, context);
}

#endif
