/* What follows a move: the state that the game reads, and signals. */
#include "nodes/character.h"

Part *part_of(const amble_owner *owner) { return owner->collider.index ? owner->user : NULL; }

static Touch touch_of(const amble_owner *owner) {
    const Part *part = part_of(owner);
    if (!part) {
        const Character *other = owner->user;
        const Slot *slot = other->figure.chosen;
        return (Touch){.collider = other->visitor.id,
                       .rid = other->visitor.holder.rid,
                       .owner = slot ? slot->owner : -1,
                       .shape_index = slot ? slot->index : -1};
    }
    Rid rid = part->body->holder.rid;
    return (Touch){.collider = part->body->id,
                   .rid = rid,
                   .owner = rid ? part->def.slot.owner : -1,
                   .shape_index = rid ? part->def.slot.index : -1};
}

ObjectId node_of_owner(const amble_owner *owner) {
    return owner->user ? touch_of(owner).collider : 0;
}

static void record_contacts(Character *self, const amble_move_result *move) {
    Outcome *outcome = &self->outcome;
    if (self->slides) arrdeln(self->slides, 0, arrlen(self->slides));
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        Touch touch = touch_of(&contact->surface.owner);
        touch.kind = contact->kind;
        touch.position = contact->point;
        touch.normal = contact->normal;
        arrput(self->slides, touch);
        if (contact->kind == AMBLE_CONTACT_WALL || self->setup.floating) {
            outcome->on_wall = true;
            outcome->wall_normal = contact->normal;
        }
    }
    /* Games look for the floor among the collisions, also on ticks when it stopped nothing. */
    if (!outcome->floor) return;
    FOR_EACH (touch, self->slides) {
        if (touch->kind == AMBLE_CONTACT_GROUND && touch->collider == outcome->floor) return;
    }
    Touch floor = touch_of(&move->ground.surface.owner);
    floor.kind = AMBLE_CONTACT_GROUND;
    floor.position = move->ground.point;
    floor.normal = move->ground.normal;
    arrins(self->slides, 0, floor);
}

/* Shows at once those that it has shoved or carried. Any further on catch up on their own moves. */
static void move_others(const Character *self, const amble_move_result *move) {
    for (uint32_t i = 0; i < move->push_count; i++) {
        if (!part_of(&move->pushes[i].owner)) character_follow(move->pushes[i].owner.user);
    }
    const Space *space = self->space;
    for (ptrdiff_t i = 0; self->ridden_until >= space->tick && i < hmlen(space->visitors); i++) {
        Character *other = character_of(space->visitors[i].value);
        if (other->outcome.floor == self->visitor.id) character_follow(other);
    }
}

void outcome_record(Character *self, const amble_walk_result *walk, Vec asked, double dt) {
    const amble_move_result *move = &walk->move;
    Vec feet = move->position;
    if (dimension_of(self) == IN_2D) feet.z = 0;
    Outcome *outcome = &self->outcome;
    *outcome = (Outcome){.walk = *walk, .travel = subtract(feet, self->feet)};
    outcome->remainder = subtract(asked, outcome->travel);
    if (dt > 0) outcome->real_velocity = times(outcome->travel, 1 / dt);
    if (!self->setup.floating) {
        outcome->on_floor = move->grounded;
        outcome->on_ceiling = move->ceiling;
        outcome->floor_normal = move->ground.normal;
        if (dt > 0) outcome->floor_spin = times(self->up, move->turn / dt);
    }
    /* A restored character may stand on something that is gone. */
    if (outcome->on_floor && move->ground.surface.owner.user) {
        outcome->floor = touch_of(&move->ground.surface.owner).collider;
        const Part *floor = part_of(&move->ground.surface.owner);
        Character *carrier = move->ground.surface.owner.user;
        *(floor ? &floor->body->ridden_until : &carrier->ridden_until) = self->space->tick + 1;
        outcome->floor_conveys = floor && !same(floor->body->traits.spin, ZERO);
    }
    record_contacts(self, move);
    character_write(self, feet);
    move_others(self, move);
    figure_lower(&self->figure, &self->visitor.holder,
                 walk->crouching ? walk->height / self->applied.height : 1);
}

typedef struct Emission {
    const Text *signal;
    Variant argument; /* nil for none */
    ObjectId node;    /* in its place; looked up late, since a handler may free it */
} Emission;

static bool touches(const Character *self, ObjectId node) {
    FOR_EACH (touch, self->slides) {
        if (touch->collider == node) return true;
    }
    return false;
}

