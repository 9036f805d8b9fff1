/* Edits to saved data that get past its checksum. This follows docs/rollback.md, and shares no code
 * with the library. */
#ifndef TESTS_STATE_FORGERY_H
#define TESTS_STATE_FORGERY_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t word_at(const unsigned char *data, size_t index) {
    uint64_t word = 0;
    for (int byte = 7; byte >= 0; byte--) word = word << 8 | data[8 * index + byte];
    return word;
}

static inline void set_word(unsigned char *data, size_t index, uint64_t word) {
    for (int byte = 0; byte < 8; byte++) data[8 * index + byte] = (unsigned char)(word >> 8 * byte);
}

/* Makes the header's size and checksum right. There must be room for a header. */
static inline void reseal(unsigned char *data, size_t size) {
    uint64_t hash = word_at(data, 0);
    for (size_t index = 3; index < size / 8; index++) {
        hash ^= word_at(data, index);
        hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    set_word(data, 1, size);
    set_word(data, 2, hash);
}

#endif
