/* Opening and closing a query. */
#include "query/query.h"

#include <string.h>

#include "base/sort.h"
#include "geometry/ray.h"

/* Overlap by this share of a volume's size is touching: well above what the kernels get wrong. */
#define TOUCHING_SHARE 1e-9
/* A point at the origin has no size to follow, yet the geometry round it is rounded too. This gives
 * it a tolerance of 1e-13, which is nothing in any unit. */
#define LEAST_MAGNITUDE 1.0

static amble_status probe_of_volume(const amble_volume *volume, Probe *probe) {
    *probe = (Probe){0};
    if (volume->kind == AMBLE_VOLUME_POINT) return AMBLE_OK;
    if (volume->kind == AMBLE_VOLUME_BOX) {
        REQUIRE(v_in_range(volume->half) && v_smallest(volume->half) > 0, "half",
                "must be above 0 on each axis, and at most 1e9");
        probe->half = volume->half;
        return AMBLE_OK;
    }
    REQUIRE(volume->kind == AMBLE_VOLUME_SPHERE || volume->kind == AMBLE_VOLUME_CAPSULE, "kind",
            "must be an amble_volume_kind");
    REQUIRE_POSITIVE(volume->radius, "radius");
    probe->reach = volume->radius;
    if (volume->kind == AMBLE_VOLUME_SPHERE) return AMBLE_OK;
    REQUIRE_NOT_NEGATIVE(volume->height, "height");
    probe->half.y = max_of(volume->height / 2 - volume->radius, 0);
    return AMBLE_OK;
}

amble_status am_query_open(Query *query, const amble_world *world, const amble_volume *volume,
                           const amble_filter *filter) {
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(volume);
    amble_pose pose;
    TRY(probe_of_volume(volume, &query->probe));
    TRY(am_pose_clean(volume->pose, &pose));
    if (filter) TRY(am_filter_check(world, filter));
    /* The view, which is most of a query, needs no clearing. */
    memset(&query->near, 0, offsetof(Query, view) - offsetof(Query, near));
    query->defaults = amble_filter_defaults();
    query->axes = am_mat_from_quat(pose.rotation);
    double size = query->probe.reach + v_largest(query->probe.half);
    query->magnitude = max_of(v_largest(v_abs(pose.position)), LEAST_MAGNITUDE);
    query->tolerance = TOUCHING_SHARE * size + RAY_NOISE * query->magnitude;
    bool turned = !v_is_zero(query->probe.half) && !mat_is_identity(&query->axes);
    View *view = &query->view;
    query->seat = callbacks_begin(world, filter ? filter : &query->defaults);
    am_view_open(view, world, filter ? filter : &query->defaults, &query->near, pose.position,
                 turned ? &query->axes : NULL, size);
    query->scope = SCOPE_OF_ROLES(BLOCKING_ROLES);
    if (view->filter->sensors) {
        query->scope.roles |=
            ROLE_BIT(AMBLE_ROLE_SENSOR) | ROLE_BIT(AMBLE_ROLE_WATER) | ROLE_BIT(AMBLE_ROLE_LADDER);
    }
    return AMBLE_OK;
}

amble_status am_query_open_box(Query *query, const amble_world *world, Aabb box,
                               const amble_filter *filter) {
    REQUIRE_BOX(box);
    Vec3 most = v_all(AMBLE_MAX_COORDINATE);
    box = (Aabb){clamp_to_half(box.min, most), clamp_to_half(box.max, most)};
    amble_volume centre = amble_volume_point(aabb_centre(box));
    TRY(am_query_open(query, world, &centre, filter));
    query->probe.half = aabb_half(box);
    query->tolerance += RAY_NOISE * v_largest(query->probe.half);
    return AMBLE_OK;
}

amble_status am_query_close(Query *query) {
    callers_leave(query->seat);
    const amble_allocator *allocator = world_allocator(query->view.world);
    am_neighbourhood_release(&query->near, allocator);
    ARRAY_RELEASE(allocator, query->characters);
    ARRAY_RELEASE(allocator, query->found);
    return query->view.status;
}

