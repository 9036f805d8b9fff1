#include "run/summary.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/vector.h"

enum {
    MOST_TOLD = 8,     /* characters that get a paragraph each */
    MOST_MOMENTS = 48, /* in all their timelines together */
};

/* A state that returns within this many seconds is not news again. */
static const double LULL = 0.25;

/* States that are told of when they begin. */
typedef enum Spell {
    SPELL_WALL,
    SPELL_CEILING,
    SPELL_STEP,
    SPELL_PUSH,
    SPELL_SWIM,
    SPELL_CLIMB,
    SPELL_CROUCH,
    SPELL_OVERLAP,
    SPELL_CRUSH,
    SPELL_COUNT
} Spell;

typedef struct Moment {
    double time;
    amble_vec3 position;
    const char *verb; /* null for a segment's own words, which are the object */
    const char *object;
} Moment;

typedef struct Story {
    amble_vec3 position;
    double distance, stepped;
    size_t grounded_ticks, wall_ticks, jumps;
    const void *ground;
    bool grounded;
    double spell_times[SPELL_COUNT]; /* when each last held; 0 for never */
    Moment moments[MOST_MOMENTS];
    size_t moment_count; /* also those that found no room */
} Story;

struct Summary {
    Story stories[MOST_TOLD];
    size_t told, moments_each;
    size_t overlap_ticks, crushed_ticks; /* of everyone */
};

/* One character's tick. */
typedef struct Now {
    Story *story;
    const amble_walk_result *walk;
    size_t tick;
    double dt, time;
} Now;

Summary *summary_create(const Scene *scene) {
    Summary *summary = calloc(1, sizeof *summary);
    if (!summary) return NULL;
    summary->told = scene->character_count < MOST_TOLD ? scene->character_count : MOST_TOLD;
    summary->moments_each = summary->told ? MOST_MOMENTS / summary->told : 0;
    for (size_t i = 0; i < summary->told; i++) {
        summary->stories[i].position = scene->characters[i].def.position;
    }
    return summary;
}

static void note(const Now *now, const char *verb, const char *object) {
    Story *story = now->story;
    if (story->moment_count < MOST_MOMENTS) {
        story->moments[story->moment_count] =
            (Moment){now->time, now->walk->move.position, verb, object};
    }
    story->moment_count++;
}

static void note_spell(const Now *now, Spell spell, bool holds, const char *verb,
                       const char *object) {
    if (!holds) return;
    double last = now->story->spell_times[spell];
    if (last == 0 || now->time - now->dt - last > LULL) note(now, verb, object);
    now->story->spell_times[spell] = now->time;
}

static const char *met(const amble_move_result *move, amble_contact_kind kind) {
    for (uint32_t i = 0; i < move->contact_count; i++) {
        if (move->contacts[i].kind == kind) return owner_name(move->contacts[i].surface.owner);
    }
    return NULL;
}

static void note_ground(const Now *now) {
    Story *story = now->story;
    const amble_move_result *move = &now->walk->move;
    amble_owner ground = move->ground.surface.owner;
    if (now->walk->jumped) {
        note(now, "jumps", NULL);
    } else if (story->grounded && !move->grounded) {
        note(now, "leaves the ground", NULL);
    }
    if (move->grounded && !story->grounded) {
        note(now, now->tick == 1 ? "stands on" : "lands on", owner_name(ground));
    } else if (move->grounded && ground.user != story->ground) {
        note(now, "walks onto", owner_name(ground));
    }
    story->grounded = move->grounded;
    story->ground = ground.user;
}

static void note_spells(const Now *now) {
    const amble_walk_result *walk = now->walk;
    const amble_move_result *move = &walk->move;
    const char *pushed = move->push_count ? owner_name(move->pushes[0].owner) : NULL;
    note_spell(now, SPELL_STEP, move->stepped > 0, "steps up", NULL);
    note_spell(now, SPELL_PUSH, pushed != NULL, "pushes", pushed);
    note_spell(now, SPELL_WALL, move->wall && !pushed, "meets a wall",
               met(move, AMBLE_CONTACT_WALL));
    note_spell(now, SPELL_CEILING, move->ceiling, "meets a ceiling",
               met(move, AMBLE_CONTACT_CEILING));
    note_spell(now, SPELL_SWIM, walk->swimming, "swims", NULL);
    note_spell(now, SPELL_CLIMB, walk->climbing, "climbs a ladder", NULL);
    note_spell(now, SPELL_CROUCH, walk->crouching, "crouches", NULL);
    note_spell(now, SPELL_OVERLAP, move->overlap, "is stuck inside",
               met(move, AMBLE_CONTACT_OVERLAP));
    note_spell(now, SPELL_CRUSH, move->crushed, "is crushed by", met(move, AMBLE_CONTACT_CRUSH));
    if (walk->entered_water) note(now, "enters water", NULL);
    if (walk->left_water) note(now, "leaves the water", NULL);
    for (uint32_t i = 0; i < move->event_count; i++) {
        if (move->events[i].kind != AMBLE_EVENT_SENSOR_ENTERED) continue;
        note(now, "enters", owner_name(move->events[i].owner));
    }
}

