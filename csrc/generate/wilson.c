/* Wilson's algorithm: loop-erased random walks, which make every spanning tree equally likely. */
#include "field.h"

/* Walks at random until it meets the maze. Each cell keeps only the way it was last left, which
 * erases the loops. */
static bool wander(mc_job *job, mc_field *field, uint8_t *ways_out, size_t cell)
{
    mc_bit_stream draws = field->draws;
    const uint8_t *cells = field->cells;
    size_t steps = 0;
    while (!(cells[cell] & MC_IN_MAZE)) {
        unsigned direction = mc_draw_bits(&draws, 2);
        if (cells[cell] >> direction & 1) {
            ways_out[cell] = (uint8_t)direction;
            cell = mc_neighbour(field, cell, direction);
        }
        if (!mc_pulse(job, steps++))
            return false;
    }
    field->draws = draws;
    return mc_tick(job, steps + 1);
}

static bool retrace(mc_job *job, const mc_field *field, const uint8_t *ways_out, size_t cell)
{
    for (bool arrived = false; !arrived;) {
        arrived = field->cells[mc_neighbour(field, cell, ways_out[cell])] & MC_IN_MAZE;
        cell = mc_join(field, cell, ways_out[cell]);
        if (!mc_advance(job, 1))
            return false;
    }
    return true;
}

bool mc_carve_wilson(mc_job *job, const mc_plan *plan)
{
    mc_field field;
    uint8_t *ways_out = mc_alloc(job, plan->rows, plan->cols);
    if (!ways_out || !mc_field_new(job, plan, &field))
        return false;
    for (size_t i = 0; i < plan->start_count; i++)
        field.cells[plan->starts[i]] |= MC_IN_MAZE;
    for (size_t cell = 0; cell < field.count; cell++) {
        bool waiting = field.cells[cell] & MC_EXITS && !(field.cells[cell] & MC_IN_MAZE);
        if (waiting &&
            !(wander(job, &field, ways_out, cell) && retrace(job, &field, ways_out, cell)))
            return false;
        if (!mc_pulse(job, cell))
            return false;
    }
    return mc_field_save(job, &field, plan);
}
