/* A four-wide tree over boxes that never change, split by surface area. */
#ifndef AM_SHAPE_MESH_TREE_H
#define AM_SHAPE_MESH_TREE_H

#include "base/memory.h"
#include "math/lanes.h"
#include "math/vec.h"

enum {
    MESH_LEAF_SIZE = 4,
    MESH_COUNT_BITS = 3,
    /* Below this depth splits are by count, so that no tree is deeper than MESH_TREE_DEPTH. */
    MESH_AREA_DEPTH = 40,
    MESH_TREE_DEPTH = MESH_AREA_DEPTH + 28
};

/* The fourth float of each corner only fills the vector. */
typedef struct MeshItem {
    float min[4], max[4];
    uint32_t index;
} MeshItem;

/* A child is its first item, or its node, shifted up by MESH_COUNT_BITS; below that is the number
 * of items in a leaf, or 0 for a node. An unused child has an empty box. */
typedef struct MeshNode {
    float min[3][4], max[3][4];
    uint32_t child[4];
} MeshNode;

static inline uint32_t mesh_leaf_count(uint32_t child) {
    return child & ((1 << MESH_COUNT_BITS) - 1);
}

typedef ARRAY(MeshNode) MeshNodes;

/* Builds the tree, with its root first, and puts the items in the order of its leaves. */
bool am_mesh_tree_build(MeshNodes *nodes, MeshItem *items, uint32_t count,
                        const amble_allocator *allocator);

#endif
