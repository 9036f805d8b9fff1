/* Watches a scene as the player of `amble run` plays it, and takes each tick to the judge. */
#include <stdlib.h>
#include <string.h>

#include "game.h"

enum { TICKS_A_REORDERING = 32 };

static Whereabouts whereabouts_of(const Scene *scene, int prop) {
    amble_collider_def def;
    assert_ok(amble_collider_get(scene->world, scene->colliders[prop].id, &def));
    return (Whereabouts){def.pose, axes_of(def.pose.rotation)};
}

static bool read_prop(Prop *prop, const SceneCollider *collider, const json_t *json) {
    const amble_collider_def *def = &collider->def;
    prop->key = def->key;
    prop->role = def->role;
    prop->driven = collider->leg_count > 0;
    prop->still = !prop->driven && def->mass == 0 && v_is_zero(def->surface_velocity);
    bool known = cut_into_parts(prop, json);
    if (has_text(json, "name", SHEET)) prop->barrier = prop->bounds.max.x / 2;
    return known;
}

static Player read_player(const SceneCharacter *character) {
    const char *name = character->name.text;
    Player player = {.def = character->def,
                     .cold = strcmp(name, COLD_TWIN) == 0,
                     .blind = strcmp(name, BLIND_TWIN) == 0,
                     .lowest = -INFINITY,
                     .highest = INFINITY};
    const char *low = strstr(name, ": "), *high = strstr(name, " to ");
    if (strstr(name, TRIAL) == name && low && high) {
        player.lowest = strtod(low + strlen(": "), NULL);
        player.highest = strtod(high + strlen(" to "), NULL);
    }
    return player;
}

static bool set_stage(Game *game, const json_t *document, Problem *problem) {
    const Scene *scene = game->play.scene;
    if (scene->space != &SPACE_3D || scene->edit_count || scene->collider_count > MOST_PROPS ||
        scene->character_count > MOST_PLAYERS) {
        return problem_set(problem,
                           "the judge takes three dimensions, no edits, and at most %d colliders "
                           "and %d characters",
                           MOST_PROPS, MOST_PLAYERS);
    }
    Stage *stage = &game->stage;
    *stage = (Stage){.props = game->props, .prop_count = (int)scene->collider_count};
    for (int i = 0; i < stage->prop_count; i++) {
        if (!read_prop(&game->props[i], &scene->colliders[i], item_at(document, "colliders", i)))
            return problem_set(problem, "colliders[%d]: the soak makes no shape of this form", i);
        stage->now[i] = stage->before[i] = whereabouts_of(scene, i);
        game->water_moves |= game->props[i].role == AMBLE_ROLE_WATER && game->props[i].driven;
    }
    const Crowd *crowd = &game->play.crowd;
    game->company = (Company){.stage = stage,
                              .count = (int)crowd->count,
                              .players = game->players,
                              .commands = crowd->commands,
                              .reports = crowd->results,
                              .dossiers = game->dossiers};
    for (int i = 0; i < game->company.count; i++) {
        game->players[i] = read_player(&scene->characters[i]);
        forget_pairs(&game->company, i);
    }
    return true;
}

static void follow_props(Game *game) {
    game->stage.dt = game->play.dt;
    game->stage.lags = game->play.dt > LONG_TICK;
    for (int i = 0; i < game->stage.prop_count; i++) {
        if (game->props[i].still) continue;
        game->stage.before[i] = game->stage.now[i];
        game->stage.now[i] = whereabouts_of(game->play.scene, i);
    }
}

