#include <amble/base.h>

#include "base/behaviour.h"

#define VERSION_TEXT(major, minor, patch) #major "." #minor "." #patch
#define EXPANDED_VERSION_TEXT(major, minor, patch) VERSION_TEXT(major, minor, patch)

const char *amble_version(void) {
    return EXPANDED_VERSION_TEXT(AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR, AMBLE_VERSION_PATCH);
}

uint32_t amble_behaviour_version(void) { return BEHAVIOUR_VERSION; }
