#include "library/world.h"

#include "library/types.h"

/* What a parameter of a C call is. The first five come from the script. */
typedef enum Role {
    ROLE_VALUE,
    ROLE_IN,    /* a pointer to one value, or null */
    ROLE_INOUT, /* a pointer to one value, which the call changes */
    ROLE_LIST,  /* a pointer to as many as the next parameter says */
    ROLE_BLOCK, /* a pointer to one for each cell between the two parameters before */
    ROLE_WORLD,
    ROLE_NULL,
    ROLE_COUNT,
    ROLE_SIZE, /* of what was written to a buffer */
    ROLE_OUT,
    ROLE_RESULTS, /* one for each item of the list */
    ROLE_HITS,
    ROLE_BUFFER /* followed by its count and size */
} Role;

typedef struct Entry {
    const char *name, *help;
    void (*call)(void *const *at,
                 void *result); /* `at` has each pointer, or each value's address */
    const Type *result;
    struct Argument {
        const char *name;
        Role role;
        const Type *type;
    } arguments[MAX_PARAMETERS + 1];
} Entry;

static const Type STATUS = {"amble_status", sizeof(amble_status)};
static const Type TEXT = {"const char *", sizeof(const char *)};

#include "library/generated.inc"

typedef struct World {
    Instance base;
    amble_world *world;
} World;

_Static_assert(offsetof(amble_hits, count) == offsetof(amble2_hits, count),
               "hits are laid out alike");

static Class world;
static Function *methods;

static double cells_between(const Type *cell, const int32_t *min, const int32_t *max) {
    double cells = 1;
    for (size_t i = 0; i < cell->size / sizeof *min; i++) cells *= (double)max[i] - min[i] + 1;
    return cells;
}

static void take_arguments(Arena *arena, const Entry *entry, const Call *call, void **at) {
    size_t listed = 0;
    int taken = 0;
    for (int i = 0; entry->arguments[i].name; i++) {
        const struct Argument *each = &entry->arguments[i];
        Variant given = each->role <= ROLE_BLOCK ? ARGUMENT(Variant, call, taken++) : NIL;
        if (each->role == ROLE_WORLD) {
            at[i] = ((World *)call->self)->world;
        } else if (each->role == ROLE_VALUE || each->role == ROLE_INOUT ||
                   (each->role == ROLE_IN && type_of(given) != TYPE(NIL))) {
            at[i] = value_in(arena, each->type, each->name, given);
        } else if (each->role == ROLE_LIST || each->role == ROLE_BLOCK) {
            at[i] = array_in(arena, each->type, each->name, given);
            listed = array_length(at[i]);
        } else if (each->role == ROLE_HITS) {
            at[i] = arena_array(arena, 1, sizeof(amble_hits));
        } else if (each->role >= ROLE_COUNT && each->role <= ROLE_RESULTS) {
            at[i] = arena_array(arena, each->role == ROLE_RESULTS ? listed : 1, each->type->size);
        }
        if (each->role == ROLE_COUNT && each[-1].role == ROLE_LIST) *(size_t *)at[i] = listed;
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

static void call_library(const Call *call) {
    const Entry *entry = &ENTRIES[call->data];
    Arena arena = {0};
    void *at[MAX_PARAMETERS] = {0};
    void *result = arena_array(&arena, 1, entry->result ? entry->result->size : 0);
    take_arguments(&arena, entry, call, at);
    for (bool again = !*arena.fault, measuring = true; again; measuring = false) {
        entry->call(at, result);
        amble_status status = entry->result == &STATUS ? *(amble_status *)result : AMBLE_OK;
        if (status) arena_fail(&arena, "%s", status->message);
        again = !status && measuring && make_room(&arena, entry, at);
    }
    drop(call->result);
    if (*arena.fault) {
        gd_error(NULL, "%s: %s", entry->name, arena.fault);
    } else {
        RESULT(Variant, call) = keep(give_outputs(&arena, entry, at, result));
    }
    arena_close(&arena);
}

static void start(void *self) {
    succeeded(NULL, amble_world_create(NULL, &((World *)self)->world));
}
static void finish(void *self) { amble_world_destroy(((World *)self)->world); }

static void create_2d(const Call *call) {
    Scope scope = {0};
    World *made = instance_new(&world);
    from_object(&scope, made->base.object);
    amble_world_destroy(made->world);
    made->world = NULL;
    succeeded(NULL, amble2_world_create(NULL, &made->world));
    return_reference(call, made->base.object);
    scope_close(&scope);
}

static Function method_for(size_t index) {
    const Entry *entry = &ENTRIES[index];
    Function method = {entry->name, "Variant", entry->help, call_library, index, .is_static = true};
    Parameter *parameter = method.parameters;
    for (const struct Argument *each = entry->arguments; each->name; each++) {
        if (each->role == ROLE_WORLD) method.is_static = false;
        if (each->role > ROLE_BLOCK) continue;
        *parameter++ = (Parameter){each->name, "Variant", strcmp(each->name, "filter") == 0};
    }
    return method;
}

const Class *world_class(void) {
    if (methods) return &world;
    arrput(methods, ((Function){"new_2d", "AmbleWorld", "An empty 2D world.", create_2d,
                                .is_static = true}));
    for (size_t i = 0; i < COUNT(ENTRIES); i++) arrput(methods, method_for(i));
    arrput(methods, (Function){0});
    world = (Class){"AmbleWorld",
                    "RefCounted",
                    "Amble's C library, apart from any scene. Structs are dictionaries, in which "
                    "what is left out has its default. A call returns its outputs, or true; if it "
                    "fails, it prints why and returns null.",
                    .size = sizeof(World),
                    .start = start,
                    .finish = finish,
                    .methods = {methods},
                    .constants = CONSTANTS};
    return &world;
}

void world_class_free(void) { arrfree(methods); }
