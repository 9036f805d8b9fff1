/* Prints the hash of the self-check's simulation, for `make golden` to record. */
#include <stdio.h>

#include "self_check/self_check.h"

int main(void) {
    uint64_t hash;
    if (am_self_check_hash(&hash)) return 1;
    printf("0x%016llx\n", (unsigned long long)hash);
    return 0;
}
