#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "support/check.h"

static const char *written(double value) {
    static char text[NUMBER_ROOM];
    *number_write(text, value) = 0;
    return text;
}

static void check_round_trip(double value) {
    double back = strtod(written(value), NULL);
    assert_memory_equal(&back, &value, sizeof value);
}

TEST(short_numbers_stay_short) {
    static const char *const TEXTS[] = {
        "0",   "-0.0",  "1",          "-3",  "100",     "0.1",         "0.01",
        "1.8", "-0.31", "1000000000", "0.3", "123.456", "0.000000025", "0.30000000000000004"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        assert_string_equal(written(strtod(TEXTS[i], NULL)), TEXTS[i]);
    }
}

TEST(every_double_reads_back_the_same) {
    uint64_t seed = 1;
    for (int exponent = -1074; exponent < 1024; exponent++) {
        double power = ldexp(1, exponent);
        check_round_trip(power);
        check_round_trip(nextafter(power, 0));
        check_round_trip(-nextafter(power, INFINITY));
    }
    for (int i = 0; i < 300000; i++) {
        double digits = (double)(random_bits(&seed) >> 11);
        check_round_trip(ldexp(digits, i % 100 - 95));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_numbers_stay_short),
        cmocka_unit_test(every_double_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
