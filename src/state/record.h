/* A character's record in saved data. Restoring takes two steps, so that it is all or nothing: the
 * first checks and allocates, and the second cannot fail. */
#ifndef AM_STATE_RECORD_H
#define AM_STATE_RECORD_H

#include "character/character.h"
#include "settings/settings.h"
#include "state/stream.h"

/* A record that has been read, and is ready to go into its character. */
typedef struct Staged {
    Character *character;
    amble_state state;
    amble_settings settings;
    const amble_filter *filter;
    Stream meetings; /* at their list, for which the character has room */
} Staged;

/* `before` is the settings of the record before this in the same data, or null. */
void am_record_write(Stream *stream, const amble_world *world, const Character *character,
                     const amble_settings *before);

/* On failure there is nothing to discard. */
amble_status am_record_stage(Stream *stream, amble_world *world, Character *character,
                             const amble_settings *before, Staged *staged);

/* Makes room for those that are to become solid. */
amble_status am_records_reserve(amble_world *world, const Staged *staged, uint32_t count);
void am_record_commit(amble_world *world, Staged *staged);
void am_record_discard(amble_world *world, Staged *staged);

/* The parts of a record. */
void am_state_write(Stream *stream, const amble_state *state);
/* The world may be null, unless the format is an earlier one. */
amble_status am_state_read(Stream *stream, const amble_world *world, amble_state *state);
amble_status am_state_check(const amble_state *state);
void am_settings_write(Stream *stream, const amble_settings *settings);
amble_status am_settings_read(Stream *stream, amble_settings *settings);

#endif
