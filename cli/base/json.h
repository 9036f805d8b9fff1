/* JSON text into a tree, within limits. */
#ifndef CLI_BASE_JSON_H
#define CLI_BASE_JSON_H

#include <jansson.h>

#include "base/input_limits.h"
#include "base/problem.h"

/* Null on failure, and then the problem names the line and column. */
json_t *json_parse_within(const char *text, size_t size, const Limits *limits, Problem *problem);

#endif
