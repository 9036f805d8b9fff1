#include "base/sort.h"
#include "support/check.h"

static bool is_less(const uint32_t *a, const uint32_t *b) { return *a < *b; }

DEFINE_SORT(sort_numbers, uint32_t, is_less)

/* Every list of up to five digits in base 5: each order, and each pattern of ties. */
TEST(any_short_list_comes_out_in_order_and_whole) {
    enum { BASE = 5 };
    for (uint32_t count = 0, lists = 1; count <= BASE; count++, lists *= BASE) {
        for (uint32_t list = 0; list < lists; list++) {
            uint32_t digits[BASE] = {0};
            int unseen[BASE] = {0};
            for (uint32_t i = 0, rest = list; i < count; i++, rest /= BASE) {
                digits[i] = rest % BASE;
                unseen[digits[i]]++;
            }
            sort_numbers(digits, count);
            for (uint32_t i = 0; i < count; i++) {
                assert_true(i == 0 || digits[i - 1] <= digits[i]);
                assert_true(unseen[digits[i]]-- > 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_short_list_comes_out_in_order_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
