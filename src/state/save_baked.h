/* Baked shapes as bytes. docs/streaming.md has the format. */
#ifndef AM_STATE_SAVE_BAKED_H
#define AM_STATE_SAVE_BAKED_H

#include "shape/heightfield.h"
#include "shape/hull.h"
#include "shape/mesh.h"
#include "state/stream.h"

void am_mesh_write(Stream *stream, const Mesh *mesh);

/* Fills a new mesh from the rest of a stream. */
amble_status am_mesh_read(Stream *stream, Mesh *mesh);

#endif
