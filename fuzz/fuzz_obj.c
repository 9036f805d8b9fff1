/* Any bytes, as OBJ or as PLY, give a sound mesh or a cause. */
#include "base/vector.h"
#include "level/obj.h"
#include "level/ply.h"
#include "small_limits.h"

static void insist_on_sound(const LevelMesh *mesh) {
    if (mesh->triangles.count > SMALL_LIMITS.triangles) abort();
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        for (int k = 0; k < 3; k++) {
            uint32_t corner = mesh->triangles.items[i].corners[k];
            if (corner >= mesh->vertices.count) abort();
            if (!isfinite(length(mesh->vertices.items[corner]))) abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = copy_of(data, size);
    LevelMesh mesh = {0};
    Problem problem = {0};
    bool is_ply = strncmp(bytes.data, "ply", 3) == 0;
    if ((is_ply ? ply_read : obj_read)(&bytes, &SMALL_LIMITS, &mesh, &problem)) {
        insist_on_sound(&mesh);
    } else {
        insist_on_cause(&problem);
    }
    level_mesh_free(&mesh);
    free(bytes.data);
    return 0;
}
