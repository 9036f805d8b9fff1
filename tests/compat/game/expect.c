#include "expect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void expect(bool holds, const char *claim, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n", file, line, claim);
    exit(EXIT_FAILURE);
}

void expect_ok(amble_status status, const char *file, int line) {
    if (status) expect(false, status->message, file, line);
}

void expect_near(double value, double wanted, double tolerance, const char *name, const char *file,
                 int line) {
    if (fabs(value - wanted) <= tolerance) return;
    fprintf(stderr, "%s:%d: %s is %.9g, not %.9g\n", file, line, name, value, wanted);
    exit(EXIT_FAILURE);
}
