/* The little C that JavaScript needs beside the library: memory, and callbacks. */
#ifndef AMBLE_JS_GLUE_H
#define AMBLE_JS_GLUE_H

#include <amble/amble.h>
#include <amble/planar.h>

#define HOST(name) __attribute__((import_module("host"), import_name(#name))) host_##name

/* JavaScript provides these. Each context is a handle to a JavaScript object. */
bool HOST(accept)(void *context, const amble_owner *owner);
amble_role HOST(role_of)(void *context, const amble_owner *grid, uint16_t material,
                         amble_role role);
double HOST(distance)(void *context, amble_vec3 point);
/* The cell's material, or -1 if it is not loaded. */
int32_t HOST(read_cell)(void *context, int32_t x, int32_t y, int32_t z);
void HOST(gather)(void *context, amble_aabb box, amble_sink *sink);
bool HOST(plan)(void *context, amble_tick *tick);
void HOST(after)(void *context, amble_tick *tick);
void HOST(release)(void *context);
void HOST(line)(void *context, amble_vec3 from, amble_vec3 to, uint32_t colour);
void HOST(text)(void *context, amble_vec3 at, const char *text);
void HOST(line2d)(void *context, amble2_vec from, amble2_vec to, uint32_t colour);
void HOST(text2d)(void *context, amble2_vec at, const char *text);

void *amble_js_allocate(size_t size);
void amble_js_free(void *memory);

/* Each points a struct's callbacks at the functions above, so the compiler checks their types. */
void amble_js_hook_filter(amble_filter *filter, bool accept, bool role_of);
void amble_js_hook_sdf(amble_sdf_def *def);
void amble_js_hook_voxels(amble_voxels_def *def);
void amble_js_hook_source(amble_source_def *def);
void amble_js_hook_move(amble_custom_move *move, bool plan, bool after);
void amble_js_hook_draw(amble_draw *draw);
void amble2_js_hook_draw(amble2_draw *draw);

#endif
