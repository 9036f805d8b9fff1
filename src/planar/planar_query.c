/* Questions about a 2D world. */
#include <amble/query.h>

#include "planar/rect_kit.h"
#include "planar/twins.h"

amble2_area amble2_area_point(amble2_vec point) {
    return (amble2_area){.kind = AMBLE2_AREA_POINT, .pose = {.position = point}};
}

amble2_area amble2_area_circle(amble2_vec centre, double radius) {
    return (amble2_area){
        .kind = AMBLE2_AREA_CIRCLE, .pose = {.position = centre}, .radius = radius};
}

amble2_area amble2_area_capsule(amble2_pose pose, double radius, double height) {
    return (amble2_area){
        .kind = AMBLE2_AREA_CAPSULE, .pose = pose, .radius = radius, .height = height};
}

amble2_area amble2_area_box(amble2_pose pose, amble2_vec half) {
    return (amble2_area){.kind = AMBLE2_AREA_BOX, .pose = pose, .half = half};
}

amble_status amble2_character_area(const amble_world *world, amble_character_id character,
                                   amble2_area *area) {
    Character *found;
    TRY(am_planar_character(world, character, &found));
    REQUIRE_GIVEN(area);
    const amble_settings *settings = &found->settings;
    bool top_down = is_top_down(found);
    Vec3 up = top_down ? found->axes.x : found->axes.y;
    double half_height = top_down ? settings->radius : character_stance(found)->middle;
    amble2_pose pose = {flatten(v_along(found->state.position, up, top_down ? 0 : half_height)),
                        amble_atan2(-up.x, up.y)};
    if (settings->shape == AMBLE_BODY_BOX) {
        *area = amble2_area_box(pose, (amble2_vec){settings->radius, half_height});
    } else if (top_down) {
        *area = amble2_area_circle(pose.position, settings->radius);
    } else {
        *area = amble2_area_capsule(pose, settings->radius, 2 * half_height);
    }
    return AMBLE_OK;
}

static amble_status embed_area(const amble_world *world, const amble2_area *area,
                               amble_volume *volume) {
    static const amble_volume_kind kinds[] = {AMBLE_VOLUME_POINT, AMBLE_VOLUME_SPHERE,
                                              AMBLE_VOLUME_CAPSULE, AMBLE_VOLUME_BOX};
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(area);
    REQUIRE((unsigned)area->kind <= AMBLE2_AREA_BOX, "kind", "must be an amble2_area_kind");
    *volume = (amble_volume){.kind = kinds[area->kind],
                             .radius = area->radius,
                             .height = area->height,
                             .half = embed_at(area->half, max_of(area->half.x, area->half.y))};
    return am_planar_pose(area->pose, 0, &volume->pose);
}

/* At the very centre of a disc every way out is as short, those along Z included. */
static amble2_vec flatten_normal(Vec3 normal) {
    if (normal.z == 0) return flatten(normal);
    normal.z = 0;
    return v_is_zero(normal) ? (amble2_vec){-1, 0} : flatten(v_direction(normal));
}

static amble2_hit planar_hit(const amble_hit *hit) {
    amble2_hit flat = {.normal = flatten_normal(hit->normal)};
    flatten_hit(hit, &flat);
    return flat;
}

/* Ends a query for one hit. */
static amble_status hand_over_hit(amble_status status, const amble_hit *found, amble2_hit *hit) {
    TRY(status);
    REQUIRE_GIVEN(hit);
    *hit = planar_hit(found);
    return AMBLE_OK;
}

/* A query for many hits runs between these two, in room as large as the caller's. */
static amble_status borrow_hits(const amble_world *world, const amble2_hits *hits,
                                amble_hits *found) {
    REQUIRE_GIVEN(hits);
    REQUIRE(hits->items || hits->capacity == 0, "items", "must not be null");
    *found = (amble_hits){.capacity = hits->capacity};
    found->items = am_allocate(world_allocator(world), hits->capacity, sizeof *found->items);
    return found->items ? AMBLE_OK : am_no_memory();
}

