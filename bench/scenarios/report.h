/* The one Markdown table that all scenarios print into. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "scenarios/herd.h"

/* All zero is no target. */
typedef struct Target {
    double at_most, at_least;
} Target;

#define NO_TARGET ((Target){0, 0})
#define AT_MOST(limit) ((Target){.at_most = (limit)})
#define AT_LEAST(limit) ((Target){.at_least = (limit)})

/* Names the scenario of the rows that follow. */
void report_begin(const char *scenario);

void report_figure(const char *what, double measured, const char *unit, Target target);

/* The target is for measured / against. */
void report_ratio(const char *what, double measured, double against, const char *unit,
                  Target target);

/* The ratio of CPU time, with that of travel, which shows whether the two did as much work. */
void report_costs(const char *what, Cost measured, Cost against, Target target);

/* Measures two herds, reports their costs, and frees them. */
void report_herds(const char *what, Herd *measured, Herd *against, Target target);

int targets_missed(void);

#endif
