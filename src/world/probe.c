/* Questions about a body at rest in a view. */
#include "world/cursor.h"

/* A probe is crowded if it touches this many pieces. It is then looked at from the inside out, in
 * so many layers, since only its innermost pieces are of use. */
enum { CROWDED = 64, PROBE_LAYERS = 8 };

/* Finding the crowded layer takes about as long as going through this many pieces. */
enum { PEELING_WORK = 256 };

/* Depths that differ by less than this share of the view's size are a tie, which the first wins. */
static const double SAME_DEPTH = 1e-13;

static bool blocks_within(Cursor *cursor, const Piece *piece, const Probe *probe, Gap *gap) {
    return am_piece_within(piece, probe->half, probe->centre, probe->reach, gap) &&
           am_view_blocks(cursor->view, cursor->index, gap);
}

bool am_view_touches(View *view, const Scope *scope, const Probe *probe) {
    Cursor cursor = view_cursor(view, scope, probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        if (am_piece_touches(piece, probe->half, probe->centre, probe->reach)) return true;
    }
    return false;
}

/* What is left of a probe without its outer `depth`: less reach first, and then less core. */
static Probe peeled(const Probe *probe, double depth, double least_reach) {
    double reach = max_of(probe->reach - depth, least_reach);
    Vec3 half = v_max(v_sub(probe->half, v_all(depth - (probe->reach - reach))), v_all(0));
    return (Probe){core_is_box(probe->half) ? half : probe->half, probe->centre, reach};
}

static bool counts_in_crowd(const Cursor *cursor) {
    return cursor->index < cursor->view->near->entries.count &&
           (am_view_role(cursor->view, cursor->index) != AMBLE_ROLE_ONE_WAY ||
            one_way_is_solid(cursor->view->scope));
}

static bool is_crowded(Cursor cursor, const Probe *probe) {
    uint32_t touched = 0;
    for (const Piece *piece; touched < CROWDED && (piece = am_cursor_next(&cursor));)
        touched += counts_in_crowd(&cursor) &&
                   am_piece_touches(piece, probe->half, probe->centre, probe->reach);
    return touched == CROWDED;
}

/* Starts a cursor if that offers too few to be a crowd. It spares the layers, and changes nothing.
 */
static bool finds_few(View *view, const Scope *scope, const Probe *probe, Cursor *cursor) {
    Aabb core = aabb_about(probe->centre, probe->half);
    double reach = max_of(probe->reach, 0);
    if (!am_view_find(view, scope, core, reach, 4 * CROWDED, cursor) &&
        (view->near->fine || !am_view_find(view, scope, core, reach, ENDLESS, cursor)))
        return view->status;
    uint32_t offered = 0;
    for (uint32_t first = 0; first < view->near->entries.count; first += GROUP_SIZE) {
        for (uint64_t mask = view_cull(view, &cursor->query, first); mask; mask &= mask - 1)
            if (++offered == CROWDED) return false;
    }
    return true;
}

void am_view_innermost(View *view, const Scope *scope, const Probe *probe, Innermost *innermost) {
    innermost->crowded = false;
    if (finds_few(view, scope, probe, &innermost->cursor)) return;
    double layer = (probe->reach + v_smallest(probe->half)) / PROBE_LAYERS;
    for (int outer = layer > 0 ? PROBE_LAYERS - 1 : 0; outer >= 0 && !innermost->crowded; outer--) {
        innermost->inner = outer ? peeled(probe, outer * layer, layer / 2) : *probe;
        innermost->cursor = view_cursor(view, scope, &innermost->inner);
        innermost->crowded = is_crowded(innermost->cursor, &innermost->inner);
    }
    if (innermost->crowded) view->crowded_pieces += PEELING_WORK;
}

const Piece *am_innermost_next(Innermost *innermost) {
    const Probe *inner = &innermost->inner;
    View *view = innermost->cursor.view;
    for (const Piece *piece; (piece = am_cursor_next(&innermost->cursor));) {
        if (!innermost->crowded || innermost->cursor.index >= view->near->entries.count)
            return piece;
        if (!am_piece_touches(piece, inner->half, inner->centre, inner->reach)) continue;
        view->crowded_pieces++;
        return piece;
    }
    return NULL;
}

bool am_view_deepest(View *view, const Scope *scope, const Probe *probe, Contact *contact) {
    Innermost pieces;
    am_view_innermost(view, scope, probe, &pieces);
    Probe narrowing = *probe;
    Gap deepest;
    uint32_t index = UINT32_MAX;
    for (const Piece *piece; (piece = am_innermost_next(&pieces));) {
        Gap gap;
        if (!blocks_within(&pieces.cursor, piece, &narrowing, &gap)) continue;
        narrowing.reach = gap.distance - SAME_DEPTH * view->size;
        deepest = gap;
        index = pieces.cursor.index;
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
        if (!am_owner_listed(owners, owner) && !blocks_within(&cursor, piece, probe, &gap))
            continue;
        am_view_list_owner(view, owners, owner);
        am_cursor_skip_owner(&cursor);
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
