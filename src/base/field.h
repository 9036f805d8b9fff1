/* The bits of a field of 1, 2, 4 or 8 bytes, as one word. Tables of fields are built on this. */
#ifndef AM_BASE_FIELD_H
#define AM_BASE_FIELD_H

#include <stdint.h>
#include <string.h>

/* Every member starts at the first byte, whatever the machine's byte order. */
typedef union FieldBits {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} FieldBits;

static inline uint64_t field_load(const void *field, size_t size) {
    FieldBits bits;
    switch (size) {
    case 1: memcpy(&bits, field, 1); return bits.u8;
    case 2: memcpy(&bits, field, 2); return bits.u16;
    case 4: memcpy(&bits, field, 4); return bits.u32;
    default: memcpy(&bits, field, 8); return bits.u64;
    }
}

static inline void field_store(void *field, size_t size, uint64_t word) {
    switch (size) {
    case 1: memcpy(field, &(uint8_t){(uint8_t)word}, 1); break;
    case 2: memcpy(field, &(uint16_t){(uint16_t)word}, 2); break;
    case 4: memcpy(field, &(uint32_t){(uint32_t)word}, 4); break;
    default: memcpy(field, &word, 8);
    }
}

static inline uint64_t field_largest(size_t size) { return UINT64_MAX >> (64 - 8 * size); }

#define FIELD_BITS(field) field_load(&(field), sizeof(field))

#endif
