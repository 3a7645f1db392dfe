/* Opens walls to remove a share of the dead ends. */
#ifndef MC_BRAID_H
#define MC_BRAID_H

#include "../base/rng.h"
#include "record.h"

typedef struct {
    const mc_passages *maze, *allowed; /* as for mc_possible_exits */
    uint64_t share;
    mc_rng rng;
    mc_record *record; /* NULL outside a trace */
} mc_braiding;

bool mc_braid_passages(mc_job *job, mc_braiding braiding);

#endif
