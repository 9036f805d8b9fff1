/* Choosing the stretches of a scene to play again. */
#include "game.h"

#define SPAN_TIME 0.25
enum { FEW_PLAYERS = 3, SPANS_A_REPLAY = 12 };

bool is_sampled(const Game *game, int index, uint64_t one_in) {
    uint64_t seed = game->play.tick << 8 ^ game->players[index].def.key;
    return game->play.crowd.count <= FEW_PLAYERS || random_bits(&seed) % one_in == 0;
}

static bool lags_next(const Play *play) {
    const Scene *scene = play->scene;
    bool is_due =
        play->next_lag < scene->lag_count && scene->lags[play->next_lag].tick == play->tick + 1;
    return (is_due ? scene->lags[play->next_lag].dt : scene->dt) > LONG_TICK;
}

static bool is_replayable(const Game *game, int index) {
    const Player *player = &game->players[index];
    const Dossier *dossier = &game->dossiers[index];
    return dossier->has_skin && !player->def.settings.solid && !game->water_moves &&
           !game->play.crowd.commands[index].move_only;
}

static void open_span(Game *game, int index) {
    Watch *watch = &game->watches[index];
    const Dossier *dossier = &game->dossiers[index];
    watch->open = is_replayable(game, index);
    watch->saved =
        watch->open && (lags_next(&game->play) || is_sampled(game, index, SPANS_A_REPLAY));
    watch->outruns = false;
    watch->rides = dossier->grounded && !dossier->wet &&
                   game->players[index].def.settings.mode == AMBLE_MODE_WALK;
    watch->span = (Span){
        .start = watch->span.start, .player = index, .fastest = v_length(dossier->world_velocity)};
    if (watch->saved) save_world(game->play.scene->world, &watch->span.start);
}

/* The rest of the tick's move is then dropped, and that is more of a longer tick. */
static bool ran_out_of_slides(const amble_move_result *move, const amble_settings *settings) {
    uint32_t walls = 0;
    for (uint32_t i = 0; i < move->contact_count; i++) walls += is_held_back_by(&move->contacts[i]);
    return walls && walls >= settings->max_slides;
}

static void extend_span(Game *game, int index) {
    Watch *watch = &game->watches[index];
    Span *span = &watch->span;
    const Dossier *dossier = &game->dossiers[index];
    const amble_settings *settings = &game->players[index].def.settings;
    const Segment *begun = game->play.cursors[index].begun;
    watch->open &= is_replayable(game, index) && !(begun && begun->change) &&
                   !ran_out_of_slides(&game->play.crowd.results[index].move, settings);
    watch->rides &= !dossier->wet;
    span->input = game->play.crowd.commands[index].input;
    span->ticks++;
    span->time += game->play.dt;
    span->end = dossier->feet;
    double asked =
        max_of(top_speed(settings, &span->input), span->input.dash * settings->dash_speed);
    asked = max_of(asked, v_length(span->input.root_motion) / game->play.dt);
    if (span->input.jump) asked = hypot(asked, settings->jump_speed);
    span->fastest = max_of(max_of(span->fastest, asked), v_length(dossier->world_velocity));
    if (dossier->grounded && !game->stage.lags)
        watch->outruns |= outruns_its_snap(settings, dossier->body.axes.y,
                                           game->play.crowd.results[index].move.ground.normal,
                                           dossier->velocity, span->fastest * game->play.dt);
}

static FaultKind judge_span(Game *game, int index) {
    const Watch *watch = &game->watches[index];
    const Span *span = &watch->span;
    bool lags = game->stage.lags;
    if (!watch->saved || !(lags || (span->time >= SPAN_TIME && span->ticks > 1))) return FAULT_NONE;
    /* A stride longer than the body is wide may pass over a whole pit. */
    double stride = span->fastest * game->play.dt;
    if ((lags || stride < game->players[index].def.settings.radius) && !watch->outruns &&
        !holds_at_other_rates(&game->replay, span))
        return FAULT_RATE;
    for (int motion = 0; watch->rides && !lags && motion < WORLD_MOTIONS; motion++) {
        bool is_due = game->play.crowd.count <= FEW_PLAYERS ||
                      (int)(game->play.tick % WORLD_MOTIONS) == motion;
        if (is_due && !holds_in_a_moving_world(&game->replay, span, motion)) return FAULT_FRAME;
    }
    return FAULT_NONE;
}

FaultKind watch_span(Game *game, int index) {
    Watch *watch = &game->watches[index];
    if (watch->open) extend_span(game, index);
    bool ends = watch->span.time >= SPAN_TIME || game->stage.lags || lags_next(&game->play) ||
                !game->play.cursors[index].ticks_left;
    FaultKind kind = watch->open && ends ? judge_span(game, index) : FAULT_NONE;
    if (!watch->open || ends) open_span(game, index);
    return kind;
}
