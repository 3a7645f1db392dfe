/* Hunt-and-kill: walk until stuck, then resume at the first cell in reading order that is in the
 * maze and has a neighbour outside it.
 *
 * Scanning for that cell would take quadratic time. Instead, cells that may qualify are kept in
 * an ordered set. */
#include "../base/sets.h"
#include "field.h"

MC_INLINE bool carve(mc_job *job, const mc_plan *plan, mc_record *record)
{
    mc_field field = mc_field_new(job, plan);
    mc_ordered_set unfinished = {.floor = 0};
    if (!mc_ordered_set_new(job, &unfinished, plan->rows * plan->cols) || !field.cells)
        return false;
    for (size_t i = 0; i < plan->start_count; i++) {
        field.cells[plan->starts[i].cell] |= MC_IN_MAZE;
        mc_record_cell(record, plan->starts[i].cell);
        mc_add_item_if(&unfinished, plan->starts[i].cell, true);
        while (mc_has_items(&unfinished)) {
            size_t cell = mc_take_lowest(&unfinished);
            for (unsigned exits = mc_exits_outward(&field, cell); exits;) {
                mc_add_item_if(&unfinished, cell, exits & (exits - 1));
                unsigned direction = mc_choose_exit(&field, exits);
                mc_record_passage(record, cell, direction);
                cell = mc_neighbour(&field, cell, direction);
                exits = mc_exits_outward(&field, cell);
                mc_attach(&field, cell, mc_opposite(direction));
                if (!mc_add_progress(job, 1))
                    return false;
            }
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    return mc_field_save(job, field.cells, plan);
}

MC_RECORDING_CARVER(mc_carve_hunt_and_kill, carve)
