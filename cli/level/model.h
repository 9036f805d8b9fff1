/* glTF, GLB, FBX and STL files, through Assimp. */
#ifndef CLI_LEVEL_MODEL_H
#define CLI_LEVEL_MODEL_H

#include "base/file.h"
#include "level/mesh.h"

enum { DEEPEST_NODE = 1000 };

typedef struct Model {
    const char *path;
    Bytes *bytes; /* of the file; they may be decoded in place */
    const Limits *limits;
    Problem *problem;
} Model;

bool model_is_known(const char *path);

/* Reads into an empty mesh. Free the mesh in either case. */
bool model_read(const Model *model, LevelMesh *mesh);

/* The steps of model_read. Assimp reads some broken or unusual files as if they were sound, so each
 * format is checked first. */
bool model_check_gltf(const Model *model);
bool model_check_stl(const Model *model);
bool model_import(const Model *model, LevelMesh *mesh);

#endif
