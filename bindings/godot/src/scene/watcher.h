/* Godot tells only a node itself that it has moved. So each shape's node gets an internal child,
 * which wakes its body, and a level that stands still is not polled. */
#ifndef AMBLE_GODOT_WATCHER_H
#define AMBLE_GODOT_WATCHER_H

#include "engine/classes.h"

extern const Class WATCHER[2];

/* A node may be too busy to take a child, so this takes effect at `watchers_attach`. */
void watch(Object node, ObjectId body);
void watchers_attach(void);
void watchers_forget(void);

#endif
