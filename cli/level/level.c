#include "level/level.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "level/model.h"
#include "level/obj.h"
#include "level/ply.h"

static const char LFS_POINTER[] = "version https://git-lfs";

/* A scene from someone else must not make the command wait on a pipe or a device. */
static bool read_level_file(const char *path, const Limits *limits, Bytes *bytes,
                            Problem *problem) {
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return problem_set(problem, "not an ordinary file");
    }
    if (!file_read(path, limits->level_bytes, bytes, problem)) return false;
    if (strncmp(bytes->data, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        return problem_set(problem, "this is a Git LFS pointer, not the level: run git lfs pull");
    }
    return bytes->size || problem_set(problem, "the file is empty");
}

bool level_is_known(const char *path) {
    return path_has_extension(path, ".obj") || path_has_extension(path, ".ply") ||
           path_has_extension(path, ".vox") || model_is_known(path);
}

static bool read_faces(const Model *model, LevelMesh *mesh) {
    if (model_is_known(model->path)) return model_read(model, mesh);
    return (path_has_extension(model->path, ".ply") ? ply_read : obj_read)(
        model->bytes, model->limits, mesh, model->problem);
}

bool level_read_mesh(const char *path, const Limits *limits, LevelMesh *mesh, Problem *problem) {
    if (path_has_extension(path, ".vox")) {
        return problem_set(problem, "a .vox file holds cells: use \"shape\": \"voxels\"");
    }
    if (!level_is_known(path)) {
        return problem_set(problem, "a level's name must end in .obj, .gltf, .glb, .fbx, .stl, "
                                    ".ply or .vox");
    }
    Bytes bytes = {0};
    bool read = read_level_file(path, limits, &bytes, problem) &&
                read_faces(&(Model){path, &bytes, limits, problem}, mesh);
    free(bytes.data);
    if (read && mesh->triangles.count == 0) read = problem_set(problem, "the file has no faces");
    if (!read) level_mesh_free(mesh);
    return read;
}

bool level_read_cells(const char *path, const Limits *limits, VoxScene *cells, Problem *problem) {
    Bytes bytes = {0};
    bool read =
        read_level_file(path, limits, &bytes, problem) &&
        (vox_read(bytes.data, bytes.size, cells) || problem_set(problem, "%s", cells->error));
    free(bytes.data);
    return read;
}
