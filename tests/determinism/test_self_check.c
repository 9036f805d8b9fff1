/* Compiler flags that break the bits are tried by `make same-bits`; these are the run-time modes.
 */
#include <fenv.h>

#include "support/check.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

TEST(it_passes_and_has_a_version) {
    assert_ok(amble_self_check());
    assert_true(amble_behaviour_version() > 0);
}

TEST(it_catches_other_ways_of_rounding) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT(modes); i++) {
        fesetround(modes[i]);
        amble_status status = amble_self_check();
        fesetround(FE_TONEAREST);
        assert_fails(status, AMBLE_ERROR_PLATFORM, "round");
    }
}

TEST(it_catches_flushed_denormals) {
#ifdef __x86_64__
    enum { FLUSH_RESULTS = 0x8000, FLUSH_OPERANDS = 0x40 };
    const unsigned modes[] = {FLUSH_RESULTS, FLUSH_OPERANDS, FLUSH_RESULTS | FLUSH_OPERANDS};
    unsigned normal = _mm_getcsr();
    for (size_t i = 0; i < COUNT(modes); i++) {
        _mm_setcsr(normal | modes[i]);
        amble_status status = amble_self_check();
        _mm_setcsr(normal);
        assert_fails(status, AMBLE_ERROR_PLATFORM, "denormal");
    }
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_and_has_a_version),
        cmocka_unit_test(it_catches_other_ways_of_rounding),
        cmocka_unit_test(it_catches_flushed_denormals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
