/* Colliders that give way. For the rest of the move, one is seen as if it had been pushed. */
#include "mover/stages.h"

bool am_has_pushed(const Mover *mover, const Move *move, const amble_owner *owner) {
    for (uint32_t i = 0; i < move->pushes; i++) {
        if (owner_compare(&mover->character->shifts.items[i].owner, owner) == 0) return true;
    }
    return false;
}

/* The share of a push that brings no other part of the collider into the body. */
static double free_share(const Mover *mover, Move *move, amble_owner owner, Vec3 offset) {
    Mover against_it = *mover;
    against_it.scope.only = &(OwnerList){&owner, 1, 1};
    Cast cast = {0};
    cast_body(&against_it, move, v_neg(offset), &cast);
    return cast.time;
}

bool am_gives_way(const Mover *mover, Move *move, const Contact *contact, Vec3 rest) {
    View *view = mover->view;
    Character *character = mover->character;
    const amble_owner *owner = &contact->surface.owner;
    if ((move->grounded && is_its_ground(move, contact)) || am_has_pushed(mover, move, owner))
        return false;

    /* A steep side blocks as an upright one does, so that is how it is pushed. */
    Vec3 normal = contact->gap.normal;
    if (move->grounded || normal.y > 0) normal = v_unit(horizontal(normal));
    double blocked = -v_dot(rest, normal);
    if (blocked <= 0) return false;
    double mass = mover->settings->mass;
    Vec3 offset = v_scale(normal, -blocked * mass / (mass + contact->mass));
    offset = v_scale(offset, free_share(mover, move, *owner, offset));
    if (!is_a_leg(mover->body, offset)) return false;

    uint32_t shifts = move->pushes;
    Shift *shift = VIEW_APPEND_AT(view, character->shifts, shifts);
    amble_push *push = shift ? VIEW_APPEND_AT(view, character->pushes, move->pushes) : NULL;
    if (!push) return false;
    double dt = mover->request->dt;
    Vec3 displacement = view_vector_out(view, offset);
    *shift = (Shift){*owner, offset};
    *push = (amble_push){*owner, view_point_out(view, contact->gap.point), displacement,
                         dt > 0 ? v_scale(displacement, contact->mass / dt) : v_all(0)};
    return true;
}