static amble_status hand_over_hits(const amble_world *world, amble_status status,
                                   const amble_hits *found, amble2_hits *hits) {
    if (!status) {
        hits->count = found->count;
        for (size_t i = 0; i < found->count && i < found->capacity; i++)
            hits->items[i] = planar_hit(&found->items[i]);
    }
    am_release(world_allocator(world), found->items, found->capacity, sizeof *found->items);
    return status;
}

amble_status amble2_raycast(const amble_world *world, amble2_vec origin, amble2_vec displacement,
                            const amble_filter *filter, amble2_hit *hit) {
    REQUIRE_PLANAR(world);
    amble_hit found;
    return hand_over_hit(amble_raycast(world, embed(origin), embed(displacement), filter, &found),
                         &found, hit);
}

amble_status amble2_cast(const amble_world *world, const amble2_area *area, amble2_vec displacement,
                         const amble_filter *filter, amble2_hit *hit) {
    amble_volume volume;
    TRY(embed_area(world, area, &volume));
    amble_hit found;
    return hand_over_hit(amble_cast(world, &volume, embed(displacement), filter, &found), &found,
                         hit);
}

amble_status amble2_cast_all(const amble_world *world, const amble2_area *area,
                             amble2_vec displacement, const amble_filter *filter,
                             amble2_hits *hits) {
    amble_volume volume;
    TRY(embed_area(world, area, &volume));
    amble_hits found;
    TRY(borrow_hits(world, hits, &found));
    amble_status status = amble_cast_all(world, &volume, embed(displacement), filter, &found);
    return hand_over_hits(world, status, &found, hits);
}

amble_status amble2_overlaps(const amble_world *world, const amble2_area *area,
                             const amble_filter *filter, bool *overlaps) {
    amble_volume volume;
    TRY(embed_area(world, area, &volume));
    return amble_overlaps(world, &volume, filter, overlaps);
}

amble_status amble2_penetrations(const amble_world *world, const amble2_area *area,
                                 const amble_filter *filter, amble2_hits *hits) {
    amble_volume volume;
    TRY(embed_area(world, area, &volume));
    amble_hits found;
    TRY(borrow_hits(world, hits, &found));
    amble_status status = amble_penetrations(world, &volume, filter, &found);
    return hand_over_hits(world, status, &found, hits);
}

amble_status amble2_closest_point(const amble_world *world, amble2_vec point, double range,
                                  const amble_filter *filter, amble2_hit *hit) {
    REQUIRE_PLANAR(world);
    amble_hit found;
    return hand_over_hit(amble_closest_point(world, embed(point), range, filter, &found), &found,
                         hit);
}

amble_status amble2_colliders_in_rect(const amble_world *world, amble2_rect rect,
                                      const amble_filter *filter, amble2_hits *hits) {
    REQUIRE_PLANAR(world);
    REQUIRE_RECT(rect, "rect");
    amble_hits found;
    TRY(borrow_hits(world, hits, &found));
    amble_status status = amble_colliders_in_box(world, embed_rect(rect, 0, 0), filter, &found);
    return hand_over_hits(world, status, &found, hits);
}

amble_status amble2_character_floor(const amble_world *world, amble_character_id character,
                                    double range, amble2_hit *hit) {
    Character *asking;
    TRY(am_planar_character(world, character, &asking));
    REQUIRE_NOT_NEGATIVE(range, "range");
    amble_hit found = {0};
    if (!is_top_down(asking)) TRY(amble_character_floor(world, character, range, &found));
    return hand_over_hit(AMBLE_OK, &found, hit);
}

amble_status amble2_water_depth(const amble_world *world, amble2_vec point, amble2_vec up,
                                const amble_filter *filter, double *depth) {
    REQUIRE_PLANAR(world);
    return amble_water_depth(world, embed(point), embed(up), filter, depth);
}
