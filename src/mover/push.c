/* Colliders that give way. The view sees one as already pushed for the rest of the move. */
#include "mover/stages.h"

static bool already_pushed(const View *view, const amble_owner *owner) {
    for (uint32_t i = 0; i < view->shift_count; i++) {
        if (owner_compare(&view->shifts[i].owner, owner) == 0) return true;
    }
    return false;
}

/* The share of a push that brings no other part of the collider into the body. */
static double free_share(Mover *mover, amble_owner owner, Vec3 offset) {
    View *view = &mover->view;
    Selection before = view->selection;
    OwnerList pushed = {&owner, 1, 1};
    Cast cast;
    cast_begin(&cast, mover, v_neg(offset));
    am_view_select(view, (Selection){.only = &pushed});
    am_view_cast(view, &cast);
    am_view_select(view, before);
    return cast.time;
}

bool am_gives_way(Mover *mover, const Touch *touch, Vec3 rest) {
    View *view = &mover->view;
    const amble_owner *owner = &touch->surface.owner;
    bool underfoot = mover->grounded && owner->key == mover->state.ground_key &&
                     owner->body == mover->state.ground_body;
    if (underfoot || already_pushed(view, owner)) return false;

    /* A steep side blocks as an upright one does, so that is how it is pushed. */
    Vec3 normal = touch->gap.normal;
    if (mover->grounded || normal.y > 0) normal = v_unit(in_plan(normal));
    double blocked = -v_dot(rest, normal);
    double mass = mover->profile->settings.mass;
    Vec3 offset = v_scale(normal, -blocked * mass / (mass + touch->mass));
    if (blocked <= 0) return false;
    offset = v_scale(offset, free_share(mover, *owner, offset));
    if (!is_a_leg(mover, offset) || !am_view_shift(view, owner, offset)) return false;

    amble_push *push = ARRAY_APPEND(world_allocator(mover->world), mover->character->pushes);
    if (!push) {
        view->status = am_no_memory();
        return false;
    }
    double dt = mover->request->dt;
    Vec3 displacement = view_vector_out(view, offset);
    *push = (amble_push){*owner, view_point_out(view, touch->gap.point), displacement,
                         dt > 0 ? v_scale(displacement, touch->mass / dt) : v_all(0)};
    return true;
}
