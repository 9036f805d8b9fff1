/* Registering classes, and passing calls on to their handlers. */
#include <stdio.h>

#include "engine/classes.h"

enum { USAGE_EDITOR = 4, USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };

/* A registered method. */
typedef struct Bound {
    Function function;
    Dimension dimension;
    int required, count;
    GDExtensionVariantType types[MAX_PARAMETERS], result;
    bool counted; /* the result is a RefCounted */
    EngineClass classes[MAX_PARAMETERS];
    TypeName names[MAX_PARAMETERS];
} Bound;

static Bound **bound_methods;
static const Class **registered;

static void call_native(void *method, void *self, const void *const *arguments, void *result) {
    const Bound *bound = method;
    bound->function.handler(
        &(Call){self, arguments, result, bound->function.data, bound->dimension});
}

static bool accepts(Bound *bound, int index, Variant argument) {
    GDExtensionVariantType type = bound->types[index];
    if (type == TYPE(NIL)) return true;
    if (!gd.variant_can_convert_strict(type_of(argument), type)) return false;
    return type != TYPE(OBJECT) || !to_object(argument) ||
           is_a(to_object(argument), &bound->classes[index]);
}

/* A call from a script that does not know the types. */
static void call_variant(void *method, void *self, const GDExtensionConstVariantPtr *arguments,
                         GDExtensionInt count, GDExtensionVariantPtr result,
                         GDExtensionCallError *error) {
    Bound *bound = method;
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
    if (count < bound->required) {
        *error =
            (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, bound->required};
    } else if (count > bound->count) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, bound->count};
    }
    for (int i = 0; i < count && !error->error; i++) {
        if (accepts(bound, i, *(const Variant *)arguments[i])) continue;
        *error =
            (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, bound->types[i]};
    }
    if (error->error) return;

    Variant natives[MAX_PARAMETERS] = {0}, answer = NIL; /* room for any of the types */
    const void *pointers[MAX_PARAMETERS];
    for (int i = 0; i < MAX_PARAMETERS; i++) pointers[i] = &natives[i];
    for (int i = 0; i < count; i++) {
        Variant given = *(const Variant *)arguments[i];
        if (bound->types[i] == TYPE(NIL)) {
            natives[i] = given;
        } else if (bound->types[i] == TYPE(OBJECT)) {
            memcpy(&natives[i], &(Object){to_object(given)}, sizeof(Object));
        } else {
            gd.get_variant_to_type_constructor(bound->types[i])(&natives[i], &given);
        }
    }
    if (owns_memory(bound->result)) gd.variant_get_ptr_constructor(bound->result, 0)(&answer, NULL);
    call_native(bound, self, pointers, &answer);
    for (int i = 0; i < count; i++) free_native(bound->types[i], &natives[i]);

    if (bound->result == TYPE(NIL)) {
        *(Variant *)result = answer;
        return;
    }
    gd.get_variant_from_type_constructor(bound->result)(result, &answer);
    if (bound->counted) gd.ref_set_object(&answer, NULL);
    free_native(bound->result, &answer);
}

static GDExtensionPropertyInfo describe(const Class *of, const char *name, const char *type) {
    TypeName full = type_name(type, of->dimension);
    GDExtensionVariantType variant = variant_type(full.text);
    return (GDExtensionPropertyInfo){
        .type = variant,
        .name = (void *)lasting_name(name),
        .class_name = (void *)lasting_name(variant == TYPE(OBJECT) ? full.text : ""),
        .hint_string = (void *)lasting_string(""),
        .usage = USAGE_DEFAULT | (strcmp(type, "Variant") == 0 ? USAGE_NIL_IS_VARIANT : 0)};
}

static int describe_parameters(const Class *of, const Function *function,
                               GDExtensionPropertyInfo *infos) {
    int count = 0;
    for (; count < MAX_PARAMETERS && function->parameters[count].name; count++) {
        const Parameter *parameter = &function->parameters[count];
        infos[count] = describe(of, parameter->name, parameter->type);
    }
    return count;
}

static void add_method(Scope *scope, const Class *of, const Function *function) {
    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionPropertyInfo result = describe(of, "", function->type);
    Bound *bound = allocate(sizeof *bound);
    arrput(bound_methods, bound);
    *bound = (Bound){.function = *function,
                     .dimension = of->dimension,
                     .count = describe_parameters(of, function, parameters),
                     .result = result.type,
                     .counted = strncmp(function->type, "Amble", strlen("Amble")) == 0};

    Variant defaults[MAX_PARAMETERS];
    GDExtensionVariantPtr pointers[MAX_PARAMETERS];
    for (int i = 0; i < bound->count; i++) {
        bound->types[i] = parameters[i].type;
        bound->names[i] = type_name(function->parameters[i].type, of->dimension);
        bound->classes[i].name = bound->names[i].text;
        if (!function->parameters[i].optional) bound->required = i + 1;
        defaults[i] = parameters[i].type == TYPE(NIL) ? NIL : new_value(scope, parameters[i].type);
        pointers[i] = &defaults[i];
    }
    GDExtensionClassMethodInfo info = {
        .name = (void *)lasting_name(function->name),
        .method_userdata = bound,
        .call_func = call_variant,
        .ptrcall_func = call_native,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                        (function->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = strcmp(function->type, "void") != 0,
        .return_value_info = &result,
        .argument_count = (uint32_t)bound->count,
        .arguments_info = parameters,
        .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[MAX_PARAMETERS]){0},
        .default_argument_count = (uint32_t)(bound->count - bound->required),
        .default_arguments = pointers + bound->required};
    gd.classdb_register_extension_class_method(gd.library, lasting_name(of->name), &info);
}

