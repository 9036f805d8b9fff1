#include "base/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool list_grow(void *address_of_items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t roomier = *capacity + *capacity / 2 + 4;
    if (roomier < wanted) roomier = wanted;
    if (roomier > SIZE_MAX / item_size) return false;
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, roomier * item_size);
    if (!items) return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = roomier;
    return true;
}
