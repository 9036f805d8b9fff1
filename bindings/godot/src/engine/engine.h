/* Calling Godot through its C interface: by name where that is seldom, and through a method bind
 * where it is on every tick. */
#ifndef AMBLE_GODOT_ENGINE_H
#define AMBLE_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

#include "engine/affine.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
/* Over one of stb_ds's arrays, which must not grow meanwhile. */
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__((array) + 0) item = (array); item && item < (array) + arrlen(array); item++)
#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

typedef enum Dimension { IN_2D, IN_3D } Dimension;

typedef GDExtensionObjectPtr Object;
typedef GDObjectInstanceID ObjectId;
typedef uint64_t Rid;

/* Godot's values, opaque. All zero is nil, or empty. A copy made in C only borrows. */
typedef struct Variant {
    uint64_t words[3];
} Variant;
typedef struct Text { /* a String or a StringName */
    void *data;
} Text;

#define NIL ((Variant){{0}})

#define INTERFACE(X)                                                                               \
    X(ArraySetTyped, array_set_typed)                                                              \
    X(CallableCustomCreate2, callable_custom_create2)                                              \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetClassTag, classdb_get_class_tag)                                                   \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbRegisterExtensionClassVirtualMethod, classdb_register_extension_class_virtual_method) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ObjectCallScriptMethod, object_call_script_method)                                           \
    X(ObjectCastTo, object_cast_to)                                                                \
    X(ObjectDestroy, object_destroy)                                                               \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectGetInstanceId, object_get_instance_id)                                                 \
    X(ObjectHasScriptMethod, object_has_script_method)                                             \
    X(ObjectMethodBindCall, object_method_bind_call)                                               \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)             \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)             \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)             \
    X(PrintError, print_error)                                                                     \
    X(RefSetObject, ref_set_object)                                                                \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(VariantCall, variant_call)                                                                   \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGet, variant_get)                                                                     \
    X(VariantGetIndexed, variant_get_indexed)                                                      \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                  \
    X(VariantGetPtrConstructor, variant_get_ptr_constructor)                                       \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantSet, variant_set)                                                                     \
    X(VariantStringify, variant_stringify)                                                         \
    X(WorkerThreadPoolAddNativeGroupTask, worker_thread_pool_add_native_group_task)

typedef struct Interface {
#define MEMBER(type, name) GDExtensionInterface##type name;
    INTERFACE(MEMBER)
#undef MEMBER
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
} Interface;

extern Interface gd;

/* False if this Godot lacks a function. */
bool gd_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
void gd_unload(void);

/* Zeroed memory. As Godot does, the extension ends the program when there is none. */
void *allocate(size_t size);

/* Prints an error in Godot's console, with the path of `node` unless that is null. */
__attribute__((format(printf, 2, 3))) void gd_error(Object node, const char *format, ...);
/* Prints a failure, and returns whether there was none. */
bool succeeded(Object node, amble_status status);

/* ---- Values ---- */

/* Owns the values that are made in it, until it is closed. */
typedef struct Scope {
    Variant *held;
} Scope;

Variant scope_hold(Scope *scope, Variant value);
void scope_close(Scope *scope);

/* A copy that outlives its scope, until it is dropped. */
Variant keep(Variant value);
void drop(Variant *value);

/* These need no scope. */
Variant from_bool(bool value);
Variant from_int(int64_t value);
Variant from_real(double value);
Variant from_rid(Rid rid);
Variant from_vector(Dimension dimension, Vec vector);
Variant from_node(Object node);

Variant from_native(Scope *scope, GDExtensionVariantType type, const void *value);
Variant from_object(Scope *scope, Object object);
Variant from_text(Scope *scope, const char *text);
Variant from_affine(Scope *scope, Dimension dimension, const Affine *transform);
Variant from_bytes(Scope *scope, const void *bytes, size_t size);
Variant new_value(Scope *scope, GDExtensionVariantType type);
/* An empty Array that takes only objects of one class. */
Variant new_array_of(Scope *scope, const char *class_name);

GDExtensionVariantType type_of(Variant value);
bool to_bool(Variant value);
int64_t to_int(Variant value);
double to_real(Variant value);
Rid to_rid(Variant value);
Object to_object(Variant value); /* null if it has been freed */
Vec to_vector(Variant value);
Affine to_affine(Variant value);
/* Any value as Godot prints it. It lasts as long as the scope. */
const char *to_text(Scope *scope, Variant value);
/* The items of a packed array of bytes, floats or vectors, while the array lasts. */
const void *to_items(Variant array, size_t *count);

