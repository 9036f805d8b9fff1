/* Allocation through the host's allocator, and arrays that grow. */
#ifndef AM_BASE_MEMORY_H
#define AM_BASE_MEMORY_H

#include <amble/base.h>

/* Null on failure or overflow. A count of 0 gives a valid block. The memory is not cleared. */
void *am_allocate(const amble_allocator *allocator, size_t count, size_t item_size);
void *am_allocate_zeroed(const amble_allocator *allocator, size_t count, size_t item_size);

/* Takes the count and size that the block was allocated with. Null is allowed. */
void am_release(const amble_allocator *allocator, void *memory, size_t count, size_t item_size);

/* All zero is an empty array. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Makes room for `wanted` items in all. False if it cannot; the array is then as it was. */
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     am_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))

/* The address of a new last item, or null. */
#define ARRAY_APPEND(allocator, array)                                                             \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) ? &(array).items[(array).count++]  \
                                                                : NULL)

/* Adds a last item. False if it cannot. */
#define ARRAY_PUSH(allocator, array, ...)                                                          \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) &&                                 \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

#define ARRAY_RELEASE(allocator, array)                                                            \
    (am_release(allocator, (array).items, (array).capacity, sizeof *(array).items),                \
     (array).items = NULL, (array).count = (array).capacity = 0)

/* Whether to give a buffer back: it has been larger than it need be so many times in a row. */
static inline bool has_long_been_spare(uint8_t *times, bool spare, uint8_t patience) {
    *times = spare && *times < patience ? *times + 1 : 0;
    return *times == patience;
}

bool am_grow(const amble_allocator *allocator, void *items_pointer, uint32_t *capacity,
             size_t wanted, size_t item_size);

#endif
