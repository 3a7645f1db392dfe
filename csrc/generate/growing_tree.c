/* The growing tree: extend the newest active cell or, with probability `bias`, a random one.
 *
 * Taking a cell out of the middle of the list would cost its length. So a finished cell is struck
 * out in place, and the list is swept once most of it is struck out. */
#include "field.h"

#define STRUCK_OUT SIZE_MAX

typedef struct {
    size_t *cells;
    size_t length, struck_out;
} active_list;

static bool strike_out(mc_job *job, active_list *list, size_t place)
{
    list->cells[place] = STRUCK_OUT;
    list->struck_out++;
    for (; list->length && list->cells[list->length - 1] == STRUCK_OUT; list->length--)
        list->struck_out--;
    if (2 * list->struck_out <= list->length)
        return mc_tick(job, 1);
    size_t kept = 0;
    for (size_t i = 0; i < list->length; i++) {
        list->cells[kept] = list->cells[i];
        kept += list->cells[i] != STRUCK_OUT;
        if (!mc_pulse(job, i))
            return false;
    }
    *list = (active_list){list->cells, kept, 0};
    return true;
}

static size_t pick(const active_list *list, mc_rng *picks, uint64_t bias)
{
    size_t place = list->length - 1;
    if (bias && mc_draw(picks) >> 32 < bias) {
        do
            place = (size_t)mc_below(picks, list->length);
        while (list->cells[place] == STRUCK_OUT);
    }
    return place;
}

bool mc_carve_growing_tree(mc_job *job, const mc_plan *plan)
{
    mc_field field;
    active_list list = {mc_alloc_sparse(job, plan->rows * plan->cols, sizeof(size_t)), 0, 0};
    if (!list.cells || !mc_field_new(job, plan, &field))
        return false;
    mc_rng picks = mc_stream(plan->key, MC_FOR_PICKING);
    for (size_t i = 0; i < plan->start_count; i++) {
        field.cells[plan->starts[i]] |= MC_IN_MAZE;
        list.cells[list.length++] = plan->starts[i];
        while (list.length) {
            size_t place = pick(&list, &picks, plan->recipe->bias), cell = list.cells[place];
            unsigned exits = mc_exits_outward(&field, cell);
            if (exits)
                list.cells[list.length++] = mc_join(&field, cell, mc_choose_exit(&field, exits));
            if (!(exits ? mc_advance(job, 1) : strike_out(job, &list, place)))
                return false;
        }
    }
    return mc_field_save(job, &field, plan);
}
