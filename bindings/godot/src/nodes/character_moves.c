/* The calls that move a character. */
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

/* Takes a recoil from the speed with which the walker presses on what it pushes. */
static void ease_off(Character *self, double recoil) {
    amble_state state;
    if (recoil == 0 || amble_character_get_state(self->space->world, self->id, &state)) return;
    state.pressing = times(unit(state.pressing), fmax(0, length(state.pressing) - recoil));
    amble_character_set_state(self->space->world, self->id, &state);
}

/* About the furthest that a tick of the walker goes, or looks. */
static double walker_reach(const Character *self, double dt) {
    const amble_settings *settings = &self->applied;
    double start = fmax(settings->jump_speed, self->input.dash ? settings->dash_speed : 0);
    double speed = length(self->outcome.walk.world_velocity) + length(self->velocity);
    return fmax(start, speed) * dt + length(self->input.root_motion) +
           fmax(settings->wall_reach, settings->corner_nudge);
}

void character_walk(const Call *call) {
    Character *self = call->self;
    if (!character_read(self) || !hand_over_velocity(self)) return;
    double dt = delta_of(call, 1);
    prepare(self, walker_reach(self, dt));

    amble_input input = self->input;
    input.wish = vector_argument(call, 0);
    amble_walk_result walk;
    scene_is_frozen = self->setup.has_moves;
    amble_status status = amble_walk(self->space->world, self->id, &input, dt, &walk);
    bool moved =
        self->id.index && succeeded(self->base.object, status); /* unless a move removed it */
    if (moved) {
        outcome_record(self, &walk, times(self->velocity, dt), dt);
        set_node_velocity(self, walk.velocity);
        self->velocity = node_velocity(self);
        ease_off(self, length(push_bodies(self, &walk.move, dt)));
    }
    scene_thaw();
    if (moved) outcome_signal(self);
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
    walk->smooth_position = walk->move.position;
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
    walk.world_velocity = add(walk.velocity, walk.move.ground.velocity);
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
