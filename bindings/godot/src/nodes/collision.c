#include "nodes/collision.h"

#include "scene/slots.h"

void return_angle(const Call *call, int argument, Vec normal, Vec up) {
    Vec given = unit(vector_argument(call, argument));
    if (!same(given, ZERO)) up = given;
    RESULT(double, call) = amble_atan2(length(cross(normal, up)), dot(normal, up));
}

static void get_angle(const Call *call) {
    const Collision *self = call->self;
    return_angle(call, call->dimension == IN_3D, self->touch.normal, self->up);
}

static void get_count(const Call *call) { RESULT(int64_t, call) = 1; }

static void get_collider_shape(const Call *call) {
    const Touch *touch = &((const Collision *)call->self)->touch;
    Holder holder = {.node = gd.object_get_instance_from_id(touch->collider)};
    RESULT(Object, call) = holder.node && touch->owner >= 0
                               ? slot_owner(&holder, &(Slot){.owner = touch->owner})
                               : NULL;
}

#define AT(member) offsetof(Collision, member)

/* clang-format off */
/* KinematicCollision3D holds several contacts, and so takes an index. Here it is always 0. */
#define METHODS_TAKING(index) \
    {"get_position", "Vector", "The point of contact.", get_vector, AT(touch.position), {index}}, \
    {"get_normal", "Vector", "From the surface towards the character.", get_vector, AT(touch.normal), {index}}, \
    {"get_collider", "Object", "The node that was touched.", get_object, AT(touch.collider), {index}}, \
    {"get_collider_id", "int", "Its instance id.", get_int, AT(touch.collider), {index}}, \
    {"get_collider_rid", "RID", "Its body, if it is a [CollisionObject#].", get_int, AT(touch.rid), {index}}, \
    {"get_collider_shape", "Object", "The owner of its shape.", get_collider_shape, 0, {index}}, \
    {"get_collider_shape_index", "int", "The index of its shape, or -1.", get_int, AT(touch.shape_index), {index}}, \
    {"get_collider_velocity", "Vector", "That of its surface.", get_vector, AT(collider_velocity), {index}}, \
    {"get_local_shape", "Object", "The owner of the character's shape.", get_object, AT(local_shape), {index}}, \
    {"get_travel", "Vector", "How far the whole move went.", get_vector, AT(travel)}, \
    {"get_remainder", "Vector", "The part of the move that was not made.", get_vector, AT(remainder)}

#define INDEX {"collision_index", "int", true}
#define UP {"up_direction", "Vector", true}
#define ANGLE_HELP "Between the normal and up, which is the character's unless it is given."

static const Function METHODS_2D[] = {
    METHODS_TAKING({0}),
    {"get_angle", "float", ANGLE_HELP, get_angle, 0, {UP}},
    {0}};

static const Function METHODS_3D[] = {
    METHODS_TAKING(INDEX),
    {"get_angle", "float", ANGLE_HELP, get_angle, 0, {INDEX, UP}},
    {"get_collision_count", "int", "Always 1.", get_count},
    {0}};
/* clang-format on */

#define HELP "A surface that an [AmbleCharacter#] met. It stands in for [KinematicCollision#]."

const Class COLLISION[] = {
    {"AmbleCollision2D", "RefCounted", HELP, IN_2D, sizeof(Collision), .methods = {METHODS_2D}},
    {"AmbleCollision3D", "RefCounted", HELP, IN_3D, sizeof(Collision), .methods = {METHODS_3D}}};
