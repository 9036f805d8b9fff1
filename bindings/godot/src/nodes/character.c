/* The characters' classes, as scripts and the inspector see them. */
#include "nodes/character.h"

enum {
    NOTIFICATION_ENTER_TREE = 10,
    NOTIFICATION_EXIT_TREE = 11,
    NOTIFICATION_CHILDREN_CHANGED = 24
};

static void notify(void *instance, int32_t what) {
    Character *self = instance;
    if (what == NOTIFICATION_ENTER_TREE) character_enter(self);
    if (what == NOTIFICATION_EXIT_TREE) character_leave(self);
    if (what == NOTIFICATION_CHILDREN_CHANGED) self->figure.read = false;
}

static void finish(void *self) { character_leave(self); }

static void free_character(void *instance) {
    Character *self = instance;
    figure_free(&self->figure);
    drop(&self->resource);
    arrfree(self->visitor.exceptions.list);
    arrfree(self->slides);
    arrfree(self->touching);
    drop(&self->moves.list);
    free(self);
}

static void release(void *self) { when_thawed(free_character, self); }

static void get_moves(const Call *call) {
    return_value(call, moves_list(&((Character *)call->self)->moves));
}

static void set_moves(const Call *call) {
    Character *self = call->self;
    Scope scope = {0};
    if (!moves_assign(&self->moves, from_native(&scope, TYPE(ARRAY), call->arguments[0]))) {
        gd_error(self->base.object, "moves must be of the class AmbleMove");
    }
    scope_close(&scope);
}

static void get_buttons(const Call *call) {
    RESULT(int64_t, call) = ((Character *)call->self)->input.buttons;
}

static void set_buttons(const Call *call) {
    ((Character *)call->self)->input.buttons = (uint32_t)ARGUMENT(int64_t, call, 0);
}

static void get_axes(const Call *call) {
    const amble_input *input = &((Character *)call->self)->input;
    for (size_t i = 0; i < COUNT(input->axes); i++)
        ((float *)call->result)[i] = (float)input->axes[i];
}

static void set_axes(const Call *call) {
    amble_input *input = &((Character *)call->self)->input;
    for (size_t i = 0; i < COUNT(input->axes); i++)
        input->axes[i] = ((const float *)call->arguments[0])[i];
}

static void get_settings(const Call *call) {
    return_reference(call, to_object(((Character *)call->self)->resource));
}

static void set_settings(const Call *call) {
    Character *self = call->self;
    Object given = object_argument(call, 0);
    Scope scope = {0};
    scope_hold(&scope, self->resource);
    self->settings = instance_of(given, settings_class());
    self->resource = self->settings ? keep(from_object(&scope, given)) : NIL;
    self->set_up = false;
    scope_close(&scope);
}

static void set_unit(const Call *call) {
    Character *self = call->self;
    double given = ARGUMENT(double, call, 0);
    if (given >= 0 && isfinite(given)) {
        self->units_per_metre = given;
    } else {
        gd_error(self->base.object, "units_per_metre must be finite, and not negative");
    }
}

/* `data` is the offset of one of the three flags. */
static void is_only(const Call *call) {
    const Outcome *outcome = &((Character *)call->self)->outcome;
    get_bool(call);
    RESULT(bool, call) &= outcome->on_floor + outcome->on_wall + outcome->on_ceiling == 1;
}

static void get_floor_angle(const Call *call) {
    const Character *self = call->self;
    return_angle(call, 0, self->outcome.floor_normal, self->up);
}

static void get_smooth_position(const Call *call) {
    const Character *self = call->self;
    return_vector(call, subtract(self->outcome.walk.smooth_position, self->feet_offset));
}

static void get_slide_count(const Call *call) {
    RESULT(int64_t, call) = arrlen(((Character *)call->self)->slides);
}

static void refresh(const Call *call) {
    Character *self = call->self;
    Object node = object_argument(call, 0);
    Scope scope = {0};
    if (self->space && node && to_bool(CALL(&scope, from_node(node), "is_inside_tree"))) {
        space_refresh(self->space, node);
    }
    scope_close(&scope);
}

/* Notes the exception at once, so that it can be removed if the body is freed. */
static void add_exception(const Call *call) {
    static Method add_with[] =
        METHODS("PhysicsBody", "add_collision_exception_with", 1078189570, 1078189570);
    Character *self = call->self;
    Holder holder = holder_of(call->dimension, self->base.object);
    Object body = object_argument(call, 0);
    TELL(&add_with[call->dimension], self->base.object, &body);
    self->visitor.exceptions.unreadable = false;
    if (self->space) {
        space_read_exceptions(self->space, &holder, &self->visitor.exceptions);
    } else {
        exceptions_read(&holder, &self->visitor.exceptions);
    }
}

#define AT(member) offsetof(Character, member)
#define OF_WALK(member) AT(outcome.walk.member)
#define AS_GODOT "As in [CharacterBody#], for the last move."

/* clang-format off */
#define DELTA {"delta", "float", true}

