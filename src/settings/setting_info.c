/* The public face of the table. */
#include "base/error.h"
#include "base/field.h"
#include "settings/settings.h"

typedef struct SettingRow {
    amble_setting_info info;
    size_t size;
    amble_error refusal;
} SettingRow;

static const SettingRow SETTING_ROWS[] = {
#define SETTING(number, name, type, initial, least, most, rule, unit, slider, choices, help)       \
    {{#name, GROUP, help, choices, type, unit, offsetof(amble_settings, name), initial, least,     \
      most, slider},                                                                               \
     sizeof(((amble_settings *)0)->name),                                                          \
     {AMBLE_ERROR_INVALID, #name, #name " " rule}},
#include "settings/table.inc"
};

enum { SETTING_COUNT = sizeof SETTING_ROWS / sizeof *SETTING_ROWS };

const amble_setting_info *amble_setting_at(size_t index) {
    return index < SETTING_COUNT ? &SETTING_ROWS[index].info : NULL;
}

const amble_setting_info *amble_setting_find(const char *name) {
    size_t length = name ? strlen(name) : 0;
    for (size_t i = 0; name && i < SETTING_COUNT; i++) {
        const amble_setting_info *info = &SETTING_ROWS[i].info;
        if (strlen(info->name) == length && memcmp(info->name, name, length) == 0) return info;
    }
    return NULL;
}

/* By its offset, so that a copy of an amble_setting_info serves too. */
static const SettingRow *row_of_setting(const amble_setting_info *setting) {
    for (size_t i = 0; setting && i < SETTING_COUNT; i++)
        if (SETTING_ROWS[i].info.offset == setting->offset) return &SETTING_ROWS[i];
    return NULL;
}

double amble_settings_get(const amble_settings *settings, const amble_setting_info *setting) {
    const SettingRow *row = row_of_setting(setting);
    if (!settings || !row) return 0;
    const void *field = (const char *)settings + row->info.offset;
    if (row->info.type == AMBLE_SETTING_REAL) return *(const double *)field;
    return (double)field_load(field, row->size);
}

amble_status amble_settings_set(amble_settings *settings, const amble_setting_info *setting,
                                double value) {
    const SettingRow *row = row_of_setting(setting);
    REQUIRE_DEF(settings, amble_settings_defaults);
    REQUIRE(row, "setting", "must come from amble_setting_at() or amble_setting_find()");
    if (!(value >= row->info.min && value <= row->info.max)) return &row->refusal;
    void *field = (char *)settings + row->info.offset;
    if (row->info.type == AMBLE_SETTING_REAL) {
        *(double *)field = value;
        return AMBLE_OK;
    }
    /* As a double, UINT64_MAX rounds up to a number that is one too large. */
    uint64_t whole = value == (double)UINT64_MAX ? UINT64_MAX : (uint64_t)value;
    if ((double)whole != value) return &row->refusal;
    field_store(field, row->size, whole);
    return AMBLE_OK;
}
