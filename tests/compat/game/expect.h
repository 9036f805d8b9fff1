/* The game's checks. One that fails says where and why, and ends the program. */
#ifndef COMPAT_EXPECT_H
#define COMPAT_EXPECT_H

#include <amble/amble.h>

#define DT (1.0 / 60)
/* The default gap between a body and what it rests on or against. */
#define SKIN 0.01
/* How near a body must come to where the geometry puts it. */
#define MILLIMETRE 0.001
/* No one thing that a bot does takes this many ticks. */
#define PATIENCE 600

#define EXPECT(claim) expect(claim, #claim, __FILE__, __LINE__)
#define EXPECT_OK(call) expect_ok(call, __FILE__, __LINE__)
#define EXPECT_NEAR(value, wanted, tolerance)                                                      \
    expect_near(value, wanted, tolerance, #value, __FILE__, __LINE__)

void expect(bool holds, const char *claim, const char *file, int line);
void expect_ok(amble_status status, const char *file, int line);
void expect_near(double value, double wanted, double tolerance, const char *name, const char *file,
                 int line);

#endif
