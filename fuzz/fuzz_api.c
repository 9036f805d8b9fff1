/* Random sequences of API calls, with bad input and refused allocations among them. A call that
 * fails must name its cause and change nothing; one that succeeds must report finite numbers.
 * Set AMBLE_FUZZ_TRACE to see the calls of an input. */
#include <stdio.h>
#include <stdlib.h>

#include "api/session.h"

enum { MOST_CALLS = 200, MOST_MEMORY = 64 << 20 };

void report(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
    abort();
}

static void *allocate(void *context, size_t size) {
    Session *session = context;
    if (session->until_refusal > 0 && --session->until_refusal == 0) return NULL;
    if (size > MOST_MEMORY - session->held) return NULL;
    session->held += size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((Session *)context)->held -= size;
    free(memory);
}

static amble_status advance(Session *session) {
    return amble_world_advance(session->world, draw_dt(session));
}

static amble_status refuse_soon(Session *session) {
    session->until_refusal = 1 + draw(session, 8);
    return AMBLE_OK;
}

typedef struct NamedAction {
    Action *run;
    const char *name;
} NamedAction;

#define ACTION(name)                                                                               \
    { name, #name }
enum { ACTIONS = 18 };

static const NamedAction SPATIAL[ACTIONS] = {
    ACTION(move_character), ACTION(move_character),  ACTION(move_character),
    ACTION(make_shape),     ACTION(add_collider),    ACTION(add_character),
    ACTION(advance),        ACTION(advance),         ACTION(edit_collider),
    ACTION(edit_character), ACTION(edit_voxels),     ACTION(add_source),
    ACTION(move_crowd),     ACTION(save_or_restore), ACTION(ask),
    ACTION(refuse_soon),    ACTION(edit_moves),      ACTION(smooth)};

static const NamedAction PLANAR[ACTIONS] = {
    ACTION(move_2d),        ACTION(move_2d),       ACTION(move_2d),         ACTION(move_2d),
    ACTION(make_shape_2d),  ACTION(make_shape_2d), ACTION(edit_2d),         ACTION(edit_2d),
    ACTION(edit_2d),        ACTION(advance),       ACTION(advance),         ACTION(ask_2d),
    ACTION(edit_character), ACTION(edit_collider), ACTION(save_or_restore), ACTION(refuse_soon),
    ACTION(edit_moves),     ACTION(smooth)};

static uint64_t hash_of(Session *session) {
    size_t until_refusal = session->until_refusal;
    session->until_refusal = 0;
    uint64_t hash = 0;
    amble_status status = amble_world_hash(session->world, &hash);
    EXPECT(!status || status->code == AMBLE_ERROR_NO_MEMORY);
    session->until_refusal = until_refusal;
    return hash;
}

/* Whatever a tick leaves in a state, a restore must take. */
static void expect_restorable(const Session *session) {
    for (int i = 0; i < KEPT_IDS; i++) {
        amble_state state;
        size_t size;
        if (amble_character_get_state(session->world, session->characters[i], &state)) continue;
        amble_status refusal = amble_state_pack(&state, NULL, NULL, 0, &size);
        if (refusal) report(refusal->message, __FILE__, __LINE__);
    }
}

static void act(Session *session, NamedAction action, bool traced) {
    uint64_t before = hash_of(session);
    if (traced) fprintf(stderr, "%s: ", action.name);
    amble_status status = action.run(session);
    if (traced) fprintf(stderr, "%s\n", status ? status->message : "ok");
    if (!status) {
        if (action.run == move_character) expect_restorable(session);
        return;
    }
    EXPECT(status->code >= AMBLE_ERROR_INVALID && status->field && status->message[0]);
    EXPECT(hash_of(session) == before);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Session session = {.bytes = bytes, .left = size};
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate, release, &session};
    def.simd = (amble_simd)draw(&session, 4);
    bool planar = draw(&session, 5) == 4;
    EXPECT(!(planar ? amble2_world_create : amble_world_create)(&def, &session.world));

    bool traced = getenv("AMBLE_FUZZ_TRACE");
    for (int i = 0; i < MOST_CALLS && session.left > 0; i++) {
        act(&session, (planar ? PLANAR : SPATIAL)[draw(&session, ACTIONS)], traced);
    }
    amble_world_destroy(session.world);
    EXPECT(session.held == 0);
    return 0;
}
