/* Makes the counts and types of a def those of its arrays, so that Amble reads past none. */
#include "library/types.h"

static bool is_absent_or(const void *array, double length) {
    return !array || (double)array_length(array) == length;
}

const char *complete_amble_points(void *value) {
    amble_points *points = value;
    *points = (amble_points){points->data, array_length(points->data), 0, AMBLE_DOUBLE};
    return NULL;
}

const char *complete_amble_mesh_def(void *value) {
    amble_mesh_def *def = value;
    size_t corners = def->indices ? array_length(def->indices) : def->vertices.count;
    def->index_type = AMBLE_UINT32;
    def->triangle_count = corners / 3;
    if (corners % 3) return "needs three corners a triangle";
    return is_absent_or(def->materials, (double)def->triangle_count)
               ? NULL
               : "needs one material a triangle";
}

const char *complete_amble_heightfield_def(void *value) {
    amble_heightfield_def *def = value;
    def->type = AMBLE_DOUBLE;
    if (!is_absent_or(def->heights, (double)def->columns * def->rows))
        return "needs columns * rows heights";
    return is_absent_or(def->materials, (def->columns - 1.0) * (def->rows - 1.0))
               ? NULL
               : "needs one material a cell";
}

const char *complete_amble_sdf_def(void *value) {
    amble_sdf_def *def = value;
    def->type = AMBLE_DOUBLE;
    double samples = (double)def->counts[0] * def->counts[1] * def->counts[2];
    return is_absent_or(def->values, samples) ? NULL : "needs as many values as its counts make";
}

const char *complete_amble2_chain_def(void *value) {
    amble2_chain_def *def = value;
    def->count = array_length(def->points);
    return is_absent_or(def->materials, (double)def->count - !def->loop)
               ? NULL
               : "needs one material a segment";
}
