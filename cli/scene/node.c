#include "scene/node.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "base/words.h"

enum { PLACE_ROOM = 400 };

static void write_place(const Node *node, char *place) {
    if (!node->parent) return;
    write_place(node->parent, place);
    size_t used = strlen(place);
    if (node->key) {
        snprintf(place + used, PLACE_ROOM - used, "%s%.60s", used ? "." : "", node->key);
    } else {
        snprintf(place + used, PLACE_ROOM - used, "[%zu]", node->index);
    }
}

void node_locate(Node node) {
    char place[PLACE_ROOM] = "";
    write_place(&node, place);
    problem_locate(node.reader->problem, "%s", node.parent ? place : "the top level");
}

void node_fail(Node node, const char *format, ...) {
    if (failed(node)) return;
    char cause[PLACE_ROOM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    problem_set(node.reader->problem, "%s", cause);
    node_locate(node);
}

bool node_check(Node node, amble_status status) {
    if (!status) return !failed(node);
    Node field = member(&node, status->field);
    if (status->code == AMBLE_ERROR_NO_MEMORY) {
        node_fail(node, "out of memory, or past the limit of %zu bytes for a world",
                  node.reader->limits->world_bytes);
    }
    node_fail(field.json ? field : node, "%s", status->message);
    return false;
}

bool node_spend(Node node, size_t *spent, double amount, size_t limit, const char *what) {
    if (amount > (double)(limit - *spent)) {
        node_fail(node, "more than the limit of %zu %s", limit, what);
    }
    if (!failed(node)) *spent += (size_t)amount;
    return !failed(node);
}

void *node_keep(Node node, size_t count, size_t size) {
    if (failed(node)) return NULL;
    void *block = calloc(count ? count : 1, size);
    if (block && LIST_ADD(node.reader->scene->blocks, block)) return block;
    free(block);
    node_fail(node, "out of memory");
    return NULL;
}

const void *node_keep_copy(Node node, const void *value, size_t size) {
    void *copy = node_keep(node, 1, size);
    return copy ? memcpy(copy, value, size) : NULL;
}

Node member(const Node *object, const char *key) {
    return (Node){object->reader, json_object_get(object->json, key), object, key, 0};
}

Node required(const Node *object, const char *key) {
    Node found = member(object, key);
    if (!found.json) node_fail(found, "this key is required");
    return found;
}

Node item(const Node *list, size_t index) {
    return (Node){list->reader, json_array_get(list->json, index), list, NULL, index};
}

static const char *kind_of(const json_t *json) {
    static const char *const KINDS[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return KINDS[json_typeof(json)];
}

/* Whether a value is there and of the right kind. */
static bool expect(Node node, bool right, const char *wanted) {
    if (node.json && !right) node_fail(node, "must be %s, not %s", wanted, kind_of(node.json));
    return right && !failed(node);
}

bool is_object_of(Node node, const char *keys, const char *more_keys) {
    if (!expect(node, json_is_object(node.json), "an object")) return false;
    const char *key;
    json_t *value;
    json_object_foreach(node.json, key, value) {
        size_t size = strlen(key);
        if (words_find(keys, key, size) >= 0 || words_find(more_keys, key, size) >= 0) continue;
        char known[2048];
        snprintf(known, sizeof known, "%s %s", more_keys, keys);
        Word nearest = words_nearest(known, key);
        node_fail(member(&node, key), "unknown key; did you mean \"%.*s\"?", nearest.length,
                  nearest.start);
        return false;
    }
    return true;
}

bool has_any_key(Node object, const char *keys) {
    const char *key;
    json_t *value;
    json_object_foreach(object.json, key, value) {
        if (words_find(keys, key, strlen(key)) >= 0) return true;
    }
    return false;
}

void forbid_both(Node object, const char *key, const char *other_key) {
    if (member(&object, key).json && member(&object, other_key).json) {
        node_fail(member(&object, other_key), "cannot be given together with \"%s\"", key);
    }
}

size_t read_count(Node node) {
    return expect(node, json_is_array(node.json), "a list") ? json_array_size(node.json) : 0;
}

bool is_list_of(Node node, size_t count, const char *what) {
    if (!node.json || failed(node)) return false;
    if (!json_is_array(node.json)) {
        node_fail(node, "must be a list of %zu %s, not %s", count, what, kind_of(node.json));
    } else if (json_array_size(node.json) != count) {
        node_fail(node, "must have %zu %s, not %zu", count, what, json_array_size(node.json));
    }
    return !failed(node);
}

bool read_bool(Node node, bool fallback) {
    return expect(node, json_is_boolean(node.json), "true or false") ? json_is_true(node.json)
                                                                     : fallback;
}

double read_number(Node node, double fallback) {
    return expect(node, json_is_number(node.json), "a number") ? json_number_value(node.json)
                                                               : fallback;
}

int64_t read_whole(Node node, int64_t least, int64_t most, int64_t fallback) {
    if (!expect(node, json_is_number(node.json), "a whole number")) return fallback;
    double value = json_number_value(node.json);
    if (value == floor(value) && value >= (double)least && value <= (double)most) {
        return (int64_t)value;
    }
    node_fail(node, "must be a whole number from %lld to the limit of %lld, not %.15g",
              (long long)least, (long long)most, value);
    return fallback;
}

static bool parse_bits(const char *text, uint64_t *bits) {
    bool hex = strncmp(text, "0x", 2) == 0;
    const char *digits = hex ? text + 2 : text;
    if (!*digits || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")]) {
        return false;
    }
    errno = 0;
    *bits = strtoull(digits, NULL, hex ? 16 : 10);
    return errno == 0;
}

uint64_t read_bits(Node node, uint64_t fallback) {
    if (!node.json) return fallback;
    uint64_t bits;
    if (json_is_string(node.json) && parse_bits(json_string_value(node.json), &bits)) return bits;
    if (json_is_integer(node.json) && json_integer_value(node.json) >= 0) {
        return (uint64_t)json_integer_value(node.json);
    }
    double real = json_is_real(node.json) ? json_real_value(node.json) : -1;
    if (real >= 0 && real < 0x1p53 && real == floor(real)) return (uint64_t)real;
    node_fail(node, "must be a whole number from 0; write a large one as text, such as "
                    "\"0xffffffffffffffff\"");
    return fallback;
}

uint16_t read_material(Node node, uint16_t fallback) {
    return (uint16_t)read_whole(node, 0, UINT16_MAX, fallback);
}

const char *read_text(Node node, const char *fallback) {
    return expect(node, json_is_string(node.json), "text") ? json_string_value(node.json)
                                                           : fallback;
}

const char *read_kept_text(Node node, const char *fallback) {
    const char *text = read_text(node, fallback);
    return text ? node_keep_copy(node, text, strlen(text) + 1) : NULL;
}

int read_choice(Node node, const char *choices, int fallback) {
    const char *word = read_text(node, NULL);
    if (!word) return fallback;
    int place = words_find(choices, word, strlen(word));
    if (place >= 0) return place;
    Word nearest = words_nearest(choices, word);
    node_fail(node, "\"%.60s\" is unknown; did you mean \"%.*s\"? The choices are: %s", word,
              nearest.length, nearest.start, choices);
    return fallback;
}

amble_role read_role(Node node, amble_role fallback) {
    return (amble_role)read_choice(node, "solid passable sensor water ladder one_way",
                                   (int)fallback);
}

static double read_coordinate(Node node) {
    double value = read_number(node, 0);
    if (is_coordinate(value)) return value;
    node_fail(node, "%g is beyond the limit of 1e9 either way", value);
    return 0;
}

amble_vec3 read_vector(Node node, amble_vec3 fallback) {
    if (!is_list_of(node, (size_t)node.reader->scene->space->dimensions, "numbers")) {
        return fallback;
    }
    amble_vec3 vector;
    vector.x = read_coordinate(item(&node, 0));
    vector.y = read_coordinate(item(&node, 1));
    vector.z = read_coordinate(item(&node, 2));
    return vector;
}

amble_vec3 read_size(Node node, amble_vec3 fallback) {
    if (!json_is_number(node.json)) return read_vector(node, fallback);
    return times(ONES, read_coordinate(node));
}

amble_vec3 *read_points(Node node, size_t *count) {
    *count = read_count(node);
    amble_vec3 *points = calloc(*count + 1, sizeof *points);
    if (!points) {
        node_fail(node, "out of memory");
        *count = 0;
    }
    for (size_t i = 0; i < *count; i++) points[i] = read_vector(item(&node, i), ZERO);
    return points;
}

Pose read_pose(Node object) {
    Pose pose = {read_vector(member(&object, "position"), ZERO), {0, 0, 0, 1}, 0};
    Node rotation = member(&object, "rotation");
    if (object.reader->scene->space->dimensions == 2) {
        pose.angle = read_coordinate(rotation);
    } else if (is_list_of(rotation, 4, "numbers (a quaternion: x, y, z, w)")) {
        pose.rotation.x = read_coordinate(item(&rotation, 0));
        pose.rotation.y = read_coordinate(item(&rotation, 1));
        pose.rotation.z = read_coordinate(item(&rotation, 2));
        pose.rotation.w = read_coordinate(item(&rotation, 3));
    }
    return pose;
}
