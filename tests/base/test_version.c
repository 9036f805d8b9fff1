#include <stdio.h>

#include "support/check.h"

TEST(the_library_has_the_version_of_its_headers) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR,
             AMBLE_VERSION_PATCH);
    assert_string_equal(amble_version(), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
