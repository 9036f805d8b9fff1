/* Godot's values, to and from C's. */
#include "engine/engine.h"

Variant scope_hold(Scope *scope, Variant value) {
    arrput(scope->held, value);
    return value;
}

void scope_close(Scope *scope) {
    FOR_EACH (value, scope->held) drop(value);
    arrfree(scope->held);
}

Variant keep(Variant value) {
    Variant copy;
    gd.variant_new_copy(&copy, &value);
    return copy;
}

void drop(Variant *value) {
    gd.variant_destroy(value);
    *value = NIL;
}

static Variant wrap(GDExtensionVariantType type, const void *native) {
    Variant value;
    gd.get_variant_from_type_constructor(type)(&value, (void *)native);
    return value;
}

Variant from_bool(bool value) { return wrap(TYPE(BOOL), &value); }
Variant from_int(int64_t value) { return wrap(TYPE(INT), &value); }
Variant from_real(double value) { return wrap(TYPE(FLOAT), &value); }
Variant from_rid(Rid rid) { return wrap(TYPE(RID), &rid); }
Variant from_node(Object node) { return wrap(TYPE(OBJECT), &node); }

Variant from_vector(Dimension dimension, Vec vector) {
    float native[3];
    write_vector(dimension, vector, native);
    return wrap(dimension == IN_3D ? TYPE(VECTOR3) : TYPE(VECTOR2), native);
}

Variant from_native(Scope *scope, GDExtensionVariantType type, const void *value) {
    return scope_hold(scope, wrap(type, value));
}

Variant from_object(Scope *scope, Object object) {
    return from_native(scope, TYPE(OBJECT), &object);
}

Variant from_text(Scope *scope, const char *text) {
    Text string;
    gd.string_new_with_utf8_chars(&string, text);
    Variant value = from_native(scope, TYPE(STRING), &string);
    gd.variant_get_ptr_destructor(TYPE(STRING))(&string);
    return value;
}

Variant from_affine(Scope *scope, Dimension dimension, const Affine *transform) {
    Affine rows = dimension == IN_3D ? transposed(transform) : *transform;
    const Vec parts[] = {rows.x, rows.y, dimension == IN_3D ? rows.z : transform->origin,
                         transform->origin};
    float native[12];
    for (size_t i = 0; i < COUNT(parts); i++) {
        write_vector(dimension, parts[i], native + i * (dimension == IN_3D ? 3 : 2));
    }
    return from_native(scope, dimension == IN_3D ? TYPE(TRANSFORM3D) : TYPE(TRANSFORM2D), native);
}

Variant new_value(Scope *scope, GDExtensionVariantType type) {
    Variant value;
    gd.variant_construct(type, &value, NULL, 0, &(GDExtensionCallError){0});
    return scope_hold(scope, value);
}

static void *native_of(Variant *value) {
    return gd.variant_get_ptr_internal_getter(type_of(*value))(value);
}

Variant new_array_of(Scope *scope, const char *class_name) {
    Variant array = new_value(scope, TYPE(ARRAY));
    Text name = make_name(class_name);
    gd.array_set_typed(native_of(&array), TYPE(OBJECT), &name, &NIL);
    free_name(&name);
    return array;
}

int64_t array_size(Variant array) {
    static GDExtensionPtrBuiltInMethod size;
    if (!size) {
        Text name = make_name("size");
        size = gd.variant_get_ptr_builtin_method(TYPE(ARRAY), &name, 3173160232);
        free_name(&name);
    }
    int64_t count = 0;
    size(native_of(&array), NULL, &count, 0);
    return count;
}

Variant from_bytes(Scope *scope, const void *bytes, size_t size) {
    Variant array = new_value(scope, TYPE(PACKED_BYTE_ARRAY));
    CALL(scope, array, "resize", from_int((int64_t)size));
    if (size) memcpy(gd.packed_byte_array_operator_index(native_of(&array), 0), bytes, size);
    return array;
}

GDExtensionVariantType type_of(Variant value) { return gd.variant_get_type(&value); }

#define UNWRAP(c_type, type, value)                                                                \
    ({                                                                                             \
        c_type native_ = {0};                                                                      \
        gd.get_variant_to_type_constructor(type)(&native_, &(value));                              \
        native_;                                                                                   \
    })

bool to_bool(Variant value) { return UNWRAP(bool, TYPE(BOOL), value); }
int64_t to_int(Variant value) { return UNWRAP(int64_t, TYPE(INT), value); }
double to_real(Variant value) { return UNWRAP(double, TYPE(FLOAT), value); }
Rid to_rid(Variant value) { return UNWRAP(Rid, TYPE(RID), value); }

Object to_object(Variant value) {
    return gd.object_get_instance_from_id(gd.variant_get_object_instance_id(&value));
}

Vec to_vector(Variant value) {
    float native[3];
    gd.get_variant_to_type_constructor(TYPE(VECTOR3))(native, &value);
    return read_vector(IN_3D, native);
}

Affine to_affine(Variant value) {
    float native[12];
    gd.get_variant_to_type_constructor(TYPE(TRANSFORM3D))(native, &value);
    return read_affine(IN_3D, native);
}

const char *to_text(Scope *scope, Variant value) {
    Text string = {0};
    gd.variant_stringify(&value, &string);
    Variant bytes = CALL(scope, from_native(scope, TYPE(STRING), &string), "to_utf8_buffer");
    gd.variant_get_ptr_destructor(TYPE(STRING))(&string);
    CALL(scope, bytes, "append", from_int(0));
    return to_items(bytes, &(size_t){0});
}

const void *to_items(Variant array, size_t *count) {
    *count = (size_t)gd_size(array);
    if (*count == 0) return NULL;
    const void *native = native_of(&array);
    switch (type_of(array)) {
    case TYPE(PACKED_BYTE_ARRAY): return gd.packed_byte_array_operator_index_const(native, 0);
    case TYPE(PACKED_FLOAT32_ARRAY): return gd.packed_float32_array_operator_index_const(native, 0);
    case TYPE(PACKED_VECTOR2_ARRAY): return gd.packed_vector2_array_operator_index_const(native, 0);
    case TYPE(PACKED_VECTOR3_ARRAY): return gd.packed_vector3_array_operator_index_const(native, 0);
    default: *count = 0; return NULL;
    }
}

Vec read_vector(Dimension dimension, const void *native) {
    const float *v = native;
    return (Vec){v[0], v[1], dimension == IN_3D ? v[2] : 0};
}

void write_vector(Dimension dimension, Vec vector, void *native) {
    float *v = native;
    v[0] = (float)vector.x;
    v[1] = (float)vector.y;
    if (dimension == IN_3D) v[2] = (float)vector.z;
}

Affine read_affine(Dimension dimension, const float *native) {
    const float *t = native;
    if (dimension == IN_2D) {
        return (Affine){{t[0], t[1], 0}, {t[2], t[3], 0}, {0, 0, 1}, {t[4], t[5], 0}};
    }
    return (Affine){
        {t[0], t[3], t[6]}, {t[1], t[4], t[7]}, {t[2], t[5], t[8]}, {t[9], t[10], t[11]}};
}
