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
    if (tree->nodes.count == 0) *tree_node(tree, tree->nodes.count++) = (TreeNode){0};
    if (!tree->first_free) return tree->nodes.count++;
    uint32_t node = tree->first_free;
    tree->first_free = tree_node(tree, node)->parent;
    return node;
}

static void give_node(BoxTree *tree, uint32_t node) {
    tree_node(tree, node)->parent = tree->first_free;
    tree->first_free = node;
}

static uint32_t sibling_of(const BoxTree *tree, uint32_t parent, uint32_t node) {
    const uint32_t *child = tree_node(tree, parent)->child;
    return child[0] ^ child[1] ^ node;
}

static uint32_t joint_height(uint32_t a, uint32_t b) { return 1 + (a > b ? a : b); }

/* Makes a node the parent of two, and sums them up in it. */
static void join_nodes(BoxTree *tree, uint32_t parent, uint32_t first, uint32_t second) {
    TreeNode *a = tree_node(tree, first);
    TreeNode *b = tree_node(tree, second);
    a->parent = b->parent = parent;
    TreeNode *joint = tree_node(tree, parent);
    joint->child[0] = first;
    joint->child[1] = second;
    joint->box = aabb_union(a->box, b->box);
    joint->stamp = a->stamp > b->stamp ? a->stamp : b->stamp;
    joint->height = joint_height(a->height, b->height);
}

