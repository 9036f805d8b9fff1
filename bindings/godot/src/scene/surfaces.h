/* How the ground feels to the walker: `amble_friction` and `amble_speed`, from a node's metadata or
 * a tile's custom data. Each pair of values becomes one of Amble's materials, and 0 is the neutral
 * one. */
#ifndef AMBLE_GODOT_SURFACES_H
#define AMBLE_GODOT_SURFACES_H

#include "scene/space.h"

uint16_t material_of_node(Space *space, Object node);
uint16_t material_of_tile(const Body *layer, Variant tile_data);

#endif
