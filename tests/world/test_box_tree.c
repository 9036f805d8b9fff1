/* Against a plain list of the same boxes. */
#include "support/check.h"
#include "world/box_tree.h"

enum { ITEMS = 500 };

typedef struct Item {
    Aabb box;
    uint64_t stamp;
    uint32_t leaf;
    int visits;
} Item;

static const amble_allocator PLAIN = {0};

static bool count_visit(void *context, void *item) {
    (void)context;
    ((Item *)item)->visits++;
    return true;
}

static Aabb random_box(uint64_t *seed, double size) {
    Vec3 centre = random_point(seed, 50);
    return aabb_about(centre, v_abs(random_point(seed, size)));
}

TEST(a_search_finds_the_boxes_that_touch_and_are_new_enough) {
    static Item items[ITEMS];
    BoxTree tree = {0};
    uint64_t seed = 1;
    int found = 0;
    for (uint64_t stamp = 1; stamp <= 5000; stamp++) {
        Item *item = &items[random_bits(&seed) % ITEMS];
        item->box = random_box(&seed, 5);
        item->stamp = stamp;
        if (!item->leaf) {
            assert_true(am_tree_reserve(&tree, &PLAIN));
            item->leaf = am_tree_insert(&tree, item, item->box, stamp);
        } else if (stamp % 3) {
            am_tree_update(&tree, item->leaf, item->box, v_all(0), stamp);
        } else {
            am_tree_remove(&tree, item->leaf);
            item->leaf = 0;
        }
        Aabb box = random_box(&seed, 30);
        uint64_t since = stamp % 2 ? 0 : stamp - random_bits(&seed) % stamp;
        am_tree_visit(&tree, &box, since, count_visit, NULL);
        for (item = items; item < items + ITEMS; item++) {
            bool wanted = item->leaf && item->stamp > since && aabb_overlaps(item->box, box);
            /* A leaf may keep a larger box, so it may be offered without being wanted. */
            assert_in_range(item->visits, wanted, item->leaf && item->stamp > since);
            found += wanted;
            item->visits = 0;
        }
    }
    assert_true(found > 10000);
    am_tree_release(&tree, &PLAIN);
}

TEST(boxes_in_a_row_make_a_shallow_tree) {
    BoxTree tree = {0};
    for (int i = 0; i < 4096; i++) {
        assert_true(am_tree_reserve(&tree, &PLAIN));
        am_tree_insert(&tree, NULL, aabb_about(vec3(i, 0, 0), v_all(0.5)), 1);
    }
    assert_in_range(tree_node(&tree, tree.root)->height, 12, 2 * 12);
    am_tree_release(&tree, &PLAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_the_boxes_that_touch_and_are_new_enough),
        cmocka_unit_test(boxes_in_a_row_make_a_shallow_tree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