static void follow_change(Game *game, int index, const Change *change) {
    const Scene *scene = game->play.scene;
    amble_character_id id = scene->characters[index].id;
    Dossier *dossier = &game->dossiers[index];
    amble_walk_result now;
    amble_mode mode = game->players[index].def.settings.mode;
    assert_ok(amble_character_get(scene->world, id, &game->players[index].def));
    assert_ok(amble_character_inspect(scene->world, id, &now));
    if (change->teleport || change->place) *dossier = (Dossier){0};
    if (dossier->known) note_change(&game->stage, &game->players[index], &now, dossier);
    dossier->upset |=
        change->velocity || change->launch || mode != game->players[index].def.settings.mode;
    dossier->launched |= change->launch != NULL;
    dossier->reshaped = change->settings || change->up;
    forget_pairs(&game->company, index);
}

static void prepare_player(Game *game, int index) {
    Scene *scene = game->play.scene;
    if (game->players[index].cold) assert_ok(scene_apply_filter(scene, &scene->characters[index]));
    const Segment *segment = game->play.cursors[index].begun;
    if (segment) game->dossiers[index].steady = 0;
    if (segment && segment->change) follow_change(game, index, segment->change);
}

static bool same_contacts(const amble_move_result *a, const amble_move_result *b) {
    for (uint32_t i = 0; i < a->contact_count && i < b->contact_count; i++) {
        const amble_contact *first = &a->contacts[i], *second = &b->contacts[i];
        if (first->kind != second->kind || !v_equal(first->point, second->point)) return false;
    }
    return a->contact_count == b->contact_count;
}

static bool same_events(const amble_move_result *a, const amble_move_result *b) {
    for (uint32_t i = 0; i < a->event_count && i < b->event_count; i++) {
        const amble_event *first = &a->events[i], *second = &b->events[i];
        if (first->kind != second->kind || first->owner.key != second->owner.key) return false;
    }
    return a->event_count == b->event_count;
}

