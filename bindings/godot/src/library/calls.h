/* The library's calls as methods, from the tables that the generator writes. */
#ifndef AMBLE_GODOT_CALLS_H
#define AMBLE_GODOT_CALLS_H

#include "engine/classes.h"
#include "library/types.h"

/* The classes that have them. */
typedef enum Owner { OWNER_WORLD, OWNER_BAKED, OWNER_SINK, OWNER_TICK, OWNERS } Owner;

/* The first member of each of their instances. */
typedef struct Handle {
    Instance base;
    void *pointer;     /* null once it is no longer good */
    _Atomic int calls; /* that are under way */
    NodeOf *node_of;
} Handle;

/* What a parameter of a C call is. Those before ROLE_SELF come from the script. */
typedef enum Role {
    ROLE_VALUE,
    ROLE_IN,      /* a pointer to one value, or null */
    ROLE_INOUT,   /* a pointer to one value, which the call changes */
    ROLE_LIST,    /* a pointer to as many as the next parameter says */
    ROLE_BLOCK,   /* a pointer to one for each cell between the two parameters before */
    ROLE_CORNERS, /* a pointer to three */
    ROLE_BAKED,   /* which the call uses up */
    ROLE_JOBS,    /* whether to use threads */
    ROLE_DRAW,    /* its options; what is drawn is an output */
    ROLE_SELF,
    ROLE_NULL,
    ROLE_COUNT,
    ROLE_SIZE, /* of what was written to a buffer */
    ROLE_OUT,
    ROLE_RESULTS, /* one for each item of the list */
    ROLE_NEW_BAKED,
    ROLE_HITS,
    ROLE_BUFFER /* followed by its count and size */
} Role;

typedef struct Entry {
    Owner owner;
    const char *name, *type, *help;
    void (*call)(void *const *at,
                 void *result); /* `at` has each pointer, or each value's address */
    const Type *result;
    struct Argument {
        const char *name;
        Role role;
        const Type *type;
        bool optional;
    } arguments[MAX_PARAMETERS + 1];
    /* Follows a success, with the character that the call was given or has made. */
    void (*after)(Handle *world, amble_character_id character, Arena *arena);
} Entry;

typedef struct TickField {
    Field field;
    const char *type, *help;
    bool writable;
} TickField;

/* tables.c. Lists end with an entry that is all zero. */
extern const Type STATUS, TEXT;
extern const Entry ENTRIES[];
extern const Constant CONSTANTS[];
extern const TickField TICK_FIELDS[];
extern const struct Types {
    const Type *boolean, *material, *amble_role, *amble_owner, *amble_aabb, *amble_character_id;
} TYPES;

/* calls.c: an array for the caller to free. */
Function *methods_of(Owner owner);
/* Prints why not. */
bool is_good(const Handle *handle);

/* world.c */
const Class *handle_class(Owner owner);
void handle_classes_free(void);
/* The scope holds it. */
void *handle_new(Scope *scope, Owner owner, void *pointer);
void keep_filter(Handle *world, amble_character_id character, Arena *arena);
void forget_character(Handle *world, amble_character_id character, Arena *arena);

#endif
