/* The MagicaVoxel reader: the bytes of a .vox file in, cells out. */
#ifndef CLI_LEVEL_VOX_H
#define CLI_LEVEL_VOX_H

#include <amble/voxels.h>

/* A file past one of these is refused before any cell is made. */
enum {
    VOX_MAX_CELLS = 40000000, /* in the scene, each use of a model counted */
    VOX_MAX_NODES = 1000000,  /* of the scene graph, each use counted; also models, and layers */
    VOX_MAX_DEPTH = 256,      /* of the scene graph */
    VOX_MAX_MODEL_SIZE = 256  /* along each axis: the format has a byte for a coordinate */
};

typedef struct VoxCell {
    amble_cell cell;
    uint16_t material; /* the colour's index, from 1 to 255 */
} VoxCell;

typedef struct VoxScene {
    VoxCell *cells; /* where models overlap, a later cell replaces an earlier one */
    size_t count;
    char error[160]; /* the cause of a failure, without the file's name */
} VoxScene;

/* Reads what is visible in the first frame, turned from the file's Z up to Y up: the file's cell
 * (x, y, z) becomes (x, z, -1 - y). A file with no scene graph has its models' corners at the
 * origin. On failure there are no cells, and nothing to release. */
bool vox_read(const void *bytes, size_t size, VoxScene *scene);

void vox_release(VoxScene *scene);

#endif
