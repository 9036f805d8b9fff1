/* The scenarios. Each prints its rows through report.h; main.c says what each measures. */
#ifndef BENCH_SCENARIOS_H
#define BENCH_SCENARIOS_H

#include <stddef.h>

/* An amount of work: a tenth of it under --quick. */
size_t scaled(size_t amount);

void scenario_shapes(void);
void scenario_methods(void);
void scenario_history(void);
void scenario_box(void);
void scenario_turned(void);
void scenario_idle(void);
void scenario_moving(void);
void scenario_heightfield(void);
void scenario_voxels(void);
void scenario_voxel_memory(void);
void scenario_planar(void);
void scenario_solid(void);
void scenario_crowd(void);
void scenario_mesh_memory(void);
void scenario_build(void);
void scenario_tail(void);
void scenario_corner(void);
void scenario_hitches(void);

#endif
