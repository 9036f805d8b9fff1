/* Whether a body has room to be larger. */
#include "mover/solids.h"
#include "mover/stages.h"

/* A ceiling must leave a skin. A wall that overhangs a little need only leave the shape itself,
 * since recovery will ease the body away from it. */
static bool stops_growth(const Mover *mover, const Move *move, const Piece *piece,
                         const Probe *larger) {
    const Body *body = mover->body;
    Gap gap = am_piece_gap(piece, larger->half, larger->centre);
    bool overhead = gap.normal.y < -body->walkable_rise;
    if (gap.distance >= (overhead ? skin_reach(body) : overlap_reach(body))) return false;
    Gap now = am_piece_gap(piece, mover->stance.half, centre_of(mover, move));
    return gap.distance < now.distance - body->tolerance.clear ||
           (gap.distance < 0 && am_piece_extent(piece, UPWARD) > larger->centre.y);
}

/* Those beside it make way as they do for any overlap, and so do those of its own crowd call. */
static bool characters_leave_room(Mover mover, Move move, const Probe *larger) {
    double centre = centre_of(&mover, &move).y;
    am_add_bystanders(&mover, &move, vec3(0, 2 * (larger->centre.y - centre), 0));
    for (uint32_t i = 0; i < mover.scope.obstacle_count; i++) {
        const Piece *other = &mover.scope.obstacles[i].piece;
        bool above = -am_piece_extent(other, v_neg(UPWARD)) > centre;
        if (above && stops_growth(&mover, &move, other, larger)) return false;
    }
    return true;
}

bool am_has_room(const Mover *mover, const Move *move, const Stance *larger) {
    Probe probe = {larger->half, v_add(move->feet, vec3(0, larger->middle, 0)), mover->body->reach};
    Scope scope = scope_of(mover, move);
    scope.roles = ROLE_BIT(AMBLE_ROLE_SOLID);
    Cursor cursor = view_cursor(mover->view, &scope, &probe);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));)
        if (stops_growth(mover, move, piece, &probe)) return false;
    return !mover->character->leaf || characters_leave_room(*mover, *move, &probe);
}