amble_status am_hits_check(const amble_hits *hits) {
    REQUIRE_GIVEN(hits);
    REQUIRE(hits->items || hits->capacity == 0, "hits", "must have items, or a capacity of 0");
    return AMBLE_OK;
}

/* No two hits have the same owner, so none tie. */
DEFINE_SORT(sort_hits, amble_hit, hit_precedes)

amble_status am_query_close_with(Query *query, amble_hits *hits) {
    if (query->view.status) return am_query_close(query);
    hits->count = query->found.count;
    sort_hits(query->found.items, query->found.count);
    for (size_t i = 0; i < hits->count && i < hits->capacity; i++)
        hits->items[i] = query->found.items[i];
    return am_query_close(query);
}

typedef struct CharacterSearch {
    Query *query;
    Vec3 displacement;
    double range;
} CharacterSearch;

static bool character_is_near_path(const CharacterSearch *search, const Character *character) {
    Aabb box = am_character_box(character);
    Vec3 offset = v_sub(aabb_centre(box), search->query->view.origin);
    return v_length(v_across(offset, v_unit(search->displacement))) <=
           search->range + v_length(aabb_half(box));
}

static bool meet_character(void *context, void *item) {
    const CharacterSearch *search = context;
    const Character *character = item;
    View *view = &search->query->view;
    const amble_filter *filter = view->filter;
    if (!character_is_near_path(search, character) || !am_filter_meets(filter, character))
        return true;
    ObstacleList *met = &search->query->characters;
    Obstacle *obstacle = VIEW_APPEND_AT(view, *met, met->count);
    if (!obstacle) return false;
    *obstacle = (Obstacle){.owner = character_owner(character)};
    am_character_piece_in(character, character->state.position, view, &obstacle->piece);
    return true;
}

void am_query_meet_characters(Query *query, Vec3 displacement, double range) {
    View *view = &query->view;
    if (!view->filter->characters || !view->world->roster) return;
    range += query->probe.reach + v_length(query->probe.half) + query->tolerance;
    CharacterSearch search = {query, displacement, range};
    Aabb box =
        aabb_grown(aabb_spanning(view->origin, v_add(view->origin, displacement)), v_all(range));
    am_tree_visit(&view->world->roster->blockers, &box, 0, meet_character, &search);
    query->scope.obstacles = query->characters.items;
    query->scope.obstacle_count = query->characters.count;
}

static amble_status too_much_geometry(void) {
    FAIL(AMBLE_ERROR_LIMIT, "", "the region holds more than 20 million pieces of geometry");
}

void am_query_find_within(Query *query, const Scope *scope, Aabb core, double reach,
                          Cursor *cursor) {
    View *view = &query->view;
    if (!am_view_find(view, scope, core, reach, MOST_QUERY_WORK, cursor) && !view->status)
        view->status = too_much_geometry();
}

void am_query_find(Query *query, const Scope *scope, Aabb box, Cursor *cursor) {
    /* Less its tolerance, a thin probe is inside out. */
    am_query_find_within(query, scope, aabb_spanning(box.min, box.max), 0, cursor);
}

amble_hit *am_query_entry(Query *query, const amble_owner *owner) {
    uint32_t low = 0;
    for (uint32_t high = query->found.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = owner_compare(owner, &query->found.items[middle].surface.owner);
        if (order == 0) return &query->found.items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    amble_hit *last = VIEW_APPEND_AT(&query->view, query->found, query->found.count);
    if (!last) return NULL;
    amble_hit *entry = &query->found.items[low];
    memmove(entry + 1, entry, (size_t)(last - entry) * sizeof *entry);
    *entry = (amble_hit){.surface.owner = *owner};
    return entry;
}

amble_hit am_query_report(Query *query, const Cursor *cursor, const Gap *gap, double distance) {
    Contact contact;
    am_view_contact(&query->view, cursor->index, gap, &contact);
    return (amble_hit){.hit = true,
                       .distance = distance,
                       .point = view_point_out(&query->view, gap->point),
                       .normal = view_vector_out(&query->view, gap->normal),
                       .surface = contact.surface};
}
