#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

void must(amble_status status) {
    if (status) die("amble: %s", status->message);
}

void *new_array(size_t count, size_t item_size) {
    void *items = calloc(count ? count : 1, item_size);
    if (!items) die("out of memory");
    return items;
}

void *resized_array(void *items, size_t count, size_t item_size) {
    void *resized = count <= SIZE_MAX / item_size ? realloc(items, count * item_size) : NULL;
    if (!resized) die("out of memory");
    return resized;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double cpu_seconds(void) { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

double wall_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }

uint64_t draw_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

double draw_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * 0x1p-53 * (double)(draw_bits(seed) >> 11);
}

int parse_count(const char *option, const char *text) {
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > 1000000)
        die("%s takes a number from 1 to 1000000, not '%s'", option, text);
    return (int)count;
}
