#include "library/moves.h"

Variant data_out(Arena *arena, const amble_state *state) {
    double numbers[AMBLE_DATA_WORDS];
    memcpy(numbers, state->data, sizeof numbers);
    return array_out(arena, &REAL, numbers, COUNT(numbers));
}

void data_in(Variant given, amble_state *state) {
    Arena arena = {0};
    const Field numbers = {"a move's data", offsetof(amble_state, data), &REAL, FIELD_FIXED,
                           AMBLE_DATA_WORDS};
    amble_state changed = *state;
    field_fill(&arena, &numbers, given, (char *)&changed);
    if (*arena.fault) {
        gd_error(NULL, "%s", arena.fault);
    } else {
        *state = changed;
    }
    arena_close(&arena);
}

static void get_data(const Call *call) {
    Tick *self = call->self;
    if (!is_good(&self->handle)) return;
    if (type_of(self->data) == TYPE(NIL)) {
        Arena arena = {0};
        self->data = keep(data_out(&arena, ((amble_tick *)self->handle.pointer)->state));
        arena_close(&arena);
    }
    return_value(call, self->data);
}

static void set_data(const Call *call) {
    Tick *self = call->self;
    if (!is_good(&self->handle)) return;
    Scope scope = {0};
    scope_hold(&scope, self->data);
    self->data = keep(from_native(&scope, TYPE(ARRAY), call->arguments[0]));
    scope_close(&scope);
}

static void get_field(const Call *call) {
    const Handle *self = call->self;
    if (!is_good(self)) return;
    Arena arena = {.narrow = true, .node_of = self->node_of};
    Variant value = field_out(&arena, &TICK_FIELDS[call->data].field, self->pointer);
    /* It is a copy, so a write to it would be lost. */
    if (type_of(value) >= TYPE(DICTIONARY)) CALL(&arena.scope, value, "make_read_only");
    return_value(call, value);
    arena_close(&arena);
}

static void set_field(const Call *call) {
    const Handle *self = call->self;
    if (!is_good(self)) return;
    const Field *field = &TICK_FIELDS[call->data].field;
    Arena arena = {0};
    Variant given =
        from_native(&arena.scope, variant_type(TICK_FIELDS[call->data].type), call->arguments[0]);
    field_fill(&arena, field, given, self->pointer);
    if (*arena.fault) gd_error(NULL, "%s", arena.fault);
    arena_close(&arena);
}

Property *tick_properties(void) {
    Property *properties = NULL;
    arrput(
        properties,
        ((Property){
            "data", "Array",
            "16 floats that start as 0, for all that a move must remember. They are saved, hashed "
            "and rolled back, and a character's moves share them.",
            get_data, set_data, .transient = true}));
    for (size_t i = 0; TICK_FIELDS[i].type; i++) {
        const TickField *each = &TICK_FIELDS[i];
        arrput(properties, ((Property){each->field.name, each->type, each->help, get_field,
                                       each->writable ? set_field : NULL, i, .transient = true}));
    }
    arrput(properties, (Property){0});
    return properties;
}

/* Calls a method of each move that has it, until one that `may_take` the tick returns true. */
static bool run(const Moves *moves, amble_tick *raw, const char *method, bool may_take) {
    Scope scope = {0};
    Text name = make_name(method);
    Tick *tick = NULL;
    bool taken = false;
    for (int64_t i = 0; !taken && i < array_size(moves->list); i++) {
        Object move = to_object(gd_item(&scope, moves->list, i));
        if (!move || !gd.object_has_script_method(move, &name)) continue;
        if (!tick) tick = handle_new(&scope, OWNER_TICK, raw);
        tick->handle.node_of = moves->node_of;
        Variant argument = from_object(&scope, tick->handle.base.object), answer = NIL;
        GDExtensionCallError error = {GDEXTENSION_CALL_OK};
        gd.object_call_script_method(move, &name, (const void *[]){&argument}, 1, &answer, &error);
        if (error.error) gd_error(NULL, "a move's %s must take an AmbleTick", method);
        taken = to_bool(scope_hold(&scope, answer)) && may_take;
    }
    if (tick) {
        if (type_of(tick->data) != TYPE(NIL)) data_in(tick->data, raw->state);
        drop(&tick->data);
        tick->handle.pointer = NULL;
    }
    free_name(&name);
    scope_close(&scope);
    return taken;
}

static bool plan(amble_tick *tick, void *moves) { return run(moves, tick, "_plan", true); }
static void after(amble_tick *tick, void *moves) { run(moves, tick, "_after", false); }

amble_custom_move moves_as_one(Moves *moves) { return (amble_custom_move){plan, after, moves}; }

Variant moves_list(Moves *moves) {
    Scope scope = {0};
    if (type_of(moves->list) == TYPE(NIL)) moves->list = keep(new_array_of(&scope, MOVE.name));
    scope_close(&scope);
    return moves->list;
}

bool moves_assign(Moves *moves, Variant array) {
    Scope scope = {0};
    bool good = true;
    for (int64_t i = 0; i < array_size(array); i++) {
        Variant item = gd_item(&scope, array, i);
        good &= type_of(item) == TYPE(NIL) || instance_of(to_object(item), &MOVE);
    }
    if (good) {
        scope_hold(&scope, moves->list);
        moves->list = NIL;
        CALL(&scope, moves_list(moves), "assign", array);
    }
    scope_close(&scope);
    return good;
}

bool moves_any(const Moves *moves) {
    return type_of(moves->list) != TYPE(NIL) && array_size(moves->list) > 0;
}

/* clang-format off */
static const Function MOVE_METHODS[] = {
    {"_plan", "bool",
     "Before the body moves. A move changes the tick and returns false. A mode also sets `travel`, and "
     "returns true: no later move is then planned, the built-in ones included.",
     .parameters = {{"tick", "AmbleTick"}}},
    {"_after", "void", "After the body has moved, whoever planned that.", .parameters = {{"tick", "AmbleTick"}}},
    {0}};

const Class MOVE = {
    "AmbleMove", "Resource",
    "Extend it for a move or a mode of your own. It may be called more than once for a tick, so keep "
    "what it must remember in [member AmbleTick.data], and play sounds from the character's script.",
    .size = sizeof(Instance), .methods = {MOVE_METHODS}};
/* clang-format on */
