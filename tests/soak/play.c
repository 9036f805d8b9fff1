/* Plays a scenario with the calls that `amble run` makes for its scene file. */
#include <string.h>

#include "judge.h"

typedef struct Game {
    Stage stage;
    amble_world *world;
    amble_collider_id colliders[MOST_PROPS];
    amble_command commands[MOST_PLAYERS];
    amble_walk_result reports[MOST_PLAYERS];
    Dossier dossiers[MOST_PLAYERS];
    uint64_t sensors_inside[MOST_PLAYERS];
    Vec3 pushed[MOST_PROPS];             /* by all players, in the last tick */
    uint64_t props_pushed[MOST_PLAYERS]; /* a bit for each */
    int segment[MOST_PLAYERS], segment_end[MOST_PLAYERS];
    bool apart[MOST_PLAYERS][MOST_PLAYERS];
} Game;

static void locate_prop(Game *game, int index) {
    amble_collider_def def;
    assert_ok(amble_collider_get(game->world, game->colliders[index], &def));
    game->stage.before[index] = game->stage.now[index];
    game->stage.now[index] = (Whereabouts){def.pose, axes_of(def.pose.rotation)};
}

static void build(Game *game, const Scenario *scenario) {
    assert_ok(amble_world_create(NULL, &game->world));
    for (int i = 0; i < scenario->prop_count; i++) {
        const Prop *prop = &scenario->props[i];
        amble_collider_def def = amble_collider_defaults();
        def.shape = create_shape(game->world, &prop->form);
        def.pose = prop->pose;
        def.scale = prop->scale;
        def.surface_velocity = prop->belt;
        def.role = prop->role;
        def.layer = layer_of(prop->role);
        def.mass = prop->mass;
        if (prop->role == AMBLE_ROLE_ONE_WAY) def.one_way = vec3(0, 1, 0);
        assert_ok(amble_collider_create(game->world, &def, &game->colliders[i]));
        locate_prop(game, i);
        game->stage.before[i] = game->stage.now[i];
    }
    for (int i = 0; i < scenario->player_count; i++) {
        const Player *player = &scenario->players[i];
        amble_character_id *id = &game->commands[i].character;
        assert_ok(amble_character_create(game->world, &player->def, id));
        game->segment[i] = -1;
    }
}

static void move_props(Game *game, int tick) {
    const Scenario *scenario = game->stage.scenario;
    for (int i = 0; i < scenario->prop_count; i++) {
        const Prop *prop = &scenario->props[i];
        amble_pose pose = game->stage.now[i].pose;
        if (prop->period) {
            double sense = prop_sense(prop, tick);
            pose.position = v_along(pose.position, v_scale(prop->velocity, sense), scenario->dt);
            pose.rotation =
                amble_quat_integrate(pose.rotation, v_scale(prop->spin, sense), scenario->dt);
        } else if (!v_is_zero(game->pushed[i])) {
            pose.position = v_add(pose.position, game->pushed[i]);
            game->pushed[i] = v_all(0);
        } else {
            continue;
        }
        assert_ok(amble_collider_move(game->world, game->colliders[i], pose));
    }
    assert_ok(amble_world_advance(game->world, scenario->dt));
    for (int i = 0; i < scenario->prop_count; i++) {
        if (scenario->props[i].period || scenario->props[i].mass > 0) locate_prop(game, i);
    }
}

