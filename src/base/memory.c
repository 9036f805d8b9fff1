#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

amble_status am_no_memory(void) {
    FAIL(AMBLE_ERROR_NO_MEMORY, "", "out of memory: the allocator refused");
}

static size_t block_size(size_t count, size_t item_size) { return count ? count * item_size : 1; }

void *am_allocate(const amble_allocator *allocator, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) return NULL;
    size_t size = block_size(count, item_size);
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

void *am_allocate_zeroed(const amble_allocator *allocator, size_t count, size_t item_size) {
    void *memory = am_allocate(allocator, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void am_release(const amble_allocator *allocator, void *memory, size_t count, size_t item_size) {
    if (!memory) return;
    if (allocator->release) {
        allocator->release(allocator->context, memory, block_size(count, item_size));
    } else {
        free(memory);
    }
}

bool am_grow(const amble_allocator *allocator, void *items_pointer, uint32_t *capacity,
             size_t wanted, size_t item_size) {
    if (wanted > UINT32_MAX / 2) return false;
    size_t roomy = (size_t)*capacity + *capacity / 2;
    size_t count = wanted > roomy ? wanted : roomy;
    void *grown = am_allocate(allocator, count, item_size);
    if (!grown) return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    if (items) memcpy(grown, items, *capacity * item_size);
    am_release(allocator, items, *capacity, item_size);
    memcpy(items_pointer, &grown, sizeof grown);
    *capacity = (uint32_t)count;
    return true;
}
