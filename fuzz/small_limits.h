/* Limits that a fuzzer can reach, and that keep each of its runs short. */
#ifndef FUZZ_SMALL_LIMITS_H
#define FUZZ_SMALL_LIMITS_H

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/input_limits.h"

static const Limits SMALL_LIMITS = {.level_bytes = 1 << 20,
                                    .json_values = 5000,
                                    .json_depth = 24,
                                    .triangles = 1000,
                                    .vertices = 1000,
                                    .concave_corners = 100,
                                    .parts = 200,
                                    .ignored = 100,
                                    .fill_chunks = 200,
                                    .ticks = 100000,
                                    .characters = 8,
                                    .world_bytes = 8 << 20};

static inline Bytes copy_of(const uint8_t *data, size_t size) {
    Bytes bytes = {calloc(size + 1, 1), size};
    if (!bytes.data) abort();
    if (size) memcpy(bytes.data, data, size);
    return bytes;
}

/* A refusal must give its cause, on one line. */
static inline void insist_on_cause(const Problem *problem) {
    if (!problem->found || !problem->text[0] || strchr(problem->text, '\n')) abort();
}

#endif
