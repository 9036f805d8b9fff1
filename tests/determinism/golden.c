/* Prints the hash of each golden scene, which must be the same on every vector path. */
#include <stdio.h>
#include <stdlib.h>

#include "scenes/scene.h"

#ifdef WITH_POOL
#include <amble/pool.h>
#endif

static bool print_hash(const Script *script, const amble_jobs *jobs) {
    uint64_t hash = scene_run(script, (Variation){.simd = AMBLE_SIMD_SCALAR}, FULL_LENGTH, NULL);
    printf("%016llx %s\n", (unsigned long long)hash, script->name);
    for (amble_simd simd = AMBLE_SIMD_128; simd <= AMBLE_SIMD_256; simd++) {
        Variation vector = {.simd = simd, .jobs = jobs};
        if (scene_run(script, vector, FULL_LENGTH, NULL) == hash) continue;
        fprintf(stderr, "%s: the %d-bit path differs from the scalar one\n", script->name,
                simd == AMBLE_SIMD_128 ? 128 : 256);
        return false;
    }
    return true;
}

/* With an argument, --without-self-check, it runs before the self-check's hash is recorded. */
int main(int argc, char **argv) {
    (void)argv;
    amble_status status = argc > 1 ? AMBLE_OK : amble_self_check();
    if (status) {
        fprintf(stderr, "self-check: %s\n", status->message);
        return EXIT_FAILURE;
    }

    const amble_jobs *jobs = NULL;
#ifdef WITH_POOL
    amble_pool *pool;
    if (amble_pool_create(NULL, &pool)) return EXIT_FAILURE;
    jobs = amble_pool_jobs(pool);
#endif
    bool agreed = true;
    for (int i = 0; i < SCENE_COUNT; i++) agreed &= print_hash(&SCRIPTS[i], jobs);
#ifdef WITH_POOL
    amble_pool_destroy(pool);
#endif
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
