/* A scene as a JSON tree, which is how the soak makes it, reads it and cuts it down. The judge also
 * heeds these names in it:
 *
 *   "sheet"                 a collider with no thickness, whose plane y = 0 nobody may cross
 *   "cold twin"             a copy of the first character, which loses its cache before every tick
 *   "blind twin"            a copy of the first character, whose mask hides what should not steer
 * it "trial N: LOW to HIGH"  a character whose feet must end above LOW and never pass HIGH, along
 * up
 */
#ifndef TESTS_SOAK_DOCUMENT_H
#define TESTS_SOAK_DOCUMENT_H

#include <jansson.h>

#include "math/transform.h"
#include "support/check.h"

#define SHEET "sheet"
#define COLD_TWIN "cold twin"
#define BLIND_TWIN "blind twin"
#define TRIAL "trial"

enum { MOST_PROPS = 40, MOST_PLAYERS = 17 };

json_t *vector_json(Vec3 vector);
Vec3 vector_from(const json_t *list);

/* These take over the reference to a JSON value, and return it. */
json_t *set(json_t *object, const char *key, json_t *value);
json_t *append(json_t *list, json_t *value);

void set_text(json_t *object, const char *key, const char *text);
void set_number(json_t *object, const char *key, double number);
void set_count(json_t *object, const char *key, int count);
void set_vector(json_t *object, const char *key, Vec3 vector);
/* Leaves out a rotation that is none. */
void set_pose(json_t *object, amble_pose pose);

bool has_text(const json_t *object, const char *key, const char *text);
double number_at(const json_t *object, const char *key, double fallback);
Vec3 vector_at(const json_t *object, const char *key, Vec3 fallback);
amble_pose pose_at(const json_t *object);

/* A collider or character, by its place. */
static inline json_t *item_at(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static inline int count_at(const json_t *object, const char *key) {
    return (int)json_array_size(json_object_get(object, key));
}

/* One collider or character a line. Returns whether the file could be written. */
bool write_document(json_t *scene, const char *path);

#endif
