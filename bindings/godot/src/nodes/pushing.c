/* Pushing rigid bodies. Godot's solver takes a character for infinitely heavy, so one that followed
 * its push into a crate would fling that, or squeeze it through a wall. Amble is therefore told
 * that no body gives way by much. The character stops at it, and the two share their momentum. */
#include "nodes/character.h"

/* A solver cannot hold up a load that is far heavier than the body that bears it. */
static const double HEAVIEST_LOAD = 4;
/* Contacts that are no further apart than this are one push. */
enum { PUSH_TICKS = 10 };

static void apply_impulse(const Body *body, Vec impulse, Vec point) {
    static Method apply[] = METHODS("PhysicsServer", "body_apply_impulse", 205485391, 390416203);
    Dimension dimension = body->holder.dimension;
    float native[3], arm[3];
    write_vector(IN_3D, impulse, native);
    write_vector(IN_3D, subtract(point, body->traits.transform.origin), arm);
    TELL(&apply[dimension], physics_server(dimension), &body->holder.rid, native, arm);
}

/* The speed that a unit impulse gives to the point that takes it. */
static double inverse_mass_at(Scope *scope, const Body *body, Variant state, Vec point,
                              Vec direction) {
    Vec centre =
        add(body->traits.transform.origin, to_vector(gd_get(scope, state, "center_of_mass")));
    Vec torque = cross(subtract(point, centre), direction);
    Affine tensor = IDENTITY;
    if (body->holder.dimension == IN_3D) {
        tensor = to_affine(gd_get(scope, state, "inverse_inertia_tensor"));
    } else {
        tensor.z.z = to_real(gd_get(scope, state, "inverse_inertia"));
    }
    return 1 / body->traits.mass + dot(torque, map_vector(&tensor, torque));
}

/* Leaves the two at one speed, and returns the change to the character's velocity. */
static Vec share_momentum(const Character *self, const amble_push *push, double dt) {
    Scope scope = {0};
    Body *body = part_of(&push->owner)->body;
    Variant state = CALL(&scope, from_node(physics_server(dimension_of(self))),
                         "body_get_direct_state", from_rid(body->holder.rid));
    Vec direction = unit(push->impulse);
    double closing = length(push->impulse) * (1 / self->applied.mass + 1 / PUSHABLE_MASS);
    double inverse_mass = inverse_mass_at(&scope, body, state, push->point, direction);
    double gain = closing * inverse_mass / (inverse_mass + 1 / self->applied.mass);

    /* A body that is jammed would otherwise be struck at full speed on every tick, and rattle. */
    if (body->pushed_until >= self->space->tick) {
        double friction = length(to_vector(gd_get(&scope, state, "total_gravity")));
        gain = fmin(gain, (self->applied.accel_ground + friction) * dt);
    }
    body->pushed_until = self->space->tick + PUSH_TICKS;
    apply_impulse(body, times(direction, gain / inverse_mass), push->point);
    scope_close(&scope);
    return times(direction, gain - closing);
}

Vec push_bodies(const Character *self, const amble_move_result *move, double dt) {
    double mass = self->applied.mass;
    Vec recoil = ZERO;
    for (uint32_t i = 0; i < move->push_count && mass > 0; i++) {
        if (!part_of(&move->pushes[i].owner)) continue; /* Amble itself moves a character */
        recoil = add(recoil, share_momentum(self, &move->pushes[i], dt));
    }
    if (move->weight > 0 && part_of(&move->ground.surface.owner)) {
        const Body *floor = part_of(&move->ground.surface.owner)->body;
        double share = fmin(1, HEAVIEST_LOAD * floor->traits.mass / mass);
        apply_impulse(floor, times(self->up, -move->weight * share), move->ground.point);
    }
    return move->grounded ? across(recoil, self->up) : recoil;
}
