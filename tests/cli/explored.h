/* Runs `amble explore`, and reads its report. */
#ifndef TESTS_CLI_EXPLORED_H
#define TESTS_CLI_EXPLORED_H

#include "harness.h"

static json_t *report;

/* Returns the findings, which last until the next call. */
static inline json_t *explore(const char *arguments, size_t count) {
    Outcome outcome = amble(arguments);
    assert_string_equal(outcome.errors, "");
    assert_int_equal(outcome.status, 0);
    json_decref(report);
    report = json_load_file("found/report.json", 0, NULL);
    json_t *findings = json_object_get(report, "findings");
    if (json_array_size(findings) != count)
        fail_msg("expected %zu findings:\n%s", count, outcome.out);
    for (int i = 1; i <= (int)count; i++) assert_true(json_is_true(traced(findings, i, "replays")));
    return findings;
}

#endif
