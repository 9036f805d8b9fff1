#include "library/types.h"

#include <stdarg.h>
#include <stdio.h>

#include "library/callbacks.h"
#include "library/drawing.h"

const Type REAL = {"double", sizeof(double), KIND_REAL};

typedef union Header {
    size_t count;
    max_align_t alignment;
} Header;

void *arena_array(Arena *arena, size_t count, size_t size) {
    Header *block = allocate(sizeof *block + count * size);
    arrput(arena->blocks, block);
    block->count = count;
    return block + 1;
}

size_t array_length(const void *array) { return array ? ((const Header *)array)[-1].count : 0; }

void arena_close(Arena *arena) {
    drawing_release(arena->drawing);
    FOR_EACH (block, arena->blocks) free(*block);
    arrfree(arena->blocks);
    FOR_EACH (hooks, arena->hooks) hooks_free(*hooks);
    arrfree(arena->hooks);
    scope_close(&arena->scope);
}

void arena_fail(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!*arena->fault) vsnprintf(arena->fault, sizeof arena->fault, format, arguments);
    va_end(arguments);
}

/* Godot runs on little-endian machines alone. */
static int64_t load_integer(const Type *type, const void *from) {
    uint64_t bits = 0;
    memcpy(&bits, from, type->size);
    int unused = 64 - 8 * (int)type->size;
    return type->kind == KIND_SIGNED ? (int64_t)(bits << unused) >> unused : (int64_t)bits;
}

static bool is_list(Variant value) { return type_of(value) >= TYPE(ARRAY); }

static bool is_named(const Type *type, const char *name) { return strcmp(type->name, name) == 0; }

static void fill_items(Arena *arena, const Type *type, const char *name, Variant given, char *to,
                       size_t count) {
    for (size_t i = 0; i < count && !*arena->fault; i++, to += type->size) {
        if (type->start) type->start(to);
        value_fill(arena, type, name, gd_item(&arena->scope, given, (int64_t)i), to);
    }
}

void *array_in(Arena *arena, const Type *type, const char *name, Variant given) {
    if (!is_list(given)) arena_fail(arena, "%s must be an array", name);
    size_t count = is_list(given) ? (size_t)gd_size(given) : 0;
    void *items = arena_array(arena, count, type->size);
    if (type_of(given) == TYPE(PACKED_BYTE_ARRAY) && is_named(type, "uint8_t") && count > 0) {
        memcpy(items, to_items(given, &(size_t){0}), count);
    } else {
        fill_items(arena, type, name, given, items, count);
    }
    return items;
}

void field_fill(Arena *arena, const Field *field, Variant given, char *owner) {
    if (field->form == FIELD_VALUE || field->form == FIELD_POINTER) {
        void *at = owner + field->offset;
        value_fill(arena, field->type, field->name, given,
                   field->form == FIELD_VALUE ? at : *(void **)at);
        return;
    }
    void *items = array_in(arena, field->type, field->name, given);
    size_t count = array_length(items);
    if (field->form != FIELD_FIXED) {
        memcpy(owner + field->offset, &items, sizeof items);
        if (field->form == FIELD_LIST)
            memcpy(owner + field->count, &count, field->count_type->size);
    } else if (count == field->count) {
        memcpy(owner + field->offset, items, count * field->type->size);
    } else {
        arena_fail(arena, "%s must have %d items", field->name, (int)field->count);
    }
}

static void fill_callback(Arena *arena, const Field *field, Variant giver, Variant given,
                          char *owner) {
    if (type_of(given) != TYPE(CALLABLE)) arena_fail(arena, "%s must be a Callable", field->name);
    Hooks **hooks = (Hooks **)(owner + field->offset);
    if (!*hooks) arrput(arena->hooks, *hooks = hooks_new(giver));
    (*hooks)->callables[field->count] = keep(given);
    field->connect(owner, *hooks);
}