static void give_command(Game *game, int index, int tick) {
    const Player *player = &game->stage.scenario->players[index];
    amble_command *command = &game->commands[index];
    if (player->cold) {
        assert_ok(amble_character_set_filter(game->world, command->character, &player->def.filter));
    }
    if (tick < game->segment_end[index]) return;
    const Segment *segment = &player->script[++game->segment[index]];
    game->segment_end[index] += segment->ticks;
    game->dossiers[index].steady = 0;
    if (segment->placed) {
        assert_ok(amble_character_teleport(game->world, command->character, segment->place));
        game->dossiers[index] = (Dossier){0};
        for (int i = 0; i < MOST_PLAYERS; i++)
            game->apart[i][index] = game->apart[index][i] = false;
    }
    if (tick == 0 && !v_is_zero(player->velocity)) {
        assert_ok(amble_character_set_velocity(game->world, command->character, player->velocity));
    }
    command->move_only = segment->move_only;
    command->displacement = segment->vector;
    command->input =
        (amble_input){.wish = segment->vector, .jump = segment->jump, .crouch = segment->crouch};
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
    amble_state original, copy;
    assert_ok(amble_character_get_state(game->world, game->commands[0].character, &original));
    assert_ok(amble_character_get_state(game->world, game->commands[index].character, &copy));
    const amble_move_result *first = &game->reports[0].move, *own = &game->reports[index].move;
    if (game->stage.scenario->players[index].blind) {
        original.flags |= AMBLE_STATE_WET;
        copy.flags |= AMBLE_STATE_WET;
    } else if (!same_events(first, own)) {
        return true;
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is compared */
    return memcmp(&original, &copy, sizeof original) != 0 || !same_contacts(first, own) ||
           !v_equal(first->ground.point, own->ground.point) || first->wall != own->wall;
}

/* Whether it has come to overlap an earlier solid player, with neither reporting overlap. */
static bool ran_into_another(Game *game, int index) {
    const Player *players = game->stage.scenario->players;
    const Part *body = &game->dossiers[index].body;
    bool ran_in = false;
    for (int i = 0; i < index; i++) {
        if (!players[i].def.settings.solid) continue;
        const Part *other = &game->dossiers[i].body;
        double bulk =
            v_length(body->size) + v_length(other->size) + body->rounding + other->rounding;
        bool apart = v_distance(body->centre, other->centre) > bulk ||
                     !is_near_part(body, other, overlap_margin(&players[index]));
        bool reported = game->reports[i].move.overlap || game->reports[index].move.overlap;
        ran_in |= game->apart[index][i] && !apart && !reported;
        game->apart[index][i] = apart;
    }
    return ran_in;
}

static int prop_of(const Game *game, const amble_owner *owner) {
    int index = 0;
    while (index < MOST_PROPS && !AMBLE_SAME_ID(game->colliders[index], owner->collider)) index++;
    assert_true(index < game->stage.scenario->prop_count);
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

/* Pushes from two sides can cancel. A body that followed its own then starts in overlap. */
static bool push_was_refused(const Game *game, int player) {
    for (int i = 0; game->props_pushed[player] >> i; i++) {
        if (game->props_pushed[player] >> i & 1 &&
            v_equal(game->stage.now[i].pose.position, game->stage.before[i].pose.position))
            return true;
    }
    return false;
}

/* Notes a move's pushes for the next tick. Gives the stage as if they alone had been applied. */
static const Stage *take_pushes(Game *game, int player, Stage *room) {
    const amble_move_result *move = &game->reports[player].move;
    game->props_pushed[player] = 0;
    if (!move->push_count) return &game->stage;
    *room = game->stage;
    for (const amble_push *push = move->pushes; push < move->pushes + move->push_count; push++) {
        int prop = prop_of(game, &push->owner);
        game->props_pushed[player] |= (uint64_t)1 << prop;
        game->pushed[prop] = v_add(game->pushed[prop], push->displacement);
        room->now[prop].pose.position = v_add(room->now[prop].pose.position, push->displacement);
    }
    return room;
}

static FaultKind judge_player(Game *game, int index, int tick) {
    const Scenario *scenario = game->stage.scenario;
    const Player *player = &scenario->players[index];
    const amble_walk_result *report = &game->reports[index];
    Dossier *dossier = &game->dossiers[index];
    if (push_was_refused(game, index)) dossier->clear = false;
    Stage shifted;
    const Stage *stage = take_pushes(game, index, &shifted);
    if (player->cold) return differs_from_first(game, index) ? FAULT_CACHE : FAULT_NONE;
    if (player->blind) return differs_from_first(game, index) ? FAULT_STEERED : FAULT_NONE;
    FaultKind kind =
        judge_tick(stage, player, &player->script[game->segment[index]], report, dossier);
    if (!kind)
        kind = judge_sensors(stage, player, dossier, sensed_in(game, &report->move),
                             &game->sensors_inside[index]);
    if (player->def.settings.solid && ran_into_another(game, index) && !kind) return FAULT_CROWD;
    if (kind || !player->on_trial) return kind;
    double height = v_dot(report->move.position, player->def.up);
    bool too_low = tick == scenario->ticks - 1 && height < player->lowest;
    return too_low || height > player->highest ? FAULT_LIMIT : FAULT_NONE;
}

void play(const Scenario *scenario, Verdict verdicts[MOST_PLAYERS], Snapshot *last) {
    Game game = {.stage.scenario = scenario};
    build(&game, scenario);
    memset(verdicts, 0, MOST_PLAYERS * sizeof *verdicts);
    for (int tick = 0; tick < scenario->ticks; tick++) {
        move_props(&game, tick);
        for (int i = 0; i < scenario->player_count; i++) give_command(&game, i, tick);
        assert_ok(amble_crowd_step(game.world, game.commands, scenario->player_count, scenario->dt,
                                   NULL, game.reports));
        for (int i = 0; i < scenario->player_count; i++) {
            FaultKind kind = judge_player(&game, i, tick);
            if (!verdicts[i].kind) verdicts[i] = (Verdict){kind, tick};
        }
    }
    for (int i = 0; last && i < scenario->prop_count; i++) last->poses[i] = game.stage.now[i].pose;
    for (int i = 0; last && i < scenario->player_count; i++) {
        last->feet[i] = game.reports[i].move.position;
        last->velocity[i] = game.reports[i].velocity;
    }
    amble_world_destroy(game.world);
}
