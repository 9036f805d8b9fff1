/* The calls that move a character, and those that save it. */
#include <float.h>

#include "nodes/character.h"

enum { ON_LEAVE_ADD, ON_LEAVE_ADD_UPWARD };

/* The sine of the least angle at which two surfaces make a corner. */
static const double LEAST_CORNER = 1e-3;

/* The call's `delta`, or else that of the frame. */
static double delta_of(const Call *call, int argument) {
    static Method in_physics = METHOD("Engine", "is_in_physics_frame", 36873697);
    static Method physics = METHOD("Node", "get_physics_process_delta_time", 1740695150);
    static Method process = METHOD("Node", "get_process_delta_time", 1740695150);
    double delta = ARGUMENT(double, call, argument);
    if (delta != 0) return delta;
    bool is_physics = ASK(bool, &in_physics, engine_singleton());
    return ASK(double, is_physics ? &physics : &process, ((Character *)call->self)->base.object);
}

/* Brings the scene up to date as far as a move of this length can reach. */
static void prepare(Character *self, double travel) {
    const amble_settings *settings = &self->applied;
    space_begin_move(self->space, &self->visitor);
    double margin = travel + 2 * settings->skin + settings->ground_probe;
    double along = settings->height / 2 + fmax(settings->step_height, settings->snap_distance);
    double wide = settings->radius * (self->size.is_box ? sqrt(2) : 1) + margin;
    Vec half = add(times(absolute(self->up), along - settings->radius), (Vec){wide, wide, wide});
    Vec centre = add(subtract(self->feet, self->feet_offset), self->size.offset);
    if (isfinite(travel)) space_check_near(self->space, &self->visitor, box_around(centre, half));
    if (self->visitor.excepted && !self->setup.has_exceptions) character_read(self);

    Body *floor =
        self->outcome.floor_conveys ? hmget(self->space->bodies, self->outcome.floor) : NULL;
    if (floor) body_convey_at(floor, self->feet);
}

void character_walk(const Call *call) {
    Character *self = call->self;
    if (!character_read(self) || !hand_over_velocity(self)) return;
    double dt = delta_of(call, 1);
    double speed = length(self->velocity) + length(self->outcome.walk.move.ground.velocity);
    prepare(self, (speed + fmax(self->applied.jump_speed, self->applied.walk_speed)) * dt);

    amble_input input = self->input;
    input.wish = vector_argument(call, 0);
    amble_walk_result walk;
    if (!succeeded(self->base.object,
                   amble_walk(self->space->world, self->id, &input, dt, &walk))) {
        return;
    }
    outcome_record(self, &walk, times(self->velocity, dt), dt);
    set_node_velocity(self, walk.velocity);
    self->velocity = node_velocity(self);
    Vec recoil = push_bodies(self, &walk.move, dt);
    if (!same(recoil, ZERO)) set_node_velocity(self, add(walk.velocity, recoil));
    outcome_signal(self);
}

static bool gave_way(const amble_move_result *move, const amble_contact *contact) {
    for (uint32_t i = 0; i < move->push_count; i++) {
        if (move->pushes[i].owner.key == contact->surface.owner.key) return true;
    }
    return false;
}

static Vec clip(Vec velocity, Vec normal) {
    return dot(velocity, normal) < 0 ? across(velocity, normal) : velocity;
}

/* A surface never lifts a body that has gravity: it stops it as an upright wall would. */
static Vec blocking_normal(const Character *self, Vec velocity, Vec normal, bool grounded) {
    if (self->setup.floating) return normal;
    bool lifts = dot(clip(velocity, normal), self->up) > fmax(0, dot(velocity, self->up));
    return lifts || grounded ? unit(across(normal, self->up)) : normal;
}

/* What is left of a velocity after a move, as move_and_slide leaves it. */
static Vec slide_velocity(const Character *self, Vec velocity, const amble_move_result *move) {
    bool grounded = move->grounded && !self->setup.floating;
    if (grounded) velocity = across(velocity, self->up);
    Vec last = ZERO;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        bool blocks = contact->kind == AMBLE_CONTACT_WALL ||
                      contact->kind == AMBLE_CONTACT_CEILING ||
                      (contact->kind == AMBLE_CONTACT_GROUND && self->setup.floating);
        if (!blocks || gave_way(move, contact)) continue;
        Vec normal = blocking_normal(self, velocity, contact->normal, grounded);
        Vec clipped = clip(velocity, normal), crease = cross(normal, last);
        bool cornered = dot(clipped, last) < 0 && length(crease) > LEAST_CORNER;
        velocity = cornered ? times(unit(crease), dot(velocity, unit(crease))) : clipped;
        last = normal;
    }
    return velocity;
}

static Vec velocity_from_floor(const Character *self, Vec floor) {
    static Method get[] = METHODS("CharacterBody", "get_platform_on_leave", 4054324341, 996491171);
    int64_t rule = ASK(int64_t, &get[dimension_of(self)], self->base.object);
    return rule == ON_LEAVE_ADD          ? floor
           : rule == ON_LEAVE_ADD_UPWARD ? clip(floor, self->up)
                                         : ZERO;
}

