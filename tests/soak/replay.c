/* A path that grazes an edge goes either way at the least change, and that is no fault. So a span
 * is convicted only if the difference survives every small change to both sides of it. */
#include "replay.h"

/* Seconds. A long tick must be as good as equal parts of some length between these. */
#define LONGEST_PART (1.0 / 15)
#define SHORTEST_PART (1.0 / 60)
/* Of the moving world, in radii a second. */
#define WORLD_SPEED 8.0
/* The share of a limit within which a ledge is at that limit. */
#define MARGIN 0.03
enum { NUDGES = 4, OTHER_PHASES = 6 };

/* One way to play a span. */
typedef struct Take {
    int ticks;
    int overrun;     /* ticks past the end of the span; below zero, short of it */
    Vec3 nudge;      /* to where it starts */
    Vec3 velocity;   /* of the world */
    double bolder;   /* the share by which its step height and slope limit are raised */
    bool snaps_less; /* in proportion to its shorter ticks */
} Take;

void end_replay(Replay *replay) {
    Scene *scene = replay->play.scene;
    play_end(&replay->play);
    scene_free(scene);
}

void save_world(const amble_world *world, Save *save) {
    size_t size = 0;
    save->count = 0;
    if (amble_world_save(world, save->items, save->capacity, &size) || !save->items) {
        assert_true(LIST_RESERVE(*save, size));
        assert_ok(amble_world_save(world, save->items, save->capacity, &size));
    }
    save->count = size;
}

static Scene *restore(Replay *replay, const Save *save) {
    if (!replay->play.scene) {
        Problem problem = {0};
        Scene *scene = scene_read(replay->document, NULL, &USUAL_LIMITS, &problem);
        assert_true(scene && play_begin(&replay->play, scene, &problem));
    }
    assert_ok(amble_world_restore(replay->play.scene->world, save->items, save->count));
    return replay->play.scene;
}

static void shift_colliders(const Scene *scene, Vec3 offset) {
    for (size_t i = 0; i < scene->collider_count; i++) {
        amble_collider_def def;
        assert_ok(amble_collider_get(scene->world, scene->colliders[i].id, &def));
        def.pose.position = v_add(def.pose.position, offset);
        assert_ok(amble_collider_move(scene->world, scene->colliders[i].id, def.pose));
    }
}

static amble_character_def def_at_start(Replay *replay, const Span *span) {
    Scene *scene = restore(replay, &span->start);
    amble_character_def def;
    assert_ok(amble_character_get(scene->world, scene->characters[span->player].id, &def));
    return def;
}

/* Where the feet end, in the frame of the world's colliders. */
static Vec3 end_of(Replay *replay, const Span *span, Take take) {
    amble_character_def def = def_at_start(replay, span);
    Vec3 start = v_add(def.position, take.nudge);
    const Scene *scene = replay->play.scene;
    amble_character_id id = scene->characters[span->player].id;
    if (!v_is_zero(take.nudge)) assert_ok(amble_character_set_position(scene->world, id, start));
    double snap = take.snaps_less ? (double)span->ticks / take.ticks : 1;
    def.settings.snap_distance *= snap;
    def.settings.ground_probe *= snap;
    def.settings.step_height *= 1 + take.bolder;
    def.settings.max_slope *= 1 + take.bolder;
    if (take.snaps_less || take.bolder != 0)
        assert_ok(amble_character_set_settings(scene->world, id, &def.settings));
    double dt = span->time / take.ticks;
    amble_input input = span->input;
    input.root_motion = v_scale(input.root_motion, (double)span->ticks / take.ticks);
    amble_walk_result result = {0};
    for (int i = 0; i < take.ticks + take.overrun; i++) {
        if (!v_is_zero(take.velocity)) shift_colliders(scene, v_scale(take.velocity, dt));
        assert_ok(amble_world_advance(scene->world, dt));
        assert_ok(amble_walk(scene->world, id, &input, dt, &result));
    }
    return v_along(result.move.position, take.velocity, -span->time);
}

/* Whether a take ends near a point, if it is nudged one way or another across up. */
static bool nudge_leads_to(Replay *replay, const Span *span, Take take, Vec3 point,
                           double tolerance) {
    amble_character_def def = def_at_start(replay, span);
    Mat3 axes = body_of(&def, v_all(0), 0).axes;
    for (int i = 0; i < 2 * NUDGES; i++) {
        double size = i < NUDGES ? def.settings.skin / 2 : tolerance / 4;
        take.nudge = v_scale(i & 2 ? axes.x : axes.z, i & 1 ? size : -size);
        if (v_distance(end_of(replay, span, take), point) <= tolerance) return true;
    }
    return false;
}

