#include "mover/footing.h"

/* A point that has run down so many faces is in a pit. */
enum { MOST_FACES = 4 };

/* Ground that is more below the axis than beside it, by this rise, is the bottom of the drop. */
static const double BRINK_RISE = 0.9;

static Vec3 aim_down_faces(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)leg;
    Footing *footing = slide->notes;
    const Body *body = mover->body;
    if (move->feet.y <= footing->lowest) return v_all(0);
    Vec3 way = am_clip_in_air(&slide->walls, vec3(0, -body->radius, 0), body->tolerance.leg);
    footing->found = v_length(way) <= body->radius * body->slope_sine;
    return footing->found ? v_all(0) : v_scale(way, (footing->lowest - move->feet.y) / way.y);
}

static bool meet_footing(const Mover *mover, Move *move, Slide *slide, const Leg *leg) {
    Footing *footing = slide->notes;
    const Contact *contact = &leg->cast.contact;
    if (!leg->cast.hit || contact->slick) return false;
    footing->height = contact->gap.point.y;
    footing->found = is_walkable(mover, contact) || contact->gap.feature == FEATURE_EDGE;
    if (footing->found) return false;
    if (move->slides_left == MOST_FACES) footing->downhill = horizontal(contact->gap.normal);
    am_half_spaces_add(&slide->walls, contact->gap.normal, 0);
    return --move->slides_left > 0;
}

/* As it does on flat ground. */
static bool touches_under_axis(const Mover *mover, const Move *move) {
    const Support *support = &move->support;
    return move->grounded && move->touching && !support->surface.owner.character.index &&
           horizontal_length(v_sub(support->point, move->feet)) <= mover->body->tolerance.clear;
}

Footing am_find_footing(const Mover *mover, const Move *move, Vec3 aside, double lowest) {
    if (v_is_zero(aside) && touches_under_axis(mover, move) && move->support.point.y >= lowest)
        return (Footing){.lowest = lowest, .found = true, .height = move->support.point.y};
    Mover point = as_a_point(*mover);
    point.stance = (Stance){0};
    Move dropped = *move;
    dropped.feet = v_add(move->feet, aside);
    dropped.feet.y += min_of(mover->body->radius, mover->stance.middle);
    dropped.grounded = false;
    dropped.slides_left = MOST_FACES;
    Footing footing = {.lowest = lowest};
    Slide slide;
    slide_begin(&slide, &dropped, v_all(0));
    slide.notes = &footing;
    slide_by(&point, &dropped, &slide, (SlideRule){aim_down_faces, meet_footing});
    return footing;
}

Contact am_nearest_brink(const Mover *mover, const Move *move, double lowest, Vec3 came) {
    Vec3 half = vec3(0, max_of(0, move->feet.y - lowest) / 2, 0);
    Probe axis = {half, v_sub(move->feet, half), 2 * mover->body->radius};
    Contact nearest = {.gap.distance = ENDLESS};
    Scope scope = scope_of(mover, move);
    Cursor cursor = view_cursor(mover->view, &scope, &axis);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!am_piece_within(piece, axis.half, axis.centre, axis.reach, &gap)) continue;
        /* One that the axis touches has no direction. */
        if (gap.distance <= mover->body->tolerance.clear || fabs(gap.normal.y) > BRINK_RISE ||
            v_dot(gap.normal, came) < 0)
            continue;
        am_view_contact(mover->view, cursor.index, &gap, &nearest);
        axis.reach = gap.distance;
    }
    return nearest;
}

double am_overhang(const Mover *mover, const Move *move, Vec3 *outward) {
    const Body *body = mover->body;
    if (!move->support.on_edge && !core_is_box(mover->stance.half)) return 0;
    double drop = max_of(mover->stance.step, body->skin) + 2 * body->tolerance.height;
    /* A box on a slope stands on its uphill side. */
    double slope = rise_along(move->support.face, v_sub(move->feet, move->support.point));
    double lowest = move->support.point.y - drop + (move->support.on_edge ? 0 : min_of(slope, 0));
    if (am_find_footing(mover, move, v_all(0), lowest).found) return 0;
    /* A round foot may have sunk below the top of the ledge. */
    Move on_top = *move;
    on_top.feet.y = max_of(move->feet.y, move->support.point.y + body->skin);
    Gap brink = am_nearest_brink(mover, &on_top, move->support.point.y - body->skin, v_all(0)).gap;
    if (brink.distance == ENDLESS) return 0;
    Vec3 away = horizontal(v_sub(move->feet, brink.point));
    Vec3 way = v_unit(away);

    /* Over a crack or a stair, or with its back to a wall, it has nowhere to fall. */
    Move slipped = *move;
    Cast cast;
    double clear = core_extent(mover->stance.half, way) + body->reach + body->tolerance.height;
    if (sweep_body(mover, &slipped, v_scale(way, max_of(clear - v_length(away), 0)), &cast) ||
        sweep_body(mover, &slipped, vec3(0, min_of(lowest + body->skin - move->feet.y, -drop), 0),
                   &cast))
        return 0;
    *outward = way;
    return v_length(away);
}
