/* Keeping Amble's character and the node in step. */
#include "nodes/character.h"

enum { MOTION_MODE_FLOATING = 1 };

#define BODY_METHODS(name, hash_2d, hash_3d) METHODS("CharacterBody", name, hash_2d, hash_3d)

static bool is_top_down(const Character *self) {
    return dimension_of(self) == IN_2D && self->setup.floating;
}

Vec node_velocity(const Character *self) {
    static Method get[] = BODY_METHODS("get_velocity", 3341600327, 3360562783);
    return ask_vector(dimension_of(self), &get[dimension_of(self)], self->base.object, NULL);
}

void set_node_velocity(Character *self, Vec velocity) {
    static Method set[] = BODY_METHODS("set_velocity", 743155724, 3460891852);
    float native[3];
    write_vector(IN_3D, velocity, native);
    TELL(&set[dimension_of(self)], self->base.object, native);
}

bool hand_over_velocity(Character *self) {
    Vec velocity = node_velocity(self);
    if (same(velocity, self->velocity)) return true;
    amble_status status = amble_character_set_velocity(self->space->world, self->id, velocity);
    if (!status) self->velocity = velocity;
    return succeeded(self->base.object, status);
}

/* As in Godot, an exception on either side holds for both. */
static bool accept(void *context, const amble_owner *owner) {
    const Visitor *self = context;
    const Part *part = part_of(owner);
    const Visitor *other = part ? NULL : &((const Character *)owner->user)->visitor;
    return !exceptions_name(&self->exceptions, part ? part->body->id : other->id) &&
           !exceptions_name(part ? &part->body->exceptions : &other->exceptions, self->id);
}

static amble_settings settings_for(const Character *self) {
    const Setup *setup = &self->setup;
    amble_settings settings = self->settings ? self->settings->values : settings_defaults();
    settings.height = setup->height / setup->unit; /* for the eye to follow */
    settings = amble_settings_scaled(settings, setup->unit);
    settings.shape = setup->is_box ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    settings.radius = setup->radius;
    settings.height = setup->height;
    settings.crouch_height = fmin(settings.crouch_height, setup->height);
    settings.eye_height = fmin(settings.eye_height, setup->height);
    settings.max_slope = fmin(setup->max_slope, AMBLE_PI / 2);
    /* With a thicker skin than their margin, Godot's bodies would come nearer and so shove it. */
    settings.skin = setup->skin;
    settings.layer = setup->layer;
    settings.solid = true;
    if (!setup->floating) return settings;

    settings.step_height = settings.snap_distance = settings.gravity = 0;
    settings.slopes = AMBLE_SLOPES_PROJECT;
    if (is_top_down(self)) settings.crouch_height = settings.height;
    if (settings.mode == AMBLE_MODE_WALK) {
        settings.mode = AMBLE_MODE_FLY;
        settings.fly_speed = settings.walk_speed;
        settings.fly_accel = settings.accel_ground;
    }
    return settings;
}

static amble_status apply_setup(Character *self) {
    amble_settings settings = settings_for(self);
    amble_filter filter = amble_filter_defaults();
    filter.mask = self->setup.mask | area_layers(self->setup.layer);
    filter.accept = self->setup.has_exceptions ? accept : NULL;
    filter.context = &self->visitor;
    amble_status status = amble_character_set_settings(self->space->world, self->id, &settings);
    if (status) return status;
    self->applied = settings;
    self->space->tallest = fmax(self->space->tallest, settings.height);
    return amble_character_set_filter(self->space->world, self->id, &filter);
}

static amble_status create(Character *self) {
    amble_world *world = self->space->world;
    uint64_t key = key_from_path(self->base.object);
    while (!key || amble_character_find(world, key).index) key++;
    self->visitor.key = key;
    self->set_up = false;
    self->up = self->side = self->velocity = ZERO;
    self->written = (Vec){NAN, NAN, NAN};
    if (dimension_of(self) == IN_3D) {
        amble_character_def def = amble_character_defaults();
        def.key = key;
        def.user = self;
        return amble_character_create(world, &def, &self->id);
    }
    amble2_character_def def = amble2_character_defaults();
    def.key = key;
    def.user = self;
    def.top_down = is_top_down(self);
    return amble2_character_create(world, &def, &self->id);
}

