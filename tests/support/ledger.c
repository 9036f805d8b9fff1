#include "support/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "support/check.h"

typedef union Label {
    size_t size;
    max_align_t alignment;
} Label;

static void *allocate(void *context, size_t size) {
    Ledger *ledger = context;
    if (++ledger->requests == ledger->refuse) return NULL;
    Label *label = malloc(sizeof *label + size);
    if (!label) return NULL;
    label->size = size;
    ledger->blocks++;
    ledger->bytes += size;
    if (ledger->bytes > ledger->most_bytes) ledger->most_bytes = ledger->bytes;
    return memset(label + 1, 0xA5, size); /* so that nothing can rely on fresh memory being zero */
}

static void release(void *context, void *memory, size_t size) {
    Ledger *ledger = context;
    Label *label = (Label *)memory - 1;
    assert_int_equal(size, label->size);
    ledger->blocks--;
    ledger->bytes -= size;
    free(label);
}

amble_allocator ledger_allocator(Ledger *ledger) {
    return (amble_allocator){allocate, release, ledger};
}
