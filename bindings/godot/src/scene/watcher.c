#include "scene/watcher.h"

#include "scene/space.h"

enum { NOTIFICATION_TRANSFORM_CHANGED = 2000, INTERNAL_MODE_BACK = 2 };

typedef struct Watcher {
    Instance base;
    ObjectId body;
} Watcher;

static struct { ObjectId key, value; /* a node, and its body */ } * waiting;

static void notify(void *self, int32_t what) {
    if (what == NOTIFICATION_TRANSFORM_CHANGED) spaces_wake(((Watcher *)self)->body);
}

const Class WATCHER[] = {{"AmbleWatcher2D", "Node2D", .size = sizeof(Watcher), .notify = notify},
                         {"AmbleWatcher3D", "Node3D", .size = sizeof(Watcher), .notify = notify}};

void watch(Object node, ObjectId body) {
    ObjectId id = gd.object_get_instance_id(node);
    hmput(waiting, id, body);
}

static void attach(Object node, ObjectId body) {
    Scope scope = {0};
    const Class *of = &WATCHER[IS(node, "Node3D") ? IN_3D : IN_2D];
    Variant name = from_text(&scope, of->name);
    Watcher *watcher =
        instance_of(to_object(CALL(&scope, from_node(node), "get_node_or_null", name)), of);
    if (watcher) {
        watcher->body = body;
    } else {
        watcher = instance_new(of);
        watcher->body = body;
        Variant child = from_node(watcher->base.object);
        CALL(&scope, child, "set_name", name);
        CALL(&scope, child, "set_notify_transform", from_bool(true));
        CALL(&scope, from_node(node), "add_child", child, from_bool(false),
             from_int(INTERNAL_MODE_BACK));
    }
    scope_close(&scope);
}

void watchers_attach(void) {
    /* Adding a child runs the game's handlers, which may ask for more. */
    __typeof__(waiting) taken = waiting;
    waiting = NULL;
    for (ptrdiff_t i = 0; i < hmlen(taken); i++) {
        Object node = gd.object_get_instance_from_id(taken[i].key);
        if (node) attach(node, taken[i].value);
    }
    hmfree(taken);
}

void watchers_forget(void) { hmfree(waiting); }
