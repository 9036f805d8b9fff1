#include "base/slots.h"

#include <time.h>

/* Older systems from Microsoft, Apple and Google lack C11's clock. */
static uint64_t clock_reading(void) {
#if defined(TIME_UTC) && !defined(__APPLE__) && !defined(__ANDROID__)
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
#else
    return (uint64_t)clock();
#endif
}

/* It has 30 bits, which JavaScript holds without allocating. */
uint32_t am_first_generation(const amble_world *world) {
    const uint64_t mix = 0x9e3779b97f4a7c15u;
    return (uint32_t)(((uintptr_t)world * mix + clock_reading()) * mix >> 34);
}

bool am_slots_reserve(Slots *slots, const amble_allocator *allocator) {
    return slots->first_free ||
           am_paged_reserve(&slots->table, allocator, slots->table.count + 2, sizeof(Slot));
}

void am_slots_add(Slots *slots, void *object, uint32_t *index, uint32_t *generation) {
    if (slots->table.count == 0) *slot_at(slots, slots->table.count++) = (Slot){0};
    if (slots->first_free) {
        *index = slots->first_free;
        slots->first_free = slot_at(slots, *index)->next_free;
    } else {
        *index = slots->table.count++;
        slot_at(slots, *index)->generation = slots->first_generation;
    }
    slot_at(slots, *index)->object = object;
    *generation = slot_at(slots, *index)->generation;
}

void am_slots_remove(Slots *slots, uint32_t index) {
    Slot *slot = slot_at(slots, index);
    slot->object = NULL;
    /* A slot whose generations have run out is retired, so that no old id comes back to life. */
    if (++slot->generation - slots->first_generation == SLOT_GENERATIONS) return;
    slot->next_free = slots->first_free;
    slots->first_free = index;
}

void am_slots_release(Slots *slots, const amble_allocator *allocator) {
    am_paged_release(&slots->table, allocator, sizeof(Slot));
}
