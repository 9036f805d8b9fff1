#include "base/slots.h"

bool am_slots_reserve(Slots *slots, const amble_allocator *allocator) {
    return slots->first_free || ARRAY_RESERVE(allocator, slots->table, slots->table.count + 2);
}

void am_slots_add(Slots *slots, void *object, uint32_t *index, uint32_t *generation) {
    Slot *table = slots->table.items;
    if (slots->table.count == 0) table[slots->table.count++] = (Slot){0};
    if (slots->first_free) {
        *index = slots->first_free;
        slots->first_free = table[*index].next_free;
    } else {
        *index = slots->table.count++;
        table[*index].generation = 1;
    }
    table[*index].object = object;
    *generation = table[*index].generation;
}

void am_slots_remove(Slots *slots, uint32_t index) {
    Slot *slot = &slots->table.items[index];
    slot->object = NULL;
    /* A slot whose generations have run out is retired, so that no old id comes back to life. */
    if (++slot->generation == 0) return;
    slot->next_free = slots->first_free;
    slots->first_free = index;
}
