#include "world/box_tree.h"

/* Heights of siblings differ by at most one, so 2^31 nodes are fewer than 48 deep. */
enum { BOX_TREE_DEPTH = 64 };

static double box_surface(Aabb box) {
    Vec3 size = v_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static uint32_t take_node(BoxTree *tree) {
    if (tree->nodes.count == 0) tree->nodes.items[tree->nodes.count++] = (TreeNode){0};
    if (!tree->first_free) return tree->nodes.count++;
    uint32_t node = tree->first_free;
    tree->first_free = tree->nodes.items[node].parent;
    return node;
}

static void give_node(BoxTree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

/* Makes a node the parent of two, and sums them up in it. */
static void join_nodes(TreeNode *nodes, uint32_t parent, uint32_t first, uint32_t second) {
    TreeNode *a = &nodes[first];
    TreeNode *b = &nodes[second];
    a->parent = b->parent = parent;
    nodes[parent].child[0] = first;
    nodes[parent].child[1] = second;
    nodes[parent].box = aabb_union(a->box, b->box);
    nodes[parent].stamp = a->stamp > b->stamp ? a->stamp : b->stamp;
    nodes[parent].height = 1 + (a->height > b->height ? a->height : b->height);
}

static void replace_child(BoxTree *tree, uint32_t parent, uint32_t old_child, uint32_t new_child) {
    TreeNode *nodes = tree->nodes.items;
    nodes[new_child].parent = parent;
    if (parent) {
        nodes[parent].child[nodes[parent].child[1] == old_child] = new_child;
    } else {
        tree->root = new_child;
    }
}

/* Sums up each node from this one to the root. Where one child is two taller than the other, its
 * taller child comes up a level and the short sibling takes that place. */
static void mend_upward(BoxTree *tree, uint32_t node) {
    TreeNode *nodes = tree->nodes.items;
    for (; node; node = nodes[node].parent) {
        uint32_t *child = nodes[node].child;
        bool second_is_tall = nodes[child[1]].height > nodes[child[0]].height;
        uint32_t tall = child[second_is_tall];
        uint32_t low = child[!second_is_tall];
        if (nodes[tall].height > nodes[low].height + 1) {
            const uint32_t *grandchild = nodes[tall].child;
            bool second_rises = nodes[grandchild[1]].height > nodes[grandchild[0]].height;
            uint32_t rising = grandchild[second_rises];
            join_nodes(nodes, tall, grandchild[!second_rises], low);
            low = rising;
        }
        join_nodes(nodes, node, tall, low);
    }
}

/* The leaf whose branch grows least by taking in a box. */
static uint32_t choose_sibling(const BoxTree *tree, Aabb box) {
    const TreeNode *nodes = tree->nodes.items;
    uint32_t node = tree->root;
    while (nodes[node].height > 0) {
        double cost[2];
        for (int i = 0; i < 2; i++) {
            const TreeNode *child = &nodes[nodes[node].child[i]];
            double grown = box_surface(aabb_union(child->box, box));
            /* The smaller branch wins where neither grows. */
            cost[i] = grown - (child->height ? 0.99 * box_surface(child->box) : 0);
        }
        node = nodes[node].child[cost[1] < cost[0]];
    }
    return node;
}

static void attach_leaf(BoxTree *tree, uint32_t leaf) {
    TreeNode *nodes = tree->nodes.items;
    if (!tree->root) {
        replace_child(tree, 0, 0, leaf);
        return;
    }
    uint32_t sibling = choose_sibling(tree, nodes[leaf].box);
    uint32_t parent = take_node(tree);
    replace_child(tree, nodes[sibling].parent, sibling, parent);
    join_nodes(nodes, parent, sibling, leaf);
    mend_upward(tree, nodes[parent].parent);
}

static void detach_leaf(BoxTree *tree, uint32_t leaf) {
    TreeNode *nodes = tree->nodes.items;
    uint32_t parent = nodes[leaf].parent;
    if (!parent) {
        tree->root = 0;
        return;
    }
    uint32_t grandparent = nodes[parent].parent;
    replace_child(tree, grandparent, parent, nodes[parent].child[nodes[parent].child[0] == leaf]);
    give_node(tree, parent);
    mend_upward(tree, grandparent);
}

bool am_tree_reserve(BoxTree *tree, const amble_allocator *allocator) {
    return ARRAY_RESERVE(allocator, tree->nodes, tree->nodes.count + 3);
}

uint32_t am_tree_insert(BoxTree *tree, void *item, Aabb box, uint64_t stamp) {
    uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (TreeNode){.box = box, .stamp = stamp, .item = item};
    attach_leaf(tree, leaf);
    return leaf;
}

void am_tree_remove(BoxTree *tree, uint32_t leaf) {
    detach_leaf(tree, leaf);
    give_node(tree, leaf);
}

void am_tree_update(BoxTree *tree, uint32_t leaf, Aabb box, Vec3 slack, uint64_t stamp) {
    TreeNode *nodes = tree->nodes.items;
    if (aabb_contains(nodes[leaf].box, box)) {
        for (; leaf && nodes[leaf].stamp < stamp; leaf = nodes[leaf].parent)
            nodes[leaf].stamp = stamp;
        return;
    }
    detach_leaf(tree, leaf);
    nodes[leaf].box = aabb_grown(box, slack);
    nodes[leaf].stamp = stamp;
    attach_leaf(tree, leaf);
}

bool am_tree_visit_along(const BoxTree *tree, const Aabb *box, const Beam *beam, uint64_t since,
                         TreeVisitor *visit, void *context) {
    uint32_t stack[BOX_TREE_DEPTH];
    stack[0] = tree->root;
    for (int depth = tree->root != 0; depth > 0;) {
        const TreeNode *node = &tree->nodes.items[stack[--depth]];
        if (node->stamp <= since || !aabb_overlaps(node->box, *box)) continue;
        if (!beam_touches(beam, &node->box)) continue;
        if (node->height > 0) {
            stack[depth++] = node->child[0];
            stack[depth++] = node->child[1];
        } else if (!visit(context, node->item)) {
            return false;
        }
    }
    return true;
}
