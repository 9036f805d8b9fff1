#include "math/cull.h"
#include "math/processor.h"
#include "support/check.h"

static const amble_simd WIDTHS[] = {AMBLE_SIMD_SCALAR, AMBLE_SIMD_128, AMBLE_SIMD_256};

/* Longer than is used, as a neighbourhood's rows may be. */
enum { ROW = CULL_WIDTH + 16 };

static CullBox random_box(uint64_t *seed, double longest) {
    CullBox box;
    for (int axis = 0; axis < 3; axis++) {
        double length = random_between(seed, 0, longest);
        box.min[axis] = (uint16_t)random_between(seed, 0, COARSE_STEPS - length);
        box.max[axis] = (uint16_t)(box.min[axis] + length);
    }
    return box;
}

static double distance_between(CullBox a, CullBox b) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++)
        squared += pow(fmax(0, fmax(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis])), 2);
    return sqrt(squared);
}

TEST(every_width_keeps_what_is_in_reach_and_little_else) {
    uint64_t seed = 1;
    int kept = 0, dropped = 0;
    for (uint32_t round = 0; round < 2500; round++) {
        uint16_t rows[6 * ROW];
        CullBox boxes[CULL_WIDTH];
        for (uint32_t i = 0; i < CULL_WIDTH; i++) {
            boxes[i] = random_box(&seed, 30000);
            for (int axis = 0; axis < 3; axis++) {
                rows[axis * ROW + i] = boxes[i].min[axis];
                rows[(3 + axis) * ROW + i] = boxes[i].max[axis];
            }
        }
        uint32_t reach = round % 3 ? (uint32_t)random_between(&seed, 0, 32000) : 0;
        CullQuery query = {random_box(&seed, 30000), (uint16_t)(reach * reach >> 16)};

        uint32_t mask = am_cull_choose(WIDTHS[0])(rows, ROW, &query);
        for (size_t w = 1; w < COUNT(WIDTHS); w++) {
            CullFunction *cull = am_cull_choose(am_usable_simd(WIDTHS[w]));
            assert_int_equal(cull(rows, ROW, &query), mask);
        }
        for (uint32_t i = 0; i < CULL_WIDTH; i++) {
            double distance = distance_between(boxes[i], query.core);
            bool keeps = mask >> i & 1;
            assert_true(keeps ? distance <= reach + 444 : distance > reach);
            kept += keeps;
            dropped += !keeps;
        }
    }
    assert_true(kept > 10000 && dropped > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_keeps_what_is_in_reach_and_little_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
