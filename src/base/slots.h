/* A table of objects behind generation-checked ids. Index 0 is never used. Each world's
 * generations start at a number of its own, so that one world's ids name nothing in another. */
#ifndef AM_BASE_SLOTS_H
#define AM_BASE_SLOTS_H

#include "base/error.h"
#include "base/paged.h"

typedef struct Slot {
    void *object; /* null while free */
    uint32_t generation;
    uint32_t next_free;
} Slot;

typedef struct Slots {
    Paged table;
    uint32_t first_free;
    uint32_t first_generation; /* the same in all tables of a world */
} Slots;

/* A slot is used this many times, and then retired. */
enum { SLOT_GENERATIONS = 1 << 16 };

/* The index of an owner that has been destroyed: not null, and never in use. */
#define GONE_INDEX UINT32_MAX

/* For a new world. It follows the address, which no other living world has, and the time, at which
 * no destroyed world was made. So it differs from run to run, and must decide nothing else. */
uint32_t am_first_generation(const amble_world *world);

/* Whether an id of any kind was never of the world that these slots are in. */
#define IS_FOREIGN(slots, id)                                                                      \
    ((id).index != 0 && (id).index != GONE_INDEX &&                                                \
     (uint32_t)((id).generation - (slots)->first_generation) >= SLOT_GENERATIONS)

#define REQUIRE_OWN_ID(slots, id, field_name)                                                      \
    do {                                                                                           \
        if (IS_FOREIGN(slots, id))                                                                 \
            FAIL(AMBLE_ERROR_STALE_ID, field_name, field_name " has an id from another world");    \
    } while (0)

static inline Slot *slot_at(const Slots *slots, uint32_t index) {
    return paged_at(&slots->table, index, sizeof(Slot));
}

/* Makes sure that the next am_slots_add cannot fail. */
bool am_slots_reserve(Slots *slots, const amble_allocator *allocator);
void am_slots_add(Slots *slots, void *object, uint32_t *index, uint32_t *generation);
void am_slots_remove(Slots *slots, uint32_t index);
void am_slots_release(Slots *slots, const amble_allocator *allocator);

/* Null if the id is null or stale. */
static inline void *slots_get(const Slots *slots, uint32_t index, uint32_t generation) {
    if (index >= slots->table.count) return NULL;
    const Slot *slot = slot_at(slots, index);
    return slot->generation == generation ? slot->object : NULL;
}

#endif
