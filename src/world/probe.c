/* Questions about a body at rest in a view. */
#include "world/view.h"

static bool blocks_within(Cursor *cursor, const Piece *piece, const Probe *probe, Gap *gap) {
    return am_piece_within(piece, probe->half, probe->centre, probe->reach, gap) &&
           am_view_blocks(cursor->view, cursor->index, gap);
}

/* A probe of negative reach asks for depth, and finds it in pieces that its core is in. */
static void find_round_probe(View *view, const Probe *probe, Cursor *cursor) {
    am_view_find_within(view, aabb_about(probe->centre, probe->half), max_of(probe->reach, 0),
                        ENDLESS, cursor);
}

bool am_view_deepest(View *view, const Probe *probe, Touch *touch) {
    Cursor cursor;
    find_round_probe(view, probe, &cursor);
    Probe narrowing = *probe;
    Gap deepest;
    uint32_t index = UINT32_MAX;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!blocks_within(&cursor, piece, &narrowing, &gap)) continue;
        narrowing.reach = gap.distance;
        deepest = gap;
        index = cursor.index;
    }
    if (index == UINT32_MAX) return false;
    am_view_touch(view, index, &deepest, touch);
    return true;
}

void am_view_owners(View *view, const Probe *probe, OwnerList *owners) {
    Cursor cursor;
    find_round_probe(view, probe, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        const amble_owner *owner = am_view_owner(view, cursor.index);
        Gap gap;
        if (am_owner_listed(owners, owner) || !blocks_within(&cursor, piece, probe, &gap)) continue;
        am_view_list_owner(view, owners, owner);
    }
}

const Actor *am_view_actor_near(View *view, uint64_t key, uint64_t body, const Probe *probe) {
    if (!body) return am_view_actor(view, key, body);
    Selection selection = view->selection;
    double time = view->time;
    amble_owner owner = {.key = key, .body = body};
    am_view_select(view, (Selection){.only = &(OwnerList){&owner, 1, 1}});
    am_view_set_time(view, 0);
    Cursor cursor;
    find_round_probe(view, probe, &cursor);
    const Piece *piece = am_cursor_next(&cursor);
    for (Gap gap; piece && !am_piece_within(piece, probe->half, probe->centre, probe->reach, &gap);)
        piece = am_cursor_next(&cursor);
    am_view_set_time(view, time);
    am_view_select(view, selection);
    return piece ? am_view_actor(view, key, body) : NULL;
}

Vec3 am_view_top_face(View *view, Touch *touch, double slack, double least_rise, Vec3 *steepest) {
    Gap contact = touch->gap;
    /* Just off the surface, where no kernel has to measure a depth. */
    Probe spot = {v_all(0), v_along(contact.point, contact.normal, slack), 2 * slack};
    Cursor cursor;
    find_round_probe(view, &spot, &cursor);
    Vec3 top = contact.normal;
    uint32_t index = UINT32_MAX;
    *steepest = vec3(0, 1, 0);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, spot.half, spot.centre, spot.reach, &gap)) continue;
        Vec3 face = am_piece_face(piece, contact.point, contact.normal, slack);
        if (face.y >= least_rise && face.y < steepest->y) *steepest = face;
        if (index != UINT32_MAX && face.y <= top.y) continue;
        top = face;
        index = cursor.index;
    }
    if (index != UINT32_MAX) {
        Gap on_top = {contact.distance, top, contact.point, FEATURE_FACE};
        am_view_touch(view, index, &on_top, touch);
        touch->gap = contact;
    }
    return top;
}
