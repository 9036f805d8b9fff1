/* Types by name, and the native forms in which handlers take and give values. */
#include <stdio.h>

#include "engine/classes.h"

TypeName type_name(const char *type, Dimension dimension) {
    TypeName name;
    int stem = (int)strcspn(type, "#");
    const char *ending = "";
    if (type[stem]) ending = dimension == IN_3D ? "3D" : "2D";
    if (strcmp(type, "Vector") == 0) ending = dimension == IN_3D ? "3" : "2";
    snprintf(name.text, sizeof name.text, "%.*s%s", stem, type, ending);
    return name;
}

GDExtensionVariantType variant_type(const char *name) {
    static const struct {
        const char *name;
        GDExtensionVariantType type;
    } types[] = {{"void", TYPE(NIL)},
                 {"Variant", TYPE(NIL)},
                 {"bool", TYPE(BOOL)},
                 {"int", TYPE(INT)},
                 {"float", TYPE(FLOAT)},
                 {"Vector2", TYPE(VECTOR2)},
                 {"Vector3", TYPE(VECTOR3)},
                 {"RID", TYPE(RID)},
                 {"Vector4", TYPE(VECTOR4)},
                 {"Array", TYPE(ARRAY)},
                 {"Dictionary", TYPE(DICTIONARY)},
                 {"String", TYPE(STRING)},
                 {"PackedByteArray", TYPE(PACKED_BYTE_ARRAY)}};
    for (size_t i = 0; i < COUNT(types); i++) {
        if (strcmp(name, types[i].name) == 0) return types[i].type;
    }
    return TYPE(OBJECT);
}

bool owns_memory(GDExtensionVariantType type) {
    return type == TYPE(STRING) || type >= TYPE(DICTIONARY);
}

void free_native(GDExtensionVariantType type, void *native) {
    if (owns_memory(type)) gd.variant_get_ptr_destructor(type)(native);
}

void return_reference(const Call *call, Object object) { gd.ref_set_object(call->result, object); }

void return_value(const Call *call, Variant value) {
    free_native(type_of(value), call->result);
    gd.get_variant_to_type_constructor(type_of(value))(call->result, &value);
}

#define MEMBER(type, call) (*(type *)((char *)(call)->self + (call)->data))

void get_bool(const Call *call) { RESULT(bool, call) = MEMBER(bool, call); }
void set_bool(const Call *call) { MEMBER(bool, call) = ARGUMENT(bool, call, 0); }
void get_int(const Call *call) { RESULT(int64_t, call) = MEMBER(int64_t, call); }
void get_real(const Call *call) { RESULT(double, call) = MEMBER(double, call); }
void get_vector(const Call *call) { return_vector(call, MEMBER(Vec, call)); }
void set_vector(const Call *call) { MEMBER(Vec, call) = vector_argument(call, 0); }

void get_object(const Call *call) {
    RESULT(Object, call) = gd.object_get_instance_from_id(MEMBER(ObjectId, call));
}