static bool differs_from_first(const Game *game, int index) {
    const Scene *scene = game->play.scene;
    amble_state original, copy;
    assert_ok(amble_character_get_state(scene->world, scene->characters[0].id, &original));
    assert_ok(amble_character_get_state(scene->world, scene->characters[index].id, &copy));
    const amble_move_result *first = &game->play.crowd.results[0].move,
                            *own = &game->play.crowd.results[index].move;
    if (game->players[index].blind) {
        original.flags |= AMBLE_STATE_WET;
        copy.flags |= AMBLE_STATE_WET;
    } else if (!same_events(first, own)) {
        return true;
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is compared */
    return memcmp(&original, &copy, sizeof original) != 0 || !same_contacts(first, own) ||
           !v_equal(first->ground.point, own->ground.point) || first->wall != own->wall;
}

static int prop_of(const Game *game, const amble_owner *owner) {
    const SceneCollider *collider = owner->user;
    int index = (int)(collider - game->play.scene->colliders);
    assert_in_range(index, 0, game->stage.prop_count - 1);
    return index;
}

static Sensed sensed_in(const Game *game, const amble_move_result *move) {
    Sensed sensed = {0};
    for (uint32_t i = 0; i < move->event_count; i++) {
        amble_event_kind kind = move->events[i].kind;
        if (kind < AMBLE_EVENT_SENSOR_ENTERED) continue;
        uint64_t bit = (uint64_t)1 << prop_of(game, &move->events[i].owner);
        if (kind == AMBLE_EVENT_SENSOR_ENTERED) sensed.entered |= bit;
        if (kind == AMBLE_EVENT_SENSOR_STAYED) sensed.stayed |= bit;
        if (kind == AMBLE_EVENT_SENSOR_LEFT) sensed.left |= bit;
    }
    return sensed;
}

/* The stage as if a move's pushes alone had been applied. */
static const Stage *with_pushes(const Game *game, int player, Stage *room) {
    const amble_move_result *move = &game->play.crowd.results[player].move;
    if (!move->push_count) return &game->stage;
    *room = game->stage;
    for (const amble_push *push = move->pushes; push < move->pushes + move->push_count; push++) {
        if (push->owner.character.index) continue;
        int prop = prop_of(game, &push->owner);
        room->now[prop].pose.position = v_add(room->now[prop].pose.position, push->displacement);
    }
    return room;
}

static FaultKind judge_player(Game *game, int index) {
    const Player *player = &game->players[index];
    const amble_walk_result *report = &game->play.crowd.results[index];
    Dossier *dossier = &game->dossiers[index];
    Stage shifted;
    const Stage *stage = with_pushes(game, index, &shifted);
    if (player->cold) return differs_from_first(game, index) ? FAULT_CACHE : FAULT_NONE;
    if (player->blind) return differs_from_first(game, index) ? FAULT_STEERED : FAULT_NONE;
    FaultKind kind = judge_tick(stage, player, &game->play.crowd.commands[index], report, dossier);
    if (!kind)
        kind = judge_sensors(stage, player, dossier, sensed_in(game, &report->move),
                             &game->sensors_inside[index]);
    if (kind) return kind;
    double height = v_dot(report->move.position, player->def.up);
    bool too_low = game->play.tick == game->play.scene->ticks && height < player->lowest;
    return too_low || height > player->highest ? FAULT_LIMIT : FAULT_NONE;
}

static void take_snapshot(const Game *game, Snapshot *snapshot) {
    const Crowd *crowd = &game->play.crowd;
    for (int i = 0; i < game->stage.prop_count; i++) snapshot->poses[i] = game->stage.now[i].pose;
    for (size_t i = 0; i < crowd->count; i++) {
        snapshot->feet[i] = crowd->results[i].move.position;
        snapshot->velocity[i] = crowd->results[i].velocity;
    }
}

static void convict(const Game *game, Verdict *verdict, FaultKind kind) {
    if (!verdict->kind) *verdict = (Verdict){kind, (int)game->play.tick};
}

static bool watch_tick(Game *game, Outcome *outcome, Problem *problem) {
    Play *play = &game->play;
    if (!play_prepare_tick(play, problem)) return false;
    follow_props(game);
    for (int i = 0; i < outcome->players; i++) prepare_player(game, i);
    int last_solid = outcome->players - 1;
    while (last_solid >= 0 && !game->players[last_solid].def.settings.solid) last_solid--;
    bool reorders = last_solid >= 0 && is_sampled(game, last_solid, TICKS_A_REORDERING);
    if (reorders) save_world(play->scene->world, &game->before_step);
    if (!play_finish_tick(play, problem)) return false;

    note_jostling(&game->company);
    Verdict *verdicts = outcome->verdicts;
    for (int i = 0; i < outcome->players; i++) convict(game, &verdicts[i], judge_player(game, i));
    for (int i = 0; i < outcome->players; i++) {
        convict(game, &verdicts[i], judge_company(&game->company, i));
        if (!verdicts[i].kind) convict(game, &verdicts[i], watch_span(game, i));
    }
    if (reorders && !holds_in_reverse_order(&game->replay, &game->before_step, play))
        convict(game, &verdicts[last_solid], FAULT_ORDER);
    return true;
}

static void end_game(Game *game) {
    for (int i = 0; i < game->stage.prop_count; i++) free_parts(&game->props[i]);
    for (int i = 0; i < MOST_PLAYERS; i++) free(game->watches[i].span.start.items);
    free(game->before_step.items);
    end_replay(&game->replay);
    play_end(&game->play);
}

bool judge_scene(json_t *document, Outcome *outcome, Problem *problem) {
    Scene *scene = scene_read(document, NULL, &USUAL_LIMITS, problem);
    if (!scene) return false;
    Game game = {.replay.document = document};
    *outcome = (Outcome){.players = (int)scene->character_count, .ticks = (int)scene->ticks};
    bool going = play_begin(&game.play, scene, problem) && set_stage(&game, document, problem);
    while (going && game.play.tick < scene->ticks) going = watch_tick(&game, outcome, problem);
    if (going) take_snapshot(&game, &outcome->last);
    end_game(&game);
    scene_free(scene);
    return going;
}