static bool was_touching(const Character *self, ObjectId node) {
    FOR_EACH (known, self->touching) {
        if (*known == node) return true;
    }
    return false;
}

/* By node, not by collider, so that walking over tiles is one contact. */
static void list_contact_changes(Character *self, Emission **emissions) {
    for (ptrdiff_t i = arrlen(self->touching) - 1; i >= 0; i--) {
        if (touches(self, self->touching[i])) continue;
        arrput(*emissions, ((Emission){NAME("contact_ended"), .node = self->touching[i]}));
        arrdel(self->touching, i);
    }
    FOR_EACH (touch, self->slides) {
        if (was_touching(self, touch->collider)) continue;
        arrput(*emissions, ((Emission){NAME("contact_began"), .node = touch->collider}));
        arrput(self->touching, touch->collider);
    }
}

static void emit(Object sender, const Emission *emission) {
    static Method emit_signal = METHOD("Object", "emit_signal", 4047867050);
    Variant argument = emission->argument, result;
    if (emission->node) argument = from_node(gd.object_get_instance_from_id(emission->node));
    if (emission->node && !to_object(argument)) return;
    Scope scope = {0};
    Variant name = from_native(&scope, TYPE(STRING_NAME), emission->signal);
    gd.object_method_bind_call(gd_bind(&emit_signal), sender, (const void *[]){&name, &argument},
                               type_of(argument) == TYPE(NIL) ? 1 : 2, &result,
                               &(GDExtensionCallError){0});
    scope_close(&scope);
}

void outcome_signal(Character *self) {
    const amble_walk_result *walk = &self->outcome.walk;
    Emission *emissions = NULL;
    list_contact_changes(self, &emissions);
#define WHEN(happened, name, value)                                                                \
    if (happened) arrput(emissions, ((Emission){NAME(name), .argument = value}))
    WHEN(walk->jumped, "jumped", NIL);
    WHEN(walk->landed, "landed", from_real(walk->landing_speed));
    WHEN(walk->move.stepped > 0, "stepped", from_real(walk->move.stepped));
    WHEN(walk->bumped_head, "bumped_head", NIL);
    WHEN(walk->entered_water, "entered_water", NIL);
    WHEN(walk->left_water, "left_water", NIL);
    WHEN(walk->move.crushed && !self->was_crushed, "crushed", NIL);
#undef WHEN
    self->was_crushed = walk->move.crushed;

    ObjectId id = self->visitor.id;
    FOR_EACH (emission, emissions) {
        Object sender = gd.object_get_instance_from_id(id);
        if (sender) emit(sender, emission);
    }
    arrfree(emissions);
}

static Vec velocity_of(Scope *scope, const Character *self, const Touch *touch) {
    enum { BODY_STATE_LINEAR_VELOCITY = 1 };
    if (touch->collider == self->outcome.floor) return self->outcome.walk.move.ground.velocity;
    if (!touch->rid || !gd.object_get_instance_from_id(touch->collider)) return ZERO;
    return to_vector(CALL(scope, from_node(physics_server(dimension_of(self))), "body_get_state",
                          from_rid(touch->rid), from_int(BODY_STATE_LINEAR_VELOCITY)));
}

static void return_collision(const Call *call, const Touch *touch) {
    Character *self = call->self;
    Scope scope = {0};
    Collision *made = instance_new(&COLLISION[call->dimension]);
    from_object(&scope, made->base.object);
    made->touch = *touch;
    made->up = self->up;
    made->travel = self->outcome.travel;
    made->remainder = self->outcome.remainder;
    made->collider_velocity = velocity_of(&scope, self, touch);
    if (self->figure.read && self->figure.chosen) {
        Object owner = slot_owner(&self->visitor.holder, self->figure.chosen);
        made->local_shape = owner ? gd.object_get_instance_id(owner) : 0;
    }
    return_reference(call, made->base.object);
    scope_close(&scope);
}

void get_slide_collision(const Call *call) {
    Character *self = call->self;
    int64_t index = ARGUMENT(int64_t, call, 0);
    if (index >= 0 && index < arrlen(self->slides)) {
        return_collision(call, &self->slides[index]);
    } else {
        gd_error(self->base.object, "there is no such slide collision: the last move had %d",
                 (int)arrlen(self->slides));
    }
}

void get_last_slide_collision(const Call *call) {
    Character *self = call->self;
    if (arrlen(self->slides) > 0) return_collision(call, &arrlast(self->slides));
}
