#include "scene/space.h"

/* Works from the largest of the four components, which rounding spoils least. */
static amble_pose pose_3d(const Affine *rigid) {
    Vec x = rigid->x, y = rigid->y, z = rigid->z;
    const amble_quat scaled[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                 {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                 {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                 {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const double sizes[] = {scaled[0].x, scaled[1].y, scaled[2].z, scaled[3].w};
    size_t best = 0;
    for (size_t i = 1; i < COUNT(sizes); i++) best = sizes[i] > sizes[best] ? i : best;
    return (amble_pose){rigid->origin, scaled[best]};
}

static amble2_pose pose_2d(const Affine *rigid) {
    return (amble2_pose){flat(rigid->origin), amble_atan2(rigid->x.y, rigid->x.x)};
}

#define COPY_SURFACE(to, from, vector)                                                             \
    (to).role = (from)->role, (to).layer = (from)->layer, (to).mass = (from)->mass,                \
    (to).material = (from)->material, (to).one_way = vector((from)->one_way),                      \
    (to).surface_velocity = vector((from)->surface_velocity)

amble_status collider_create(Space *space, const amble_collider_def *def, const Affine *rigid,
                             amble_collider_id *collider) {
    if (space->dimension == IN_3D) {
        amble_collider_def placed = *def;
        placed.pose = pose_3d(rigid);
        return amble_collider_create(space->world, &placed, collider);
    }
    amble2_collider_def placed = amble2_collider_defaults();
    COPY_SURFACE(placed, def, flat);
    placed.shape = def->shape;
    placed.pose = pose_2d(rigid);
    placed.scale = flat(def->scale);
    placed.key = def->key;
    placed.user = def->user;
    return amble2_collider_create(space->world, &placed, collider);
}

amble_status collider_change(Space *space, amble_collider_id collider,
                             const amble_collider_def *def) {
    if (space->dimension == IN_3D) {
        amble_collider_def changed;
        amble_status status = amble_collider_get(space->world, collider, &changed);
        COPY_SURFACE(changed, def, );
        return status ? status : amble_collider_set(space->world, collider, &changed);
    }
    amble2_collider_def changed;
    amble_status status = amble2_collider_get(space->world, collider, &changed);
    COPY_SURFACE(changed, def, flat);
    return status ? status : amble2_collider_set(space->world, collider, &changed);
}

amble_status collider_place(Space *space, amble_collider_id collider, const Affine *rigid,
                            bool carries) {
    if (space->dimension == IN_3D) {
        return (carries ? amble_collider_move : amble_collider_teleport)(space->world, collider,
                                                                         pose_3d(rigid));
    }
    return (carries ? amble2_collider_move : amble2_collider_teleport)(space->world, collider,
                                                                       pose_2d(rigid));
}

/* Asks again with more room if the first answer did not fit. */
#define COLLECT(Hits, query, region)                                                               \
    for (Hits hits = {.count = 32}; hits.count > hits.capacity; free(hits.items)) {                \
        hits = (Hits){allocate(hits.count * sizeof *hits.items), hits.count, 0};                   \
        if (query(space->world, region, &filter, &hits)) hits.count = 0;                           \
        for (size_t i = 0; i < hits.count && hits.count <= hits.capacity; i++) {                   \
            arrput(*parts, hits.items[i].surface.owner.user);                                      \
        }                                                                                          \
    }

void parts_in_box(Space *space, amble_aabb box, Part ***parts) {
    amble_filter filter = amble_filter_defaults();
    filter.sensors = true;
    filter.mask = LAYER_ANY;
    arrfree(*parts);
    if (space->dimension == IN_3D) {
        COLLECT(amble_hits, amble_colliders_in_box, box)
    } else {
        amble2_rect rect = {flat(box.min), flat(subtract(box.max, box.min))};
        COLLECT(amble2_hits, amble2_colliders_in_rect, rect)
    }
}
