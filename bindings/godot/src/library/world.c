/* AmbleWorld, which is the C library apart from any scene, and the classes of what it lends. */
#include "library/callbacks.h"
#include "library/calls.h"
#include "library/moves.h"

/* The contexts of a character's callbacks. */
typedef struct Kept {
    Hooks *filter;
    Moves *moves;
} Kept;

typedef struct World {
    Handle handle;
    Kept *kept; /* by the index of a character's id */
} World;

static Kept *kept_for(Handle *handle, amble_character_id character) {
    World *self = (World *)handle;
    while (arrlenu(self->kept) <= character.index) arrput(self->kept, (Kept){0});
    return &self->kept[character.index];
}

/* Letting go of a script's object runs its code, which may use the world: so that comes last. */
static void let_go(Kept kept) {
    hooks_free(kept.filter);
    if (kept.moves) drop(&kept.moves->list);
    free(kept.moves);
}

void keep_filter(Handle *world, amble_character_id character, Arena *arena) {
    Kept *kept = kept_for(world, character), old = {.filter = kept->filter};
    kept->filter = arrlen(arena->hooks) > 0 ? arrpop(arena->hooks) : NULL;
    let_go(old);
}

void forget_character(Handle *world, amble_character_id character, Arena *arena) {
    (void)arena;
    Kept *kept = kept_for(world, character), old = *kept;
    *kept = (Kept){0};
    let_go(old);
}

static void set_moves(const Call *call) {
    Handle *self = call->self;
    Arena arena = {0};
    const amble_character_id *character =
        value_in(&arena, TYPES.amble_character_id, "character", ARGUMENT(Variant, call, 0));
    Kept unused = {.moves = allocate(sizeof(Moves))};
    if (!moves_assign(unused.moves, from_native(&arena.scope, TYPE(ARRAY), call->arguments[1]))) {
        arena_fail(&arena, "moves must be of the class AmbleMove");
    }
    amble_custom_move move = moves_as_one(unused.moves);
    amble_status status = *arena.fault ? AMBLE_OK
                                       : amble_character_set_moves(self->pointer, *character, &move,
                                                                   moves_any(unused.moves));
    if (status) arena_fail(&arena, "%s", status->message);
    drop(call->result);
    if (*arena.fault) {
        gd_error(NULL, "character_set_moves: %s", arena.fault);
    } else {
        Moves **kept = &kept_for(self, *character)->moves, *old = *kept;
        *kept = unused.moves;
        unused.moves = old;
        RESULT(Variant, call) = from_bool(true);
    }
    let_go(unused);
    arena_close(&arena);
}

static void start_world(void *self) {
    amble_world *world = NULL;
    succeeded(NULL, amble_world_create(NULL, &world));
    ((Handle *)self)->pointer = world;
}

static void finish_world(void *instance) {
    World *self = instance;
    amble_world *world = self->handle.pointer;
    Kept *all = self->kept;
    self->handle.pointer = self->kept = NULL;
    amble_world_destroy(world);
    FOR_EACH (kept, all) let_go(*kept);
    arrfree(all);
}

static void destroy(const Call *call) {
    if (((Handle *)call->self)->calls > 0) {
        gd_error(NULL, "destroy: a world cannot be destroyed during one of its calls");
    } else {
        finish_world(call->self);
    }
}

static void create_2d(const Call *call) {
    Scope scope = {0};
    Handle *made = instance_new(handle_class(OWNER_WORLD));
    from_object(&scope, made->base.object);
    finish_world(made);
    amble_world *world = NULL;
    succeeded(NULL, amble2_world_create(NULL, &world));
    made->pointer = world;
    return_reference(call, made->base.object);
    scope_close(&scope);
}

static void finish_baked(void *self) { amble_baked_destroy(((Handle *)self)->pointer); }

/* clang-format off */
static const Function WORLD_METHODS[] = {
    {"new_2d", "AmbleWorld", "An empty 2D world.", create_2d, .is_static = true},
    {"destroy", "void", "Frees all that is in it now. Only a world whose callbacks refer to it needs that.", destroy},
    {"character_set_moves", "Variant", "Gives a character these [AmbleMove]s, in place of any that it had.",
     set_moves, 0, {{"character", "Variant"}, {"moves", "Array"}}},
    {0}};

static Class classes[OWNERS] = {
    [OWNER_WORLD] = {"AmbleWorld", "RefCounted",
        "Amble's C library, apart from any scene. Structs are dictionaries, in which what is left out "
        "has its default. A call returns its outputs, or true; if it fails, it prints why and returns "
        "null.\nCallbacks are Callables, with no context: a filter's `accept(owner)` and "
        "`role_of(owner, material, role)`, a field's `distance(x, y, z)`, a source's `gather(box, sink)`, "
        "and a grid's `read(cell)`, which gives a material, or null if that is not loaded.\nA drawing "
        "comes back as `points` and `colors`, for a mesh of lines or for `draw_multiline_colors`, and `labels`.",
        .size = sizeof(World), .start = start_world, .finish = finish_world,
        .methods = {NULL, WORLD_METHODS}, .constants = CONSTANTS},
    [OWNER_BAKED] = {"AmbleBaked", "RefCounted",
        "A shape that is in no world yet. Make it on any thread; [method AmbleWorld.shape_baked] uses it up.",
        .size = sizeof(Handle), .finish = finish_baked},
    [OWNER_SINK] = {"AmbleSink", "RefCounted",
        "Takes what the `gather` of [method AmbleWorld.source_create] hands back, during that call.",
        .size = sizeof(Handle)},
    [OWNER_TICK] = {"AmbleTick", "RefCounted",
        "One tick of one walker, during a call of an [AmbleMove]. Its vectors are in the body's frame, "
        "also in 2D: +Y is up, +X is its side, and the origin is its feet. A probe that misses gives an "
        "empty dictionary. In a scene, an owner's `user` is its node. To change fields of `state`, assign "
        "a dictionary that has just those.",
        .size = sizeof(Tick)}};
/* clang-format on */

const Class *handle_class(Owner owner) {
    Class *of = &classes[owner];
    if (of->methods[0]) return of;
    of->methods[0] = methods_of(owner);
    if (owner == OWNER_TICK) of->properties = tick_properties();
    return of;
}

void handle_classes_free(void) {
    for (Class *of = classes; of < classes + OWNERS; of++) {
        arrfree(of->methods[0]);
        arrfree(of->properties);
    }
}

void *handle_new(Scope *scope, Owner owner, void *pointer) {
    Handle *made = instance_new(handle_class(owner));
    from_object(scope, made->base.object);
    made->pointer = pointer;
    return made;
}
