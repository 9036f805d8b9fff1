/* AmbleWorld: the C library itself, apart from any scene. Its methods are generated. */
#ifndef AMBLE_GODOT_WORLD_H
#define AMBLE_GODOT_WORLD_H

#include "engine/classes.h"

const Class *world_class(void);
void world_class_free(void);

#endif
