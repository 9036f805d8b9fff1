/* The 2D world and its colliders. */
#include "planar/twins.h"

amble_status amble2_world_create(const amble_world_def *def, amble_world **world) {
    TRY(amble_world_create(def, world));
    (*world)->planar = true;
    return AMBLE_OK;
}

amble_status amble2_world_shift_origin(amble_world *world, amble2_vec to) {
    REQUIRE_PLANAR(world);
    return amble_world_shift_origin(world, embed(to));
}

amble_status am_planar_pose(amble2_pose pose, double z, amble_pose *embedded) {
    REQUIRE_VECTOR(v_all(pose.angle), "angle");
    *embedded = amble_pose_at(embed_at(pose.position, z));
    if (pose.angle != 0) embedded->rotation = amble_quat_from_axis_angle(vec3(0, 0, 1), pose.angle);
    return AMBLE_OK;
}

static double flatten_rotation(amble_quat rotation) {
    return 2 * amble_atan2(rotation.w < 0 ? -rotation.z : rotation.z, fabs(rotation.w));
}

amble2_collider_def amble2_collider_defaults(void) {
    amble_collider_def usual = amble_collider_defaults();
    amble2_collider_def def = {.size = sizeof def, .scale = flatten(usual.scale)};
    flatten_collider_def(&usual, &def);
    return def;
}

/* All of a def but its pose. */
static amble_collider_def embed_collider(const amble2_collider_def *def) {
    amble_collider_def embedded = amble_collider_defaults();
    embed_collider_def(def, &embedded);
    embedded.scale = embed_at(def->scale, max_of(fabs(def->scale.x), fabs(def->scale.y)));
    return embedded;
}

amble_status amble2_collider_create(amble_world *world, const amble2_collider_def *def,
                                    amble_collider_id *collider) {
    REQUIRE_PLANAR(world);
    REQUIRE_DEF(def, amble2_collider_defaults);
    REQUIRE_VECTOR(embed(def->scale), "scale");
    Shape *shape;
    TRY(am_shape_find(world, def->shape, &shape));
    amble_collider_def embedded = embed_collider(def);
    TRY(am_planar_pose(def->pose, am_planar_origin(shape) * embedded.scale.z, &embedded.pose));
    return amble_collider_create(world, &embedded, collider);
}

/* A new pose for a collider, which keeps its Z. */
static amble_status embed_new_pose(const amble_world *world, amble_collider_id id, amble2_pose pose,
                                   amble_pose *embedded) {
    REQUIRE_PLANAR(world);
    Collider *collider;
    TRY(am_collider_lookup(world, id, &collider));
    return am_planar_pose(pose, collider->actor.pose.position.z, embedded);
}

amble_status amble2_collider_move(amble_world *world, amble_collider_id collider,
                                  amble2_pose pose) {
    amble_pose embedded;
    TRY(embed_new_pose(world, collider, pose, &embedded));
    return amble_collider_move(world, collider, embedded);
}

amble_status amble2_collider_teleport(amble_world *world, amble_collider_id collider,
                                      amble2_pose pose) {
    amble_pose embedded;
    TRY(embed_new_pose(world, collider, pose, &embedded));
    return amble_collider_teleport(world, collider, embedded);
}

amble_status amble2_collider_get(const amble_world *world, amble_collider_id collider,
                                 amble2_collider_def *def) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(def);
    amble_collider_def embedded = amble_collider_defaults();
    TRY(amble_collider_get(world, collider, &embedded));
    *def = (amble2_collider_def){
        .size = sizeof *def,
        .pose = {flatten(embedded.pose.position), flatten_rotation(embedded.pose.rotation)},
        .scale = flatten(embedded.scale)};
    flatten_collider_def(&embedded, def);
    return AMBLE_OK;
}

/* A tile map's origin is off the plane by an amount that follows its scale. */
static void recentre_collider(amble_world *world, Collider *collider) {
    const Actor *actor = &collider->actor;
    double z = am_planar_origin(actor->shape) * actor->placement.scale.z;
    if (z == actor->pose.position.z) return;
    amble_pose previous = actor->previous, pose = actor->pose, target = collider->target;
    previous.position.z = pose.position.z = target.position.z = z;
    am_collider_place(world, collider, previous, pose, target);
}

amble_status amble2_collider_set(amble_world *world, amble_collider_id collider,
                                 const amble2_collider_def *def) {
    REQUIRE_PLANAR(world);
    REQUIRE_DEF(def, amble2_collider_defaults);
    Collider *found;
    TRY(am_collider_lookup(world, collider, &found));
    amble_collider_def embedded = embed_collider(def);
    TRY(amble_collider_set(world, collider, &embedded));
    recentre_collider(world, found);
    return AMBLE_OK;
}
