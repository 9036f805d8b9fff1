/* What happened in a run, for a person to read. Its size does not grow with the run. */
#ifndef CLI_RUN_SUMMARY_H
#define CLI_RUN_SUMMARY_H

#include <stdio.h>

#include "run/play.h"

typedef struct Summary Summary;

/* Null if there is no memory. Freed with free. */
Summary *summary_create(const Scene *scene);

/* Takes in the tick that was just played. */
void summary_tick(Summary *summary, const Play *play);

void summary_print(const Summary *summary, const Play *play, FILE *stream);

#endif
