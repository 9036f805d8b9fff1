/* The calls that change, save, restore and draw a character between its moves. */
#include <float.h>

#include "library/drawing.h"
#include "nodes/character.h"

/* After a change that was no move. */
static void show_state(Character *self) {
    amble_walk_result walk = {0};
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

void character_launch(const Call *call) {
    Character *self = call->self;
    if (!character_read(self) || !hand_over_velocity(self)) return;
    amble_walk_result walk = {0};
    amble_status status =
        amble_character_launch(self->space->world, self->id, vector_argument(call, 0));
    if (!status) status = amble_character_inspect(self->space->world, self->id, &walk);
    if (!succeeded(self->base.object, status)) return;
    set_node_velocity(self, walk.velocity);
    self->velocity = node_velocity(self);
}

void character_get_facing(const Call *call) {
    Character *self = call->self;
    amble_walk_result walk = {0};
    if (character_read(self)) amble_character_inspect(self->space->world, self->id, &walk);
    return_vector(call, walk.facing);
}

void character_set_facing(const Call *call) {
    Character *self = call->self;
    if (!character_read(self)) return;
    succeeded(self->base.object,
              amble_character_set_facing(self->space->world, self->id, vector_argument(call, 0)));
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

void character_get_data(const Call *call) {
    Character *self = call->self;
    amble_state state = {0};
    if (character_read(self)) amble_character_get_state(self->space->world, self->id, &state);
    Arena arena = {0};
    return_value(call, data_out(&arena, &state));
    arena_close(&arena);
}

void character_set_data(const Call *call) {
    Character *self = call->self;
    amble_state state;
    if (!character_read(self) || amble_character_get_state(self->space->world, self->id, &state))
        return;
    Scope scope = {0};
    data_in(from_native(&scope, TYPE(ARRAY), call->arguments[0]), &state);
    scope_close(&scope);
    succeeded(self->base.object, amble_character_set_state(self->space->world, self->id, &state));
}

static amble_status draw(const Character *self, double reach, const Drawing *drawing) {
    const amble_world *world = self->space->world;
    amble_aabb box = box_around(self->feet, (Vec){reach, reach, reach});
    amble2_rect rect = {flat(box.min), {2 * reach, 2 * reach}};
    bool is_3d = dimension_of(self) == IN_3D;
    amble_status status = is_3d ? amble_draw_character(world, self->id, &drawing->draw.in_3d)
                                : amble2_draw_character(world, self->id, &drawing->draw.in_2d);
    if (status || reach == 0) return status;
    return is_3d ? amble_draw_world(world, box, &drawing->draw.in_3d)
                 : amble2_draw_world(world, rect, &drawing->draw.in_2d);
}

void character_draw(const Call *call) {
    Character *self = call->self;
    Arena arena = {0};
    Drawing *drawing = drawing_start(&arena, call->dimension);
    if (character_read(self)) {
        space_admit_pending(self->space);
        succeeded(self->base.object, draw(self, ARGUMENT(double, call, 0), drawing));
    }
    return_value(call, drawing_out(drawing));
    arena_close(&arena);
}
