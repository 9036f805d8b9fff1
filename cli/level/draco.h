/* Draco's decoder, for C. */
#ifndef CLI_LEVEL_DRACO_H
#define CLI_LEVEL_DRACO_H

#include <stdbool.h>
#include <stddef.h>

typedef struct DracoMesh DracoMesh;

/* Null if the bytes are damaged. */
DracoMesh *draco_decode(const char *bytes, size_t size, size_t *points, size_t *corners);

/* Copies the attribute with that id, or the corners if it is negative; false if there is none. */
bool draco_copy(const DracoMesh *mesh, long id, size_t width, double *numbers);

void draco_free(DracoMesh *mesh);

#endif