static void fill_struct(Arena *arena, const Type *type, const char *name, Variant given, void *to) {
    if (type->fields[0].form == FIELD_ARRAY && is_list(given)) { /* points stand for themselves */
        field_fill(arena, &type->fields[0], given, to);
        return;
    }
    bool sized = is_list(given) || type_of(given) == TYPE(DICTIONARY);
    int64_t size = sized ? gd_size(given) : 0, used = 0;
    for (const Field *field = type->fields; field->name; field++) {
        if (is_list(given) && used == size) break;
        Variant value = is_list(given) ? gd_item(&arena->scope, given, used)
                                       : gd_get(&arena->scope, given, field->name);
        if (type_of(value) == TYPE(NIL) && !is_list(given)) continue;
        if (field->form == FIELD_CALLBACK) {
            fill_callback(arena, field, given, value, to);
        } else {
            field_fill(arena, field, value, to);
        }
        used++;
    }
    if (sized ? used < size : used == 0) {
        arena_fail(arena, "%s must hold only fields of %s, none of them null", name, type->name);
    }
}

void value_fill(Arena *arena, const Type *type, const char *name, Variant given, void *to) {
    GDExtensionVariantType is = type_of(given);
    if (is == TYPE(VECTOR3) && is_named(type, "amble_vec3")) { /* meshes have many */
        *(Vec *)to = to_vector(given);
    } else if (type->kind == KIND_STRUCT) {
        fill_struct(arena, type, name, given, to);
        const char *fault = type->complete ? type->complete(to) : NULL;
        if (fault) arena_fail(arena, "%s %s", name, fault);
    } else if (type->kind == KIND_BOOL) {
        if (is != TYPE(BOOL)) arena_fail(arena, "%s must be true or false", name);
        *(bool *)to = to_bool(given);
    } else if (type->kind == KIND_REAL) {
        if (is != TYPE(FLOAT) && is != TYPE(INT)) arena_fail(arena, "%s must be a number", name);
        *(double *)to = to_real(given);
    } else {
        int64_t number = to_int(given);
        memcpy(to, &number, type->size);
        if (is != TYPE(INT) || load_integer(type, to) != number) {
            arena_fail(arena, "%s must be a whole number that fits %s", name, type->name);
        }
    }
}

void *value_in(Arena *arena, const Type *type, const char *name, Variant given) {
    void *value = arena_array(arena, 1, type->size);
    if (type->start) type->start(value);
    value_fill(arena, type, name, given, value);
    return value;
}

Variant array_out(Arena *arena, const Type *type, const void *items, size_t count) {
    Variant array = new_value(&arena->scope, TYPE(ARRAY));
    for (size_t i = 0; i < count; i++) {
        CALL(&arena->scope, array, "append",
             value_out(arena, type, (const char *)items + i * type->size));
    }
    return array;
}

Variant field_out(Arena *arena, const Field *field, const char *owner) {
    const void *at = owner + field->offset;
    if (field->form == FIELD_VALUE) return value_out(arena, field->type, at);
    if (field->form == FIELD_POINTER)
        return value_out(arena, field->type, *(const void *const *)at);
    if (field->form == FIELD_FIXED) return array_out(arena, field->type, at, field->count);
    size_t count = (size_t)load_integer(field->count_type, owner + field->count);
    if (!field->read_item) return array_out(arena, field->type, *(const void *const *)at, count);
    char *items = arena_array(arena, count, field->type->size);
    for (size_t i = 0; i < count; i++) field->read_item(owner, i, items + i * field->type->size);
    return array_out(arena, field->type, items, count);
}

Variant value_out(Arena *arena, const Type *type, const void *value) {
    if (type->kind == KIND_BOOL) return from_bool(*(const bool *)value);
    if (type->kind == KIND_REAL) return from_real(*(const double *)value);
    if (type->kind != KIND_STRUCT) return from_int(load_integer(type, value));
    if (arena->narrow && is_named(type, "amble_vec3"))
        return from_vector(IN_3D, *(const Vec *)value);
    Variant fields = new_value(&arena->scope, TYPE(DICTIONARY));
    for (const Field *field = type->fields; field->name; field++) {
        if (field->form == FIELD_CALLBACK) {
            const Hooks *hooks = *(Hooks *const *)((const char *)value + field->offset);
            Variant callable = hooks ? hooks->callables[field->count] : NIL;
            if (type_of(callable) != TYPE(NIL)) gd_set(fields, field->name, callable);
        } else if (field->form != FIELD_ARRAY) {
            gd_set(fields, field->name, field_out(arena, field, value));
        }
    }
    if (arena->node_of && is_named(type, "amble_owner")) {
        gd_set(fields, "user", from_node(gd.object_get_instance_from_id(arena->node_of(value))));
    }
    return fields;
}
