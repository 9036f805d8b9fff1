/* Any bytes give a cause, or a scene whose first ticks play with finite results. */
#include "base/vector.h"
#include "run/summary.h"
#include "run/trace.h"
#include "small_limits.h"

enum { MOST_TICKS = 8 };

static void insist_on_finite(const Crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        const amble_walk_result *walk = &crowd->results[i];
        if (!isfinite(length(walk->move.position) + length(walk->velocity))) abort();
    }
}

static void play_the_start(Scene *scene, Problem *problem) {
    static Trace trace;
    if (!trace.stream) trace.stream = fopen("/dev/null", "wb");
    Summary *summary = summary_create(scene);
    if (!trace.stream || !summary) abort();
    Play play;
    bool begun = play_begin(&play, scene, problem);
    while (begun && play.tick < scene->ticks && play.tick < MOST_TICKS &&
           play_tick(&play, problem)) {
        insist_on_finite(&play.crowd);
        trace_tick(&trace, &play);
        summary_tick(summary, &play);
    }
    if (!problem->found) summary_print(summary, &play, trace.stream);
    play_end(&play);
    free(summary);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = copy_of(data, size);
    Problem problem = {0};
    Scene *scene = scene_parse(&bytes, NULL, &SMALL_LIMITS, &problem);
    if (scene) play_the_start(scene, &problem);
    if (!scene || problem.found) insist_on_cause(&problem);
    scene_free(scene);
    free(bytes.data);
    return 0;
}
