/* Scenes that reproduce findings. */
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "explore/findings.h"
#include "explore/output.h"
#include "run/play.h"

enum { ESCAPE_TRIES = 8, NAME_ROOM = 40 };

static const char ALL_FINDINGS[] = "findings.json";

/* The way from a folder to a file, both absolute. False if it does not fit. */
static bool relate(const char *folder, const char *file, char *path, size_t room) {
    size_t shared = 0;
    for (size_t i = 0; !folder[i] || folder[i] == file[i]; i++) {
        if (file[i] == '/') shared = i;
        if (!folder[i]) break;
    }
    size_t used = 0;
    for (const char *at = folder + shared; at[0] && at[1] && used + 3 < room; at++) {
        if (*at == '/') used += (size_t)snprintf(path + used, room - used, "../");
    }
    return (size_t)snprintf(path + used, room - used, "%s", file + shared + 1) < room - used;
}

/* The level's path as a scene in the folder must give it, in quotes. Freed with free. */
static char *quote_level_path(const Brief *brief, Problem *problem) {
    char folder[PATH_MAX];
    char level[PATH_MAX];
    char path[2 * PATH_MAX];
    if (!realpath(brief->folder, folder) || !realpath(brief->level, level)) {
        problem_set(problem, "%s: %s", brief->level, strerror(errno));
        return NULL;
    }
    json_t *text = relate(folder, level, path, sizeof path) ? json_string(path) : NULL;
    char *quoted = text ? json_dumps(text, JSON_ENCODE_ANY) : NULL;
    json_decref(text);
    if (!quoted) problem_set(problem, "%s: a scene cannot name it: the path must be UTF-8", level);
    return quoted;
}

/* Leaves the segment open, for more keys. */
static void begin_segment(Output *output, Stride stride) {
    fprintf(output->stream, "\n      {\"ticks\": %u", (unsigned)stride.ticks);
    if (!is_zero(stride.input.wish)) output_vector(output, ", \"wish\": ", stride.input.wish);
    if (stride.input.jump) fputs(", \"jump\": true", output->stream);
}

/* A run was found from rest, and a teleport to where the body is already brings it to rest. */
static void write_run(Output *output, const Site *site, const Run *run, bool first) {
    Stride strides[MOST_STRIDES];
    size_t count = outing_strides(site, run, strides);
    uint32_t left = run->ticks;
    for (size_t i = 0; i < count && left; i++) {
        if (strides[i].ticks > left) strides[i].ticks = left;
        left -= strides[i].ticks;
        begin_segment(output, strides[i]);
        if (i == 0 && !first) output_vector(output, ", \"teleport\": ", run->from);
        fputs("},", output->stream);
    }
}

static void write_script(Output *output, const Site *site, const Finding *finding) {
    for (size_t i = 0; i < finding->route.runs.count; i++)
        write_run(output, site, &finding->route.runs.items[i], i == 0);
    if (finding->kind == FINDING_FALL) {
        fputs("\n      {\"about\": \"It has fallen out of the world.\"}", output->stream);
        return;
    }
    for (int i = 0; i < ESCAPE_TRIES; i++) {
        Stride try = {TICKS_A_SECOND, {.wish = site_heading(site, 3.0 * i / ESCAPE_TRIES)}};
        try.input.jump = site->brief->settings.jump_speed > 0;
        begin_segment(output, try);
        if (i == 0)
            fputs(", \"about\": \"It is in the trap, and tries to get out.\"", output->stream);
        fputs(i + 1 < ESCAPE_TRIES ? "}," : "}", output->stream);
    }
}

static void write_character(Output *output, const Site *site, const Finding *finding) {
    const amble_settings *body = &site->brief->settings;
    fprintf(output->stream, "    {\"name\": \"%s-%zu\"", FINDING_NAMES[finding->kind],
            finding->number);
    output_vector(output, ", \"position\": ", finding->route.runs.items[0].from);
    output_vector(output, ", \"up\": ", site->brief->up);
    fprintf(output->stream, ",\n     \"shape\": \"%s\"",
            body->shape == AMBLE_BODY_BOX ? "box" : "capsule");
    output_number(output, ", \"preset_scale\": ", site->brief->body_scale);
    output_number(output, ", \"radius\": ", body->radius);
    output_number(output, ", \"height\": ", body->height);
    output_number(output, ", \"step_height\": ", body->step_height);
    output_number(output, ",\n     \"max_slope_radians\": ", body->max_slope);
    output_number(output, ", \"walk_speed\": ", body->walk_speed);
    output_number(output, ", \"jump_speed\": ", body->jump_speed);
    fputs(", \"script\": [", output->stream);
    write_script(output, site, finding);
    fputs("]}", output->stream);
}

