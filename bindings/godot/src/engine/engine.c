/* The interface, errors, calls and signals. */
#include <stdarg.h>
#include <stdio.h>

#define STB_DS_IMPLEMENTATION
#include "engine/engine.h"

enum { NOTIFICATION_POSTINITIALIZE = 0 };

Interface gd;
uint64_t resource_changes;

typedef struct Lasting {
    GDExtensionVariantType type;
    Text *text;
} Lasting;

static Lasting *lasting;

bool gd_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
#define LOAD(type, name)                                                                           \
    complete &= (gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name)) != NULL;
    INTERFACE(LOAD)
#undef LOAD
    gd.find = find;
    gd.library = library;
    return complete;
}

Text make_name(const char *text) {
    Text name;
    gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void free_name(Text *name) { gd.variant_get_ptr_destructor(TYPE(STRING_NAME))(name); }

const Text *lasting_string(const char *text) {
    arrput(lasting, ((Lasting){TYPE(STRING), allocate(sizeof(Text))}));
    gd.string_new_with_utf8_chars(arrlast(lasting).text, text);
    return arrlast(lasting).text;
}

const Text *lasting_name(const char *name) {
    arrput(lasting, ((Lasting){TYPE(STRING_NAME), allocate(sizeof(Text))}));
    *arrlast(lasting).text = make_name(name);
    return arrlast(lasting).text;
}

void gd_unload(void) {
    FOR_EACH (each, lasting) {
        gd.variant_get_ptr_destructor(each->type)(each->text);
        free(each->text);
    }
    arrfree(lasting);
}

void *allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory) abort();
    return memory;
}

void gd_error(Object node, const char *format, ...) {
    char cause[512], message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    Scope scope = {0};
    const char *where = "";
    if (node) {
        bool inside = to_bool(CALL(&scope, from_node(node), "is_inside_tree"));
        where = to_text(&scope, CALL(&scope, from_node(node), inside ? "get_path" : "get_name"));
    }
    snprintf(message, sizeof message, "Amble: %s%s%s", where, *where ? ": " : "", cause);
    gd.print_error(message, "Amble", "addons/amble", 0, false);
    scope_close(&scope);
}

bool succeeded(Object node, amble_status status) {
    if (status) gd_error(node, "%s", status->message);
    return !status;
}

Variant gd_call(Scope *scope, Variant self, const char *method, const Variant *arguments,
                size_t count) {
    const void *pointers[4];
    for (size_t i = 0; i < count && i < COUNT(pointers); i++) pointers[i] = &arguments[i];
    Text name = make_name(method);
    Variant result = NIL;
    GDExtensionCallError error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, 0};
    if (count <= COUNT(pointers)) {
        gd.variant_call(&self, &name, pointers, (GDExtensionInt)count, &result, &error);
    }
    free_name(&name);
    if (error.error) gd_error(NULL, "Godot refused a call of %s (error %d)", method, error.error);
    return scope_hold(scope, result);
}

Variant gd_get(Scope *scope, Variant self, const char *member) {
    Variant key = from_text(scope, member), value;
    GDExtensionBool valid;
    gd.variant_get(&self, &key, &value, &valid);
    scope_hold(scope, value);
    return valid ? value : NIL;
}

void gd_set(Variant self, const char *member, Variant value) {
    Scope scope = {0};
    Variant key = from_text(&scope, member);
    gd.variant_set(&self, &key, &value, &(GDExtensionBool){0});
    scope_close(&scope);
}

int64_t gd_size(Variant array) {
    Scope scope = {0};
    int64_t size = to_int(CALL(&scope, array, "size"));
    scope_close(&scope);
    return size;
}

Variant gd_item(Scope *scope, Variant array, int64_t index) {
    Variant item;
    gd.variant_get_indexed(&array, index, &item, &(GDExtensionBool){0}, &(GDExtensionBool){0});
    return scope_hold(scope, item);
}

Object gd_singleton(const char *name) {
    Text text = make_name(name);
    Object singleton = gd.global_get_singleton(&text);
    free_name(&text);
    return singleton;
}

Object engine_singleton(void) {
    static Object engine;
    return engine ? engine : (engine = gd_singleton("Engine"));
}

Object physics_server(Dimension dimension) {
    static Object servers[2];
    if (!servers[dimension]) {
        servers[dimension] =
            gd_singleton(dimension == IN_3D ? "PhysicsServer3D" : "PhysicsServer2D");
    }
    return servers[dimension];
}

