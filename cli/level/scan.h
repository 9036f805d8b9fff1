/* Words and numbers in lines of text, for the OBJ, PLY and STL readers. */
#ifndef CLI_LEVEL_SCAN_H
#define CLI_LEVEL_SCAN_H

#include <stdlib.h>

#include "base/words.h"
#include "level/mesh.h"

/* The next word on this line; it is empty at the line's end. */
static inline Word scan_word(const char **at) {
    *at += strspn(*at, " \t\f\v");
    Word word = {*at, (int)(strcspn(*at, " \t\f\v\r\n") & INT32_MAX)};
    *at += word.length;
    return word;
}

static inline void scan_past_line(const char **at) {
    *at += strcspn(*at, "\r\n");
    *at += **at == '\r';
    *at += **at == '\n';
}

static inline void scan_past_blank_lines(const char **at) { *at += strspn(*at, " \t\r\n\x1A"); }

/* The place of a word among some, or -1. */
static inline int which(Word word, const char *words) {
    return words_find(words, word.start, (size_t)word.length);
}

static inline bool refuse_word(Word word, const char *cause, Problem *problem) {
    return problem_set(problem, "\"%.*s\" %s", word.length < 40 ? word.length : 40, word.start,
                       cause);
}

static inline bool read_number(Word word, double *number, Problem *problem) {
    if (!word.length) return problem_set(problem, "cut off, or a number is missing");
    char *stop;
    *number = strtod(word.start, &stop);
    if (stop == word.start + word.length) return true;
    if (*stop == ',') {
        return refuse_word(
            word,
            "is not a number: write decimals with a point, and put only spaces between numbers",
            problem);
    }
    *number = NAN; /* as Microsoft's C libraries print it: 1.#IND */
    return *stop == '#' || refuse_word(word, "is not a number", problem);
}

/* Puts the line of `at` before the problem. A vertical tab stands for a line end that was joined.
 */
static inline bool locate_line(const Import *import, const char *at) {
    size_t line = 1;
    for (const char *letter = import->bytes.data; letter < at; letter++) {
        line += *letter == '\n' || *letter == '\v' || (*letter == '\r' && letter[1] != '\n');
    }
    return problem_locate(import->problem, "line %zu", line);
}

#endif
