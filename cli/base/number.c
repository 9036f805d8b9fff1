#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char *write_whole(char *out, uint64_t value) {
    char digits[20];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    size_t count = (size_t)(digits + sizeof digits - first);
    memcpy(out, first, count);
    return out + count;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

/* Between these, a double times the power of ten that gives it 18 digits is exact in 128 bits. */
static const double SMALLEST_EXACT = 1e-9;
static const double LARGEST_EXACT = 1e15;

/* digits / 10^places */
typedef struct Decimal {
    uint64_t digits;
    int places;
} Decimal;

static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5; exponent; exponent >>= 1, square *= square) {
        if (exponent & 1) power *= square;
    }
    return power;
}

/* Finds the whole numbers that lie, once scaled, strictly between the midpoints to the two
 * neighbouring doubles; then drops digits for as long as one of them is left. */
static Decimal shortest_decimal(double value) {
    int exponent;
    uint64_t quarters = (uint64_t)(frexp(value, &exponent) * 0x1p55); /* of its last place */
    int places = 17 - (int)floor((exponent - 1) * 0.30102999566398120);
    int shift = 55 - exponent - places;
    Wide scale = power_of_five(places);
    uint64_t below = quarters == (uint64_t)1 << 54 ? 1 : 2;
    uint64_t low = (uint64_t)((quarters - below) * scale >> shift) + 1;
    uint64_t high = (uint64_t)(((quarters + 2) * scale - 1) >> shift);
    uint64_t digits = (uint64_t)(quarters * scale >> shift);
    bool round_up = false;
    for (; places > 0 && (low + 9) / 10 <= high / 10; places--) {
        low = (low + 9) / 10;
        high /= 10;
        round_up = digits % 10 >= 5;
        digits /= 10;
    }
    digits += round_up;
    return (Decimal){digits < low ? low : digits > high ? high : digits, places};
}

static char *write_decimal(char *out, Decimal decimal) {
    char *end = write_whole(out, decimal.digits);
    int count = (int)(end - out);
    if (decimal.places == 0) return end;
    if (decimal.places < count) {
        char *point = end - decimal.places;
        memmove(point + 1, point, (size_t)decimal.places);
        *point = '.';
        return end + 1;
    }
    int lead = 2 + decimal.places - count;
    memmove(out + lead, out, (size_t)count);
    memset(out, '0', (size_t)lead);
    out[1] = '.';
    return end + lead;
}
#endif

char *number_write(char *out, double value) {
    if (signbit(value)) *out++ = '-';
    double size = fabs(value);
    if (size == 0) {
        /* Readers take "-0" for a whole number, and lose its sign. */
        return signbit(value) ? stpcpy(out, "0.0") : write_whole(out, 0);
    }
#ifdef __SIZEOF_INT128__
    if (size >= SMALLEST_EXACT && size < LARGEST_EXACT) {
        return write_decimal(out, shortest_decimal(size));
    }
#endif
    return out + snprintf(out, NUMBER_ROOM - 1, "%.17g", size);
}
