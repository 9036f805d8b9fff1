/* Any bytes, as OBJ, PLY, STL or glTF, give a sound mesh or a cause. */
#include "base/vector.h"
#include "level/mesh.h"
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

static MeshReader *reader_for(const char *text) {
    if (starts_with(text, "ply")) return ply_read;
    if (starts_with(text, "solid")) return stl_read;
    return starts_with(text, "glTF") || starts_with(text, "{") ? gltf_read : obj_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Problem problem = {0};
    Import import = {.bytes = copy_of(data, size), .limits = &SMALL_LIMITS, .problem = &problem};
    if (reader_for(import.bytes.data)(&import)) {
        insist_on_sound(&import.mesh);
    } else {
        insist_on_cause(&problem);
    }
    level_mesh_free(&import.mesh);
    free(import.bytes.data);
    return 0;
}
