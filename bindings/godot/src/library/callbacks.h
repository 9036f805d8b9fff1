/* What the library calls in place of a script's Callables. Each function is named after the field
 * that the generated code puts it in, and may run on any thread. */
#ifndef AMBLE_GODOT_CALLBACKS_H
#define AMBLE_GODOT_CALLBACKS_H

#include "library/types.h"

/* The context of one struct's callbacks. */
struct Hooks {
    Variant giver; /* kept, since a Callable does not keep its object */
    Variant callables[2];
    bool released; /* by the library, once a call has taken it */
};

Hooks *hooks_new(Variant giver);
/* Null is allowed. */
void hooks_free(void *context);

bool on_accept(void *hooks, const amble_owner *owner);
amble_role on_role_of(void *hooks, const amble_owner *grid, uint16_t material, amble_role role);
double on_distance(void *hooks, amble_vec3 point);
bool on_read(void *hooks, amble_cell cell, uint16_t *material);
void on_gather(void *hooks, amble_aabb box, amble_sink *sink);

/* Godot's WorkerThreadPool. */
extern const amble_jobs WORKERS;

#endif
