#include "library/calls.h"

#include "library/callbacks.h"
#include "library/drawing.h"

_Static_assert(offsetof(amble_hits, count) == offsetof(amble2_hits, count),
               "hits are laid out alike");

static double cells_between(const Type *cell, const int32_t *min, const int32_t *max) {
    double cells = 1;
    for (size_t i = 0; i < cell->size / sizeof *min; i++) cells *= (double)max[i] - min[i] + 1;
    return cells;
}

static void *baked_in(Arena *arena, Variant given) {
    const Handle *baked = instance_of(to_object(given), handle_class(OWNER_BAKED));
    if (baked && baked->pointer) return baked->pointer;
    arena_fail(arena, "baked must be an AmbleBaked that no world has taken");
    return NULL;
}

static void *drawing_in(Arena *arena, const Type *type, Variant options) {
    Drawing *drawing = drawing_start(arena, strcmp(type->name, "amble_draw") == 0 ? IN_3D : IN_2D);
    if (type_of(options) != TYPE(NIL)) value_fill(arena, type, "options", options, &drawing->draw);
    return drawing;
}

static void *argument_in(Arena *arena, const struct Argument *each, Variant given) {
    bool is_null = type_of(given) == TYPE(NIL);
    switch (each->role) {
    case ROLE_IN: return is_null ? NULL : value_in(arena, each->type, each->name, given);
    case ROLE_VALUE:
    case ROLE_INOUT: return value_in(arena, each->type, each->name, given);
    case ROLE_BAKED: return baked_in(arena, given);
    case ROLE_JOBS: return to_bool(given) ? (void *)&WORKERS : NULL;
    case ROLE_DRAW: return drawing_in(arena, each->type, given);
    default: return array_in(arena, each->type, each->name, given);
    }
}

static void take_arguments(Arena *arena, const Entry *entry, const Call *call, void **at) {
    size_t listed = 0;
    int taken = 0;
    for (int i = 0; entry->arguments[i].name; i++) {
        const struct Argument *each = &entry->arguments[i];
        if (each->role < ROLE_SELF) {
            at[i] = argument_in(arena, each, ARGUMENT(Variant, call, taken++));
        } else if (each->role == ROLE_SELF) {
            at[i] = ((Handle *)call->self)->pointer;
        } else if (each->role == ROLE_HITS || each->role == ROLE_NEW_BAKED) {
            at[i] = arena_array(arena, 1,
                                each->role == ROLE_HITS ? sizeof(amble_hits) : sizeof(void *));
        } else if (each->role >= ROLE_COUNT && each->role <= ROLE_RESULTS) {
            at[i] = arena_array(arena, each->role == ROLE_RESULTS ? listed : 1, each->type->size);
        }
        if (each->role >= ROLE_LIST && each->role <= ROLE_CORNERS) listed = array_length(at[i]);
        if (each->role == ROLE_COUNT && each[-1].role == ROLE_LIST) *(size_t *)at[i] = listed;
        if (each->role == ROLE_CORNERS && listed != 3)
            arena_fail(arena, "%s must be three", each->name);
        if (each->role == ROLE_BLOCK &&
            cells_between(each[-1].type, at[i - 2], at[i - 1]) != (double)listed) {
            arena_fail(arena, "%s must have one item a cell", each->name);
        }
    }
}

/* After a call that has only measured them. Returns whether there were any such outputs. */
static bool make_room(Arena *arena, const Entry *entry, void **at) {
    for (int i = 0; entry->arguments[i].name; i++) {
        if (entry->arguments[i].role == ROLE_HITS) {
            amble_hits *hits = at[i];
            hits->capacity = hits->count;
            hits->items = arena_array(arena, hits->count, entry->arguments[i].type->size);
            return true;
        }
        if (entry->arguments[i].role == ROLE_BUFFER) {
            at[i] = arena_array(arena, *(size_t *)at[i + 1] = *(size_t *)at[i + 2], 1);
            return true;
        }
    }
    return false;
}

/* One output is given as it is, several in an Array, and none as `true`. */
static Variant give_outputs(Arena *arena, const Entry *entry, void *const *at, const void *result) {
    Variant outputs[MAX_PARAMETERS + 1];
    size_t count = 0;
    if (entry->result == &TEXT) {
        outputs[count++] = from_text(&arena->scope, *(const char *const *)result);
    } else if (entry->result && entry->result != &STATUS) {
        outputs[count++] = value_out(arena, entry->result, result);
    }
    for (int i = 0; entry->arguments[i].name; i++) {
        const Type *type = entry->arguments[i].type;
        const amble_hits *hits = at[i];
        switch (entry->arguments[i].role) {
        case ROLE_INOUT:
        case ROLE_OUT: outputs[count++] = value_out(arena, type, at[i]); break;
        case ROLE_RESULTS:
            outputs[count++] = array_out(arena, type, at[i], array_length(at[i]));
            break;
        case ROLE_HITS: outputs[count++] = array_out(arena, type, hits->items, hits->count); break;
        case ROLE_DRAW: outputs[count++] = drawing_out(at[i]); break;
        case ROLE_NEW_BAKED: {
            const Handle *baked = handle_new(&arena->scope, OWNER_BAKED, *(void **)at[i]);
            outputs[count++] = from_object(&arena->scope, baked->base.object);
            break;
        }
        case ROLE_BUFFER:
            outputs[count++] = from_bytes(&arena->scope, at[i], *(size_t *)at[i + 2]);
            break;
        default: break;
        }
    }
    if (count <= 1) return count ? outputs[0] : from_bool(true);
    Variant all = new_value(&arena->scope, TYPE(ARRAY));
    for (size_t i = 0; i < count; i++) CALL(&arena->scope, all, "append", outputs[i]);
    return all;
}

