#include "support/check.h"

#include <string.h>

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    if (fabs(got - want) <= tolerance) return;
    print_error("%s is %.17g, not %.17g within %g\n", what, got, want, tolerance);
    _fail(file, line);
}

void check_at(Vec3 got, Vec3 want, double tolerance, const char *what, const char *file, int line) {
    if (v_distance(got, want) <= tolerance) return;
    print_error("%s is (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g) within %g\n", what, got.x,
                got.y, got.z, want.x, want.y, want.z, tolerance);
    _fail(file, line);
}

void check_ok(amble_status status, const char *what, const char *file, int line) {
    if (!status) return;
    print_error("%s failed: %s\n", what, status->message);
    _fail(file, line);
}

void check_fails(amble_status status, amble_error_code code, const char *words, const char *what,
                 const char *file, int line) {
    if (status && status->code == code && strstr(status->message, words)) return;
    print_error("%s gave \"%s\", not an error %d about \"%s\"\n", what,
                status ? status->message : "success", (int)code, words);
    _fail(file, line);
}
