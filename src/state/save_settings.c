/* Settings are saved by number, and only where they differ from the defaults. So a new setting
 * changes no save and no hash. */
#include "base/field.h"
#include "state/record.h"

/* Format 1 holds every setting up to the last number. The first few share a word, a byte each. */
enum { FORMAT_1_BYTES = 8, FORMAT_1_SETTINGS = 39 };

static void write_setting(Stream *stream, uint64_t number, uint64_t word, uint64_t usual) {
    if (word == usual) return;
    am_put_word(stream, number);
    am_put_word(stream, word);
}

void am_settings_write(Stream *stream, const amble_settings *settings) {
    const amble_settings usual = amble_settings_defaults();
#define SETTING(number, name, ...)                                                                 \
    write_setting(stream, number, FIELD_BITS(settings->name), FIELD_BITS(usual.name));
#include "settings/table.inc"
    am_put_word(stream, 0);
}

static amble_status store_setting(void *field, size_t size, amble_setting_type type,
                                  uint64_t word) {
    REQUIRE_INTACT(word <= (type == AMBLE_SETTING_FLAG ? 1 : field_largest(size)), "is malformed");
    field_store(field, size, word);
    return AMBLE_OK;
}

static amble_status read_setting(amble_settings *settings, uint64_t wanted, uint64_t word) {
    switch (wanted) {
#define SETTING(number, name, type, ...)                                                           \
    case number:                                                                                   \
        return store_setting(&settings->name, sizeof settings->name, type, word);
#include "settings/table.inc"
    default: FAIL(AMBLE_ERROR_TOO_NEW, "data", "data holds a setting of a later version of Amble");
    }
}

static amble_status read_format_1(Stream *stream, amble_settings *settings) {
    uint64_t bytes = am_get_word(stream, UINT64_MAX), number = 1;
    for (; number <= FORMAT_1_BYTES; number++, bytes >>= 8)
        TRY(read_setting(settings, number, bytes & 0xff));
    for (; number <= FORMAT_1_SETTINGS; number++)
        TRY(read_setting(settings, number, am_get_word(stream, UINT64_MAX)));
    return AMBLE_OK;
}

static amble_status read_changes(Stream *stream, amble_settings *settings) {
    for (uint64_t number; (number = am_get_word(stream, UINT16_MAX)) != 0;)
        TRY(read_setting(settings, number, am_get_word(stream, UINT64_MAX)));
    return AMBLE_OK;
}

amble_status am_settings_read(Stream *stream, amble_settings *settings) {
    *settings = amble_settings_defaults();
    TRY(stream->version == 1 ? read_format_1(stream, settings) : read_changes(stream, settings));
    REQUIRE_INTACT(!stream->broken && !amble_settings_check(settings),
                   "holds a setting that is out of range");
    return AMBLE_OK;
}
