/* Traces: one line of JSON for each character and tick. */
#ifndef CLI_RUN_TRACE_H
#define CLI_RUN_TRACE_H

#include <stdio.h>

#include "run/play.h"

/* Starts out all zero but for its stream. */
typedef struct Trace {
    FILE *stream;
    size_t used;
    char buffer[1 << 16];
} Trace;

/* Adds the tick that was just played. Errors are left in the stream. */
void trace_tick(Trace *trace, const Play *play);

void trace_flush(Trace *trace);

#endif
