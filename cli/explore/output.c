#include "explore/output.h"

#include <errno.h>
#include <string.h>

#include "base/number.h"

static bool cannot_write(const Output *output, Problem *problem) {
    return problem_set(problem, "%s: cannot write: %s", output->path, strerror(errno));
}

void output_name(Output *output, const Brief *brief, const char *name) {
    int size = snprintf(output->path, sizeof output->path, "%s/%s", brief->folder, name);
    if ((size_t)size >= sizeof output->path) output->path[0] = 0;
}

bool output_open(Output *output, const Brief *brief, const char *name, Problem *problem) {
    output_name(output, brief, name);
    output->stream = fopen(output->path, "wb");
    return output->stream || cannot_write(output, problem);
}

bool output_close(Output *output, Problem *problem) {
    bool written = !ferror(output->stream);
    return (fclose(output->stream) == 0 && written) || cannot_write(output, problem);
}

void output_number(Output *output, const char *before, double value) {
    char text[NUMBER_ROOM];
    *number_write(text, value) = 0;
    fprintf(output->stream, "%s%s", before, text);
}

void output_vector(Output *output, const char *before, amble_vec3 vector) {
    fputs(before, output->stream);
    output_number(output, "[", vector.x);
    output_number(output, ", ", vector.y);
    output_number(output, ", ", vector.z);
    fputs("]", output->stream);
}