static void destroy(Character *self) {
    if (self->id.index) amble_character_destroy(self->space->world, self->id);
    self->id = (amble_character_id){0};
}

static Setup read_setup(Character *self, const Affine *transform) {
    static Method get_mode[] = BODY_METHODS("get_motion_mode", 1160151236, 3529553604);
    static Method get_slope[] = BODY_METHODS("get_floor_max_angle", 1740695150, 1740695150);
    static Method get_margin[] = BODY_METHODS("get_safe_margin", 1740695150, 1740695150);
    const Holder *holder = &self->visitor.holder;
    Dimension dimension = holder->dimension;
    Setup setup = {.floating =
                       ASK(int64_t, &get_mode[dimension], holder->node) == MOTION_MODE_FLOATING,
                   .skin = ASK(double, &get_margin[dimension], holder->node),
                   .max_slope = ASK(double, &get_slope[dimension], holder->node),
                   .edits = self->settings ? self->settings->edits : 0};

    /* Without a shape it meets nothing, as a CharacterBody does. */
    if (figure_update(&self->figure, holder)) {
        self->size =
            figure_size(&self->figure, transform, dimension, dimension == IN_2D && setup.floating);
        if (!self->natural_unit)
            self->natural_unit = self->size.height / amble_settings_defaults().height;
        bool present = holder_is_present(holder);
        setup.layer = present ? holder_layer(holder) : 0;
        setup.mask = present ? holder_mask(holder) : 0;
    }
    setup.is_box = self->size.is_box;
    setup.radius = self->size.radius;
    setup.height = self->size.height;
    setup.unit = self->units_per_metre;
    if (!setup.unit) setup.unit = dimension == IN_2D && self->natural_unit ? self->natural_unit : 1;

    /* The game may also add one through the base class, which the node does not hear of. */
    if (!self->set_up || self->setup.has_exceptions ||
        is_thorough(self->space, self->visitor.key)) {
        space_read_exceptions(self->space, holder, &self->visitor.exceptions);
    }
    setup.has_exceptions = self->visitor.excepted || arrlen(self->visitor.exceptions.list) > 0;
    return setup;
}

static bool same_setup(const Setup *a, const Setup *b) {
    return a->is_box == b->is_box && a->floating == b->floating && a->radius == b->radius &&
           a->height == b->height && a->skin == b->skin && a->max_slope == b->max_slope &&
           a->unit == b->unit && a->layer == b->layer && a->mask == b->mask &&
           a->edits == b->edits && a->has_exceptions == b->has_exceptions;
}

amble_status character_teleport(Character *self, Vec feet) {
    amble_status status = dimension_of(self) == IN_3D
                              ? amble_character_teleport(self->space->world, self->id, feet)
                              : amble2_character_teleport(self->space->world, self->id, flat(feet));
    if (!status) self->velocity = ZERO;
    return status;
}

/* A nudge keeps its ground. From further away, that ground's turning would throw it. */
static amble_status relocate(Character *self, Vec feet) {
    if (isnan(self->written.x) || length(subtract(feet, self->feet)) > self->size.height) {
        return character_teleport(self, feet);
    }
    return dimension_of(self) == IN_3D
               ? amble_character_set_position(self->space->world, self->id, feet)
               : amble2_character_set_position(self->space->world, self->id, flat(feet));
}

