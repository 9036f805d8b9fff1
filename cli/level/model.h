/* glTF, GLB, FBX, STL and PLY files, through Assimp. */
#ifndef CLI_LEVEL_MODEL_H
#define CLI_LEVEL_MODEL_H

#include "base/file.h"
#include "level/mesh.h"

bool model_is_known(const char *path);

/* Reads the file at `path`, whose bytes are given too, into an empty mesh. Free the mesh in either
 * case. */
bool model_read(const char *path, const Bytes *bytes, const Limits *limits, LevelMesh *mesh,
                Problem *problem);

#endif