static void add_up(Story *story, const amble_walk_result *walk) {
    story->distance += length(minus(walk->move.position, story->position));
    story->position = walk->move.position;
    story->stepped += walk->move.stepped;
    story->grounded_ticks += walk->move.grounded;
    story->wall_ticks += walk->move.wall;
    story->jumps += walk->jumped;
}

void summary_tick(Summary *summary, const Play *play) {
    for (size_t i = 0; i < play->crowd.count; i++) {
        const amble_walk_result *walk = &play->crowd.results[i];
        summary->overlap_ticks += walk->move.overlap;
        summary->crushed_ticks += walk->move.crushed;
        if (i >= summary->told) continue;
        Now now = {&summary->stories[i], walk, play->tick, play->dt, play->time};
        const Segment *begun = play->cursors[i].begun;
        if (begun && begun->about) note(&now, NULL, begun->about);
        note_ground(&now);
        note_spells(&now);
        add_up(now.story, walk);
    }
}

static void print_position(FILE *stream, const Scene *scene, amble_vec3 position, int width) {
    fprintf(stream, "(%*.2f, %*.2f", width, tidy(position.x), width, tidy(position.y));
    if (scene->space->dimensions == 3) fprintf(stream, ", %*.2f", width, tidy(position.z));
    fputs(")", stream);
}

static void print_moment(FILE *stream, const Scene *scene, const Moment *moment) {
    fprintf(stream, "  %7.2f s  ", moment->time);
    print_position(stream, scene, moment->position, 6);
    if (moment->verb) fprintf(stream, "    %s", moment->verb);
    if (moment->object) {
        fputs(moment->verb ? " \"" : "  ", stream);
        text_print(stream, moment->object);
        if (moment->verb) fputs("\"", stream);
    }
    fputs("\n", stream);
}

static void print_story(FILE *stream, const Summary *summary, const Play *play, size_t place) {
    const Scene *scene = play->scene;
    const Story *story = &summary->stories[place];
    fputs("\n", stream);
    text_print(stream, scene->characters[place].name.text);
    fputs(" goes from ", stream);
    print_position(stream, scene, scene->characters[place].def.position, 0);
    fputs(" to ", stream);
    print_position(stream, scene, story->position, 0);
    fprintf(stream, " and ends %s.\n", story->grounded ? "on the ground" : "off the ground");
    for (size_t i = 0; i < story->moment_count && i < summary->moments_each; i++) {
        print_moment(stream, scene, &story->moments[i]);
    }
    if (story->moment_count > summary->moments_each) {
        fprintf(stream, "  and %zu more; --trace has every tick\n",
                story->moment_count - summary->moments_each);
    }
    double percent = play->tick ? 100.0 / (double)play->tick : 0;
    fprintf(stream,
            "  Travelled %.2f, stepped up %.2f, %zu jump%s; %.0f%% of the time on the ground, "
            "%.0f%% against a wall.\n",
            story->distance, story->stepped, story->jumps, plural(story->jumps),
            (double)story->grounded_ticks * percent, (double)story->wall_ticks * percent);
}

void summary_print(const Summary *summary, const Play *play, FILE *stream) {
    const Scene *scene = play->scene;
    if (scene->about) {
        text_print(stream, scene->about);
        fputs("\n", stream);
    }
    fprintf(stream, "%zu tick%s (%.2f s), %zu character%s, %zu collider%s", play->tick,
            plural(play->tick), play->time, scene->character_count, plural(scene->character_count),
            scene->collider_count, plural(scene->collider_count));
    if (scene->triangles) {
        fprintf(stream, ", %zu triangle%s", scene->triangles, plural(scene->triangles));
    }
    fputs(".\n", stream);
    for (size_t i = 0; i < summary->told; i++) print_story(stream, summary, play, i);
    size_t untold = scene->character_count - summary->told;
    if (untold) fprintf(stream, "\nAnd %zu more character%s.\n", untold, plural(untold));
    if (summary->overlap_ticks || summary->crushed_ticks) {
        fprintf(stream, "\nMoves that ended inside something: %zu. Crushed: %zu.\n",
                summary->overlap_ticks, summary->crushed_ticks);
    } else {
        fputs("\nNo move ended inside anything.\n", stream);
    }
}
