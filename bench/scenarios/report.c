#include "scenarios/report.h"

#include <stdio.h>

static const char *scenario_name;
static int rows, misses;

void report_begin(const char *scenario) { scenario_name = scenario; }

int targets_missed(void) { return misses; }

static void print_amount(double amount, const char *unit) {
    printf(" %.*f %s |", amount < 10 ? 2 : amount < 100 ? 1 : 0, amount, unit);
}

static void start_row(const char *what, double measured, const char *unit) {
    if (rows++ == 0)
        puts("| scenario | figure | measured | against | ratio | travel | target | met |\n"
             "|---|---|--:|--:|--:|--:|--:|---|");
    printf("| %s | %s |", scenario_name, what);
    scenario_name = "";
    print_amount(measured, unit);
}

static void end_row(double value, Target target) {
    if (target.at_most == 0 && target.at_least == 0) {
        puts(" | |");
    } else {
        bool is_ceiling = target.at_most > 0;
        bool met = is_ceiling ? value <= target.at_most : value >= target.at_least;
        misses += !met;
        printf(" %s %g | %s |\n", is_ceiling ? "≤" : "≥",
               is_ceiling ? target.at_most : target.at_least, met ? "yes" : "**no**");
    }
    fflush(stdout);
}

void report_figure(const char *what, double measured, const char *unit, Target target) {
    start_row(what, measured, unit);
    printf(" | | |");
    end_row(measured, target);
}

static void start_ratio_row(const char *what, double measured, double against, const char *unit) {
    start_row(what, measured, unit);
    print_amount(against, unit);
    printf(" %.2f |", measured / against);
}

void report_ratio(const char *what, double measured, double against, const char *unit,
                  Target target) {
    start_ratio_row(what, measured, against, unit);
    printf(" |");
    end_row(measured / against, target);
}

void report_costs(const char *what, Cost measured, Cost against, Target target) {
    start_ratio_row(what, measured.cpu_ns, against.cpu_ns, "ns");
    printf(" %.2f |", measured.travel / against.travel);
    end_row(measured.cpu_ns / against.cpu_ns, target);
}

void report_herds(const char *what, Herd *measured, Herd *against, Target target) {
    Cost costs[2];
    herds_measure((Herd *[]){measured, against}, 2, costs);
    report_costs(what, costs[0], costs[1], target);
    herd_free(measured);
    herd_free(against);
}
