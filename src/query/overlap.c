/* What a volume at rest overlaps, and how deep. */
#include "query/query.h"
#include "world/cast.h"
#include "world/escape.h"

/* A point on a surface is looked at again, this many tolerances away. */
#define POINT_SIDESTEP 16

bool am_query_reaches(const Piece *piece, const Probe *probe, Gap *gap) {
    if (piece->kind == PIECE_FIELD && !v_is_zero(probe->half))
        return am_field_reaches(&piece->field, probe->half, probe->centre, probe->reach, gap);
    *gap = am_piece_gap(piece, probe->half, probe->centre);
    return gap->distance <= probe->reach;
}

/* The least of the gaps to all pieces in a scope, or any that is below `enough`. */
static double least_distance(Query *query, const Scope *scope, Vec3 centre, double enough) {
    Probe probe = {query->probe.half, centre, query->probe.reach + query->tolerance};
    Probe too_near = {probe.half, centre, enough};
    Cursor cursor;
    am_query_find(query, scope, probe_box(&probe), &cursor);
    double least = ENDLESS;
    for (const Piece *piece; least >= enough && (piece = am_cursor_next(&cursor));) {
        Gap gap = {.distance = ENDLESS};
        am_query_reaches(piece, &too_near, &gap);
        least = min_of(least, gap.distance);
    }
    return least;
}

/* A point on the seam between two blocks only touches each, yet it is buried. */
static bool point_is_buried(Query *query, const Scope *scope) {
    double step = POINT_SIDESTEP * query->tolerance;
    for (int i = 0; i < 8; i++) {
        Vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1.3 : -1.3, i & 4 ? 1.9 : -1.9};
        if (least_distance(query, scope, v_scale(corner, step), 0) >= 0) return false;
    }
    return true;
}

static bool overlaps_any(Query *query, const Scope *scope) {
    double overlapping = query->probe.reach - query->tolerance;
    double least = least_distance(query, scope, v_all(0), overlapping);
    if (least < overlapping) return true;
    return query_is_point(query) && least <= query->tolerance && point_is_buried(query, scope);
}

bool am_query_overlaps_owner(Query *query, amble_owner owner) {
    Scope scope = query->scope;
    scope.only = &(OwnerList){&owner, 1, 1};
    return overlaps_any(query, &scope);
}

amble_status amble_overlaps(const amble_world *world, const amble_volume *volume,
                            const amble_filter *filter, bool *overlaps) {
    REQUIRE_GIVEN(overlaps);
    Query query;
    TRY(am_query_open(&query, world, volume, filter));
    query.scope.roles &= ~ROLE_BIT(AMBLE_ROLE_ONE_WAY);
    am_query_meet_characters(&query, v_all(0), 0);
    bool found = overlaps_any(&query, &query.scope);
    TRY(am_query_close(&query));
    *overlaps = found;
    return AMBLE_OK;
}

/* Lists each owner that is within `range` of the core, with its nearest piece. */
static void list_owners(Query *query, double range, bool any_piece) {
    Probe probe = {query->probe.half, v_all(0), range};
    Cursor cursor;
    am_query_find(query, &query->scope, probe_box(&probe), &cursor);
    amble_hit *entry = NULL;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        const amble_owner *owner = am_view_owner(&query->view, cursor.index);
        bool known = entry && is_same_owner(owner, &entry->surface.owner);
        if (known && any_piece) {
            am_cursor_skip_owner(&cursor);
            continue;
        }
        if (is_surely_beyond(piece, &probe, (known ? entry->distance : range) + query->tolerance))
            continue;
        Gap gap;
        if (!am_query_reaches(piece, &probe, &gap)) continue;
        if (!any_piece && piece->kind == PIECE_FIELD)
            gap = am_piece_gap(piece, probe.half, probe.centre);
        entry = am_query_entry(query, owner);
        if (!entry) return;
        if (entry->hit && gap.distance >= entry->distance) continue;
        *entry = am_query_report(query, &cursor, &gap, gap.distance);
    }
}

