/* Plays each golden scene once for every allocation in it, refusing that one. The call must fail
 * and change nothing; repeated, it must lead to the same end as if nothing had happened. */
#include "scenes/scene.h"
#include "support/check.h"
#include "support/ledger.h"

enum { TICKS = 4 };

static Ledger ledger;
static size_t requests_before;
static uint64_t hash_before;
static size_t refused_call, calls; /* numbered from the start of the scene */
static size_t *call_of_request;    /* filled by a first run that refuses nothing */

/* Its own allocations are kept off the count. */
static uint64_t hash_of(const amble_world *world) {
    uint64_t hash = 0;
    Ledger kept = ledger;
    ledger.refuse = 0;
    if (world) assert_ok(amble_world_hash(world, &hash));
    ledger.refuse = kept.refuse;
    ledger.requests = kept.requests;
    return hash;
}

static void before(const amble_world *world) {
    requests_before = ledger.requests;
    if (++calls == refused_call) hash_before = hash_of(world);
}

static bool after(const amble_world *world, amble_status status, const char *call) {
    if (calls != refused_call) return false;
    if (!status || status->code != AMBLE_ERROR_NO_MEMORY) {
        fail_msg("%s hid the refusal of its allocation %zu", call, ledger.refuse - requests_before);
    }
    if (hash_of(world) != hash_before) fail_msg("%s failed, but changed the world", call);
    return true;
}

static bool note_requests(const amble_world *world, amble_status status, const char *call) {
    (void)world, (void)status, (void)call;
    call_of_request = test_realloc(call_of_request, (ledger.requests + 1) * sizeof(size_t));
    for (size_t i = requests_before + 1; i <= ledger.requests; i++) call_of_request[i] = calls;
    return false;
}

static uint64_t run_refusing(const Script *script, size_t request) {
    ledger = (Ledger){.refuse = request};
    calls = 0;
    refused_call = request ? call_of_request[request] : 0;
    Variation variation = {.allocator = ledger_allocator(&ledger),
                           .thinned = true,
                           .before = before,
                           .after = request ? after : note_requests};
    uint64_t hash = scene_run(script, variation, TICKS, NULL);
    if (ledger.blocks) fail_msg("%s leaks when allocation %zu is refused", script->name, request);
    return hash;
}

static void refuse_each_allocation(void **state) {
    const Script *script = *state;
    uint64_t untroubled = run_refusing(script, 0);
    size_t requests = ledger.requests;
    assert_true(requests > 0);
    print_message("%zu allocations\n", requests);
    for (size_t request = 1; request <= requests; request++) {
        if (run_refusing(script, request) == untroubled) continue;
        fail_msg("%s ends differently when allocation %zu is refused", script->name, request);
    }
    test_free(call_of_request);
    call_of_request = NULL;
}

int main(void) {
    struct CMUnitTest tests[SCENE_COUNT];
    for (int i = 0; i < SCENE_COUNT; i++) {
        tests[i] = (struct CMUnitTest){.name = SCRIPTS[i].name,
                                       .test_func = refuse_each_allocation,
                                       .initial_state = (void *)&SCRIPTS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
