#include <string.h>

#include "settings/settings.h"
#include "support/check.h"

/* Where the compiler can tell fields from padding, even a flag in a gap is found. */
static void mark_fields(amble_settings *settings) {
    memset(settings, 0xff, sizeof *settings);
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(settings);
#else
    skip();
#endif
}

TEST(every_field_has_one_row) {
    amble_settings fields, rows;
    mark_fields(&fields);
    memset(&rows, 0, sizeof rows);
    rows.size = UINT32_MAX;
#define SETTING(number, name, ...) memset(&rows.name, 0xff, sizeof rows.name);
#include "settings/table.inc"
    for (size_t at = 0; at < sizeof rows; at++) {
        if (((char *)&fields)[at] != ((char *)&rows)[at])
            fail_msg("the field at byte %zu of amble_settings has no row in table.inc", at);
    }
}

TEST(each_row_has_the_type_of_its_field) {
    const size_t sizes[] = {8, 4, 8, 1, sizeof(amble_mode)};
    amble_settings settings;
#define SETTING(number, name, type, ...)                                                           \
    assert_true(sizeof settings.name == sizes[type] &&                                             \
                _Generic(settings.name, double : 1, default : 0) ==                                \
                    ((type) == AMBLE_SETTING_REAL));
#include "settings/table.inc"
}

TEST(each_row_describes_its_setting) {
    const amble_settings defaults = amble_settings_defaults();
    assert_ok(amble_settings_check(&defaults));
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        assert_ptr_equal(amble_setting_find(setting->name), setting);
        assert_true(amble_settings_get(&defaults, setting) == setting->default_value);
        assert_true(setting->min < setting->slider_max && setting->slider_max <= setting->max);
        int spaces = 0;
        for (const char *at = setting->choices; *at; at++) spaces += *at == ' ';
        assert_int_equal(spaces, setting->type == AMBLE_SETTING_CHOICE ? setting->max : 0);
    }
    assert_null(amble_setting_find("radiu"));
    assert_null(amble_setting_find(NULL));
}

TEST(a_setting_takes_its_whole_range_and_nothing_else) {
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        amble_settings settings = amble_settings_defaults();
        const double good[] = {setting->min, setting->max};
        for (size_t k = 0; k < COUNT(good); k++) {
            assert_ok(amble_settings_set(&settings, setting, good[k]));
            assert_true(amble_settings_get(&settings, setting) == good[k]);
            assert_ok(amble_settings_check(&settings));
        }
        const double bad[] = {NAN, setting->min - 1, 2 * setting->max + 1,
                              setting->type == AMBLE_SETTING_REAL ? INFINITY : 0.5};
        for (size_t k = 0; k < COUNT(bad); k++)
            assert_fails(amble_settings_set(&settings, setting, bad[k]), AMBLE_ERROR_INVALID,
                         setting->name);
        assert_true(amble_settings_get(&settings, setting) == setting->max);
    }
}

TEST(scaling_changes_lengths_alone) {
    amble_settings scaled = amble_settings_scaled(amble_settings_defaults(), 100);
    assert_true(scaled.radius == 30 && scaled.gravity == 2400 && scaled.swim_speed == 400);
    assert_true(scaled.coyote_time == 0.12 && scaled.mass == 80 && scaled.fly_accel == DBL_MAX);
    assert_true(scaled.max_slope == AMBLE_PI / 4 && scaled.max_slides == 4);
}

TEST(the_movers_part_is_told_from_the_walkers) {
    amble_settings usual = amble_settings_defaults(), faster = usual, lower = usual;
    assert_true(am_settings_identical(&usual, &faster));
    faster.walk_speed = 7;
    lower.crouch_height = 0.9;
    assert_false(am_settings_identical(&usual, &faster));
    assert_true(am_settings_same_for_mover(&usual, &faster));
    assert_false(am_settings_same_for_mover(&usual, &lower));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_one_row),
        cmocka_unit_test(each_row_has_the_type_of_its_field),
        cmocka_unit_test(each_row_describes_its_setting),
        cmocka_unit_test(a_setting_takes_its_whole_range_and_nothing_else),
        cmocka_unit_test(scaling_changes_lengths_alone),
        cmocka_unit_test(the_movers_part_is_told_from_the_walkers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