static void add_virtual(const Class *of, const Function *function) {
    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionClassVirtualMethodInfo info = {
        .name = (void *)lasting_name(function->name),
        .method_flags = GDEXTENSION_METHOD_FLAG_VIRTUAL,
        .return_value = describe(of, "", function->type),
        .argument_count = (uint32_t)describe_parameters(of, function, parameters),
        .arguments = parameters,
        .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[MAX_PARAMETERS]){0}};
    gd.classdb_register_extension_class_virtual_method(gd.library, lasting_name(of->name), &info);
}

static void add_property(Scope *scope, const Class *of, const Property *property) {
    const Text *class_name = lasting_name(of->name);
    if (property->group) {
        gd.classdb_register_extension_class_property_group(gd.library, class_name,
                                                           (void *)lasting_string(property->group),
                                                           (void *)lasting_string(""));
    }
    char getter[80], setter[80] = "";
    snprintf(getter, sizeof getter, "get_%s", property->name);
    if (property->set) snprintf(setter, sizeof setter, "set_%s", property->name);
    Function get = {getter, property->type, .handler = property->get, .data = property->data};
    Function set = {setter, "void", .handler = property->set, .data = property->data,
                    .parameters = {{"value", property->type}}};
    add_method(scope, of, &get);
    if (property->set) add_method(scope, of, &set);

    GDExtensionPropertyInfo info = describe(of, property->name, property->type);
    info.hint = property->hint;
    if (property->hint_text) info.hint_string = (void *)lasting_string(property->hint_text);
    if (property->transient) info.usage = 0;
    gd.classdb_register_extension_class_property(gd.library, class_name, &info,
                                                 lasting_name(setter), lasting_name(getter));
}

static Instance *construct(const Class *of) {
    static const GDExtensionInstanceBindingCallbacks none;
    Instance *self = allocate(of->size);
    *self = (Instance){of, gd_construct(of->parent)};
    Text name = make_name(of->name);
    gd.object_set_instance(self->object, &name, self);
    free_name(&name);
    gd.object_set_instance_binding(self->object, gd.library, self, &none);
    if (of->start) of->start(self);
    return self;
}

void *instance_new(const Class *of) {
    Instance *self = construct(of);
    gd_finish(self->object);
    return self;
}

void *instance_of(Object object, const Class *of) {
    Instance *self = object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
    return self && self->of == of ? self : NULL;
}

static Object create_instance(void *of, GDExtensionBool finish) {
    return (finish ? (Instance *)instance_new(of) : construct(of))->object;
}

static void free_instance(void *data, void *self) {
    const Class *of = data;
    if (of->finish) of->finish(self);
    (of->release ? of->release : free)(self);
}

static void notify(void *self, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    ((Instance *)self)->of->notify(self, what);
}

static GDExtensionBool hide_properties(void *self, GDExtensionPropertyInfo *property) {
    Scope scope = {0};
    const char *name = to_text(&scope, from_native(&scope, TYPE(STRING_NAME), property->name));
    for (const char *const *hidden = ((Instance *)self)->of->hidden; *hidden; hidden++) {
        if (strcmp(name, *hidden) == 0) property->usage &= ~(uint32_t)USAGE_EDITOR;
    }
    scope_close(&scope);
    return true;
}

void class_register(const Class *of) {
    Scope scope = {0};
    const Text *name = lasting_name(of->name);
    GDExtensionClassCreationInfo5 info = {.is_exposed = of->help != NULL,
                                          .validate_property_func =
                                              of->hidden ? hide_properties : NULL,
                                          .notification_func = of->notify ? notify : NULL,
                                          .create_instance_func = create_instance,
                                          .free_instance_func = free_instance,
                                          .class_userdata = (void *)of};
    gd.classdb_register_extension_class5(gd.library, name, lasting_name(of->parent), &info);
    arrput(registered, of);

    for (size_t i = 0; i < COUNT(of->methods); i++) {
        FOR_ENTRIES(Function, method, of->methods[i]) {
            if (method->handler) add_method(&scope, of, method);
            if (!method->handler) add_virtual(of, method);
        }
    }
    FOR_ENTRIES(Property, property, of->properties) add_property(&scope, of, property);
    FOR_ENTRIES(Function, signal, of->signals) {
        GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
        int count = describe_parameters(of, signal, parameters);
        gd.classdb_register_extension_class_signal(gd.library, name, lasting_name(signal->name),
                                                   parameters, count);
    }
    FOR_ENTRIES(Constant, constant, of->constants) {
        gd.classdb_register_extension_class_integer_constant(gd.library, name, lasting_name(""),
                                                             lasting_name(constant->name),
                                                             constant->value, false);
    }
    scope_close(&scope);
}

void classes_unregister(void) {
    while (arrlen(registered) > 0) {
        gd.classdb_unregister_extension_class(gd.library, lasting_name(arrpop(registered)->name));
    }
    while (arrlen(bound_methods) > 0) free(arrpop(bound_methods));
    arrfree(registered);
    arrfree(bound_methods);
}
