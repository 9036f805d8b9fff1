/* The nearest surface to a point, and the floor under a character. */
#include "query/query.h"
#include "world/cast.h"

/* The search starts in the largest box that holds about this many pieces, then doubles it. */
#define FIRST_SEARCH_WORK 64
/* Beside a fine shape it grows by less, or it would take in much of that shape at once. */
#define FINE_SEARCH_GROWTH 1.125
enum { FIRST_SEARCH_TRIES = 16, FIRST_SEARCH_SHRINK = 8 };

static double first_search_radius(Query *query, double range) {
    Cursor cursor;
    for (int i = 0; i < FIRST_SEARCH_TRIES && range > query->tolerance; i++) {
        Aabb box = aabb_about(v_all(0), v_all(range));
        if (am_view_find(&query->view, &query->scope, box, 0, FIRST_SEARCH_WORK, &cursor)) break;
        range /= FIRST_SEARCH_SHRINK;
    }
    return range;
}

static amble_hit nearest_within(Query *query, double radius) {
    amble_hit nearest = {0};
    Cursor cursor;
    am_query_find_within(query, &query->scope, aabb_about(v_all(0), v_all(0)), radius, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        double most = nearest.hit ? nearest.distance : radius;
        if (is_surely_beyond(piece, &query->probe, most + query->tolerance)) continue;
        Gap gap = am_piece_gap(piece, v_all(0), v_all(0));
        if (gap.distance > most) continue;
        amble_hit found = am_query_report(query, &cursor, &gap, gap.distance);
        if (!nearest.hit || hit_precedes(&found, &nearest)) nearest = found;
    }
    return nearest;
}

amble_status amble_closest_point(const amble_world *world, amble_vec3 point, double range,
                                 const amble_filter *filter, amble_hit *hit) {
    REQUIRE_VECTOR(point, "point");
    REQUIRE_NOT_NEGATIVE(range, "range");
    REQUIRE_GIVEN(hit);
    amble_volume volume = amble_volume_point(point);
    Query query;
    TRY(am_query_open(&query, world, &volume, filter));
    am_query_meet_characters(&query, v_all(0), range);
    double radius = first_search_radius(&query, range);
    amble_hit nearest = nearest_within(&query, radius);
    while (!nearest.hit && radius < range && !query.view.status) {
        radius = min_of((query.near.fine ? FINE_SEARCH_GROWTH : 2) * radius, range);
        nearest = nearest_within(&query, radius);
    }
    /* Inside, the nearest face of a piece may be one that its neighbour covers. */
    if (nearest.hit && nearest.distance <= query.tolerance) am_query_deepest(&query, &nearest);
    TRY(am_query_close(&query));
    *hit = nearest;
    return AMBLE_OK;
}

static amble_hit floor_in_view(View *view, const Character *character, double range) {
    const Body *body = &character->body;
    const Stance *stance = character_stance(character);
    Scope scope;
    character_scope(character, &scope);
    /* A body that rests on the floor finds it even with a range of 0. */
    double drop = range + body->tolerance.height;
    Cast cast = {.sweep = {.half = stance->half,
                           .from = {0, stance->middle, 0},
                           .delta = {0, -drop, 0},
                           .reach = body->reach,
                           .graze = body->reach - body->tolerance.graze}};
    if (!am_view_cast(view, &scope, &cast)) return (amble_hit){0};
    Faces faces = am_view_faces(view, &scope, &cast.contact, body->tolerance.height, 1);
    return (amble_hit){.hit = true,
                       .distance = min_of(cast.time * drop, range),
                       .point = view_point_out(view, cast.contact.gap.point),
                       .normal = view_vector_out(view, faces.top),
                       .surface = faces.surface};
}

amble_status amble_character_floor(const amble_world *world, amble_character_id character,
                                   double range, amble_hit *hit) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_NOT_NEGATIVE(range, "range");
    REQUIRE_GIVEN(hit);
    Neighbourhood near = {0};
    View view;
    Seat *seat = callbacks_begin(world, found->filter);
    am_character_open_view(&view, world, found, &near);
    amble_hit floor_hit = floor_in_view(&view, found, range);
    callers_leave(seat);
    am_neighbourhood_release(&near, world_allocator(world));
    TRY(view.status);
    *hit = floor_hit;
    return AMBLE_OK;
}
