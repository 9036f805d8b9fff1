/* The subcommands, and what they share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <getopt.h>

#include "base/problem.h"

enum { EXIT_CANNOT_WRITE = 1, EXIT_BAD_INPUT = 2 };

/* Each takes the arguments from its own name on, and returns the exit status. */
int command_run(int count, char **arguments);
int command_explore(int count, char **arguments);

/* These print one line on standard error, and return the status to exit with. */
int complain(int status, const char *format, ...) PRINTF_LIKE(2);
int complain_of_writing(const char *path);

/* getopt_long, which returns '?' after complaining of an unknown or incomplete option. */
int next_option(int count, char **arguments, const struct option *options);

/* The one argument that is left after the options; null after a complaint. */
const char *only_operand(int count, char **arguments, const char *what);

#endif