/* The mover's report, with the walker's part as far as it applies. */
static bool move_by(Character *self, Vec displacement, double dt, amble_walk_result *walk) {
    *walk = (amble_walk_result){.height = self->applied.height};
    amble_status status = amble_move(self->space->world, self->id, displacement, dt, &walk->move);
    walk->eye = add(walk->move.position, times(self->up, self->applied.eye_height));
    return succeeded(self->base.object, status);
}

void character_move_and_slide(const Call *call) {
    Character *self = call->self;
    RESULT(bool, call) = false;
    if (!character_read(self)) return;
    double dt = delta_of(call, 0);
    Vec velocity = node_velocity(self), floor = self->outcome.walk.move.ground.velocity;
    bool was_on_floor = self->outcome.on_floor;
    prepare(self, (length(velocity) + length(floor)) * dt);

    amble_walk_result walk;
    if (!move_by(self, times(velocity, dt), dt, &walk)) return;
    if (!self->setup.floating) {
        double rise = dot(velocity, self->up);
        walk.landed = walk.move.grounded && !was_on_floor;
        walk.landing_speed = fmax(0, dot(walk.move.ground.velocity, self->up) - rise);
        walk.bumped_head = walk.move.ceiling && rise > 0 && !self->outcome.on_ceiling;
    }
    walk.velocity =
        slide_velocity(self, add(velocity, push_bodies(self, &walk.move, dt)), &walk.move);
    if (was_on_floor && !walk.move.grounded) {
        walk.velocity = add(walk.velocity, velocity_from_floor(self, floor));
    }
    outcome_record(self, &walk, times(velocity, dt), dt);
    set_node_velocity(self, walk.velocity);
    RESULT(bool, call) = arrlen(self->slides) > 0;
    outcome_signal(self);
}

void character_snap(const Call *call) {
    Character *self = call->self;
    if (!character_read(self) || self->outcome.on_floor || self->setup.floating) return;
    prepare(self, 0);
    amble_hit floor;
    amble_walk_result walk;
    amble_status status =
        amble_character_floor(self->space->world, self->id, self->applied.snap_distance, &floor);
    if (!succeeded(self->base.object, status) || !floor.hit) return;
    if (dot(floor.normal, self->up) < amble_cos(self->applied.max_slope)) return;
    Vec fall = times(self->up, -fmax(0, floor.distance));
    if (!move_by(self, fall, 0, &walk)) return;
    outcome_record(self, &walk, fall, 0);
    outcome_signal(self);
}

/* After a change that was no move. */
static void show_state(Character *self) {
    amble_walk_result walk;
    if (amble_character_inspect(self->space->world, self->id, &walk)) return;
    outcome_record(self, &walk, ZERO, 0);
    self->outcome.travel = self->outcome.remainder = ZERO;
    set_node_velocity(self, walk.velocity);
    self->velocity = node_velocity(self);
}

void character_jump_to(const Call *call) {
    Character *self = call->self;
    if (!character_read(self)) return;
    Vec feet = add(vector_argument(call, 0), self->feet_offset);
    if (!succeeded(self->base.object, character_teleport(self, feet))) return;
    show_state(self);
    Scope scope = {0};
    CALL(&scope, from_node(self->base.object), "reset_physics_interpolation");
    scope_close(&scope);
}

void character_save(const Call *call) {
    Character *self = call->self;
    if (!character_read(self) || !hand_over_velocity(self)) return;
    size_t size = 0;
    amble_character_save(self->space->world, self->id, NULL, 0, &size);
    void *bytes = allocate(size);
    if (succeeded(self->base.object,
                  amble_character_save(self->space->world, self->id, bytes, size, &size))) {
        Scope scope = {0};
        return_value(call, from_bytes(&scope, bytes, size));
        scope_close(&scope);
    }
    free(bytes);
}

void character_restore(const Call *call) {
    Character *self = call->self;
    RESULT(bool, call) = false;
    if (!character_read(self)) return;
    space_admit_pending(self->space);
    Scope scope = {0};
    size_t size;
    const void *bytes =
        to_items(from_native(&scope, TYPE(PACKED_BYTE_ARRAY), call->arguments[0]), &size);
    amble_status status =
        amble_character_restore(self->space->world, self->id, bytes ? bytes : "", size);
    scope_close(&scope);
    if (!succeeded(self->base.object, status)) return;

    /* The node keeps its shape and settings, and takes the saved up. */
    amble_character_def def;
    amble_character_get(self->space->world, self->id, &def);
    if (!self->setup.floating && length(subtract(def.up, self->up)) > FLT_EPSILON) {
        self->up = def.up;
        gd_set(from_node(self->base.object), "up_direction", from_vector(call->dimension, def.up));
        self->feet_offset = subtract(self->size.offset, times(def.up, self->size.height / 2));
    }
    self->set_up = false;
    show_state(self);
    RESULT(bool, call) = true;
}

void character_hash(const Call *call) {
    Character *self = call->self;
    RESULT(uint64_t, call) = 0;
    if (!character_read(self) || !hand_over_velocity(self)) return;
    succeeded(self->base.object, amble_character_hash(self->space->world, self->id, call->result));
}
