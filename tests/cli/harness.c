#define _DEFAULT_SOURCE /* NOLINT: for wait4 */
#include "harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

enum { CAP_SECONDS = 60, CAP_BYTES = 256 << 20, MOST_ARGUMENTS = 32 };

static char folder[4096];
static Bytes out, errors, last_read;
static json_t *last_trace;

int enter_scratch_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/amble-test-XXXXXX", parent ? parent : "/tmp");
    return !mkdtemp(folder) || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static const char *load(const char *path, Bytes *bytes) {
    free(bytes->data);
    Problem problem = {0};
    if (!file_read(path, SIZE_MAX / 2, bytes, &problem)) fail_msg("%s: %s", path, problem.text);
    return bytes->data;
}

const char *read_back(const char *path) { return load(path, &last_read); }

static _Noreturn void become_command(const char *arguments) {
    char words[4096];
    snprintf(words, sizeof words, "%s", arguments);
    char *list[MOST_ARGUMENTS + 1] = {"amble", strtok(words, " ")};
    for (int i = 2; i < MOST_ARGUMENTS && list[i - 1]; i++) list[i] = strtok(NULL, " ");
    setrlimit(RLIMIT_CPU, &(struct rlimit){CAP_SECONDS, CAP_SECONDS});
#ifndef SANITIZED
    setrlimit(RLIMIT_DATA, &(struct rlimit){CAP_BYTES, CAP_BYTES});
#endif
    if (freopen("out.txt", "w", stdout) && freopen("errors.txt", "w", stderr)) {
        execv(COMMAND_PATH, list);
    }
    _exit(127);
}

Outcome amble(const char *arguments) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) become_command(arguments);
    int status;
    struct rusage usage;
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    Outcome outcome = {WEXITSTATUS(status), load("out.txt", &out), load("errors.txt", &errors),
                       usage.ru_maxrss};
    if (!WIFEXITED(status))
        fail_msg("amble %s: signal %d\n%s", arguments, WTERMSIG(status), outcome.errors);
    return outcome;
}

void check_holds(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words)) return;
    print_error("expected \"%s\" in:\n%.2000s\n", words, text);
    _fail(file, line);
}

void check_refused(const char *arguments, const char *words, const char *file, int line) {
    Outcome outcome = amble(arguments);
    check_holds(outcome.errors, words, file, line);
    _assert_int_equal(outcome.status, 2, file, line);
    _assert_string_equal(strchr(outcome.errors, '\n'), "\n", file, line);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void write_json(const char *path, const char *format, ...) {
    char text[32768];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(size, 0, sizeof text - 1);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    write_text(path, text);
}

json_t *trace_of(const char *path) {
    char arguments[4096];
    snprintf(arguments, sizeof arguments, "run %s --trace -", path);
    Outcome outcome = amble(arguments);
    assert_string_equal(outcome.errors, "");
    assert_int_equal(outcome.status, 0);
    json_decref(last_trace);
    last_trace = json_array();
    for (const char *line = outcome.out; *line; line = strchr(line, '\n') + 1) {
        json_t *tick = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, NULL);
        assert_int_equal(json_array_append_new(last_trace, tick), 0);
    }
    return last_trace;
}

json_t *traced(const json_t *trace, int line, const char *key) {
    size_t place = line > 0 ? (size_t)line - 1 : json_array_size(trace) - (size_t)-line;
    json_t *value = json_object_get(json_array_get(trace, place), key);
    assert_non_null(value);
    return value;
}

Vec3 vector_of(const json_t *list) {
    assert_in_range(json_array_size(list), 2, 3);
    return vec3(json_number_value(json_array_get(list, 0)),
                json_number_value(json_array_get(list, 1)),
                json_number_value(json_array_get(list, 2)));
}