Object gd_construct(const char *class_name) {
    Text name = make_name(class_name);
    Object object = gd.classdb_construct_object2(&name);
    free_name(&name);
    return object;
}

void gd_finish(Object object) {
    static Method notification = METHOD("Object", "notification", 4023243586);
    TELL(&notification, object, &(int64_t){NOTIFICATION_POSTINITIALIZE}, &(bool){false});
}

Variant gd_new(Scope *scope, const char *class_name) {
    Object object = gd_construct(class_name);
    gd_finish(object);
    return from_object(scope, object);
}

GDExtensionMethodBindPtr gd_find_bind(Method *method) {
    Text class_name = make_name(method->class_name), name = make_name(method->name);
    method->bind = gd.classdb_get_method_bind(&class_name, &name, method->hash);
    free_name(&class_name);
    free_name(&name);
    return method->bind;
}

Vec ask_vector(Dimension dimension, Method *method, Object self, const void *argument) {
    float native[3] = {0};
    gd_invoke(method, self, &argument, native);
    return read_vector(dimension, native);
}

Affine ask_affine(Dimension dimension, Method *method, Object self, const void *argument) {
    float native[12] = {0};
    gd_invoke(method, self, &argument, native);
    return read_affine(dimension, native);
}

ObjectId ask_resource(Method *method, Object self) {
    static Method unreference = METHOD("RefCounted", "unreference", 2240911060);
    Object resource = ASK(Object, method, self);
    if (!resource) return 0;
    (void)ASK(bool, &unreference, resource);
    return gd.object_get_instance_id(resource);
}

Affine global_transform(Dimension dimension, Object node) {
    static Method get[] = {METHOD("CanvasItem", "get_global_transform", 3814499831),
                           METHOD("Node3D", "get_global_transform", 3229777777)};
    return ask_affine(dimension, &get[dimension], node, NULL);
}

bool is_a(Object object, EngineClass *engine_class) {
    if (!engine_class->sought) {
        Text name = make_name(engine_class->name);
        engine_class->tag = gd.classdb_get_class_tag(&name);
        engine_class->sought = true;
        free_name(&name);
    }
    return object && engine_class->tag && gd.object_cast_to(object, engine_class->tag);
}

static Variant make_callable(Scope *scope, GDExtensionCallableCustomCall call, void *data,
                             GDExtensionCallableCustomFree release) {
    GDExtensionCallableCustomInfo2 info = {
        .callable_userdata = data, .token = gd.library, .call_func = call, .free_func = release};
    uint64_t native[2];
    gd.callable_custom_create2(native, &info);
    Variant callable = from_native(scope, TYPE(CALLABLE), native);
    gd.variant_get_ptr_destructor(TYPE(CALLABLE))(native);
    return callable;
}

static void call_handler(void *handler, const GDExtensionConstVariantPtr *arguments,
                         GDExtensionInt count, GDExtensionVariantPtr result,
                         GDExtensionCallError *error) {
    (void)result;
    error->error = GDEXTENSION_CALL_OK;
    ((void (*)(Object))handler)(count > 0 ? to_object(*(const Variant *)arguments[0]) : NULL);
}

void gd_connect(Object object, const char *signal, void (*handler)(Object argument)) {
    Scope scope = {0};
    CALL(&scope, from_node(object), "connect", from_text(&scope, signal),
         make_callable(&scope, call_handler, (void *)handler, NULL));
    scope_close(&scope);
}

static void note_change(void *changed, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error) {
    (void)arguments, (void)count, (void)result;
    error->error = GDEXTENSION_CALL_OK;
    *(bool *)changed = true;
    resource_changes++;
}

void listen_to(Listener *listener, Variant resource) {
    Scope scope = {0};
    Variant signal = from_text(&scope, "changed");
    if (listener->changed) {
        CALL(&scope, scope_hold(&scope, listener->resource), "disconnect", signal,
             scope_hold(&scope, listener->callable));
        *listener = (Listener){0};
    }
    if (to_object(resource)) {
        /* The callable owns the flag, since an emission that is under way outlives a disconnect. */
        listener->changed = allocate(sizeof(bool));
        listener->callable = keep(make_callable(&scope, note_change, listener->changed, free));
        listener->resource = keep(resource);
        CALL(&scope, resource, "connect", signal, listener->callable);
    }
    scope_close(&scope);
}
