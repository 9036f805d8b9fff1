#include "run/play.h"

#include <stdlib.h>

#include "base/vector.h"

/* Where a collider is going. */
struct Course {
    size_t leg, leg_ticks; /* the present leg of its motion, and how much of it is done */
    amble_vec3 pushed;     /* by the last tick's characters */
    bool posed;            /* an edit has set this tick's pose */
    bool restless;
};

static bool check(amble_status status, const char *list, size_t place, Problem *problem) {
    return !status || problem_set(problem, "%s[%zu]: %s", list, place, status->message);
}

static Course *stir(Play *play, const SceneCollider *collider) {
    size_t place = (size_t)(collider - play->scene->colliders);
    Course *course = &play->courses[place];
    if (!course->restless) play->restless[play->restless_count++] = place;
    course->restless = true;
    return course;
}

static amble_status add_collider(Play *play, SceneCollider *collider) {
    if (collider->leg_count) stir(play, collider);
    return scene_add_collider(play->scene, collider);
}

static amble_status pose_collider(Play *play, const Edit *edit) {
    SceneCollider *collider = edit->collider;
    if (edit->has_position) collider->pose.position = edit->pose.position;
    if (edit->has_rotation) {
        collider->pose.rotation = edit->pose.rotation;
        collider->pose.angle = edit->pose.angle;
    }
    Course *course = stir(play, collider);
    course->pushed = (amble_vec3){0, 0, 0};
    course->posed = !edit->teleport;
    if (!edit->teleport) return AMBLE_OK;
    return play->scene->space->teleport_collider(play->scene->world, collider->id, collider->pose);
}

static amble_status apply_edit(Play *play, const Edit *edit) {
    Scene *scene = play->scene;
    amble_status status = AMBLE_OK;
    switch (edit->kind) {
    case EDIT_ADD: return add_collider(play, edit->collider);
    case EDIT_REMOVE: return scene_remove_collider(scene, edit->collider);
    case EDIT_POSE: return pose_collider(play, edit);
    case EDIT_SET: return scene->space->set_collider(scene->world, edit->collider->id, edit->def);
    case EDIT_FILL:
        for (size_t i = 0; i < edit->fill_count && !status; i++) {
            status = scene_fill(scene, edit->collider->def.shape, &edit->fills[i]);
        }
    }
    return status;
}

static bool apply_edits(Play *play, Problem *problem) {
    Scene *scene = play->scene;
    bool refilter = false;
    for (; play->next_edit < scene->edit_count; play->next_edit++) {
        const Edit *edit = &scene->edits[play->next_edit];
        if (edit->tick > play->tick) break;
        if (!check(apply_edit(play, edit), "edits", edit->place, problem)) return false;
        refilter |= edit->kind == EDIT_ADD && edit->collider->is_ignored;
    }
    for (size_t i = 0; refilter && i < scene->character_count; i++) {
        amble_status status = scene_apply_filter(scene, &scene->characters[i]);
        if (!check(status, "characters", i, problem)) return false;
    }
    return true;
}

/* Takes one tick of a collider's motion; null once that is over. */
static const Leg *next_leg(const SceneCollider *collider, Course *course) {
    for (; course->leg < collider->leg_count; course->leg++, course->leg_ticks = 0) {
        const Leg *leg = &collider->legs[course->leg];
        if (course->leg_ticks++ < leg->ticks) return leg;
    }
    return NULL;
}

/* Returns whether the collider has a new pose for this tick. */
static bool follow_course(SceneCollider *collider, Course *course, double dt) {
    const Leg *leg = next_leg(collider, course);
    Pose *pose = &collider->pose;
    if (leg && !course->posed) {
        pose->position = plus(pose->position, times(leg->velocity, dt));
        pose->rotation = amble_quat_integrate(pose->rotation, leg->spin, dt);
        pose->angle += leg->spin.z * dt;
    }
    bool pushed = !is_zero(course->pushed);
    if (pushed) pose->position = plus(pose->position, course->pushed);
    bool moves = leg || pushed || course->posed;
    course->pushed = (amble_vec3){0, 0, 0};
    course->posed = false;
    course->restless = moves;
    return moves;
}

static bool move_colliders(Play *play, Problem *problem) {
    Scene *scene = play->scene;
    size_t kept = 0;
    for (size_t i = 0; i < play->restless_count; i++) {
        size_t place = play->restless[i];
        SceneCollider *collider = &scene->colliders[place];
        if (!collider->id.index || !follow_course(collider, &play->courses[place], play->dt)) {
            continue;
        }
        play->restless[kept++] = place;
        amble_status status =
            scene->space->move_collider(scene->world, collider->id, collider->pose);
        if (status) return problem_set(problem, "\"%s\": %s", collider->name.text, status->message);
    }
    play->restless_count = kept;
    return true;
}