static void replace_child(BoxTree *tree, uint32_t parent, uint32_t old_child, uint32_t new_child) {
    tree_node(tree, new_child)->parent = parent;
    if (parent) {
        uint32_t *child = tree_node(tree, parent)->child;
        child[child[1] == old_child] = new_child;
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

static TreeTurn turn_at(const BoxTree *tree, uint32_t node, int side, int rising) {
    uint32_t branch = tree_node(tree, node)->child[side];
    return (TreeTurn){branch, tree_node(tree, branch)->child[rising],
                      tree_node(tree, branch)->child[!rising], tree_node(tree, node)->child[!side]};
}

/* The node's height may change by only one, or a single turn could not balance its parent. */
static bool turn_keeps_balance(const BoxTree *tree, uint32_t node, TreeTurn turn) {
    uint32_t staying = tree_node(tree, turn.staying)->height;
    uint32_t sinking = tree_node(tree, turn.sinking)->height;
    uint32_t rising = tree_node(tree, turn.rising)->height;
    uint32_t branch = joint_height(staying, sinking);
    return differ_by_at_most(staying, sinking, MOST_IMBALANCE) &&
           differ_by_at_most(branch, rising, MOST_IMBALANCE) &&
           differ_by_at_most(joint_height(branch, rising), tree_node(tree, node)->height, 1);
}

/* The turn that restores balance, or else the one that shrinks a branch most, or else all zero. */
static TreeTurn choose_turn(const BoxTree *tree, uint32_t node) {
    TreeTurn best = {0};
    double best_saving = 0;
    for (int side = 0; side < 2; side++) {
        const TreeNode *branch = tree_node(tree, tree_node(tree, node)->child[side]);
        const TreeNode *sibling = tree_node(tree, tree_node(tree, node)->child[!side]);
        if (branch->height > sibling->height + MOST_IMBALANCE) {
            bool second_is_tall = tree_node(tree, branch->child[1])->height >
                                  tree_node(tree, branch->child[0])->height;
            return turn_at(tree, node, side, second_is_tall);
        }
        for (int rising = 0; rising < 2 && branch->height > 0; rising++) {
            TreeTurn turn = turn_at(tree, node, side, rising);
            double saving =
                box_surface(branch->box) -
                box_surface(aabb_union(tree_node(tree, turn.staying)->box, sibling->box));
            if (saving <= best_saving || !turn_keeps_balance(tree, node, turn)) continue;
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
    for (; node; node = tree_node(tree, node)->parent) {
        TreeNode before = *tree_node(tree, node);
        TreeTurn turn = choose_turn(tree, node);
        if (turn.branch) {
            join_nodes(tree, turn.branch, turn.staying, turn.sinking);
            join_nodes(tree, node, turn.branch, turn.rising);
        } else {
            join_nodes(tree, node, before.child[0], before.child[1]);
        }
        if (sums_match(&before, tree_node(tree, node))) return;
    }
}

/* The leaf whose branch grows least by taking in a box. */
static uint32_t choose_sibling(const BoxTree *tree, Aabb box) {
    uint32_t node = tree->root;
    while (tree_node(tree, node)->height > 0) {
        double cost[2];
        for (int i = 0; i < 2; i++) {
            const TreeNode *child = tree_node(tree, tree_node(tree, node)->child[i]);
            double grown = box_surface(aabb_union(child->box, box));
            /* The smaller branch wins where neither grows. */
            cost[i] = grown - (child->height ? 0.99 * box_surface(child->box) : 0);
        }
        node = tree_node(tree, node)->child[cost[1] < cost[0]];
    }
    return node;
}

static void attach_leaf(BoxTree *tree, uint32_t leaf) {
    if (!tree->root) {
        replace_child(tree, 0, 0, leaf);
        return;
    }
    uint32_t sibling = choose_sibling(tree, tree_node(tree, leaf)->box);
    uint32_t parent = take_node(tree);
    replace_child(tree, tree_node(tree, sibling)->parent, sibling, parent);
    join_nodes(tree, parent, sibling, leaf);
    mend_upward(tree, tree_node(tree, parent)->parent);
}

static void detach_leaf(BoxTree *tree, uint32_t leaf) {
    uint32_t parent = tree_node(tree, leaf)->parent;
    if (!parent) {
        tree->root = 0;
        return;
    }
    uint32_t grandparent = tree_node(tree, parent)->parent;
    replace_child(tree, grandparent, parent, sibling_of(tree, parent, leaf));
    give_node(tree, parent);
    mend_upward(tree, grandparent);
}

bool am_tree_reserve(BoxTree *tree, const amble_allocator *allocator) {
    return am_paged_reserve(&tree->nodes, allocator, tree->nodes.count + 3, sizeof(TreeNode));
}

/* Each takes a node for itself and one for its parent; node 0 stands for none. */
bool am_tree_reserve_for(BoxTree *tree, const amble_allocator *allocator, size_t items) {
    return am_paged_reserve(&tree->nodes, allocator, 2 * items + 1, sizeof(TreeNode));
}

void am_tree_release(BoxTree *tree, const amble_allocator *allocator) {
    am_paged_release(&tree->nodes, allocator, sizeof(TreeNode));
}

uint32_t am_tree_insert(BoxTree *tree, void *item, Aabb box, uint64_t stamp) {
    uint32_t leaf = take_node(tree);
    *tree_node(tree, leaf) = (TreeNode){.box = box, .stamp = stamp, .item = item};
    attach_leaf(tree, leaf);
    return leaf;
}

void am_tree_remove(BoxTree *tree, uint32_t leaf) {
    detach_leaf(tree, leaf);
    give_node(tree, leaf);
}

void am_tree_update(BoxTree *tree, uint32_t leaf, Aabb box, Vec3 slack, uint64_t stamp) {
    if (aabb_contains(tree_node(tree, leaf)->box, box)) {
        for (; leaf && tree_node(tree, leaf)->stamp < stamp; leaf = tree_node(tree, leaf)->parent)
            tree_node(tree, leaf)->stamp = stamp;
        return;
    }
    detach_leaf(tree, leaf);
    tree_node(tree, leaf)->box = aabb_grown(box, slack);
    tree_node(tree, leaf)->stamp = stamp;
    attach_leaf(tree, leaf);
}

void am_tree_shift(BoxTree *tree, Vec3 shift) {
    if (!tree->root) return;
    Aabb all = tree_node(tree, tree->root)->box;
    Vec3 size = v_add(v_max(v_abs(all.min), v_abs(all.max)), v_abs(shift));
    for (uint32_t i = 1; i < tree->nodes.count; i++) {
        Aabb *box = &tree_node(tree, i)->box;
        *box = aabb_grown(aabb_shifted(*box, shift), v_scale(size, 8 * DBL_EPSILON));
    }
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
HOT bool visit_branches(const BoxTree *tree, uint32_t *stack, int count, const TreeSearch *search) {
    while (count > 0) {
        const TreeNode *node = tree_node(tree, stack[--count]);
        if (!beam_touches(search->beam, &node->box)) continue;
        if (node->height == 0) {
            if (!search->visit(search->context, node->item)) return false;
            continue;
        }
        for (int i = 0; i < 2; i++) {
            stack[count] = node->child[i];
            count += node_is_wanted(tree_node(tree, node->child[i]), search);
        }
    }
    return true;
}

bool am_tree_visit_along(const BoxTree *tree, const Aabb *box, const Beam *beam, uint64_t since,
                         TreeVisitor *visit, void *context) {
    TreeSearch search = {*box, beam, since, visit, context};
    if (!tree->root || !node_is_wanted(tree_node(tree, tree->root), &search)) return true;
    uint32_t stack[BOX_TREE_DEPTH];
    stack[0] = tree->root;
    return visit_branches(tree, stack, 1, &search);
}

bool am_tree_visit_round(const BoxTree *tree, uint32_t leaf, const Aabb *box, TreeVisitor *visit,
                         void *context) {
    TreeSearch search = {*box, NULL, 0, visit, context};
    uint32_t stack[2 * BOX_TREE_DEPTH];
    int count = 0;
    for (uint32_t node = leaf, parent; (parent = tree_node(tree, node)->parent); node = parent) {
        stack[count] = sibling_of(tree, parent, node);
        count += node_is_wanted(tree_node(tree, stack[count]), &search);
    }
    return visit_branches(tree, stack, count, &search);
}
