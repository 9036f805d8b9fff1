#include "base/slots.h"

bool am_slots_reserve(Slots *slots, const amble_allocator *allocator) {
    return slots->first_free ||
           am_paged_reserve(&slots->table, allocator, slots->table.count + 2, sizeof(Slot));
}

void am_slots_add(Slots *slots, const amble_world *world, void *object, uint32_t *index,
                  uint32_t *generation) {
    if (slots->table.count == 0) *slot_at(slots, slots->table.count++) = (Slot){0};
    slots->first_generation = first_generation_in(world);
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
