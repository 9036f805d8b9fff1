/* Amble's structs as GDScript's values, by the descriptions that the generator writes. A struct
 * comes from a Dictionary, from an Array of its fields in order, or from a value with members of
 * those names, such as a Vector3. A callback is a Callable. A struct goes back as a Dictionary,
 * which keeps its doubles whole. */
#ifndef AMBLE_GODOT_TYPES_H
#define AMBLE_GODOT_TYPES_H

#include "engine/engine.h"

typedef enum Kind { KIND_BOOL, KIND_REAL, KIND_SIGNED, KIND_UNSIGNED, KIND_STRUCT } Kind;

typedef struct Type Type;
typedef struct Hooks Hooks;
typedef struct Drawing Drawing;

typedef struct Field {
    const char *name;
    size_t offset;
    const Type *type;
    enum {
        FIELD_VALUE,
        FIELD_FIXED,   /* `count` values */
        FIELD_LIST,    /* a pointer, with its length at the offset `count` */
        FIELD_ARRAY,   /* a pointer, whose length its struct's `complete` deals with */
        FIELD_POINTER, /* to one value */
        FIELD_CALLBACK /* its struct's callback number `count`; `offset` is that of the context */
    } form;
    size_t count;
    const Type *count_type;
    void (*read_item)(const void *owner, size_t index, void *item); /* if the pointer is opaque */
    void (*connect)(void *owner, Hooks *hooks);                     /* sets the callback */
} Field;

struct Type {
    const char *name;
    size_t size;
    Kind kind;
    const Field *fields;
    void (*start)(void *value);           /* gives it its defaults */
    const char *(*complete)(void *value); /* null, or what is wrong */
};

/* The node that an owner stands for, in a world that copies a scene. */
typedef ObjectId NodeOf(const amble_owner *owner);

/* Holds what one call needs. */
typedef struct Arena {
    Scope scope;
    void **blocks;
    Hooks **hooks;
    Drawing *drawing;
    bool narrow;     /* vectors go back as Vector3 */
    NodeOf *node_of; /* if it is given, an owner's `user` goes back as that node */
    char fault[160]; /* the first, or empty */
} Arena;

/* Zeroed, and never null. */
void *arena_array(Arena *arena, size_t count, size_t size);
/* The count that an array was made with; 0 for null. */
size_t array_length(const void *array);
void arena_close(Arena *arena);
__attribute__((format(printf, 2, 3))) void arena_fail(Arena *arena, const char *format, ...);

/* `name` is for the message of a fault. */
void *value_in(Arena *arena, const Type *type, const char *name, Variant given);
/* Changes only the fields that are given. */
void value_fill(Arena *arena, const Type *type, const char *name, Variant given, void *to);
void field_fill(Arena *arena, const Field *field, Variant given, char *owner);
void *array_in(Arena *arena, const Type *type, const char *name, Variant given);
Variant value_out(Arena *arena, const Type *type, const void *value);
Variant field_out(Arena *arena, const Field *field, const char *owner);
Variant array_out(Arena *arena, const Type *type, const void *items, size_t count);

extern const Type REAL;

/* arrays.c */
const char *complete_amble_points(void *value);
const char *complete_amble_mesh_def(void *value);
const char *complete_amble_heightfield_def(void *value);
const char *complete_amble_sdf_def(void *value);
const char *complete_amble2_chain_def(void *value);

#endif
