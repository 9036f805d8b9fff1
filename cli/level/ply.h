/* Stanford PLY, as text or in either byte order. */
#ifndef CLI_LEVEL_PLY_H
#define CLI_LEVEL_PLY_H

#include "base/file.h"
#include "level/mesh.h"

/* As obj_read. A problem names the header's line, or the vertex or face. */
bool ply_read(Bytes *bytes, const Limits *limits, LevelMesh *mesh, Problem *problem);

#endif
