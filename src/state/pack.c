/* A state as its differences from another. It goes by the words of the saved form, so it follows
 * the table of fields. docs/rollback.md has the format. */
#include <string.h>

#include "state/record.h"

enum { CHECK_BYTES = 4, PACKED_HEADER = 1 + CHECK_BYTES };

/* A change starts with a byte: how many words to pass over in its high half, and a code in its low
 * half. Codes up to 8 are how many low bytes of the next word differ. */
enum { MOST_PASSED = 15, CODE_ZERO = 9, CODE_ECHO = 10 };

/* An echo repeats the vector before: on a face, both normals are the same. */
enum { ECHO_DISTANCE = 3 };

/* Room for a state whose every byte is a field. */
typedef struct StateWords {
    unsigned char word[sizeof(amble_state)][WORD_BYTES];
    size_t count;
    uint32_t check;
} StateWords;

static void find_state_words(const amble_state *state, StateWords *words) {
    static const amble_state NO_STATE = {0};
    Stream stream = {.out = (unsigned char *)words->word};
    am_state_write(&stream, state ? state : &NO_STATE);
    words->count = stream.at / WORD_BYTES;
    words->check = (uint32_t)stream.hash;
}

static unsigned code_of_change(const StateWords *now, const StateWords *base, size_t index) {
    static const unsigned char NO_WORD[WORD_BYTES] = {0};
    const unsigned char *word = now->word[index];
    unsigned bytes = WORD_BYTES;
    while (bytes > 0 && word[bytes - 1] == base->word[index][bytes - 1]) bytes--;
    if (bytes == 0) return 0;
    if (memcmp(word, NO_WORD, WORD_BYTES) == 0) return CODE_ZERO;
    bool echoes =
        index >= ECHO_DISTANCE && memcmp(word, now->word[index - ECHO_DISTANCE], WORD_BYTES) == 0;
    return echoes ? CODE_ECHO : bytes;
}

static size_t pack_words(const StateWords *now, const StateWords *base, unsigned char *packed) {
    size_t size = 0;
    packed[size++] = SAVED_VERSION;
    for (int i = 0; i < CHECK_BYTES; i++) packed[size++] = (unsigned char)(now->check >> 8 * i);
    for (size_t index = 0, next = 0; index < now->count; index++) {
        unsigned code = code_of_change(now, base, index);
        if (code == 0) continue;
        size_t passed = index - next;
        for (; passed > MOST_PASSED; passed -= MOST_PASSED + 1) packed[size++] = MOST_PASSED << 4;
        packed[size++] = (unsigned char)(passed << 4 | code);
        for (unsigned i = 0; code <= WORD_BYTES && i < code; i++)
            packed[size++] = now->word[index][i];
        next = index + 1;
    }
    return size;
}

amble_status amble_state_pack(const amble_state *state, const amble_state *base, void *buffer,
                              size_t capacity, size_t *size) {
    REQUIRE_GIVEN(state);
    REQUIRE_GIVEN(size);
    TRY(am_state_check(state));
    StateWords now, before;
    find_state_words(state, &now);
    find_state_words(base, &before);
    unsigned char packed[AMBLE_MAX_PACKED_STATE];
    *size = pack_words(&now, &before, packed);
    if (!buffer) return AMBLE_OK;
    REQUIRE(capacity >= *size, "capacity", "is too small: `size` has been set to what it takes");
    memcpy(buffer, packed, *size);
    return AMBLE_OK;
}

static amble_status apply_changes(const unsigned char *packed, size_t size, StateWords *words) {
    for (size_t at = PACKED_HEADER, index = 0; at < size; index++) {
        unsigned code = packed[at] & 0xf;
        index += packed[at++] >> 4;
        REQUIRE_INTACT(index < words->count && code <= CODE_ECHO, "is malformed");
        unsigned char *word = words->word[index];
        if (code == CODE_ZERO) {
            memset(word, 0, WORD_BYTES);
        } else if (code == CODE_ECHO) {
            REQUIRE_INTACT(index >= ECHO_DISTANCE, "is malformed");
            memcpy(word, words->word[index - ECHO_DISTANCE], WORD_BYTES);
        } else {
            REQUIRE_INTACT(code <= size - at, "is cut off");
            memcpy(word, packed + at, code);
            at += code;
        }
    }
    return AMBLE_OK;
}

amble_status amble_state_unpack(const void *data, size_t size, const amble_state *base,
                                amble_state *state) {
    const unsigned char *packed = data;
    REQUIRE_GIVEN(data);
    REQUIRE_GIVEN(state);
    REQUIRE_INTACT(size >= PACKED_HEADER, "is cut off");
    if (packed[0] > SAVED_VERSION)
        FAIL(AMBLE_ERROR_TOO_NEW, "data", "data was packed by a later version of Amble");
    REQUIRE_INTACT(packed[0] == SAVED_VERSION, "was not packed by this version of Amble");
    StateWords words;
    find_state_words(base, &words);
    TRY(apply_changes(packed, size, &words));

    Stream stream = {.in = (unsigned char *)words.word,
                     .end = words.count * WORD_BYTES,
                     .version = SAVED_VERSION};
    amble_state unpacked;
    amble_status status = am_state_read(&stream, NULL, &unpacked);
    find_state_words(&unpacked, &words);
    for (int i = 0; i < CHECK_BYTES; i++) {
        REQUIRE_INTACT(packed[1 + i] == (unsigned char)(words.check >> 8 * i),
                       "is damaged, or was packed against another base");
    }
    TRY(status);
    *state = unpacked;
    return AMBLE_OK;
}
