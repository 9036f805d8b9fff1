/* Two dimensions: the same mover and walker, in a plane. Y may point up or down, and lengths may be
 * in any unit. Angles are in radians, from +X towards +Y.
 *
 * A 2D world is an amble_world made by amble2_world_create; amble2_ calls refuse any other. What
 * has a vector in it has an amble2_ form here. The rest is shared with 3D, and used as it is:
 * - amble_world_destroy, _advance, _tick, _save, _restore and _hash;
 * - amble_shape_release, amble_collider_destroy and amble_collider_find;
 * - amble_character_destroy, _find, _set_settings, _set_filter, _set_user, _save, _restore and
 *   _hash;
 * - settings, filters, ids, roles, owners, events, jobs and errors. */
#ifndef AMBLE_PLANAR_H
#define AMBLE_PLANAR_H

#include "planar_character.h"
#include "planar_query.h"
#include "planar_world.h"
#include "rect.h"

#endif
