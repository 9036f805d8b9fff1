/* Versions, errors, ids and the allocator: what every other header builds on.
 *
 * Conventions of the whole API:
 * - A call that can fail returns an amble_status. After a failure nothing has changed.
 * - A struct that starts with `uint32_t size` must come from its defaults function, or from a call
 *   that reads one back. Change fields afterwards. One that a call fills in needs no preparing.
 * - Names last from release to release. Sizes and layouts do not: name the fields that you fill
 *   in, and compile against the headers of the library that you link.
 * - Later versions may add values to enums: skip a kind of contact or event that you do not know.
 * - Lengths are in any one unit, times in seconds, and angles in radians.
 * - Arrays are copied unless a field says otherwise.
 * - Callbacks must give the same answer to the same question, and must return. They may make
 *   queries. An edit or a move of the world that called them is refused. */
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function of the API. CMake defines AMBLE_SHARED for users of the shared library. */
#ifndef AMBLE_API
#if defined(_WIN32) && defined(AMBLE_SHARED) && defined(AMBLE_BUILDING)
#define AMBLE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(AMBLE_SHARED)
#define AMBLE_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(AMBLE_SHARED)
#define AMBLE_API __attribute__((visibility("default")))
#else
#define AMBLE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers. */
#define AMBLE_VERSION_MAJOR 2
#define AMBLE_VERSION_MINOR 0
#define AMBLE_VERSION_PATCH 0

/* No coordinate, size or displacement may be larger than this. */
#define AMBLE_MAX_COORDINATE 1e9

/* The kind of a failure. */
typedef enum amble_error_code {
    AMBLE_ERROR_INVALID = 1, /* an argument is NaN, out of range or missing */
    AMBLE_ERROR_STALE_ID,    /* an id is null or another world's, or what it named is gone */
    AMBLE_ERROR_NO_MEMORY,   /* the allocator refused */
    AMBLE_ERROR_LIMIT,       /* the input is past a documented limit */
    AMBLE_ERROR_CORRUPT,     /* saved data is damaged, or does not fit this world */
    AMBLE_ERROR_TOO_NEW,     /* saved data comes from a later version */
    AMBLE_ERROR_PLATFORM     /* the compiler's flags or the system stand in the way */
} amble_error_code;

/* A failure. These are constants of the library: keep the pointer as long as you like. */
typedef struct amble_error {
    amble_error_code code;
    const char *field;   /* the argument or field at fault, or "" */
    const char *message; /* a sentence that names the cause */
} amble_error;

/* AMBLE_OK, or what went wrong: `if (status) puts(status->message);` */
typedef const amble_error *amble_status;

/* Success. */
#define AMBLE_OK ((amble_status)0)

/* The host's allocator. Leave both functions null for malloc and free. It is called from every
 * thread that moves characters or makes queries. */
typedef struct amble_allocator {
    void *(*allocate)(void *context, size_t size); /* aligned as malloc's; null on failure */
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} amble_allocator;

/* Owns shapes, colliders and characters. See world.h. */
typedef struct amble_world amble_world;

/* Names a shape. Ids are checked on every use; all zero is null, and `index` is 0 only then. */
typedef struct amble_shape_id {
    uint32_t index, generation;
} amble_shape_id;

/* Names a collider. */
typedef struct amble_collider_id {
    uint32_t index, generation;
} amble_collider_id;

/* Names a character. */
typedef struct amble_character_id {
    uint32_t index, generation;
} amble_character_id;

/* Whether two ids of one kind name the same thing. */
#define AMBLE_SAME_ID(a, b) ((a).index == (b).index && (a).generation == (b).generation)

/* What a collider, or a voxel material, is to a character. */
typedef enum amble_role {
    AMBLE_ROLE_SOLID,    /* blocks */
    AMBLE_ROLE_PASSABLE, /* is not there at all */
    AMBLE_ROLE_SENSOR,   /* does not block, and is reported */
    AMBLE_ROLE_WATER,    /* is waded and swum in */
    AMBLE_ROLE_LADDER,   /* is climbed */
    AMBLE_ROLE_ONE_WAY   /* blocks only what comes from its solid side */
} amble_role;

/* The library's version, as "major.minor.patch". */
AMBLE_API const char *amble_version(void);

/* Changes whenever the same calls could give other bits. Peers in lockstep must agree on it. */
AMBLE_API uint32_t amble_behaviour_version(void);

/* Runs a small simulation and compares its bits with the known ones. An error means that compiler
 * flags or the floating-point mode have broken repeatability on this thread. */
AMBLE_API amble_status amble_self_check(void);

#ifdef __cplusplus
}
#endif
#endif
