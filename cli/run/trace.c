#include "run/trace.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

#define PUT(trace, literal) put(trace, literal, sizeof(literal) - 1)
#define PUT_FLAG(trace, key, value)                                                                \
    ((value) ? PUT(trace, ",\"" key "\":true") : PUT(trace, ",\"" key "\":false"))

void trace_flush(Trace *trace) {
    fwrite(trace->buffer, 1, trace->used, trace->stream);
    trace->used = 0;
}

static inline char *room(Trace *trace, size_t size) {
    if (trace->used + size > sizeof trace->buffer) trace_flush(trace);
    return trace->buffer + trace->used;
}

static inline void put(Trace *trace, const char *text, size_t size) {
    memcpy(room(trace, size), text, size);
    trace->used += size;
}

static void put_number(Trace *trace, double value) {
    if (!isfinite(value)) {
        PUT(trace, "null");
        return;
    }
    trace->used = (size_t)(number_write(room(trace, NUMBER_ROOM), value) - trace->buffer);
}

static void put_vector(Trace *trace, amble_vec3 vector, int dimensions) {
    PUT(trace, "[");
    put_number(trace, vector.x);
    PUT(trace, ",");
    put_number(trace, vector.y);
    if (dimensions == 3) {
        PUT(trace, ",");
        put_number(trace, vector.z);
    }
    PUT(trace, "]");
}

static void put_text(Trace *trace, const char *text) {
    PUT(trace, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            trace->used += (size_t)snprintf(room(trace, 8), 8, "\\u%04x", (unsigned)*text);
            continue;
        }
        if (*text == '"' || *text == '\\') PUT(trace, "\\");
        put(trace, text, 1);
    }
    PUT(trace, "\"");
}

static void put_entry(Trace *trace, size_t *count, const char *text) {
    if ((*count)++) PUT(trace, ",");
    put_text(trace, text);
}

static void put_ground(Trace *trace, const amble_move_result *move, int dimensions) {
    if (!move->grounded) {
        PUT(trace, ",\"grounded\":false,\"ground\":null,\"ground_normal\":null");
        return;
    }
    PUT(trace, ",\"grounded\":true,\"ground\":");
    put_text(trace, owner_name(move->ground.surface.owner));
    PUT(trace, ",\"ground_normal\":");
    put_vector(trace, move->ground.normal, dimensions);
}

static void put_events(Trace *trace, const amble_walk_result *walk) {
    size_t count = 0;
    PUT(trace, ",\"events\":[");
    if (walk->jumped) put_entry(trace, &count, "jumped");
    if (walk->landed) put_entry(trace, &count, "landed");
    if (walk->bumped_head) put_entry(trace, &count, "bumped_head");
    if (walk->entered_water) put_entry(trace, &count, "entered_water");
    if (walk->left_water) put_entry(trace, &count, "left_water");
    PUT(trace, "]");
}

static void put_sensors(Trace *trace, const amble_move_result *move) {
    size_t count = 0;
    PUT(trace, ",\"sensors\":[");
    for (uint32_t i = 0; i < move->event_count; i++) {
        amble_event_kind kind = move->events[i].kind;
        if (kind == AMBLE_EVENT_SENSOR_ENTERED || kind == AMBLE_EVENT_SENSOR_STAYED) {
            put_entry(trace, &count, owner_name(move->events[i].owner));
        }
    }
    PUT(trace, "]");
}

static void put_pushes(Trace *trace, const amble_move_result *move, int dimensions) {
    PUT(trace, ",\"pushes\":[");
    for (uint32_t i = 0; i < move->push_count; i++) {
        if (i) PUT(trace, ",");
        PUT(trace, "{\"collider\":");
        put_text(trace, owner_name(move->pushes[i].owner));
        PUT(trace, ",\"impulse\":");
        put_vector(trace, move->pushes[i].impulse, dimensions);
        PUT(trace, "}");
    }
    PUT(trace, "]");
}

static void put_state(Trace *trace, const amble_walk_result *walk, int dimensions) {
    const amble_move_result *move = &walk->move;
    PUT(trace, ",\"position\":");
    put_vector(trace, move->position, dimensions);
    PUT(trace, ",\"height\":");
    put_number(trace, walk->height);
    PUT(trace, ",\"velocity\":");
    put_vector(trace, walk->velocity, dimensions);
    PUT(trace, ",\"world_velocity\":");
    put_vector(trace, walk->world_velocity, dimensions);
    PUT(trace, ",\"facing\":");
    put_vector(trace, walk->facing, dimensions);
    PUT(trace, ",\"smooth_position\":");
    put_vector(trace, walk->smooth_position, dimensions);
    put_ground(trace, move, dimensions);
    PUT_FLAG(trace, "wall", move->wall);
    PUT_FLAG(trace, "ceiling", move->ceiling);
    PUT_FLAG(trace, "overlap", move->overlap);
    PUT_FLAG(trace, "crushed", move->crushed);
    PUT(trace, ",\"turn\":");
    put_number(trace, move->turn);
    PUT_FLAG(trace, "swimming", walk->swimming);
    PUT(trace, ",\"submerged\":");
    put_number(trace, walk->submerged);
    PUT_FLAG(trace, "eye_in_water", walk->eye_in_water);
    PUT_FLAG(trace, "climbing", walk->climbing);
    PUT_FLAG(trace, "crouching", walk->crouching);
    PUT_FLAG(trace, "sliding", walk->sliding);
    PUT_FLAG(trace, "dashing", walk->dashing);
    PUT_FLAG(trace, "wall_sliding", walk->wall_sliding);
    PUT_FLAG(trace, "mantling", walk->mantling);
    put_events(trace, walk);
    put_sensors(trace, move);
    put_pushes(trace, move, dimensions);
}

void trace_tick(Trace *trace, const Play *play) {
    const Scene *scene = play->scene;
    for (size_t i = 0; i < scene->character_count; i++) {
        PUT(trace, "{\"tick\":");
        put_number(trace, (double)play->tick);
        PUT(trace, ",\"character\":");
        put_text(trace, scene->characters[i].name.text);
        put_state(trace, &play->crowd.results[i], scene->space->dimensions);
        PUT(trace, "}\n");
    }
}
