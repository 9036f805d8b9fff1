#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

/* Text quoted from a file must not break the line or steer the terminal. */
static void hide_control_characters(char *text) {
    for (; *text; text++) {
        if (is_control(*text)) *text = '?';
    }
}

bool problem_set(Problem *problem, const char *format, ...) {
    if (problem->found) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    hide_control_characters(problem->text);
    problem->found = true;
    return false;
}

bool problem_no_memory(Problem *problem) { return problem_set(problem, "out of memory"); }

bool problem_locate(Problem *problem, const char *format, ...) {
    char place[sizeof problem->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    Problem cause = *problem;
    problem->found = false;
    return problem_set(problem, "%s: %s", place, cause.text);
}
