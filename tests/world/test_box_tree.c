/* The tree of boxes against a plain list, while its items come, go and move. */
#include "support/check.h"
#include "world/box_tree.h"

enum { ITEMS = 300, CHANGES = 6000 };

typedef struct Item {
    uint32_t leaf; /* 0 while it is not in the tree */
    int visits;
} Item;

static const amble_allocator with_malloc = {0};

static bool count_visit(void *context, void *item) {
    (void)context;
    ((Item *)item)->visits++;
    return true;
}

static void assert_found(const BoxTree *tree, Item *items, Aabb box, uint64_t since,
                         const Item *left_out) {
    for (Item *item = items; item < items + ITEMS; item++) {
        const TreeNode *leaf = &tree->nodes.items[item->leaf];
        bool wanted =
            item->leaf && item != left_out && leaf->stamp > since && aabb_overlaps(leaf->box, box);
        assert_int_equal(item->visits, wanted);
        item->visits = 0;
    }
}

TEST(searches_find_just_what_touches_and_has_changed) {
    BoxTree tree = {0};
    Item items[ITEMS] = {0};
    uint64_t seed = 1;
    assert_true(am_tree_reserve_for(&tree, &with_malloc, ITEMS));
    for (uint64_t stamp = 1; stamp <= CHANGES; stamp++) {
        Item *item = &items[random_bits(&seed) % ITEMS];
        Aabb box = aabb_about(random_point(&seed, 20), v_abs(random_point(&seed, 5)));
        if (!item->leaf) {
            item->leaf = am_tree_insert(&tree, item, box, stamp);
        } else if (stamp % 3) {
            Aabb same = tree.nodes.items[item->leaf].box;
            am_tree_update(&tree, item->leaf, stamp % 3 == 1 ? box : same, v_all(1), stamp);
        } else {
            am_tree_remove(&tree, item->leaf);
            item->leaf = 0;
        }
        assert_true(tree.nodes.count <= 2 * ITEMS);

        uint64_t since = stamp > ITEMS ? stamp - random_bits(&seed) % ITEMS : 0;
        am_tree_visit(&tree, &box, since, count_visit, NULL);
        assert_found(&tree, items, box, since, NULL);
        if (!item->leaf) continue;
        am_tree_visit_round(&tree, item->leaf, &box, count_visit, NULL);
        assert_found(&tree, items, box, 0, item);
    }
    ARRAY_RELEASE(&with_malloc, tree.nodes);
}

/* By area alone, boxes that each hold the last would make a chain. With siblings at most 4 apart, a
 * height of h takes some 1.32^h leaves. */
TEST(nested_boxes_keep_it_shallow) {
    enum { NESTED = 4000, DEEPEST = 30 };
    static uint32_t leaves[NESTED];
    BoxTree tree = {0};
    assert_true(am_tree_reserve_for(&tree, &with_malloc, NESTED));
    double size = 1;
    for (int i = 0; i < NESTED; i++) {
        size *= 1.005;
        leaves[i] = am_tree_insert(&tree, NULL, aabb_about(v_all(0), v_all(size)), 1);
    }
    for (int i = 0; i < NESTED; i += 2) am_tree_remove(&tree, leaves[i]);
    assert_true(tree.nodes.items[tree.root].height <= DEEPEST);
    for (int i = 1; i < NESTED; i += 2) {
        uint32_t depth = 0;
        for (uint32_t node = leaves[i]; node != tree.root; node = tree.nodes.items[node].parent)
            depth++;
        assert_true(depth <= DEEPEST);
    }
    ARRAY_RELEASE(&with_malloc, tree.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_find_just_what_touches_and_has_changed),
        cmocka_unit_test(nested_boxes_keep_it_shallow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
