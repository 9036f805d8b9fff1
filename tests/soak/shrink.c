/* Cutting a scenario down. Each cut is kept only if the same kind of fault still happens. */
#include <string.h>

#include "judge.h"

typedef struct Case {
    Scenario scenario;
    int player;
    FaultKind kind;
} Case;

static void try_cut(Case *best, Case *cut) {
    Verdict verdicts[MOST_PLAYERS];
    play(&cut->scenario, verdicts, NULL);
    if (verdicts[cut->player].kind != best->kind) return;
    cut->scenario.ticks = verdicts[cut->player].tick + 1;
    *best = *cut;
}

static void drop_players(Case *best, Case *cut) {
    const Player *player = &best->scenario.players[best->player];
    int first = player->cold || player->blind ? 1 : 0;
    for (int i = best->scenario.player_count - 1; i >= first; i--) {
        if (i == best->player) continue;
        *cut = *best;
        Player *players = cut->scenario.players;
        memmove(players + i, players + i + 1, (--cut->scenario.player_count - i) * sizeof *players);
        cut->player -= i < cut->player;
        try_cut(best, cut);
    }
}

static void drop_props(Case *best, Case *cut) {
    for (int i = best->scenario.prop_count - 1; i >= 0; i--) {
        *cut = *best;
        Prop *props = cut->scenario.props;
        memmove(props + i, props + i + 1, (--cut->scenario.prop_count - i) * sizeof *props);
        try_cut(best, cut);
    }
}

static void skip_input(Player *player, int ticks) {
    Segment *script = player->script;
    while (script[0].ticks <= ticks) {
        ticks -= script[0].ticks;
        memmove(script, script + 1, --player->segment_count * sizeof *script);
    }
    script[0].ticks -= ticks;
    script[0].placed &= ticks == 0;
}

static void skip_start(Scenario *scenario, int skipped) {
    Snapshot snapshot;
    Verdict verdicts[MOST_PLAYERS];
    int left = scenario->ticks - skipped;
    scenario->ticks = skipped;
    play(scenario, verdicts, &snapshot);
    scenario->ticks = left;
    for (int i = 0; i < scenario->prop_count; i++) {
        scenario->props[i].pose = snapshot.poses[i];
        scenario->props[i].phase += skipped;
    }
    for (int i = 0; i < scenario->player_count; i++) {
        scenario->players[i].def.position = snapshot.feet[i];
        scenario->players[i].velocity = snapshot.velocity[i];
        skip_input(&scenario->players[i], skipped);
    }
}

int shrink(Scenario *scenario, int player, Verdict verdict) {
    static Case best, cut;
    best = (Case){*scenario, player, verdict.kind};
    best.scenario.ticks = verdict.tick + 1;
    drop_players(&best, &cut);
    /* Any cut to a trial's world or its run would fail it. */
    if (verdict.kind != FAULT_LIMIT) {
        for (int kept = 1; kept < best.scenario.ticks; kept += 1 + kept / 3) {
            cut = best;
            skip_start(&cut.scenario, best.scenario.ticks - kept);
            try_cut(&best, &cut);
        }
        drop_props(&best, &cut);
        drop_players(&best, &cut);
    }
    *scenario = best.scenario;
    return best.player;
}