static const Function METHODS[] = {
    {"walk", "void",
     "One tick of Amble's walker, which has acceleration, gravity, jumping and all the moves. "
     "`wish` is where to go, in the world's axes, with a length of up to 1. The buttons are the "
     "`input_` properties. A `delta` of 0 is the frame's.",
     character_walk, 0, {{"wish", "Vector"}, DELTA}},
    {"move_and_slide", "bool",
     "Moves by `velocity`, as a [CharacterBody#] does, and also climbs steps. Returns whether it "
     "touched anything. A `delta` of 0 is the frame's.",
     character_move_and_slide, 0, {DELTA}},
    {"apply_floor_snap", "void", "Drops onto a floor that is within the settings' `snap_distance`.",
     character_snap},
    {"teleport", "void", "Sets `global_position`, and clears the velocity, floor and timers.",
     character_jump_to, 0, {{"position", "Vector"}}},
    {"launch", "void", "Adds to `velocity`, for knock-back and jump pads. The walker does not brake it in the air.",
     character_launch, 0, {{"velocity", "Vector"}}},
    {"get_facing", "Vector", "Where the walker faces, for turning a model. The node does not turn.",
     character_get_facing},
    {"set_facing", "void", "Turns that at once.", character_set_facing, 0, {{"facing", "Vector"}}},
    {"save_state", "PackedByteArray", "All that decides its path, for rollback, the network and saved games.",
     character_save},
    {"restore_state", "bool",
     "Goes back to what [method save_state] gave. Bad data prints an error, changes nothing and "
     "returns false.",
     character_restore, 0, {{"state", "PackedByteArray"}}},
    {"get_state_hash", "int", "A hash of what [method save_state] would give, for peers to compare.",
     character_hash},
    {"get_move_data", "Array", "A copy of what its moves have left in [member AmbleTick.data].",
     character_get_data},
    {"set_move_data", "void", "Changes that.", character_set_data, 0, {{"data", "Array"}}},
    {"get_debug_drawing", "Dictionary",
     "Its body, its last contacts, and the level as Amble has it within `reach`: global `points` and "
     "`colors`, for a mesh of lines or for `draw_multiline_colors`, and `labels`.",
     character_draw, 0, {{"reach", "float", true}}},
    {"refresh_collision", "void",
     "Reads a node and all below it anew. It is needed only where a distant shape is replaced by "
     "one that reaches a character.",
     refresh, 0, {{"node", "Node"}}},
    {"add_collision_exception_with", "void", "As in [PhysicsBody#].",
     add_exception, 0, {{"body", "Node"}}},

    {"is_on_floor", "bool", AS_GODOT, get_bool, AT(outcome.on_floor)},
    {"is_on_floor_only", "bool", AS_GODOT, is_only, AT(outcome.on_floor)},
    {"is_on_wall", "bool", AS_GODOT, get_bool, AT(outcome.on_wall)},
    {"is_on_wall_only", "bool", AS_GODOT, is_only, AT(outcome.on_wall)},
    {"is_on_ceiling", "bool", AS_GODOT, get_bool, AT(outcome.on_ceiling)},
    {"is_on_ceiling_only", "bool", AS_GODOT, is_only, AT(outcome.on_ceiling)},
    {"get_floor_normal", "Vector", AS_GODOT, get_vector, AT(outcome.floor_normal)},
    {"get_floor_angle", "float", AS_GODOT, get_floor_angle, 0, {{"up_direction", "Vector", true}}},
    {"get_wall_normal", "Vector", AS_GODOT, get_vector, AT(outcome.wall_normal)},
    {"get_position_delta", "Vector", AS_GODOT, get_vector, AT(outcome.travel)},
    {"get_last_motion", "Vector", "The whole travel of the last move.", get_vector, AT(outcome.travel)},
    {"get_real_velocity", "Vector", AS_GODOT, get_vector, AT(outcome.real_velocity)},
    {"get_platform_velocity", "Vector", AS_GODOT, get_vector, OF_WALK(move.ground.velocity)},
    {"get_slide_collision_count", "int", AS_GODOT, get_slide_count},
    {"get_slide_collision", "AmbleCollision#", AS_GODOT, get_slide_collision, 0, {{"slide_idx", "int"}}},
    {"get_last_slide_collision", "AmbleCollision#", AS_GODOT, get_last_slide_collision},

    {"get_floor_node", "Node", "What it stands on, or null.", get_object, AT(outcome.floor)},
    {"get_eye_position", "Vector", "Where a first-person camera goes.", get_vector, OF_WALK(eye)},
    {"get_smooth_position", "Vector", "`global_position` with steps smoothed as the eye's are, for a model.",
     get_smooth_position},
    {"get_world_velocity", "Vector", "`velocity`, and what it has from moving ground.",
     get_vector, OF_WALK(world_velocity)},
    {"get_body_height", "float", "Lower while it crouches.", get_real, OF_WALK(height)},
    {"get_submersion", "float", "The share of its height that is under water.", get_real, OF_WALK(submerged)},
    {"is_crouching", "bool", "Also while there is no room to stand.", get_bool, OF_WALK(crouching)},
    {"is_swimming", "bool", "In an area of the group `amble_water`.", get_bool, OF_WALK(swimming)},
    {"is_climbing", "bool", "In an area of the group `amble_ladder`.", get_bool, OF_WALK(climbing)},
    {"is_sliding", "bool", "Down a face that is too steep or slippery to stand on.", get_bool, OF_WALK(sliding)},
    {"is_dashing", "bool", "See the settings' `dash_speed`.", get_bool, OF_WALK(dashing)},
    {"is_wall_sliding", "bool", "See the settings' `wall_slide_speed`.", get_bool, OF_WALK(wall_sliding)},
    {"is_mantling", "bool", "See the settings' `mantle_height`.", get_bool, OF_WALK(mantling)},
    {"is_eye_in_water", "bool", "For a view from under water.", get_bool, OF_WALK(eye_in_water)},
    {"is_overlapping", "bool", "It is still inside something.", get_bool, OF_WALK(move.overlap)},
    {"is_crushed", "bool", "Moving bodies have left it no room.", get_bool, OF_WALK(move.crushed)},
    {0}};