/* What a call that has succeeded has taken is no longer the script's or the arena's. */
static void hand_over(Arena *arena, const Entry *entry, const Call *call, void *const *at) {
    for (ptrdiff_t i = arrlen(arena->hooks) - 1; i >= 0; i--) {
        if (arena->hooks[i]->released) arrdelswap(arena->hooks, i);
    }
    for (int i = 0; entry->arguments[i].name; i++) {
        if (entry->arguments[i].role == ROLE_BAKED) {
            Object given = to_object(ARGUMENT(Variant, call, i - 1));
            ((Handle *)instance_of(given, handle_class(OWNER_BAKED)))->pointer = NULL;
        } else if (entry->after && entry->arguments[i].type == TYPES.amble_character_id) {
            entry->after(call->self, *(amble_character_id *)at[i], arena);
        }
    }
}

static void give_result(Arena *arena, const Entry *entry, const Call *call, void *const *at,
                        const void *result) {
    bool failed = *arena->fault;
    if (strcmp(entry->type, "Variant") == 0) {
        drop(call->result);
        if (!failed) RESULT(Variant, call) = keep(give_outputs(arena, entry, at, result));
    } else if (strcmp(entry->type, "Dictionary") ==
               0) { /* a probe's, which is empty if it missed */
        bool found = *(const bool *)result;
        return_value(call, found ? gd_item(&arena->scope, give_outputs(arena, entry, at, result), 1)
                                 : new_value(&arena->scope, TYPE(DICTIONARY)));
    } else if (entry->result) {
        return_value(call, value_out(arena, entry->result, result));
    }
}

static const char *why_gone(const Handle *handle) {
    if (handle->base.of == handle_class(OWNER_WORLD)) return "has been destroyed";
    if (handle->base.of == handle_class(OWNER_BAKED)) return "is empty, or a world has taken it";
    return "is good only during the callback that it was given to";
}

bool is_good(const Handle *handle) {
    if (!handle->pointer) gd_error(NULL, "this %s %s", handle->base.of->name, why_gone(handle));
    return handle->pointer;
}

static void call_library(const Call *call) {
    const Entry *entry = &ENTRIES[call->data];
    Handle *self = entry->arguments[0].role == ROLE_SELF ? call->self : NULL;
    Arena arena = {.narrow = entry->owner == OWNER_TICK, .node_of = self ? self->node_of : NULL};
    if (self) { /* a callback may let go of it */
        from_object(&arena.scope, self->base.object);
        self->calls++;
    }
    void *at[MAX_PARAMETERS] = {0};
    void *result = arena_array(&arena, 1, entry->result ? entry->result->size : 0);
    take_arguments(&arena, entry, call, at);
    if (self && !self->pointer)
        arena_fail(&arena, "this %s %s", self->base.of->name, why_gone(self));
    for (bool again = !*arena.fault, measuring = true; again; measuring = false) {
        entry->call(at, result);
        amble_status status = entry->result == &STATUS ? *(amble_status *)result : AMBLE_OK;
        if (status) arena_fail(&arena, "%s", status->message);
        again = !status && measuring && make_room(&arena, entry, at);
    }
    if (*arena.fault) {
        gd_error(NULL, "%s: %s", entry->name, arena.fault);
    } else {
        hand_over(&arena, entry, call, at);
    }
    give_result(&arena, entry, call, at, result);
    if (self) self->calls--;
    arena_close(&arena);
}

Function *methods_of(Owner owner) {
    Function *methods = NULL;
    FOR_ENTRIES(Entry, entry, ENTRIES) {
        if (entry->owner != owner) continue;
        Function method = {entry->name,
                           entry->type,
                           entry->help,
                           call_library,
                           (size_t)(entry - ENTRIES),
                           .is_static = entry->arguments[0].role != ROLE_SELF};
        Parameter *parameter = method.parameters;
        FOR_ENTRIES(struct Argument, each, entry->arguments) {
            if (each->role < ROLE_SELF)
                *parameter++ = (Parameter){each->name, "Variant", each->optional};
        }
        arrput(methods, method);
    }
    arrput(methods, (Function){0});
    return methods;
}