static bool write_scene(const Site *site, const char *name, const char *quoted_level,
                        const Finding *findings, size_t count, Problem *problem) {
    Output output;
    if (!output_open(&output, site->brief, name, problem)) return false;
    fprintf(output.stream,
            "{\n  \"format\": 1,\n  \"about\": \"Found by amble explore.\",\n"
            "  \"colliders\": [{\"name\": \"level\", \"shape\": \"%s\", \"file\": %s",
            site->is_grid ? "voxels" : "mesh", quoted_level);
    output_number(&output, site->is_grid ? ", \"cell\": " : ", \"scale\": ", site->brief->scale);
    fputs("}],\n  \"characters\": [", output.stream);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n" : "\n", output.stream);
        write_character(&output, site, &findings[i]);
    }
    fputs("\n  ]\n}\n", output.stream);
    return output_close(&output, problem);
}

static void name_scene(char name[NAME_ROOM], FindingKind kind, size_t number) {
    snprintf(name, NAME_ROOM, "%s-%zu.json", FINDING_NAMES[kind], number);
}

/* An earlier run's scenes would pass for findings of this one. */
static void remove_stale_scenes(const Brief *brief, FindingKind kind, size_t kept) {
    Output output;
    char name[NAME_ROOM];
    do {
        name_scene(name, kind, ++kept);
        output_name(&output, brief, name);
    } while (remove(output.path) == 0);
}

static bool leave_footprint(Route *route, const Site *site, const amble_walk_result *walk,
                            bool last) {
    Footprint print = {walk->move.position, walk->move.grounded, walk->jumped};
    Footprint before = route->trail.items[route->trail.count - 1];
    print.jumped |= before.jumped && !print.grounded;
    bool near = length(minus(print.position, before.position)) < site->brief->settings.radius / 2;
    return (near && print.grounded == before.grounded && !walk->jumped && !last) ||
           LIST_ADD(route->trail, print);
}

/* Follows one finding's character for a tick. Each of its runs must end exactly where it did when
 * it was found, and it must then stay in a trap. False if there is no memory. */
static bool follow(Finding *finding, const Atlas *atlas, size_t tick,
                   const amble_walk_result *walk) {
    Route *route = &finding->route;
    if (tick == 1) {
        finding->replays = true;
        if (!LIST_ADD(route->trail, (Footprint){route->runs.items[0].from, true, false}))
            return false;
    }
    size_t end = 0;
    for (const Run *run = route->runs.items; run < route->runs.items + route->runs.count; run++) {
        end += run->ticks;
        if (tick == end && !is_zero(minus(walk->move.position, run->to))) finding->replays = false;
    }
    if (tick <= end) return leave_footprint(route, atlas->site, walk, tick == end);
    if (finding->kind != FINDING_TRAP || !walk->move.grounded) return true;
    uint32_t place = atlas_find(atlas, walk->move.position);
    const Spot *spot = place == NOWHERE ? NULL : &atlas->spots.items[place];
    if (spot && spot->found_as && spot->region != finding->region) finding->replays = false;
    return true;
}

static bool replay(Findings *findings, Problem *problem) {
    Atlas *atlas = &findings->search->atlas;
    Output all;
    output_name(&all, atlas->site->brief, ALL_FINDINGS);
    Scene *scene = scene_load(all.path, &USUAL_LIMITS, problem);
    if (!scene) return problem_locate(problem, "%s", all.path);
    Play play;
    bool begun = play_begin(&play, scene, problem);
    while (begun && play.tick < scene->ticks && play_tick(&play, problem)) {
        for (size_t i = 0; i < findings->list.count; i++) {
            if (!follow(&findings->list.items[i], atlas, play.tick, &play.crowd.results[i]))
                begun = problem_no_memory(problem);
        }
    }
    play_end(&play);
    scene_free(scene);
    if (problem->found) return problem_locate(problem, "%s", all.path);
    for (size_t i = 0; i < findings->list.count; i++) {
        if (!route_find_passes(&findings->list.items[i].route, atlas, problem)) return false;
    }
    return true;
}

bool findings_write_scenes(Findings *findings, Problem *problem) {
    const Site *site = findings->search->atlas.site;
    const Finding *list = findings->list.items;
    char *level = quote_level_path(site->brief, problem);
    bool written =
        level && write_scene(site, ALL_FINDINGS, level, list, findings->list.count, problem);
    for (size_t i = 0; written && i < findings->list.count; i++) {
        char name[NAME_ROOM];
        name_scene(name, list[i].kind, list[i].number);
        written = write_scene(site, name, level, &list[i], 1, problem);
    }
    free(level);
    for (FindingKind kind = 0; written && kind < FINDING_KINDS; kind++) {
        remove_stale_scenes(site->brief, kind, findings->counts[kind]);
    }
    return written && (!findings->list.count || replay(findings, problem));
}
