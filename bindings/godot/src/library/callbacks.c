#include "library/callbacks.h"

#include "library/calls.h"

Hooks *hooks_new(Variant giver) {
    Hooks *hooks = allocate(sizeof *hooks);
    hooks->giver = keep(giver);
    return hooks;
}

void hooks_free(void *context) {
    Hooks *hooks = context;
    if (!hooks) return;
    for (size_t i = 0; i < COUNT(hooks->callables); i++) drop(&hooks->callables[i]);
    drop(&hooks->giver);
    free(hooks);
}

static Variant ask(Arena *arena, const char *name, Variant callable, const Variant *arguments,
                   int count) {
    const void *pointers[3];
    for (int i = 0; i < count; i++) pointers[i] = &arguments[i];
    Text call = make_name("call");
    Variant answer = NIL;
    GDExtensionCallError error = {GDEXTENSION_CALL_OK};
    gd.variant_call(&callable, &call, pointers, count, &answer, &error);
    free_name(&call);
    if (error.error)
        arena_fail(arena, "%s must take %d arguments, and outlive its use", name, count);
    return scope_hold(&arena->scope, answer);
}

#define ASK_SCRIPT(name, number, ...)                                                              \
    ask(&arena, name, ((Hooks *)hooks)->callables[number], (Variant[]){__VA_ARGS__},               \
        sizeof((Variant[]){__VA_ARGS__}) / sizeof(Variant))

static void end_callback(Arena *arena) {
    if (*arena->fault) gd_error(NULL, "%s", arena->fault);
    arena_close(arena);
}

/* Ends a callback. After a bad answer, which it prints, `to` keeps its neutral one. */
static bool take_answer(Arena *arena, const Type *type, const char *name, Variant answer,
                        void *to) {
    const void *value = value_in(arena, type, name, answer);
    bool good = !*arena->fault;
    if (good) memcpy(to, value, type->size);
    end_callback(arena);
    return good;
}

bool on_accept(void *hooks, const amble_owner *owner) {
    Arena arena = {0};
    bool accepted = true;
    Variant answer = ASK_SCRIPT("accept", 0, value_out(&arena, TYPES.amble_owner, owner));
    take_answer(&arena, TYPES.boolean, "the answer of accept", answer, &accepted);
    return accepted;
}

amble_role on_role_of(void *hooks, const amble_owner *grid, uint16_t material, amble_role role) {
    Arena arena = {0};
    Variant answer = ASK_SCRIPT("role_of", 1, value_out(&arena, TYPES.amble_owner, grid),
                                from_int(material), from_int(role));
    take_answer(&arena, TYPES.amble_role, "the answer of role_of", answer, &role);
    return role;
}

/* The point keeps its doubles, since the field's slope comes from very small steps. */
double on_distance(void *hooks, amble_vec3 point) {
    Arena arena = {0};
    double distance = NAN;
    Variant answer =
        ASK_SCRIPT("distance", 0, from_real(point.x), from_real(point.y), from_real(point.z));
    take_answer(&arena, &REAL, "the answer of distance", answer, &distance);
    return distance;
}

/* Null is a cell that is not loaded. */
bool on_read(void *hooks, amble_cell cell, uint16_t *material) {
    Arena arena = {0};
    Variant answer = ASK_SCRIPT("read", 0, from_native(&arena.scope, TYPE(VECTOR3I), &cell));
    if (type_of(answer) != TYPE(NIL))
        return take_answer(&arena, TYPES.material, "the answer of read", answer, material);
    end_callback(&arena);
    return false;
}

void on_gather(void *hooks, amble_aabb box, amble_sink *sink) {
    Arena arena = {0};
    Handle *lent = handle_new(&arena.scope, OWNER_SINK, sink);
    ASK_SCRIPT("gather", 0, value_out(&arena, TYPES.amble_aabb, &box),
               from_object(&arena.scope, lent->base.object));
    lent->pointer = NULL;
    end_callback(&arena);
}

typedef struct Loop {
    amble_task *task;
    void *work;
    size_t count, shares;
} Loop;

static void run_share(void *data, uint32_t share) {
    const Loop *loop = data;
    loop->task(loop->work, loop->count * share / loop->shares,
               loop->count * (share + 1) / loop->shares);
}

static void parallel_for(void *unused, amble_task *task, void *work, size_t count) {
    enum { MOST_SHARES = 64, ALL_THREADS = -1 };
    static Method wait = METHOD("WorkerThreadPool", "wait_for_group_task_completion", 1286410249);
    (void)unused;
    Object pool = gd_singleton("WorkerThreadPool");
    Loop loop = {task, work, count, count < MOST_SHARES ? count : MOST_SHARES};
    int64_t group = gd.worker_thread_pool_add_native_group_task(
        pool, run_share, &loop, (int32_t)loop.shares, ALL_THREADS, true, &(Text){0});
    TELL(&wait, pool, &group);
}

const amble_jobs WORKERS = {parallel_for, NULL};
