#include "command.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "base/words.h"

int complain(int status, const char *format, ...) {
    char line[2 * sizeof(Problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_print(stderr, line);
    fputs("\n", stderr);
    return status;
}

int complain_of_writing(const char *path) {
    return complain(EXIT_CANNOT_WRITE, "%s: cannot write: %s", path, strerror(errno));
}

static void complain_of_option(const char *command, const char *typed,
                               const struct option *options) {
    char names[256] = "";
    for (; options->name; options++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s ", options->name);
    }
    Word nearest = words_nearest(names, typed + strspn(typed, "-"));
    complain(EXIT_BAD_INPUT, "amble %s: unknown option %s; did you mean --%.*s?", command, typed,
             nearest.length, nearest.start);
}

int next_option(int count, char **arguments, const struct option *options) {
    opterr = 0;
    int option = getopt_long_only(count, arguments, ":h", options, NULL);
    if (option == '?') complain_of_option(arguments[0], arguments[optind - 1], options);
    if (option != ':') return option;
    complain(EXIT_BAD_INPUT, "amble %s: %s needs a value", arguments[0], arguments[optind - 1]);
    return '?';
}

const char *only_operand(int count, char **arguments, const char *what) {
    if (optind == count - 1) return arguments[optind];
    complain(EXIT_BAD_INPUT, "amble %s: give one %s; see amble %s --help", arguments[0], what,
             arguments[0]);
    return NULL;
}
