/* Saved data as a stream of little-endian 64-bit words, behind a header. One function describes a
 * record for both reading and writing, so the two cannot drift apart. docs/rollback.md has the
 * format. */
#ifndef AM_STATE_STREAM_H
#define AM_STATE_STREAM_H

#include "base/error.h"
#include "math/transform.h"

#define REQUIRE_INTACT(condition, text)                                                            \
    do {                                                                                           \
        if (!(condition)) FAIL(AMBLE_ERROR_CORRUPT, "data", "data " text);                         \
    } while (0)

enum { SAVED_VERSION = 2, WORD_BYTES = 8 };

typedef enum SavedKind { SAVED_CHARACTER = 1, SAVED_WORLD = 2, SAVED_SHAPE = 3 } SavedKind;

typedef struct Stream {
    const unsigned char *in; /* null while writing */
    unsigned char *out;      /* null while reading, and to measure or hash */
    size_t at, end;          /* in bytes; `end` is for reading */
    uint64_t hash;           /* of the words written */
    unsigned version;        /* of the format that is being read */
    bool broken;             /* a read ran out, or met a value that is too large; it gave 0 */
} Stream;

/* Writes the words of a body. */
typedef void BodyWriter(Stream *stream, const void *subject);

/* As amble_character_save. */
amble_status am_stream_save(SavedKind kind, BodyWriter *write, const void *subject, void *buffer,
                            size_t capacity, size_t *size);
uint64_t am_stream_hash(SavedKind kind, BodyWriter *write, const void *subject);

/* Checks the header and the hash, and starts reading at the body. */
amble_status am_stream_open(Stream *stream, SavedKind kind, const void *data, size_t size);

/* Checks that the body was read whole, and no further. */
amble_status am_stream_close(const Stream *stream);

void am_put_word(Stream *stream, uint64_t word);
uint64_t am_get_word(Stream *stream, uint64_t largest);

/* The length of a list whose items take at least `item_words`, if the rest can hold them. */
uint32_t am_get_count(Stream *stream, size_t item_words);

/* These read or write, as the stream does. */
uint64_t am_serialize_word(Stream *stream, uint64_t word, uint64_t largest);
void am_serialize_real(Stream *stream, double *real);
void am_serialize_vector(Stream *stream, Vec3 *vector);
void am_serialize_pose(Stream *stream, amble_pose *pose);

/* An array of numbers of 1, 2, 4 or 8 bytes, packed into words. Writing leaves them untouched. */
void am_serialize_numbers(Stream *stream, void *numbers, size_t count, size_t size);

#endif
