/* Sets of names, written as one string with a space between them: "walk fly noclip". */
#ifndef CLI_BASE_WORDS_H
#define CLI_BASE_WORDS_H

#include <stddef.h>

/* Part of a longer string. Print it with "%.*s". */
typedef struct Word {
    const char *start;
    int length;
} Word;

/* The place of a word in the set, from 0; or -1. */
int words_find(const char *words, const char *word, size_t length);

/* The word of the set that `typed` is most like. The set must not be empty. */
Word words_nearest(const char *words, const char *typed);

#endif
