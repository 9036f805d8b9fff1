/* Colliders that give way. For the rest of the move, one is seen as if it had been pushed. */
#include "mover/stages.h"

/* The host may refuse a push. So the body follows one by no more than this share of its radius in a
 * tick, from which the way out is still the way that it came. */
static const double MOST_FOLLOWED = 0.8;

static double trust_left(const Mover *mover, const Move *move, const amble_owner *owner) {
    double left = MOST_FOLLOWED * mover->body->radius;
    for (uint32_t i = 0; i < move->pushes; i++) {
        const Shift *shift = &mover->character->shifts.items[i];
        if (is_same_owner(&shift->owner, owner)) left -= v_length(shift->offset);
    }
    return max_of(left, 0);
}

bool am_has_pushed(const Mover *mover, const Move *move, const amble_owner *owner) {
    for (uint32_t i = mover->first_push; i < move->pushes; i++) {
        if (is_same_owner(&mover->character->shifts.items[i].owner, owner)) return true;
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
    double dt = mover->request->dt;
    double gone = -v_dot(mover->request->displacement, normal) - blocked + v_length(offset);
    if (dt > 0)
        am_add_limit(mover, move, (Limit){LIMIT_YIELDING, normal, v_scale(normal, -gone / dt), 0});

    Vec3 followed = v_scale(offset, min_of(trust_left(mover, move, owner) / v_length(offset), 1));
    uint32_t shifts = move->pushes;
    Shift *shift = VIEW_APPEND_AT(view, character->shifts, shifts);
    amble_push *push = shift ? VIEW_APPEND_AT(view, character->pushes, move->pushes) : NULL;
    if (!push) return false;
    Vec3 displacement = view_vector_out(view, offset);
    *shift = (Shift){*owner, followed};
    *push = (amble_push){
        *owner, view_point_out(view, contact->gap.point), displacement,
        v_scale(displacement, mover->whole_dt > 0 ? contact->mass / mover->whole_dt : 0)};
    return true;
}

/* The part of a push that the body did not follow must not bring the collider to where the body has
 * gone since. */
static void stop_short_of_body(const Mover *mover, Move move, amble_push *push) {
    Vec3 whole = view_vector_in(mover->view, push->displacement), unfollowed = whole;
    for (uint32_t i = 0; i < move.pushes; i++) {
        const Shift *shift = &mover->character->shifts.items[i];
        if (is_same_owner(&shift->owner, &push->owner))
            unfollowed = v_sub(unfollowed, shift->offset);
    }
    if (!is_a_leg(mover->body, unfollowed) || v_is_zero(whole)) return;
    double stopped = 1 - free_share(mover, &move, push->owner, unfollowed);
    if (stopped == 0) return;
    Vec3 lost = view_vector_out(mover->view, v_scale(unfollowed, stopped));
    push->impulse = v_along(push->impulse, lost, -v_length(push->impulse) / v_length(whole));
    push->displacement = v_sub(push->displacement, lost);
}

void am_sum_pushes(const Mover *mover, const Move *move) {
    Character *character = mover->character;
    amble_push *pushes = character->pushes.items;
    character->pushes.count = 0;
    for (uint32_t i = 0; i < move->pushes; i++) {
        uint32_t sum = 0;
        while (!is_same_owner(&pushes[sum].owner, &pushes[i].owner)) sum++;
        if (sum >= character->pushes.count) {
            pushes[character->pushes.count++] = pushes[i];
            continue;
        }
        pushes[sum].displacement = v_add(pushes[sum].displacement, pushes[i].displacement);
        pushes[sum].impulse = v_add(pushes[sum].impulse, pushes[i].impulse);
    }
    for (uint32_t i = 0; i < character->pushes.count; i++)
        stop_short_of_body(mover, *move, &pushes[i]);
}
