/* Classes that the extension adds to Godot. Each is a table, from which come its registration and
 * its page in the editor's help. */
#ifndef AMBLE_GODOT_CLASSES_H
#define AMBLE_GODOT_CLASSES_H

#include "engine/engine.h"

enum { MAX_PARAMETERS = 8 };
enum { HINT_RANGE = 1, HINT_ENUM = 2, HINT_RESOURCE_TYPE = 17, HINT_ARRAY_TYPE = 31 };

/* A call from Godot. Arguments and the result are in their native forms. */
typedef struct Call {
    void *self; /* null for a static method */
    const void *const *arguments;
    void *result;
    size_t data; /* from the table, where several entries share a function */
    Dimension dimension;
} Call;

typedef void Handler(const Call *call);

/* Types are named as in GDScript. "Vector" is Vector2 or Vector3, and a final # is 2D or 3D. */
typedef struct Parameter {
    const char *name, *type;
    bool optional; /* it is zero if left out */
} Parameter;

/* A signal or a method; one without a handler is for scripts to define. Lists end with an entry
 * that is all zero. */
typedef struct Function {
    const char *name, *type, *help;
    Handler *handler;
    size_t data;
    Parameter parameters[MAX_PARAMETERS];
    bool is_static;
} Function;

typedef struct Property {
    const char *name, *type, *help;
    Handler *get, *set; /* without `set` it is read-only */
    size_t data;
    uint32_t hint;
    const char *hint_text;
    const char *group; /* starts a group in the inspector */
    bool transient;    /* neither saved nor shown */
} Property;

typedef struct Constant {
    const char *name;
    int64_t value;
} Constant;

typedef struct Class Class;

/* The first member of every instance. */
typedef struct Instance {
    const Class *of;
    Object object;
} Instance;

struct Class {
    const char *name, *parent, *help; /* without help it is hidden from users */
    Dimension dimension;
    size_t size;
    void (*start)(void *self);
    void (*finish)(void *self);
    void (*release)(void *self); /* in place of free */
    void (*notify)(void *self, int32_t what);
    const Function *methods[2], *signals;
    const Property *properties;
    const Constant *constants;
    const char *const *hidden; /* inherited properties that the inspector leaves out */
};

#define FOR_ENTRIES(type, item, list) for (const type *item = list; item && item->name; item++)

void class_register(const Class *of);
void class_describe(const Class *of);
void classes_unregister(void);

/* A type's name in one dimension. */
typedef struct TypeName {
    char text[64];
} TypeName;
TypeName type_name(const char *type, Dimension dimension);
GDExtensionVariantType variant_type(const char *name);
bool owns_memory(GDExtensionVariantType type);
void free_native(GDExtensionVariantType type, void *native);

void *instance_new(const Class *of);
/* Null unless the object is of that class. */
void *instance_of(Object object, const Class *of);

#define ARGUMENT(type, call, index) (*(type const *)(call)->arguments[index])
#define RESULT(type, call) (*(type *)(call)->result)

static inline Vec vector_argument(const Call *call, int index) {
    return read_vector(call->dimension, call->arguments[index]);
}

static inline Object object_argument(const Call *call, int index) {
    return call->arguments[index] ? ARGUMENT(Object, call, index) : NULL;
}

static inline void return_vector(const Call *call, Vec vector) {
    write_vector(call->dimension, vector, call->result);
}

/* For a result whose type is a reference-counted class. */
void return_reference(const Call *call, Object object);
/* For one whose type is that of `value`. */
void return_value(const Call *call, Variant value);

/* Handlers for the member of an instance whose offset is the entry's `data`. */
Handler get_bool, set_bool, get_int, get_real, get_vector, set_vector, get_object;

#endif
