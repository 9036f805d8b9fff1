/* What meeting a surface does to a slide, and adds to the lists of a move. */
#include "mover/stages.h"

/* The cosine within which a curved wall is taken for the ground itself, grown too steep: 20
 * degrees. */
static const double SAME_CURVE = 0.94;

void am_add_corner(const Mover *mover, Move *move) {
    Vec3 *corner = VIEW_APPEND_AT(mover->view, mover->character->corners, move->corners);
    if (corner) *corner = move->feet;
}

BUSY void am_add_contact(const Mover *mover, Move *move, amble_contact_kind kind,
                         const Contact *contact) {
    Character *character = mover->character;
    View *view = mover->view;
    Vec3 normal = view_vector_out(view, contact->gap.normal);
    move->met = true;
    bool holds_back = kind == AMBLE_CONTACT_WALL || kind == AMBLE_CONTACT_CEILING;
    for (uint32_t i = 0; kind != AMBLE_CONTACT_CRUSH && i < move->contacts; i++) {
        const amble_contact *known = &character->contacts.items[i];
        if (known->kind == kind && is_same_owner(&known->surface.owner, &contact->surface.owner) &&
            (!holds_back || v_dot(known->normal, normal) > 1 - SAME_NORMAL))
            return;
    }
    amble_contact *added = VIEW_APPEND_AT(view, character->contacts, move->contacts);
    if (!added) return;
    *added =
        (amble_contact){kind, contact->surface, view_point_out(view, contact->gap.point), normal};
}

void am_add_limit(const Mover *mover, Move *move, Limit limit) {
    if (move->limits < MOST_LIMITS) mover->limits[move->limits++] = limit;
}

Limit am_stall(const Mover *mover, const Move *tried, Vec3 held_back) {
    double rise = tried->limits ? 0 : ENDLESS;
    for (uint32_t i = 0; i < tried->limits; i++) rise = max_of(rise, mover->limits[i].velocity.y);
    return (Limit){LIMIT_STALL, v_unit(v_neg(held_back)), {0, rise, 0}, 0};
}

void am_add_stall(const Mover *mover, Move *move, Vec3 held_back) {
    am_add_limit(mover, move, am_stall(mover, move, held_back));
}

static bool can_slip(const MoveRequest *request) {
    return request->walks && (!request->no_snap || request->floats);
}

bool am_slips(const Mover *mover, double friction, double rise) {
    return friction < 1 && can_slip(mover->request) &&
           rise < am_rise_of_slope(friction * mover->settings->max_slope);
}

/* At an edge the face on top counts if it is flatter, so that stairs of ice are still stairs. */
bool am_is_too_slippery(const Mover *mover, const Contact *contact) {
    if (!can_slip(mover->request) || contact->gap.normal.y == 1) return false;
    Faces faces = {.top = contact->gap.normal, .surface = contact->surface};
    if (contact->gap.feature == FEATURE_EDGE)
        faces =
            am_view_faces(mover->view, &mover->scope, contact, mover->body->tolerance.height, 1);
    double friction = world_surface(mover->view->world, faces.surface.material).friction;
    return am_slips(mover, friction, max_of(faces.top.y, contact->gap.normal.y));
}

/* Where curved ground passes the slope limit, its crease with itself points anywhere, and the body
 * would zigzag. A swimmer that an overhang pushed down would float back up, and bob; but it may
 * duck under an edge. */
Vec3 am_add_upright(const Mover *mover, const Move *move, HalfSpaces *walls, const Contact *contact,
                    Vec3 part, double least) {
    Vec3 normal = contact->gap.normal;
    bool stops = move->grounded ? contact->gap.feature == FEATURE_CURVE &&
                                      v_dot(normal, move->support.normal) > SAME_CURVE
                                : mover->request->floats && contact->gap.feature != FEATURE_EDGE &&
                                      normal.y < 0 && normal.y > -mover->body->walkable_rise;
    double outward = horizontal_length(normal);
    if (!stops || fabs(normal.y) <= UPRIGHT_RISE || outward == 0) return v_all(0);
    Vec3 upright = v_scale(horizontal(normal), 1 / outward);
    am_half_spaces_add(walls, upright, min_of((least - normal.y * max_of(part.y, 0)) / outward, 0));
    return upright;
}

static amble_contact_kind kind_of_wall(const Mover *mover, const Contact *contact) {
    if (mover->request->flies && is_walkable(mover, contact)) return AMBLE_CONTACT_GROUND;
    return contact->gap.normal.y <= -mover->body->walkable_rise ? AMBLE_CONTACT_CEILING
                                                                : AMBLE_CONTACT_WALL;
}

/* One that leads is followed at its own speed, but one that comes on only stops the body. Against
 * one that can give way, it keeps pressing. */
static Limit limit_of_character(const Mover *mover, const Move *move, const Contact *contact) {
    Vec3 normal = contact->gap.normal;
    double shared = v_dot(view_vector_in(mover->view, move->inherited), normal);
    /* In the air, one who follows its drift up a wedge would keep it from ever falling back. */
    if (!move->grounded) shared = min_of(shared, v_dot(am_side_of(mover, contact).carry, normal));
    double coming = max_of(v_dot(contact->velocity, normal) - max_of(shared, 0), 0);
    bool yields = contact->pushable && (move->grounded || fabs(normal.y) <= UPRIGHT_RISE);
    return (Limit){yields ? LIMIT_YIELDING : LIMIT_WALL, normal,
                   v_along(contact->velocity, normal, -coming), 0};
}

BUSY bool am_meet_wall(const Mover *mover, Move *move, HalfSpaces *walls, const Contact *contact,
                       Vec3 rest) {
    amble_contact_kind kind = kind_of_wall(mover, contact);
    bool is_ground = kind == AMBLE_CONTACT_GROUND;
    bool yields = RARELY(contact->mass > 0) && !is_ground && !is_character(&contact->surface) &&
                  am_gives_way(mover, move, contact, rest);
    Vec3 upright = yields ? v_all(0) : am_add_upright(mover, move, walls, contact, rest, 0);
    if (!yields && !am_half_spaces_add(walls, contact->gap.normal, 0)) return true;
    move->ceiling |= kind == AMBLE_CONTACT_CEILING;
    move->wall |= kind == AMBLE_CONTACT_WALL;
    am_add_contact(mover, move, kind, contact);
    if (yields) return true;
    if (RARELY(is_character(&contact->surface))) {
        am_add_limit(mover, move, limit_of_character(mover, move, contact));
    } else if (!am_has_pushed(mover, move, &contact->surface.owner)) {
        am_add_limit(mover, move, (Limit){LIMIT_WALL, contact->gap.normal, contact->velocity, 0});
        if (!v_is_zero(upright))
            am_add_limit(mover, move, (Limit){LIMIT_WALL, upright, contact->velocity, 0});
    }
    if (move->slides_left > 0 && !is_ground) move->slides_left--;
    return move->slides_left > 0;
}
