/* Level files, told apart by their extensions. A problem does not name the file. */
#ifndef CLI_LEVEL_LEVEL_H
#define CLI_LEVEL_LEVEL_H

#include "level/mesh.h"
#include "level/vox.h"

/* Whether a path has the extension of a level file. */
bool level_is_known(const char *path);

/* Reads OBJ, glTF, GLB, FBX, STL or PLY into an empty mesh, which stays empty on failure. */
bool level_read_mesh(const char *path, const Limits *limits, LevelMesh *mesh, Problem *problem);

/* Reads a MagicaVoxel file. Release the cells with vox_release. */
bool level_read_cells(const char *path, const Limits *limits, VoxScene *cells, Problem *problem);

#endif
