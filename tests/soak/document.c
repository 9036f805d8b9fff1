#include "document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *vector_json(Vec3 vector) { return json_pack("[fff]", vector.x, vector.y, vector.z); }

static double number_in(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

Vec3 vector_from(const json_t *list) {
    if (json_is_number(list)) return v_all(json_number_value(list));
    return vec3(number_in(list, 0), number_in(list, 1), number_in(list, 2));
}

json_t *set(json_t *object, const char *key, json_t *value) {
    assert_false(json_object_set_new_nocheck(object, key, value));
    return value;
}

json_t *append(json_t *list, json_t *value) {
    assert_false(json_array_append_new(list, value));
    return value;
}

void set_text(json_t *object, const char *key, const char *text) {
    set(object, key, json_string(text));
}

void set_number(json_t *object, const char *key, double number) {
    set(object, key, json_real(number));
}

void set_count(json_t *object, const char *key, int count) {
    set(object, key, json_integer(count));
}

void set_vector(json_t *object, const char *key, Vec3 vector) {
    set(object, key, vector_json(vector));
}

void set_pose(json_t *object, amble_pose pose) {
    amble_quat turn = pose.rotation;
    set_vector(object, "position", pose.position);
    json_object_del(object, "rotation");
    if (turn.x != 0 || turn.y != 0 || turn.z != 0)
        set(object, "rotation", json_pack("[ffff]", turn.x, turn.y, turn.z, turn.w));
}

bool has_text(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}

double number_at(const json_t *object, const char *key, double fallback) {
    const json_t *number = json_object_get(object, key);
    return number ? json_number_value(number) : fallback;
}

Vec3 vector_at(const json_t *object, const char *key, Vec3 fallback) {
    const json_t *list = json_object_get(object, key);
    return list ? vector_from(list) : fallback;
}

amble_pose pose_at(const json_t *object) {
    amble_pose pose = amble_pose_at(vector_at(object, "position", v_all(0)));
    const json_t *turn = json_object_get(object, "rotation");
    if (turn) {
        pose.rotation = (amble_quat){number_in(turn, 0), number_in(turn, 1), number_in(turn, 2),
                                     number_in(turn, 3)};
    }
    return pose;
}

static void put_number(FILE *file, double number) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    fputs(strcmp(text, "-0") ? text : "-0.0", file);
}

/* Jansson would write 0.1 as 0.10000000000000001, and all on one line or a number a line. */
static void put_value(FILE *file, json_t *value, int depth) {
    const char *gap = depth == 0 ? "\n " : depth == 1 ? "\n  " : " ";
    if (json_is_real(value)) {
        put_number(file, json_real_value(value));
    } else if (json_is_array(value)) {
        fputs("[", file);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fprintf(file, "%s%s", i ? "," : "", i || depth == 1 ? gap : "");
            put_value(file, json_array_get(value, i), depth + 1);
        }
        fputs("]", file);
    } else if (json_is_object(value)) {
        fputs("{", file);
        for (void *at = json_object_iter(value); at;) {
            fprintf(file, "\"%s\": ", json_object_iter_key(at));
            put_value(file, json_object_iter_value(at), depth + 1);
            at = json_object_iter_next(value, at);
            if (at) fprintf(file, ",%s", gap);
        }
        fputs("}", file);
    } else {
        json_dumpf(value, file, JSON_ENCODE_ANY);
    }
}

bool write_document(json_t *scene, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    put_value(file, scene, 0);
    fputs("\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
