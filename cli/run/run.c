#include "command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "level/level.h"
#include "run/summary.h"
#include "run/trace.h"

static const char HELP[] =
    "Usage: amble run SCENE.json [--trace FILE]\n"
    "\n"
    "Plays a scene file and prints what happened. docs/scenes.md describes the format.\n"
    "\n"
    "  --trace FILE  write each character's state after each tick, as JSON Lines;\n"
    "                - prints the trace in place of the summary\n"
    "  --help        show this\n"
    "\n"
    "Exit status: 0 if it ran, 1 if output could not be written, 2 for a bad scene or option.\n";

static bool play_through(Scene *scene, Trace *trace, bool summarise, Problem *problem) {
    Summary *summary = summarise ? summary_create(scene) : NULL;
    if (summarise && !summary) return problem_no_memory(problem);
    Play play;
    bool going = play_begin(&play, scene, problem);
    while (going && play.tick < scene->ticks && play_tick(&play, problem)) {
        if (summary) summary_tick(summary, &play);
        if (!trace->stream) continue;
        trace_tick(trace, &play);
        going = !ferror(trace->stream);
    }
    if (trace->stream) trace_flush(trace);
    if (summary && going && !problem->found) summary_print(summary, &play, stdout);
    play_end(&play);
    free(summary);
    return !problem->found;
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other_path, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static int run_scene(Scene *scene, const char *path, const char *trace_path) {
    bool to_stdout = trace_path && strcmp(trace_path, "-") == 0;
    bool to_file = trace_path && !to_stdout;
    if (to_file && is_same_file(path, trace_path)) {
        return complain(EXIT_BAD_INPUT, "%s: the trace would overwrite the scene", path);
    }
    Trace trace = {.stream = to_file ? fopen(trace_path, "wb") : to_stdout ? stdout : NULL};
    if (to_file && !trace.stream) return complain_of_writing(trace_path);
    Problem problem = {0};
    bool played = play_through(scene, &trace, !to_stdout, &problem);
    bool written = !to_file || !ferror(trace.stream);
    if (to_file && fclose(trace.stream) != 0) written = false;
    if (!played) return complain(EXIT_BAD_INPUT, "%s: %s", path, problem.text);
    return written ? EXIT_SUCCESS : complain_of_writing(trace_path);
}

int command_run(int count, char **arguments) {
    static const struct option OPTIONS[] = {
        {"trace", required_argument, NULL, 't'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *trace_path = NULL;
    for (int option; (option = next_option(count, arguments, OPTIONS)) != -1;) {
        if (option == '?') return EXIT_BAD_INPUT;
        if (option == 'h') {
            fputs(HELP, stdout);
            return EXIT_SUCCESS;
        }
        trace_path = optarg;
    }
    const char *path = only_operand(count, arguments, "scene file");
    if (!path) return EXIT_BAD_INPUT;
    if (level_is_known(path)) {
        return complain(EXIT_BAD_INPUT,
                        "%s: this is a level, not a scene: try amble explore, or give it as a "
                        "collider's \"file\"",
                        path);
    }
    Problem problem = {0};
    Scene *scene = scene_load(path, &USUAL_LIMITS, &problem);
    if (!scene) return complain(EXIT_BAD_INPUT, "%s: %s", path, problem.text);
    int status = run_scene(scene, path, trace_path);
    scene_free(scene);
    return status;
}
