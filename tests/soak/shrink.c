/* Cutting a scene down. Each cut is kept only if the same kind of fault still happens. */
#include "judge.h"

/* Ticks kept after the fault, so that a scene that is kept as a test shows a later one too. */
enum { AFTERMATH = 30 };

static Case copy_of(const Case *original) {
    return (Case){json_deep_copy(original->document), original->player, original->verdict};
}

static void try_cut(Case *best, Case cut) {
    Outcome outcome;
    Problem problem = {0};
    bool kept = judge_scene(cut.document, &outcome, &problem) &&
                outcome.verdicts[cut.player].kind == best->verdict.kind;
    json_decref(kept ? best->document : cut.document);
    if (kept) *best = (Case){cut.document, cut.player, outcome.verdicts[cut.player]};
}

/* Keeps the ticks from `first` up to `end` of a script or a motion, counting from 0. Settings that
 * change before those become the character's own. */
static void keep_ticks(json_t *owner, const char *key, int first, int end) {
    if (!json_object_get(owner, key)) return;
    json_t *kept = json_array();
    for (int i = 0, start = 0; i < count_at(owner, key) && start < end; i++) {
        json_t *segment = item_at(owner, key, i);
        int stop = start + (int)number_at(segment, "ticks", 1);
        int ticks = (int)(min_of(stop, end) - max_of(start, first));
        if (start < first) {
            json_object_del(segment, "teleport");
            json_object_del(segment, "velocity");
            json_object_del(segment, "launch");
            json_object_update(owner, json_object_get(segment, "set"));
            json_object_del(segment, "set");
        }
        set_count(segment, "ticks", ticks);
        if (ticks > 0) json_array_append(kept, segment);
        start = stop;
    }
    set(owner, key, kept);
}

static void keep_lags(json_t *document, int first, int end) {
    for (int i = count_at(document, "lags") - 1; i >= 0; i--) {
        json_t *lag = item_at(document, "lags", i);
        int tick = (int)number_at(lag, "tick", 0);
        set_count(lag, "tick", tick - first);
        if (tick <= first || tick > end) json_array_remove(json_object_get(document, "lags"), i);
    }
}

static void keep_span(json_t *document, int first, int end) {
    keep_lags(document, first, end);
    for (int i = 0; i < count_at(document, "colliders"); i++)
        keep_ticks(item_at(document, "colliders", i), "motion", first, end);
    for (int i = 0; i < count_at(document, "characters"); i++)
        keep_ticks(item_at(document, "characters", i), "script", first, end);
}

static void skip_start(Case *best, int skipped) {
    Case start = copy_of(best), cut = copy_of(best);
    Outcome outcome;
    Problem problem = {0};
    keep_span(start.document, 0, skipped);
    assert_true(judge_scene(start.document, &outcome, &problem));
    json_decref(start.document);
    keep_span(cut.document, skipped, best->verdict.tick + AFTERMATH);
    for (int i = 0; i < count_at(cut.document, "colliders"); i++)
        set_pose(item_at(cut.document, "colliders", i), outcome.last.poses[i]);
    for (int i = 0; i < outcome.players; i++) {
        json_t *character = item_at(cut.document, "characters", i);
        json_t *segment = item_at(character, "script", 0);
        if (!v_is_finite(v_add(outcome.last.feet[i], outcome.last.velocity[i]))) continue;
        set_vector(character, "position", outcome.last.feet[i]);
        if (segment && !v_is_zero(outcome.last.velocity[i]))
            set_vector(segment, "velocity", outcome.last.velocity[i]);
    }
    try_cut(best, cut);
}

static void drop_players(Case *best) {
    const json_t *player = item_at(best->document, "characters", best->player);
    int first = has_text(player, "name", COLD_TWIN) || has_text(player, "name", BLIND_TWIN);
    for (int i = count_at(best->document, "characters") - 1; i >= first; i--) {
        if (i == best->player) continue;
        Case cut = copy_of(best);
        json_array_remove(json_object_get(cut.document, "characters"), i);
        cut.player -= i < cut.player;
        try_cut(best, cut);
    }
}

/* Drops runs of items from a list of a collider, or of the scene if `collider` is negative. */
static void drop_items(Case *best, int collider, const char *key, int run) {
    const json_t *whole =
        collider < 0 ? best->document : item_at(best->document, "colliders", collider);
    for (int i = count_at(whole, key) - run; i >= 0; i -= run) {
        Case cut = copy_of(best);
        json_t *owner = collider < 0 ? cut.document : item_at(cut.document, "colliders", collider);
        for (int k = 0; k < run; k++) json_array_remove(json_object_get(owner, key), i);
        try_cut(best, cut);
    }
}

static void drop_props(Case *best) {
    drop_items(best, -1, "lags", 1);
    drop_items(best, -1, "surfaces", 1);
    drop_items(best, -1, "colliders", 1);
    for (int i = 0; i < count_at(best->document, "colliders"); i++) {
        if (has_text(item_at(best->document, "colliders", i), "name", SHEET)) continue;
        drop_items(best, i, "vertices", 3);
        drop_items(best, i, "children", 1);
    }
}

/* Puts settings back to their defaults, for all characters at once so that twins stay twins. */
static void drop_settings(Case *best) {
    json_t *settings = json_copy(item_at(best->document, "characters", best->player));
    const char *const needed[] = {"name", "mask", "script", "position", "up", "preset_scale"};
    for (size_t i = 0; i < COUNT(needed); i++) json_object_del(settings, needed[i]);
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        Case cut = copy_of(best);
        for (int i = 0; i < count_at(cut.document, "characters"); i++)
            json_object_del(item_at(cut.document, "characters", i), json_object_iter_key(at));
        try_cut(best, cut);
    }
    json_decref(settings);
}

Case shrink(Case whole) {
    Case best = copy_of(&whole);
    /* Any cut to a trial's world or its run would fail it. */
    if (whole.verdict.kind == FAULT_LIMIT) {
        drop_players(&best);
        return best;
    }
    keep_span(best.document, 0, best.verdict.tick + AFTERMATH);
    drop_players(&best);
    for (int kept = 1; kept < best.verdict.tick; kept += 1 + kept / 12)
        skip_start(&best, best.verdict.tick - kept);
    drop_props(&best);
    drop_players(&best);
    drop_settings(&best);
    keep_span(best.document, 0, best.verdict.tick + AFTERMATH);
    return best;
}
