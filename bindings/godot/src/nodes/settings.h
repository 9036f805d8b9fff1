/* AmbleSettings: a resource with one property for each entry of the library's table. */
#ifndef AMBLE_GODOT_SETTINGS_H
#define AMBLE_GODOT_SETTINGS_H

#include "engine/classes.h"

typedef struct Settings {
    Instance base;
    amble_settings values;
    uint64_t edits;
} Settings;

amble_settings settings_defaults(void);
const Class *settings_class(void);
void settings_class_free(void);

#endif
