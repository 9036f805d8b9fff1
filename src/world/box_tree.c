#include "world/box_tree.h"

#include "base/hints.h"

/* Heights of siblings differ by at most this, so 2^31 nodes are fewer than 80 deep. Strict balance
 * would force far things into one branch. */
enum { MOST_IMBALANCE = 4, BOX_TREE_DEPTH = 80 };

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

static uint32_t joint_height(uint32_t a, uint32_t b) { return 1 + (a > b ? a : b); }

/* Makes a node the parent of two, and sums them up in it. */
static void join_nodes(TreeNode *nodes, uint32_t parent, uint32_t first, uint32_t second) {
    TreeNode *a = &nodes[first];
    TreeNode *b = &nodes[second];
    a->parent = b->parent = parent;
    nodes[parent].child[0] = first;
    nodes[parent].child[1] = second;
    nodes[parent].box = aabb_union(a->box, b->box);
    nodes[parent].stamp = a->stamp > b->stamp ? a->stamp : b->stamp;
    nodes[parent].height = joint_height(a->height, b->height);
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

static bool differ_by_at_most(uint32_t a, uint32_t b, uint32_t most) {
    return a <= b + most && b <= a + most;
}

/* A turn at a node: one of its children, the `branch`, gives up its child `rising` and takes in its
 * own sibling instead. */
typedef struct TreeTurn {
    uint32_t branch, rising, staying, sinking;
} TreeTurn;

static TreeTurn turn_at(const TreeNode *nodes, uint32_t node, int side, int rising) {
    uint32_t branch = nodes[node].child[side];
    return (TreeTurn){branch, nodes[branch].child[rising], nodes[branch].child[!rising],
                      nodes[node].child[!side]};
}

/* The node's height may change by only one, or a single turn could not balance its parent. */
static bool turn_keeps_balance(const TreeNode *nodes, uint32_t node, TreeTurn turn) {
    uint32_t staying = nodes[turn.staying].height;
    uint32_t sinking = nodes[turn.sinking].height;
    uint32_t rising = nodes[turn.rising].height;
    uint32_t branch = joint_height(staying, sinking);
    return differ_by_at_most(staying, sinking, MOST_IMBALANCE) &&
           differ_by_at_most(branch, rising, MOST_IMBALANCE) &&
           differ_by_at_most(joint_height(branch, rising), nodes[node].height, 1);
}

/* The turn that restores balance, or else the one that shrinks a branch most, or else all zero. */
static TreeTurn choose_turn(const TreeNode *nodes, uint32_t node) {
    TreeTurn best = {0};
    double best_saving = 0;
    for (int side = 0; side < 2; side++) {
        const TreeNode *branch = &nodes[nodes[node].child[side]];
        const TreeNode *sibling = &nodes[nodes[node].child[!side]];
        if (branch->height > sibling->height + MOST_IMBALANCE) {
            bool second_is_tall = nodes[branch->child[1]].height > nodes[branch->child[0]].height;
            return turn_at(nodes, node, side, second_is_tall);
        }
        for (int rising = 0; rising < 2 && branch->height > 0; rising++) {
            TreeTurn turn = turn_at(nodes, node, side, rising);
            double saving = box_surface(branch->box) -
                            box_surface(aabb_union(nodes[turn.staying].box, sibling->box));
            if (saving <= best_saving || !turn_keeps_balance(nodes, node, turn)) continue;
            best = turn;
            best_saving = saving;
        }
    }
    return best;
}

static bool sums_match(const TreeNode *a, const TreeNode *b) {
    return a->height == b->height && a->stamp == b->stamp && v_equal(a->box.min, b->box.min) &&
           v_equal(a->box.max, b->box.max);
}

/* Sums up each node from this one towards the root, for as long as that changes anything. */
static void mend_upward(BoxTree *tree, uint32_t node) {
    TreeNode *nodes = tree->nodes.items;
    for (; node; node = nodes[node].parent) {
        TreeNode before = nodes[node];
        TreeTurn turn = choose_turn(nodes, node);
        if (turn.branch) {
            join_nodes(nodes, turn.branch, turn.staying, turn.sinking);
            join_nodes(nodes, node, turn.branch, turn.rising);
        } else {
            join_nodes(nodes, node, before.child[0], before.child[1]);
        }
        if (sums_match(&before, &nodes[node])) return;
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

/* Each takes a node for itself and one for its parent; node 0 stands for none. */
bool am_tree_reserve_for(BoxTree *tree, const amble_allocator *allocator, size_t items) {
    return ARRAY_RESERVE(allocator, tree->nodes, 2 * items + 1);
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

/* What a search looks for. */
typedef struct TreeSearch {
    Aabb box;
    const Beam *beam;
    uint64_t since;
    TreeVisitor *visit;
    void *context;
} TreeSearch;

/* Without branches: which comparison fails cannot be predicted. */
HOT bool node_is_wanted(const TreeNode *node, const TreeSearch *search) {
    Vec3 apart =
        v_max(v_sub(node->box.min, search->box.max), v_sub(search->box.min, node->box.max));
    return (v_largest(apart) <= 0) & (node->stamp > search->since);
}

/* Visits what is below the `count` nodes on the stack, which are all wanted. */
HOT bool visit_branches(const TreeNode *nodes, uint32_t *stack, int count,
                        const TreeSearch *search) {
    while (count > 0) {
        const TreeNode *node = &nodes[stack[--count]];
        if (!beam_touches(search->beam, &node->box)) continue;
        if (node->height == 0) {
            if (!search->visit(search->context, node->item)) return false;
            continue;
        }
        for (int i = 0; i < 2; i++) {
            stack[count] = node->child[i];
            count += node_is_wanted(&nodes[node->child[i]], search);
        }
    }
    return true;
}

bool am_tree_visit_along(const BoxTree *tree, const Aabb *box, const Beam *beam, uint64_t since,
                         TreeVisitor *visit, void *context) {
    TreeSearch search = {*box, beam, since, visit, context};
    if (!tree->root || !node_is_wanted(&tree->nodes.items[tree->root], &search)) return true;
    uint32_t stack[BOX_TREE_DEPTH];
    stack[0] = tree->root;
    return visit_branches(tree->nodes.items, stack, 1, &search);
}

bool am_tree_visit_round(const BoxTree *tree, uint32_t leaf, const Aabb *box, TreeVisitor *visit,
                         void *context) {
    const TreeNode *nodes = tree->nodes.items;
    TreeSearch search = {*box, NULL, 0, visit, context};
    uint32_t stack[2 * BOX_TREE_DEPTH];
    int count = 0;
    for (uint32_t node = leaf, parent; (parent = nodes[node].parent); node = parent) {
        stack[count] = nodes[parent].child[0] ^ nodes[parent].child[1] ^ node;
        count += node_is_wanted(&nodes[stack[count]], &search);
    }
    return visit_branches(nodes, stack, count, &search);
}
