/* Wavefront OBJ files. */
#ifndef CLI_LEVEL_OBJ_H
#define CLI_LEVEL_OBJ_H

#include "base/file.h"
#include "level/mesh.h"

/* Reads the faces of a file's bytes, which it may decode in place, into an empty mesh. A problem
 * names the line. Free the mesh in either case. */
bool obj_read(Bytes *bytes, const Limits *limits, LevelMesh *mesh, Problem *problem);

#endif