/* A way round an edge, or out of a field, may end a little clear. */
static Vec3 drawn_back(Query *query, const Scope *scope, const Probe *probe, Vec3 offset) {
    Cast cast = {.sweep = {.half = probe->half,
                           .from = offset,
                           .delta = v_neg(offset),
                           .reach = probe->reach,
                           .graze = probe->reach - query->tolerance}};
    return am_view_cast(&query->view, scope, &cast) ? v_scale(offset, 1 - cast.time) : offset;
}

/* The way out of one piece may lead into another of the same owner, which is all that the scope
 * holds. Turns the gap to the deepest piece into the depth and direction of the whole. */
static void find_way_out(Query *query, const Scope *scope, amble_hit *hit) {
    View *view = &query->view;
    Probe probe = query->probe;
    if (query_is_point(query)) probe.reach = POINT_SIDESTEP * query->tolerance;
    hit->distance = query->probe.reach - hit->distance;
    Vec3 offset = v_scale(view_vector_in(view, hit->normal),
                          hit->distance + probe.reach - query->probe.reach);
    double clear = probe.reach - query->tolerance;
    if (least_distance(query, scope, offset, clear) >= clear) return;

    double limit = AMBLE_MAX_COORDINATE;
    Way way;
    Escape escape = {view, scope, probe, scope->only, query->tolerance, NULL};
    bool nearby = am_way_nearby(&escape, view->size + 2 * hit->distance, &way);
    if (nearby) limit = v_length(way.offset);
    if (!am_way_deep(&escape, limit, &offset)) {
        if (!nearby) return;
        offset = way.offset;
    }
    offset = drawn_back(query, scope, &probe, offset);
    hit->distance = v_length(offset);
    hit->normal = view_vector_out(view, v_unit(offset));
    Contact last;
    probe.centre = offset;
    probe.reach += POINT_SIDESTEP * query->tolerance;
    if (!am_view_deepest(view, scope, &probe, &last)) return;
    hit->point = view_point_out(view, last.gap.point);
    hit->surface = last.surface;
}

/* Fills `found` with each owner that the volume overlaps. The distance is minus the depth. */
static void find_penetrations(Query *query) {
    bool point = query_is_point(query);
    list_owners(query, point ? query->tolerance : query->probe.reach - query->tolerance, false);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < query->found.count; i++) {
        amble_hit hit = query->found.items[i];
        amble_owner owner = hit.surface.owner;
        Scope scope = query->scope;
        scope.only = &(OwnerList){&owner, 1, 1};
        if (point && !overlaps_any(query, &scope)) continue;
        find_way_out(query, &scope, &hit);
        hit.distance = -hit.distance;
        query->found.items[kept++] = hit;
    }
    query->found.count = kept;
}

void am_query_deepest(Query *query, amble_hit *hit) {
    find_penetrations(query);
    for (uint32_t i = 0; i < query->found.count; i++) {
        if (i == 0 || hit_precedes(&query->found.items[i], hit)) *hit = query->found.items[i];
    }
}

amble_status amble_penetrations(const amble_world *world, const amble_volume *volume,
                                const amble_filter *filter, amble_hits *hits) {
    TRY(am_hits_check(hits));
    Query query;
    TRY(am_query_open(&query, world, volume, filter));
    am_query_meet_characters(&query, v_all(0), 0);
    find_penetrations(&query);
    TRY(am_query_close_with(&query, hits));
    for (size_t i = 0; i < hits->count && i < hits->capacity; i++) hits->items[i].distance *= -1;
    return AMBLE_OK;
}

amble_status amble_colliders_in_box(const amble_world *world, amble_aabb box,
                                    const amble_filter *filter, amble_hits *hits) {
    TRY(am_hits_check(hits));
    Query query;
    TRY(am_query_open_box(&query, world, box, filter));
    am_query_meet_characters(&query, v_all(0), 0);
    list_owners(&query, query.tolerance, true);
    for (uint32_t i = 0; i < query.found.count; i++) query.found.items[i].distance = 0;
    return am_query_close_with(&query, hits);
}
