#include "base/words.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

/* No known word is longer, so more of what was typed would not change the choice. */
enum { LONGEST_WORD = 32 };

static Word next_word(const char **rest) {
    *rest += strspn(*rest, " ");
    Word word = {*rest, (int)strcspn(*rest, " ")};
    *rest += word.length;
    return word;
}

int words_find(const char *words, const char *word, size_t length) {
    int place = 0;
    for (Word known = next_word(&words); known.length; known = next_word(&words), place++) {
        if ((size_t)known.length == length && memcmp(known.start, word, length) == 0) return place;
    }
    return -1;
}

static int least(int a, int b) { return a < b ? a : b; }

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped to turn one into the other. */
static int edit_distance(Word a, Word b) {
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    int rows = least(a.length, LONGEST_WORD);
    int columns = least(b.length, LONGEST_WORD);
    for (int i = 0; i <= rows; i++) cost[i][0] = i;
    for (int j = 0; j <= columns; j++) cost[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int best = cost[i - 1][j - 1] + !same_letter(a.start[i - 1], b.start[j - 1]);
            best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a.start[i - 1], b.start[j - 2]) &&
                same_letter(a.start[i - 2], b.start[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

/* A word cut short ("max_slope") or drawn out ("half_extents") ranks just after a single slip. */
static int unlikeness(Word typed, Word known) {
    int shared = least(typed.length, known.length);
    int slips = 2 * edit_distance(typed, known);
    bool stem = shared >= 3 && memcmp(typed.start, known.start, (size_t)shared) == 0;
    return stem ? least(slips, 3) : slips;
}

Word words_nearest(const char *words, const char *typed) {
    Word wanted = {typed, (int)strnlen(typed, LONGEST_WORD)};
    Word nearest = {"", 0};
    int best = INT_MAX;
    for (Word known = next_word(&words); known.length; known = next_word(&words)) {
        int score = unlikeness(wanted, known);
        if (score < best) {
            best = score;
            nearest = known;
        }
    }
    return nearest;
}
