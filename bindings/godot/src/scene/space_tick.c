/* Keeping up with the scene, at a cost that goes by what moves and what is near a character, not by
 * the size of the level. Three sets of parts are polled: those of bodies that are awake, those near
 * a character, and in turn a few of all the others. */
#include "scene/grid.h"
#include "scene/space.h"

enum {
    AWAKE_TICKS = 30, /* after a change, so that a platform that pauses is not found late */
    AUDITS_A_TICK = 1
};

static const double LEAD = 0.8;

void space_wake(Body *body, uint64_t ticks) {
    Space *space = body->space;
    if (body->awake_until == 0) hmput(space->awake, body->id, body);
    if (body->awake_until < space->tick + ticks) body->awake_until = space->tick + ticks;
}

void space_read_exceptions(Space *space, const Holder *holder, Exceptions *exceptions) {
    exceptions_read(holder, exceptions);
    FOR_EACH (exception, exceptions->list) {
        Visitor *visitor = hmget(space->visitors, exception->id);
        if (visitor) visitor->excepted = true;
    }
}

static void check_body(Body *body) {
    Space *space = body->space;
    if (body->checked == space->round) return;
    body->checked = space->round;
    body->glancing = !body->awake_until && !body->traits.carries && !is_thorough(space, body->key);
    if (body->holder.rid && !body->holder.is_area && !body->glancing) {
        space_read_exceptions(space, &body->holder, &body->exceptions);
    }
    if (body_check(body)) space_wake(body, AWAKE_TICKS);
}

static void check_part(Part *part) {
    if (part->checked == part->body->space->round) return;
    part->checked = part->body->space->round;
    check_body(part->body);
    if (part_check(part)) space_wake(part->body, AWAKE_TICKS);
}

/* A body with no collider cannot be found near anything, so it stays awake. */
static bool can_be_found(const Body *body) {
    return hmlen(body->parts) > 0 && body->parts[0].value->collider.index;
}

static void check_awake(Space *space) {
    for (ptrdiff_t i = hmlen(space->awake) - 1; i >= 0; i--) {
        Body *body = space->awake[i].value;
        check_body(body);
        for (ptrdiff_t k = 0; body->kind->check_part && k < hmlen(body->parts); k++) {
            check_part(body->parts[k].value);
        }
        if (body->awake_until > space->tick || !can_be_found(body)) continue;
        body->awake_until = 0;
        (void)hmdel(space->awake, body->id);
        space->layout++;
    }
}

static void audit(Space *space) {
    uint64_t count = hmlenu(space->bodies);
    for (int i = 0; i < AUDITS_A_TICK && count > 0; i++, space->audited++) {
        Body *body = space->bodies[space->audited % count].value;
        if (hmlen(body->parts) == 0) continue;
        check_part(body->parts[space->audited / count % hmlenu(body->parts)].value);
    }
}

static bool uses_changed_resource(const Body *body) {
    if (body->grid && has_changed(&body->grid->library)) return true;
    for (ptrdiff_t i = 0; i < hmlen(body->parts); i++) {
        if (has_changed(&body->parts[i].value->def.shape->source)) return true;
    }
    return false;
}

static void check_resources(Space *space) {
    if (space->resource_changes == resource_changes) return;
    space->resource_changes = resource_changes;
    for (ptrdiff_t i = 0; i < hmlen(space->bodies); i++) {
        if (uses_changed_resource(space->bodies[i].value)) space_mark_stale(space->bodies[i].value);
    }
}

static void check_parts_near(Space *space, Visitor *visitor) {
    if (visitor->layout != space->layout) parts_in_box(space, visitor->near, &visitor->parts);
    visitor->layout = space->layout;
    FOR_EACH (part, visitor->parts) check_part(*part);
}

static void start_round(Space *space) {
    space->round++;
    check_resources(space);
    space_admit_pending(space);
    check_awake(space);
}

/* The first move of a physics frame starts Amble's tick, so that what moved earlier in the frame
 * carries its riders within it. */
static void start_tick(Space *space, int64_t frame, Object node) {
    static Method get_delta = METHOD("Node", "get_physics_process_delta_time", 1740695150);
    space->tick++;
    start_round(space);
    audit(space);
    for (ptrdiff_t i = 0; i < hmlen(space->visitors); i++) {
        Visitor *visitor = space->visitors[i].value;
        if (visitor->tick + 1 == space->tick && visitor->round) {
            check_parts_near(space, visitor);
        } else {
            visitor->catch_up(visitor);
        }
    }
    space_admit_pending(space);
    double frames = space->frame < 0 ? 1 : (double)(frame - space->frame);
    succeeded(node, amble_world_advance(space->world, frames * ASK(double, &get_delta, node)));
    space->frame = frame;
}

void space_begin_move(Space *space, Visitor *visitor) {
    static Method get_frame = METHOD("Engine", "get_physics_frames", 3905245786);
    int64_t frame = ASK(int64_t, &get_frame, engine_singleton());
    if (frame != space->frame) {
        start_tick(space, frame, visitor->holder.node);
    } else if (visitor->round == space->round) {
        start_round(space);
    }
    visitor->round = space->round;
    visitor->tick = space->tick;
}

void space_check_near(Space *space, Visitor *visitor, amble_aabb box) {
    check_resources(space);
    space_admit_pending(space);
    if (!box_holds(visitor->near, box.min) || !box_holds(visitor->near, box.max)) {
        double spare = length(box_half(box)) / 2;
        /* Most of the room goes ahead of it, which halves the searches of one that keeps going. */
        Vec heading = unit(subtract(box_centre(box), box_centre(visitor->near)));
        Vec centre = add(box_centre(box), times(heading, LEAD * spare));
        visitor->near = box_around(centre, add(box_half(box), (Vec){spare, spare, spare}));
        visitor->layout = space->layout - 1;
    }
    check_parts_near(space, visitor);
    space_admit_pending(space);
    for (ptrdiff_t i = 0; i < hmlen(space->grids); i++) {
        grid_check(space->grids[i].value, box, is_thorough(space, visitor->key));
    }
}