static amble_status read_pose(Character *self, const Affine *transform) {
    static Method get_up[] = BODY_METHODS("get_up_direction", 3341600327, 3360562783);
    Dimension dimension = dimension_of(self);
    amble_world *world = self->space->world;
    Vec up = unit(ask_vector(dimension, &get_up[dimension], self->base.object, NULL));
    if (is_top_down(self) && self->size.is_box) up = unit(transform->y);

    amble_status status = AMBLE_OK;
    bool tipped = !same(up, self->up);
    if (tipped) {
        status = dimension == IN_3D ? amble_character_set_up(world, self->id, up)
                                    : amble2_character_set_up(world, self->id, flat(up));
    }
    if (!status && dimension == IN_3D && self->size.is_box && !same(transform->x, self->side)) {
        status = amble_character_set_side(world, self->id, self->side = transform->x);
    }
    if (status) return status;
    /* It starts by facing the node's front, unless that is along up. */
    if (isnan(self->written.x) && dimension == IN_3D) {
        amble_character_set_facing(world, self->id, times(transform->z, -1));
    }
    self->up = up;

    Vec offset = self->size.offset;
    if (!is_top_down(self)) offset = subtract(offset, times(up, self->size.height / 2));
    bool left_alone = same(transform->origin, self->written);
    if (left_alone && !tipped && same(offset, self->feet_offset)) return AMBLE_OK;
    Vec origin = left_alone ? subtract(self->feet, self->feet_offset) : transform->origin;
    status = relocate(self, add(origin, offset));
    if (status) return status;
    self->feet = add(origin, offset);
    self->feet_offset = offset;
    self->written = transform->origin;
    return AMBLE_OK;
}

void character_follow(Character *self) {
    amble_character_def def;
    if (!self->id.index || amble_character_get(self->space->world, self->id, &def)) return;
    if (dimension_of(self) == IN_2D) def.position.z = 0;
    if (same(def.position, self->feet)) return;
    /* Where the game has moved it too, the game wins. */
    Vec origin = global_transform(dimension_of(self), self->base.object).origin;
    if (same(origin, self->written)) character_write(self, def.position);
}

bool character_read(Character *self) {
    Object node = self->base.object;
    if (!self->space) {
        gd_error(node, "a character moves only inside the tree of a running game");
        return false;
    }
    if (hmlen(self->space->visitors) > 1) character_follow(self);
    Affine transform = global_transform(dimension_of(self), node);
    Setup setup = read_setup(self, &transform);
    if (setup.floating != self->setup.floating && dimension_of(self) == IN_2D) destroy(self);
    self->set_up &= same_setup(&setup, &self->setup);
    self->setup = setup;

    amble_status status = self->id.index ? AMBLE_OK : create(self);
    if (!status && !self->set_up) status = apply_setup(self);
    self->set_up = !status;
    return succeeded(node, status ? status : read_pose(self, &transform));
}

void character_write(Character *self, Vec feet) {
    static Method set[] = METHODS("Node", "set_global_position", 743155724, 3460891852);
    Dimension dimension = dimension_of(self);
    if (same(feet, self->feet)) return;
    self->feet = feet;
    float native[3];
    write_vector(IN_3D, subtract(feet, self->feet_offset), native);
    TELL(&set[dimension], self->base.object, native);
    self->written = global_transform(dimension, self->base.object).origin;
}

static void catch_up(Visitor *visitor) { character_read(character_of(visitor)); }

void character_enter(Character *self) {
    static Method in_editor = METHOD("Engine", "is_editor_hint", 36873697);
    if (ASK(bool, &in_editor, engine_singleton())) return;
    self->visitor.holder = holder_of(dimension_of(self), self->base.object);
    self->visitor.id = gd.object_get_instance_id(self->base.object);
    self->visitor.near = EMPTY_BOX;
    self->visitor.round = self->visitor.tick = 0;
    self->visitor.catch_up = catch_up;
    if (!self->size.radius) {
        amble_settings usual = amble_settings_defaults();
        self->size = (Size){.radius = usual.radius, .height = usual.height};
    }
    self->space = space_enter(&self->visitor);
}

void character_leave(Character *self) {
    if (!self->space) return;
    destroy(self);
    space_leave(self->space, &self->visitor);
    self->space = NULL;
}
