#include "glue.h"

#include <stdlib.h>
#include <time.h>

/* The library reads the clock only to tell its worlds apart. A count does that with no import. */
int timespec_get(struct timespec *time, int base) {
    static time_t readings;
    *time = (struct timespec){.tv_sec = ++readings};
    return base;
}

void *amble_js_allocate(size_t size) { return malloc(size); }

void amble_js_free(void *memory) { free(memory); }

void amble_js_hook_filter(amble_filter *filter, bool accept, bool role_of) {
    filter->accept = accept ? host_accept : NULL;
    filter->role_of = role_of ? host_role_of : NULL;
}

void amble_js_hook_sdf(amble_sdf_def *def) {
    def->distance = host_distance;
    def->release = host_release;
}

static bool read_cell(void *context, amble_cell cell, uint16_t *material) {
    int32_t answer = host_read_cell(context, cell.x, cell.y, cell.z);
    if (answer >= 0) *material = (uint16_t)answer;
    return answer >= 0;
}

void amble_js_hook_voxels(amble_voxels_def *def) {
    def->read = read_cell;
    def->release = host_release;
}

void amble_js_hook_source(amble_source_def *def) {
    def->gather = host_gather;
    def->release = host_release;
}

static bool plan_in_host(amble_tick *tick, void *context) { return host_plan(context, tick); }
static void after_in_host(amble_tick *tick, void *context) { host_after(context, tick); }

void amble_js_hook_move(amble_custom_move *move, bool plan, bool after) {
    move->plan = plan ? plan_in_host : NULL;
    move->after = after ? after_in_host : NULL;
}

void amble_js_hook_draw(amble_draw *draw) {
    draw->line = host_line;
    draw->text = host_text;
}

void amble2_js_hook_draw(amble2_draw *draw) {
    draw->line = host_line2d;
    draw->text = host_text2d;
}
