#include "base/json.h"

#include <string.h>

static bool locate(const char *text, size_t offset, Problem *problem) {
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    return problem_locate(problem, "line %zu, column %zu", line, column);
}

/* A tree takes up to a hundred times the room of its text, so it is measured before it is built. */
static bool check_size(const char *text, size_t size, const Limits *limits, Problem *problem) {
    size_t values = 0;
    size_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        char letter = text[i];
        if (letter == '"') quoted = !quoted;
        if (quoted) {
            i += letter == '\\';
            continue;
        }
        bool opens = letter == '[' || letter == '{';
        depth = depth + opens - (depth && (letter == ']' || letter == '}'));
        values += opens || letter == ',';
        if (depth > limits->json_depth) {
            problem_set(problem, "nested deeper than the limit of %zu", limits->json_depth);
            return locate(text, i, problem);
        }
        if (values > limits->json_values) {
            problem_set(problem, "more than the limit of %zu values", limits->json_values);
            return locate(text, i, problem);
        }
    }
    return true;
}

static const char *advice(const json_error_t *error) {
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'")) {
        return "; JSON has no comments";
    }
    if (strstr(error->text, "unexpected token near ']'") ||
        strstr(error->text, "string or '}' expected near '}'")) {
        return "; JSON allows no comma after the last item";
    }
    if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'")) {
        return "; numbers must be finite";
    }
    if (json_error_code(error) == json_error_invalid_utf8) return "; save the file as UTF-8";
    return "";
}

json_t *json_parse_within(const char *text, size_t size, const Limits *limits, Problem *problem) {
    if (strspn(text, " \t\r\n") >= size) {
        problem_set(problem, "line 1, column 1: the file is empty");
        return NULL;
    }
    if (!check_size(text, size, limits, problem)) return NULL;
    json_error_t error = {0};
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_t *root = json_loadb(text, size, flags, &error);
    if (!root && json_error_code(&error) == json_error_numeric_overflow) {
        /* JavaScript writes 1e20 as a whole number, too long for 64 bits. */
        root = json_loadb(text, size, flags | JSON_DECODE_INT_AS_REAL, &error);
    }
    if (root) return root;
    if (!error.text[0]) problem_no_memory(problem);
    bool has_zero = json_error_code(&error) == json_error_null_character;
    problem_set(problem, "line %d, column %d: %s%s", error.line, error.column,
                has_zero ? "text cannot hold \\u0000" : error.text, advice(&error));
    return NULL;
}
