#include "level/model.h"

bool model_is_known(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb") ||
           path_has_extension(path, ".fbx") || path_has_extension(path, ".stl") ||
           path_has_extension(path, ".ply");
}

bool model_read(const char *path, const Bytes *bytes, const Limits *limits, LevelMesh *mesh,
                Problem *problem) {
    (void)path, (void)bytes, (void)limits, (void)mesh;
    return problem_set(problem, "this command was built without Assimp, which reads such files: "
                                "install it and build again, or export the level as OBJ");
}
