/* Prim's algorithm by cells: a random cell next to the maze joins a random neighbour inside it. */
#include "field.h"

/* Every cell in the frontier gets attached in the end, so that bit can mark them. */
enum { IN_FRONTIER = MC_ATTACHED };

/* Returns the frontier's new length. It writes one place past that, to save a branch. */
static size_t extend_frontier(const mc_field *field, size_t cell, size_t *frontier, size_t length)
{
    unsigned exits = field->cells[cell];
    for (unsigned direction = 0; direction < 4; direction++) {
        uint8_t *neighbour = field->cells + (ptrdiff_t)mc_neighbour(field, cell, direction);
        unsigned is_new = exits >> direction & !(*neighbour & (IN_FRONTIER | MC_IN_MAZE));
        *neighbour |= (uint8_t)(is_new * IN_FRONTIER);
        frontier[length] = mc_neighbour(field, cell, direction);
        length += is_new;
    }
    return length;
}

MC_INLINE bool carve(mc_job *job, const mc_plan *plan, mc_record *record)
{
    mc_field field = mc_field_new(job, plan);
    size_t *frontier = mc_alloc(job, plan->rows * plan->cols, sizeof *frontier);
    if (!frontier || !field.cells)
        return false;
    mc_rng picks = mc_stream(plan->key, MC_FOR_PICKING);
    for (size_t i = 0; i < plan->start_count; i++) {
        field.cells[plan->starts[i].cell] |= MC_IN_MAZE;
        mc_record_cell(record, plan->starts[i].cell);
        for (size_t length = extend_frontier(&field, plan->starts[i].cell, frontier, 0);
             length > 0;) {
            size_t place = (size_t)mc_below(&picks, length), cell = frontier[place];
            frontier[place] = frontier[--length];
            unsigned inward = mc_choose_exit(&field, mc_exits_inward(&field, cell));
            mc_attach(&field, cell, inward);
            mc_record_passage(record, cell, inward);
            length = extend_frontier(&field, cell, frontier, length);
            if (!mc_add_progress(job, 1))
                return false;
        }
    }
    return mc_field_save(job, field.cells, plan);
}

MC_RECORDING_CARVER(mc_carve_prim, carve)
