/* Any bytes give cells within range, or a cause. */
#include <stdlib.h>

#include "level/vox.h"

static bool is_index(int32_t index) { return index >= -AMBLE_MAX_CELL && index <= AMBLE_MAX_CELL; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    VoxScene scene;
    if (!vox_read(data, size, &scene)) {
        if (!scene.error[0] || scene.count) abort();
        return 0;
    }
    for (size_t i = 0; i < scene.count; i++) {
        VoxCell cell = scene.cells[i];
        if (!is_index(cell.cell.x) || !is_index(cell.cell.y) || !is_index(cell.cell.z)) abort();
        if (cell.material < 1 || cell.material > 255) abort();
    }
    vox_release(&scene);
    return 0;
}
