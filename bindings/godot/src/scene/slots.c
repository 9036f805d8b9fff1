#include "scene/slots.h"

/* Godot searches all of an object's shapes for the owner of one. */
enum { MOST_SEARCHED = 64 };

/* A method that the physics servers have for bodies and for areas: [is_area][dimension]. */
#define SERVER_METHODS(name, hash)                                                                 \
    {                                                                                              \
        METHODS("PhysicsServer", "body_" name, hash, hash),                                        \
            METHODS("PhysicsServer", "area_" name, hash, hash)                                     \
    }
#define ASK_SERVER(type, methods, holder, ...)                                                     \
    ASK(type, &methods[holder->is_area][holder->dimension], physics_server(holder->dimension),     \
        &holder->rid, __VA_ARGS__)

Holder holder_of(Dimension dimension, Object node) {
    static Method get_rid[] = METHODS("CollisionObject", "get_rid", 2944877500, 2944877500);
    return (Holder){dimension, node, ASK(Rid, &get_rid[dimension], node),
                    IS(node, "Area2D") || IS(node, "Area3D")};
}

int64_t holder_shape_count(const Holder *holder) {
    static Method get[2][2] = SERVER_METHODS("get_shape_count", 2198884583);
    return ASK_SERVER(int64_t, get, holder, );
}

bool holder_is_present(const Holder *holder) {
    static Method get[2][2] = SERVER_METHODS("get_space", 3814569979);
    return ASK_SERVER(Rid, get, holder, ) != 0;
}

static Rid shape_at(const Holder *holder, int64_t index) {
    static Method get[2][2] = SERVER_METHODS("get_shape", 1066463050);
    return ASK_SERVER(Rid, get, holder, &index);
}

uint32_t holder_layer(const Holder *holder) {
    static Method get[] = METHODS("CollisionObject", "get_collision_layer", 3905245786, 3905245786);
    return (uint32_t)ASK(int64_t, &get[holder->dimension], holder->node);
}

uint32_t holder_mask(const Holder *holder) {
    static Method get[] = METHODS("CollisionObject", "get_collision_mask", 3905245786, 3905245786);
    return (uint32_t)ASK(int64_t, &get[holder->dimension], holder->node);
}

bool is_shape_node(Object node) {
    return IS(node, "CollisionShape2D") || IS(node, "CollisionShape3D") ||
           IS(node, "CollisionPolygon2D") || IS(node, "CollisionPolygon3D");
}

Slot *slots_read(const Holder *holder) {
    Scope scope = {0};
    Slot *slots = NULL;
    Variant node = from_node(holder->node), owners = CALL(&scope, node, "get_shape_owners");
    for (int64_t i = 0, count = gd_size(owners); i < count; i++) {
        Variant owner = gd_item(&scope, owners, i);
        int64_t places = to_int(CALL(&scope, node, "shape_owner_get_shape_count", owner));
        bool of_node = is_shape_node(to_object(CALL(&scope, node, "shape_owner_get_owner", owner)));
        for (int64_t place = 0; place < places; place++) {
            int64_t index =
                to_int(CALL(&scope, node, "shape_owner_get_shape_index", owner, from_int(place)));
            arrput(slots, ((Slot){to_int(owner), place, index, shape_at(holder, index), of_node}));
        }
    }
    scope_close(&scope);
    return slots;
}

bool slot_stands(const Holder *holder, const Slot *slot, int64_t count) {
    static Method find[] = METHODS("CollisionObject", "shape_find_owner", 923996154, 923996154);
    return shape_at(holder, slot->index) == slot->shape &&
           (slot->of_node || count > MOST_SEARCHED ||
            ASK(int64_t, &find[holder->dimension], holder->node, &slot->index) == slot->owner);
}

Variant slot_resource(Scope *scope, const Holder *holder, const Slot *slot) {
    return CALL(scope, from_node(holder->node), "shape_owner_get_shape", from_int(slot->owner),
                from_int(slot->place));
}

Object slot_owner(const Holder *holder, const Slot *slot) {
    Scope scope = {0};
    Object owner = to_object(
        CALL(&scope, from_node(holder->node), "shape_owner_get_owner", from_int(slot->owner)));
    scope_close(&scope);
    return owner;
}

bool slot_is_disabled(const Holder *holder, const Slot *slot) {
    static Method get[] =
        METHODS("CollisionObject", "is_shape_owner_disabled", 1116898809, 1116898809);
    return ASK(bool, &get[holder->dimension], holder->node, &slot->owner);
}

bool slot_is_one_way(const Holder *holder, const Slot *slot) {
    static Method get =
        METHOD("CollisionObject2D", "is_shape_owner_one_way_collision_enabled", 1116898809);
    return holder->dimension == IN_2D && ASK(bool, &get, holder->node, &slot->owner);
}

Affine slot_transform(const Holder *holder, const Slot *slot) {
    static Method get[] =
        METHODS("CollisionObject", "shape_owner_get_transform", 3836996910, 1965739696);
    return ask_affine(holder->dimension, &get[holder->dimension], holder->node, &slot->owner);
}

/* Godot keeps the exception for a body that has been freed, and prints an error whenever it is
 * read. So those that are known are removed, and a list with any other is read no more. */
static void forget_freed(Scope *scope, const Holder *holder, Exceptions *exceptions) {
    FOR_EACH (known, exceptions->list) {
        if (gd.object_get_instance_from_id(known->id)) continue;
        CALL(scope, from_node(physics_server(holder->dimension)), "body_remove_collision_exception",
             from_rid(holder->rid), from_rid(known->rid));
    }
}

void exceptions_read(const Holder *holder, Exceptions *exceptions) {
    static Method get[] =
        METHODS("PhysicsBody", "get_collision_exceptions", 2915620761, 2915620761);
    if (exceptions->unreadable) return;

    Scope scope = {0};
    forget_freed(&scope, holder, exceptions);
    Variant bodies;
    gd.object_method_bind_call(gd_bind(&get[holder->dimension]), holder->node, NULL, 0, &bodies,
                               &(GDExtensionCallError){0});
    int64_t count = array_size(bodies);
    arrfree(exceptions->list);
    for (int64_t i = 0; i < count; i++) {
        Object body = to_object(gd_item(&scope, bodies, i));
        exceptions->unreadable |= !body;
        if (!body) continue;
        Exception exception = {gd.object_get_instance_id(body),
                               holder_of(holder->dimension, body).rid};
        arrput(exceptions->list, exception);
    }
    drop(&bodies);
    scope_close(&scope);
}

bool exceptions_name(const Exceptions *exceptions, ObjectId id) {
    FOR_EACH (exception, exceptions->list) {
        if (exception->id == id) return true;
    }
    return false;
}
