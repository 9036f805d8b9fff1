/* The binary interface of release 1.0, which later versions may only add to. This stops compiling
 * if a struct changes its layout, an enumerator its value or a function its type, and stops linking
 * if the library no longer exports a function. */
#include <amble/amble.h>
#include <amble/pool.h>

#include <stdio.h>

#define IS_64_BIT (sizeof(void *) == 8)

#define STRUCT(type, size)                                                                         \
    _Static_assert(!IS_64_BIT || sizeof(type) == (size), #type " has changed its size");
#define FIELD(type, field, offset)                                                                 \
    _Static_assert(!IS_64_BIT || offsetof(type, field) == (offset), #field " has moved");
#include "structs.inc"

#define VALUE(name, value) _Static_assert((name) == (value), #name " has changed its value");
#include "enums.inc"

#define FUNCTION(result, name, ...)                                                                \
    _Static_assert(_Generic(&(name), result(*)(__VA_ARGS__) : 1, default : 0),                     \
                   #name " has changed its type");
#include "functions.inc"
#undef FUNCTION

int main(void) {
    typedef void (*AnyFunction)(void);
    /* Volatile, so that the linker has to find every one. */
    const volatile AnyFunction functions[] = {
#define FUNCTION(result, name, ...) (AnyFunction)(name),
#include "functions.inc"
    };
    size_t count = sizeof functions / sizeof *functions, found = 0;
    for (size_t i = 0; i < count; i++) found += functions[i] != NULL;
    printf("%zu of the %zu functions of release 1.0 are there.\n", found, count);
    return found != count;
}