static amble_status apply_change(Scene *scene, SceneCharacter *character, const Change *change) {
    amble_status status = AMBLE_OK;
    if (change->settings) {
        status = amble_character_set_settings(scene->world, character->id, change->settings);
    }
    if (change->filter && !status) {
        character->filter = *change->filter;
        status = scene_apply_filter(scene, character);
    }
    const struct {
        const amble_vec3 *value;
        CharacterCall *call;
    } steps[] = {{change->up, scene->space->set_up},
                 {change->side, amble_character_set_side},
                 {change->teleport, scene->space->teleport},
                 {change->place, scene->space->set_position},
                 {change->velocity, scene->space->set_velocity},
                 {change->launch, amble_character_launch},
                 {change->facing, amble_character_set_facing}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !status; i++) {
        if (steps[i].value) status = steps[i].call(scene->world, character->id, *steps[i].value);
    }
    return status;
}

static amble_status follow_script(Scene *scene, SceneCharacter *character, Cursor *cursor,
                                  amble_command *command) {
    cursor->begun = NULL;
    while (cursor->ticks_left == 0 && cursor->next_segment < character->segment_count) {
        const Segment *segment = &character->segments[cursor->next_segment++];
        amble_status status =
            segment->change ? apply_change(scene, character, segment->change) : AMBLE_OK;
        if (status) return status;
        cursor->ticks_left = segment->ticks;
        cursor->begun = segment;
        *command = segment->command;
    }
    if (cursor->ticks_left) {
        cursor->ticks_left--;
    } else {
        *command = (amble_command){0};
    }
    command->character = character->id;
    return AMBLE_OK;
}

static void collect_pushes(Play *play, const amble_move_result *move) {
    for (uint32_t i = 0; i < move->push_count; i++) {
        const amble_push *push = &move->pushes[i];
        if (!push->owner.collider.index) continue;
        Course *course = stir(play, push->owner.user); /* a collider begins with its name */
        course->pushed = plus(course->pushed, push->displacement);
    }
}

static bool give_commands(Play *play, Problem *problem) {
    Scene *scene = play->scene;
    amble_status status = amble_world_advance(scene->world, play->dt);
    if (status) return problem_set(problem, "%s", status->message);
    for (size_t i = 0; i < play->crowd.count; i++) {
        status = follow_script(scene, &scene->characters[i], &play->cursors[i],
                               &play->crowd.commands[i]);
        if (!check(status, "characters", i, problem)) return false;
    }
    return true;
}

static void start_tick(Play *play) {
    const Scene *scene = play->scene;
    play->tick++;
    bool lags = play->next_lag < scene->lag_count && scene->lags[play->next_lag].tick == play->tick;
    play->dt = lags ? scene->lags[play->next_lag++].dt : scene->dt;
    play->time += play->dt;
}

bool play_prepare_tick(Play *play, Problem *problem) {
    start_tick(play);
    return (apply_edits(play, problem) && move_colliders(play, problem) &&
            give_commands(play, problem)) ||
           problem_locate(problem, "tick %zu", play->tick);
}

bool play_finish_tick(Play *play, Problem *problem) {
    Scene *scene = play->scene;
    Crowd *crowd = &play->crowd;
    amble_status status = scene->space->step(scene->world, crowd, play->dt);
    if (status) return problem_set(problem, "tick %zu: %s", play->tick, status->message);
    for (size_t i = 0; i < crowd->count; i++) {
        if (crowd->commands[i].move_only) crowd->results[i].velocity = (amble_vec3){0, 0, 0};
        collect_pushes(play, &crowd->results[i].move);
    }
    return true;
}

bool play_tick(Play *play, Problem *problem) {
    return play_prepare_tick(play, problem) && play_finish_tick(play, problem);
}

bool play_begin(Play *play, Scene *scene, Problem *problem) {
    size_t count = scene->character_count;
    *play = (Play){.scene = scene,
                   .crowd.count = count,
                   .crowd.commands = calloc(count + 1, sizeof(amble_command)),
                   .crowd.results = calloc(count + 1, sizeof(amble_walk_result)),
                   .cursors = calloc(count + 1, sizeof(Cursor)),
                   .courses = calloc(scene->collider_count + 1, sizeof(Course)),
                   .restless = calloc(scene->collider_count + 1, sizeof(size_t))};
    if (!play->crowd.commands || !play->crowd.results || !play->cursors || !play->courses ||
        !play->restless) {
        return problem_no_memory(problem);
    }
    for (size_t i = 0; i < scene->starting_colliders; i++) {
        if (!check(add_collider(play, &scene->colliders[i]), "colliders", i, problem)) return false;
    }
    for (size_t i = 0; i < count; i++) {
        amble_status status = scene_add_character(scene, &scene->characters[i]);
        if (!check(status, "characters", i, problem)) return false;
    }
    return true;
}

void play_end(Play *play) {
    free(play->crowd.commands);
    free(play->crowd.results);
    free(play->crowd.flat_commands.items);
    free(play->crowd.flat_results.items);
    free(play->crowd.contacts.items);
    free(play->crowd.pushes.items);
    free(play->cursors);
    free(play->courses);
    free(play->restless);
}
