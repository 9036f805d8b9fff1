/* A small fixed tree of boxes, for the parts of one hull or compound. Node 1 holds all the items,
 * and nodes 2n and 2n + 1 each hold half of node n's, so no links are stored. */
#ifndef AM_GEOMETRY_SPLIT_TREE_H
#define AM_GEOMETRY_SPLIT_TREE_H

#include "base/memory.h"
#include "geometry/beam.h"

enum { SPLIT_TREE_LEAF = 8 };

typedef struct SplitTree {
    uint32_t count;
    uint32_t *order; /* the items' indices, as the leaves hold them */
    Aabb *boxes;     /* by node */
} SplitTree;

typedef struct SplitNode {
    uint32_t index, first, count;
} SplitNode;

static inline SplitNode split_root(const SplitTree *tree) { return (SplitNode){1, 0, tree->count}; }

static inline SplitNode split_lower(SplitNode node) {
    return (SplitNode){2 * node.index, node.first, node.count / 2};
}

static inline SplitNode split_upper(SplitNode node) {
    uint32_t lower = node.count / 2;
    return (SplitNode){2 * node.index + 1, node.first + lower, node.count - lower};
}

/* False if memory runs out. Either way the tree is to be released. */
bool am_split_tree_build(SplitTree *tree, const amble_allocator *allocator, const Aabb *items,
                         uint32_t count);
void am_split_tree_release(SplitTree *tree, const amble_allocator *allocator);

/* Visits at least the items that touch a box and a beam, which may be null, in a fixed order, until
 * `visit` returns false. Then so does this. */
bool am_split_tree_visit(const SplitTree *tree, const Aabb *box, const Beam *beam,
                         bool (*visit)(void *context, uint32_t item), void *context);

#endif
