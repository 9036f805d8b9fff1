/* An allocator that keeps accounts, and can refuse one chosen request. For one thread. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include <amble/base.h>

typedef struct Ledger {
    size_t requests;
    size_t refuse;        /* the number of the request to refuse, from 1; 0 refuses none */
    size_t blocks, bytes; /* held now */
    size_t most_bytes;    /* ever held */
} Ledger;

/* Fails the test if a block is released with another size than it was allocated with. */
amble_allocator ledger_allocator(Ledger *ledger);

#endif