/* The layouts of Vector2 or Vector3, and of Transform2D or Transform3D. */
Vec read_vector(Dimension dimension, const void *native);
void write_vector(Dimension dimension, Vec vector, void *native);
Affine read_affine(Dimension dimension, const float *native);

/* A StringName, for the caller to free. */
Text make_name(const char *text);
void free_name(Text *name);

/* These last until the extension is unloaded. For the main thread. */
const Text *lasting_string(const char *text);
const Text *lasting_name(const char *name);
#define NAME(literal)                                                                              \
    ({                                                                                             \
        static const Text *name_;                                                                  \
        name_ ? name_ : (name_ = lasting_name(literal));                                           \
    })

/* ---- Calls by name ---- */

Variant gd_call(Scope *scope, Variant self, const char *method, const Variant *arguments,
                size_t count);
#define CALL(scope, self, method, ...)                                                             \
    gd_call(scope, self, method, (Variant[]){NIL, __VA_ARGS__} + 1,                                \
            sizeof((Variant[]){NIL, __VA_ARGS__}) / sizeof(Variant) - 1)

Variant gd_get(Scope *scope, Variant self, const char *member);
void gd_set(Variant self, const char *member, Variant value);
int64_t gd_size(Variant array);
/* The same, but quick, and only of an Array. */
int64_t array_size(Variant array);
Variant gd_item(Scope *scope, Variant array, int64_t index);

Object gd_singleton(const char *name);
Object engine_singleton(void);
Object physics_server(Dimension dimension);
/* The object is not ready for use before `gd_finish`. */
Object gd_construct(const char *class_name);
void gd_finish(Object object);
Variant gd_new(Scope *scope, const char *class_name);

/* ---- Calls by bind ---- */

/* A method of the engine's. The hash is that of its signature in extension_api.json, by which later
 * versions of Godot keep it working. */
typedef struct Method {
    const char *class_name, *name;
    int64_t hash;
    GDExtensionMethodBindPtr bind;
} Method;

#define METHOD(class_name, name, hash)                                                             \
    { class_name, name, hash, NULL }
/* A pair, indexed by Dimension. */
#define METHODS(class_name, name, hash_2d, hash_3d)                                                \
    { METHOD(class_name "2D", name, hash_2d), METHOD(class_name "3D", name, hash_3d) }

GDExtensionMethodBindPtr gd_find_bind(Method *method);

static inline GDExtensionMethodBindPtr gd_bind(Method *method) {
    return method->bind ? method->bind : gd_find_bind(method);
}

static inline void gd_invoke(Method *method, Object self, const void *const *arguments,
                             void *result) {
    gd.object_method_bind_ptrcall(gd_bind(method), self, arguments, result);
}

/* Arguments are pointers to their native forms, in which every integer has 64 bits. */
#define TELL(method, self, ...) gd_invoke(method, self, (const void *[]){0, __VA_ARGS__} + 1, NULL)
#define ASK(type, method, self, ...)                                                               \
    ({                                                                                             \
        type answer_ = {0};                                                                        \
        gd_invoke(method, self, (const void *[]){0, __VA_ARGS__} + 1, &answer_);                   \
        answer_;                                                                                   \
    })

Vec ask_vector(Dimension dimension, Method *method, Object self, const void *argument);
Affine ask_affine(Dimension dimension, Method *method, Object self, const void *argument);
/* The id of a resource that `self` holds, or 0. */
ObjectId ask_resource(Method *method, Object self);

Affine global_transform(Dimension dimension, Object node);

/* A class of the engine's. No object is of one that this build of Godot leaves out. */
typedef struct EngineClass {
    const char *name;
    void *tag;
    bool sought;
} EngineClass;

bool is_a(Object object, EngineClass *engine_class);

#define IS(object, class_name)                                                                     \
    ({                                                                                             \
        static EngineClass class_ = {.name = class_name};                                          \
        is_a(object, &class_);                                                                     \
    })

/* ---- Signals ---- */

/* Calls a function on each emission for as long as the object lives. It gets the first argument,
 * if that is an object. */
void gd_connect(Object object, const char *signal, void (*handler)(Object argument));

/* Holds a resource, and notes when it changes. All zero holds none. */
typedef struct Listener {
    Variant resource, callable;
    bool *changed;
} Listener;

/* Lets go of what it held before. `resource` may be nil. */
void listen_to(Listener *listener, Variant resource);

static inline bool has_changed(const Listener *listener) {
    return listener->changed && *listener->changed;
}

/* Counts the changes of all resources that are listened to. */
extern uint64_t resource_changes;

#endif
