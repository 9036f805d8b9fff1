#include "base/input_limits.h"

#define MEBIBYTE ((size_t)1 << 20)

const Limits USUAL_LIMITS = {
    .scene_bytes = 256 * MEBIBYTE,
    .level_bytes = 2048 * MEBIBYTE,
    .json_values = 20000000,
    .json_depth = 64,
    .triangles = 20000000,
    .vertices = 60000000,
    .concave_corners = 10000,
    .parts = 1000000,
    .ignored = 10000000,
    .fill_chunks = 1000000,
    .ticks = 10000000,
    .characters = 1000000,
    .world_bytes = 4000 * MEBIBYTE,
};
