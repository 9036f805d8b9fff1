/* Keeping Amble's character and the node in step. */
#include "nodes/character.h"

enum { CACHE_LINE = 64, NODE_SIZE = 1400 }; /* bytes; about a CharacterBody3D's */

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

typedef struct Leaver {
    amble_world *world;
    amble_character_id id;
} Leaver;

static void destroy_leaver(void *data) {
    Leaver *leaver = data;
    amble_character_destroy(leaver->world, leaver->id);
    free(leaver);
}

static void destroy(Character *self) {
    if (!self->id.index) return;
    Leaver *leaver = allocate(sizeof *leaver);
    *leaver = (Leaver){self->space->world, self->id};
    self->id = (amble_character_id){0};
    when_thawed(destroy_leaver, leaver);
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

static void prefetch(const void *memory, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)memory + at);
}

/* A frame's other work leaves all this out of the cache, and one wait is shorter than many. */
static void warm(const Character *self) {
    prefetch(self, sizeof *self);
    prefetch(self->base.object, NODE_SIZE);
    const void *lists[] = {self->figure.slots, self->slides, self->touching, self->visitor.parts};
    for (size_t i = 0; i < COUNT(lists); i++) __builtin_prefetch(lists[i]);
}

bool character_read(Character *self) {
    warm(self);
    Object node = self->base.object;
    if (!self->space) {
        gd_error(node, "a character moves only inside the tree of a running game");
        return false;
    }
    if (scene_is_frozen) {
        gd_error(node, "a move must not move, change or save a character: it has its tick");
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
