/* A table of objects behind generation-checked ids. Index 0 is never used. */
#ifndef AM_BASE_SLOTS_H
#define AM_BASE_SLOTS_H

#include "base/paged.h"

typedef struct Slot {
    void *object; /* null while free */
    uint32_t generation;
    uint32_t next_free;
} Slot;

typedef struct Slots {
    Paged table;
    uint32_t first_free;
} Slots;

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
