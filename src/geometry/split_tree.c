#include "geometry/split_tree.h"

static size_t split_node_count(uint32_t items) {
    size_t nodes = 2;
    for (; items > SPLIT_TREE_LEAF; items -= items / 2) nodes *= 2;
    return nodes;
}

static double split_key(const Aabb *item, int axis) {
    return v_at(item->min, axis) + v_at(item->max, axis);
}

/* Quickselect. The pivots are scrambled, since points often come sorted or in rings. */
static void split_at_median(uint32_t *order, int32_t count, const Aabb *items, int axis) {
    int32_t low = 0;
    int32_t high = count - 1;
    uint32_t scramble = (uint32_t)count;
    while (low < high) {
        scramble = scramble * 1664525U + 1013904223U;
        int32_t chosen = low + (int32_t)((scramble >> 8) % (uint32_t)(high - low + 1));
        double pivot = split_key(&items[order[chosen]], axis);
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (split_key(&items[order[left]], axis) < pivot) left++;
            while (split_key(&items[order[right]], axis) > pivot) right--;
            if (left > right) break;
            uint32_t moved = order[left];
            order[left++] = order[right];
            order[right--] = moved;
        }
        if (right < count / 2) low = left;
        if (count / 2 < left) high = right;
    }
}

static void split_build_node(SplitTree *tree, const Aabb *items, SplitNode node) {
    uint32_t *order = tree->order + node.first;
    Aabb box = aabb_empty();
    Aabb centres = aabb_empty();
    for (uint32_t i = 0; i < node.count; i++) {
        box = aabb_union(box, items[order[i]]);
        centres = aabb_with(centres, aabb_centre(items[order[i]]));
    }
    tree->boxes[node.index] = box;
    if (node.count <= SPLIT_TREE_LEAF) return;
    Vec3 spread = aabb_half(centres);
    int axis = spread.x == v_largest(spread) ? 0 : spread.y >= spread.z ? 1 : 2;
    split_at_median(order, (int32_t)node.count, items, axis);
    split_build_node(tree, items, split_lower(node));
    split_build_node(tree, items, split_upper(node));
}

bool am_split_tree_build(SplitTree *tree, const amble_allocator *allocator, const Aabb *items,
                         uint32_t count) {
    tree->count = count;
    tree->order = am_allocate(allocator, count, sizeof *tree->order);
    tree->boxes = am_allocate(allocator, split_node_count(count), sizeof *tree->boxes);
    if (!tree->order || !tree->boxes) return false;
    for (uint32_t i = 0; i < count; i++) tree->order[i] = i;
    split_build_node(tree, items, split_root(tree));
    return true;
}

void am_split_tree_release(SplitTree *tree, const amble_allocator *allocator) {
    am_release(allocator, tree->order, tree->count, sizeof *tree->order);
    am_release(allocator, tree->boxes, split_node_count(tree->count), sizeof *tree->boxes);
}

static bool split_visit_node(const SplitTree *tree, SplitNode node, const Aabb *box,
                             const Beam *beam, bool (*visit)(void *context, uint32_t item),
                             void *context) {
    const Aabb *bounds = &tree->boxes[node.index];
    if (!aabb_overlaps(*bounds, *box) || !beam_touches(beam, bounds)) return true;
    if (node.count > SPLIT_TREE_LEAF) {
        return split_visit_node(tree, split_lower(node), box, beam, visit, context) &&
               split_visit_node(tree, split_upper(node), box, beam, visit, context);
    }
    for (uint32_t i = 0; i < node.count; i++) {
        if (!visit(context, tree->order[node.first + i])) return false;
    }
    return true;
}

bool am_split_tree_visit(const SplitTree *tree, const Aabb *box, const Beam *beam,
                         bool (*visit)(void *context, uint32_t item), void *context) {
    return split_visit_node(tree, split_root(tree), box, beam, visit, context);
}
