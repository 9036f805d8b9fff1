/* Arrays that grow. */
#ifndef CLI_BASE_LIST_H
#define CLI_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* Starts out all zero; `items` is freed with free. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items. False if there is no memory. */
#define LIST_RESERVE(list, more)                                                                   \
    ((list).count + (more) <= (list).capacity ||                                                   \
     list_grow(&(list).items, &(list).capacity, (list).count + (more), sizeof *(list).items))

/* Appends an item. False if there is no memory. */
#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))

bool list_grow(void *address_of_items, size_t *capacity, size_t wanted, size_t item_size);

#endif
