/* Files in the folder of results. */
#ifndef CLI_EXPLORE_OUTPUT_H
#define CLI_EXPLORE_OUTPUT_H

#include <limits.h>

#include "explore/site.h"

typedef struct Output {
    FILE *stream;
    char path[PATH_MAX];
} Output;

void output_name(Output *output, const Brief *brief, const char *name);

/* A problem names the file. */
bool output_open(Output *output, const Brief *brief, const char *name, Problem *problem);
bool output_close(Output *output, Problem *problem);

/* Writes `before`, then a value as JSON that reads back as the same bits. */
void output_number(Output *output, const char *before, double value);
void output_vector(Output *output, const char *before, amble_vec3 vector);

#endif