static const Function METHODS_3D[] = {
    {"get_platform_angular_velocity", "Vector", "How fast the floor turns about up.",
     get_vector, AT(outcome.floor_spin)},
    {0}};

static const Function SIGNALS[] = {
    {"jumped", .help = "The walker jumped, or leapt from water."},
    {"landed", .help = "It met the floor, this fast.", .parameters = {{"speed", "float"}}},
    {"stepped", .help = "It gained this height on a ledge.", .parameters = {{"height", "float"}}},
    {"bumped_head", .help = "A ceiling stopped its rise."},
    {"entered_water", .help = "The walker's feet got wet."},
    {"left_water", .help = "The walker is dry again."},
    {"crushed", .help = "Moving bodies have just left it no room."},
    {"contact_began", .help = "It touches a node that it did not on the move before.",
     .parameters = {{"node", "Node"}}},
    {"contact_ended", .help = "It no longer touches a node, which still exists.",
     .parameters = {{"node", "Node"}}},
    {0}};

#define BUTTON(name, help) \
    {"input_" #name, "bool", help, get_bool, set_bool, AT(input.name), .transient = true}

static const Property PROPERTIES[] = {
    {"settings", "AmbleSettings", "Amble's defaults hold while this is empty.",
     get_settings, set_settings, 0, HINT_RESOURCE_TYPE, "AmbleSettings"},
    {"moves", "Array", "The game's own moves, which [method walk] plans in order, before the built-in ones.",
     get_moves, set_moves, 0, HINT_ARRAY_TYPE, "AmbleMove"},
    {"units_per_metre", "float",
     "Converts the settings to the scene's unit. 0 means 1 in 3D, and in 2D that the body is 1.8 m tall.",
     get_real, set_unit, AT(units_per_metre), HINT_RANGE, "0,200,0.001,or_greater"},
    BUTTON(jump, "Whether the button is down. It also rises in water, and lets go of a ladder."),
    BUTTON(crouch, "Once let go, it stands up where there is room."),
    BUTTON(sink, "Dives in water."),
    BUTTON(drop, "Falls through the one-way floor underfoot."),
    BUTTON(sprint, "Goes at the settings' `sprint_speed`."),
    BUTTON(dash, "A press dashes, if the settings have a `dash_speed`."),
    {"input_root_motion", "Vector", "This tick's travel from an animation, in the world's axes. It replaces steering.",
     get_vector, set_vector, AT(input.root_motion), .transient = true},
    BUTTON(root_motion_lifts, "The root motion's part along up counts too, in place of gravity."),
    BUTTON(animated, "The root motion counts even if it is zero."),
    {"input_buttons", "int", "32 bits for the game's own moves.", get_buttons, set_buttons, .transient = true},
    {"input_axes", "Vector4", "Four numbers for them.", get_axes, set_axes, .transient = true},
    {0}};

/* Those of a CharacterBody that mean nothing to Amble, or that its settings replace. */
static const char *const HIDDEN[] = {
    "slide_on_ceiling", "wall_min_slide_angle", "floor_stop_on_slope", "floor_constant_speed",
    "floor_block_on_wall", "floor_snap_length", "platform_floor_layers", "platform_wall_layers",
    "max_slides", NULL};
/* clang-format on */

#define CLASS(suffix, more)                                                                        \
    {                                                                                              \
        "AmbleCharacter" #suffix, "CharacterBody" #suffix,                                         \
            "A [CharacterBody#] that Amble moves: it climbs steps, does not catch on seams, and "  \
            "pushes "                                                                              \
            "rigid bodies. Its first enabled collision shape gives its size. Call [method walk] "  \
            "or "                                                                                  \
            "[method move_and_slide] on each physics tick.",                                       \
            IN_##suffix, sizeof(Character),                                                        \
            .finish = finish, .release = release, .notify = notify, .methods = {METHODS, more},    \
            .signals = SIGNALS, .properties = PROPERTIES, .hidden = HIDDEN                         \
    }

const Class CHARACTER[] = {CLASS(2D, NULL), CLASS(3D, METHODS_3D)};
