#include "state/stream.h"

#include <string.h>

#include "base/field.h"

enum { HEADER_BYTES = 3 * WORD_BYTES };

/* Baked shapes ship with a game, so their version does not follow that of states. */
enum { SHAPE_VERSION = 1 };

#define SAVED_MAGIC 0x4c424d41u /* "AMBL" */

/* Compilers make each of these one instruction on a little-endian machine. */
static uint64_t load_word(const unsigned char *bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

static void store_word(unsigned char *bytes, uint64_t word) {
    const unsigned char ordered[WORD_BYTES] = {
        (unsigned char)word,         (unsigned char)(word >> 8),  (unsigned char)(word >> 16),
        (unsigned char)(word >> 24), (unsigned char)(word >> 32), (unsigned char)(word >> 40),
        (unsigned char)(word >> 48), (unsigned char)(word >> 56)};
    memcpy(bytes, ordered, sizeof ordered);
}

/* Each step can be undone, so a change to any one word always changes the hash. */
static uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash ^= word;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static unsigned newest_version(SavedKind kind) {
    return kind == SAVED_SHAPE ? SHAPE_VERSION : SAVED_VERSION;
}

static uint64_t first_word(SavedKind kind) {
    return SAVED_MAGIC | (uint64_t)newest_version(kind) << 32 | (uint64_t)kind << 48;
}

static unsigned version_of(uint64_t first) { return first >> 32 & 0xffff; }

static Stream write_body(SavedKind kind, BodyWriter *write, const void *subject, void *buffer) {
    Stream stream = {.out = buffer, .at = HEADER_BYTES, .hash = first_word(kind)};
    write(&stream, subject);
    return stream;
}

amble_status am_stream_save(SavedKind kind, BodyWriter *write, const void *subject, void *buffer,
                            size_t capacity, size_t *size) {
    *size = write_body(kind, write, subject, NULL).at;
    if (!buffer) return AMBLE_OK;
    REQUIRE(capacity >= *size, "capacity", "is too small: `size` has been set to what it takes");
    Stream stream = write_body(kind, write, subject, buffer);
    store_word(stream.out, first_word(kind));
    store_word(stream.out + WORD_BYTES, stream.at);
    store_word(stream.out + 2 * WORD_BYTES, stream.hash);
    return AMBLE_OK;
}

uint64_t am_stream_hash(SavedKind kind, BodyWriter *write, const void *subject) {
    return write_body(kind, write, subject, NULL).hash;
}

static amble_status check_first_word(uint64_t first, SavedKind kind) {
    unsigned version = version_of(first);
    REQUIRE_INTACT((uint32_t)first == SAVED_MAGIC && version > 0, "was not saved by Amble");
    if (kind == SAVED_WORLD) REQUIRE_INTACT(first >> 48 == kind, "is not a saved world");
    if (kind == SAVED_SHAPE) REQUIRE_INTACT(first >> 48 == kind, "is not a baked shape");
    REQUIRE_INTACT(first >> 48 == kind, "is not a saved character");
    if (version > newest_version(kind))
        FAIL(AMBLE_ERROR_TOO_NEW, "data", "data was saved by a later version of Amble");
    return AMBLE_OK;
}

amble_status am_stream_open(Stream *stream, SavedKind kind, const void *data, size_t size) {
    const unsigned char *bytes = data;
    REQUIRE_GIVEN(data);
    REQUIRE_INTACT(size >= HEADER_BYTES, "is cut off");
    TRY(check_first_word(load_word(bytes), kind));
    uint64_t length = load_word(bytes + WORD_BYTES);
    REQUIRE_INTACT(length <= size, "is cut off");
    REQUIRE_INTACT(length == size && size % WORD_BYTES == 0, "is not of the size that was saved");

    uint64_t hash = load_word(bytes);
    for (size_t at = HEADER_BYTES; at < size; at += WORD_BYTES)
        hash = hash_word(hash, load_word(bytes + at));
    REQUIRE_INTACT(hash == load_word(bytes + 2 * WORD_BYTES), "is damaged: its checksum is wrong");
    *stream = (Stream){
        .in = bytes, .at = HEADER_BYTES, .end = size, .version = version_of(load_word(bytes))};
    return AMBLE_OK;
}

amble_status am_stream_close(const Stream *stream) {
    REQUIRE_INTACT(!stream->broken && stream->at == stream->end, "is malformed");
    return AMBLE_OK;
}

void am_put_word(Stream *stream, uint64_t word) {
    if (stream->out) store_word(stream->out + stream->at, word);
    stream->at += WORD_BYTES;
    stream->hash = hash_word(stream->hash, word);
}

uint64_t am_get_word(Stream *stream, uint64_t largest) {
    if (stream->at < stream->end) {
        uint64_t word = load_word(stream->in + stream->at);
        stream->at += WORD_BYTES;
        if (word <= largest) return word;
    }
    stream->broken = true;
    return 0;
}

uint32_t am_get_count(Stream *stream, size_t item_words) {
    uint32_t count = (uint32_t)am_get_word(stream, UINT32_MAX);
    if (count <= (stream->end - stream->at) / WORD_BYTES / item_words) return count;
    stream->broken = true;
    return 0;
}

uint64_t am_serialize_word(Stream *stream, uint64_t word, uint64_t largest) {
    if (stream->in) return am_get_word(stream, largest);
    am_put_word(stream, word);
    return word;
}

void am_serialize_real(Stream *stream, double *real) {
    uint64_t bits;
    memcpy(&bits, real, sizeof bits);
    bits = am_serialize_word(stream, bits, UINT64_MAX);
    memcpy(real, &bits, sizeof bits);
}

void am_serialize_vector(Stream *stream, Vec3 *vector) {
    am_serialize_real(stream, &vector->x);
    am_serialize_real(stream, &vector->y);
    am_serialize_real(stream, &vector->z);
}

void am_serialize_pose(Stream *stream, amble_pose *pose) {
    am_serialize_vector(stream, &pose->position);
    am_serialize_real(stream, &pose->rotation.x);
    am_serialize_real(stream, &pose->rotation.y);
    am_serialize_real(stream, &pose->rotation.z);
    am_serialize_real(stream, &pose->rotation.w);
}

void am_serialize_numbers(Stream *stream, void *numbers, size_t count, size_t size) {
    for (size_t at = 0, end = count * size; at < end; at += WORD_BYTES) {
        unsigned char *next = (unsigned char *)numbers + at;
        size_t bytes = end - at < WORD_BYTES ? end - at : WORD_BYTES;
        if (stream->in) {
            uint64_t word = am_get_word(stream, field_largest(bytes));
            for (size_t i = 0; i < bytes; i += size) field_store(next + i, size, word >> 8 * i);
        } else {
            uint64_t word = 0;
            for (size_t i = 0; i < bytes; i += size) word |= field_load(next + i, size) << 8 * i;
            am_put_word(stream, word);
        }
    }
}
