/* Questions about a body at rest in a view. */
#include "world/view.h"

static bool blocks_within(Cursor *cursor, const Piece *piece, const Probe *probe, Gap *gap) {
    return am_piece_within(piece, probe->half, probe->centre, probe->reach, gap) &&
           am_view_blocks(cursor->view, cursor->index, gap);
}

bool am_view_touches(View *view, const Scope *scope, const Probe *probe) {
    Cursor cursor = view_cursor(view, scope, probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (am_piece_within(piece, probe->half, probe->centre, probe->reach, &gap)) return true;
    }
    return false;
}

bool am_view_deepest(View *view, const Scope *scope, const Probe *probe, Contact *contact) {
    Cursor cursor = view_cursor(view, scope, probe);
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
    am_view_contact(view, index, &deepest, contact);
    return true;
}

void am_view_owners(View *view, const Scope *scope, const Probe *probe, OwnerList *owners) {
    Cursor cursor = view_cursor(view, scope, probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        const amble_owner *owner = am_view_owner(view, cursor.index);
        Gap gap;
        if (am_owner_listed(owners, owner) || !blocks_within(&cursor, piece, probe, &gap)) continue;
        am_view_list_owner(view, owners, owner);
    }
}

Faces am_view_faces(View *view, const Scope *scope, const Contact *contact, double slack,
                    double least_rise) {
    const Gap *at = &contact->gap;
    /* Just off the surface, where no kernel has to measure a depth. */
    Probe spot = {v_all(0), v_along(at->point, at->normal, slack), 2 * slack};
    Cursor cursor = view_cursor(view, scope, &spot);
    Faces faces = {at->normal, vec3(0, 1, 0), contact->surface};
    uint32_t index = UINT32_MAX;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, spot.half, spot.centre, spot.reach, &gap)) continue;
        Vec3 face = am_piece_face(piece, at->point, at->normal, slack);
        if (face.y >= least_rise && face.y < faces.steepest.y) faces.steepest = face;
        if (index != UINT32_MAX && face.y <= faces.top.y) continue;
        faces.top = face;
        index = cursor.index;
    }
    if (index == UINT32_MAX) return faces;
    Contact top;
    am_view_contact(view, index, &(Gap){at->distance, faces.top, at->point, FEATURE_FACE}, &top);
    faces.surface = top.surface;
    return faces;
}