static bool ends_alike(Replay *replay, const Span *span, Take take, double tolerance) {
    Vec3 end = end_of(replay, span, take);
    return v_distance(end, span->end) <= tolerance ||
           nudge_leads_to(replay, span, take, span->end, tolerance) ||
           nudge_leads_to(replay, span, (Take){.ticks = span->ticks}, end, tolerance);
}

/* Steering runs up to half a tick ahead of the true path, and a landing or a jump falls up to a
 * tick late: less than two ticks of travel. A quarter of the radius is for rounded edges. */
static double tolerance_of(Replay *replay, const Span *span, double speed, double dt) {
    return 2 * speed * dt + def_at_start(replay, span).settings.radius / 4;
}

static bool is_as_good_as_parts(Replay *replay, const Span *span) {
    double tolerance = tolerance_of(replay, span, span->fastest, SHORTEST_PART);
    int least = (int)ceil(span->time / LONGEST_PART);
    for (int parts = (int)ceil(span->time / SHORTEST_PART); parts >= least; parts--) {
        if (v_distance(end_of(replay, span, (Take){.ticks = parts}), span->end) <= tolerance)
            return true;
    }
    return false;
}

bool holds_at_other_rates(Replay *replay, const Span *span) {
    if (span->ticks == 1) return is_as_good_as_parts(replay, span);
    double tolerance = tolerance_of(replay, span, span->fastest, span->time / span->ticks);
    for (int factor = 2; factor <= 3; factor++) {
        if (ends_alike(replay, span, (Take){.ticks = factor * span->ticks}, tolerance)) return true;
    }
    /* The snap and the probe are for each move, so shorter ticks follow the ground down more
     * steeply. */
    if (ends_alike(replay, span, (Take){.ticks = 2 * span->ticks, .snaps_less = true}, tolerance))
        return true;
    /* A box takes a step at once, so one of the two ticks of travel may be spent on waiting. */
    double on_time = tolerance - span->fastest * span->time / span->ticks;
    for (int overrun = -2; overrun <= 2; overrun += 4) {
        Take take = {.ticks = 2 * span->ticks, .overrun = overrun};
        if (v_distance(end_of(replay, span, take), span->end) <= on_time) return true;
    }
    /* Nearly the same rate, with the ticks falling elsewhere. */
    Vec3 fine = end_of(replay, span, (Take){.ticks = 2 * span->ticks});
    for (int more = 1; more <= OTHER_PHASES; more++) {
        Take take = {.ticks = span->ticks + more};
        if (v_distance(end_of(replay, span, take), fine) <= tolerance) return true;
    }
    /* A ledge may be just within its limits for less than a stride. On sloping ground, its height
     * also hangs on where the last stride ended. */
    for (int sign = -1; sign <= 1; sign += 2) {
        Take finer = {.ticks = 2 * span->ticks, .bolder = sign * MARGIN};
        Take same = {.ticks = span->ticks, .bolder = -sign * MARGIN};
        if (ends_alike(replay, span, finer, tolerance) ||
            v_distance(end_of(replay, span, same), fine) <= tolerance)
            return true;
    }
    return false;
}

/* Colliders move first and the walker after, so it may meet them a tick's motion early or late. */
bool holds_in_a_moving_world(Replay *replay, const Span *span, int motion) {
    const Vec3 ways[WORLD_MOTIONS] = {{1, 1, 1}, {-1, -1, 1}, {1, -1, -1}, {-1, 1, -1}};
    amble_character_def def = def_at_start(replay, span);
    Mat3 axes = body_of(&def, v_all(0), 0).axes;
    double speed = WORLD_SPEED * def.settings.radius;
    Vec3 velocity = v_scale(mat_apply(&axes, v_unit(ways[motion])), speed);
    double tolerance = tolerance_of(replay, span, speed, span->time / span->ticks);
    for (int tenths = 10; tenths >= 9; tenths--) {
        Take take = {.ticks = span->ticks, .velocity = v_scale(velocity, tenths / 10.0)};
        if (ends_alike(replay, span, take, tolerance)) return true;
    }
    return false;
}

bool holds_in_reverse_order(Replay *replay, const Save *before, const Play *play) {
    const Scene *scene = restore(replay, before);
    size_t count = play->crowd.count;
    amble_command *commands = replay->play.crowd.commands;
    for (size_t i = 0; i < count; i++) {
        commands[count - 1 - i] = play->crowd.commands[i];
        commands[count - 1 - i].character = scene->characters[i].id;
    }
    assert_ok(amble_crowd_step(scene->world, commands, count, play->dt, NULL, NULL));
    uint64_t first, second;
    assert_ok(amble_world_hash(play->scene->world, &first));
    assert_ok(amble_world_hash(scene->world, &second));
    return first == second;
}
