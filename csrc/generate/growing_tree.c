/* The growing tree: extend the newest active cell or, with probability `bias`, a random one.
 *
 * A random cell counts once for each way that it can still go. If all counted alike, dead ends
 * would peak at a bias of 0.85 and then fall.
 *
 * Taking a cell out of the middle of the list would cost its length. So a finished cell is struck
 * out in place, and the list is swept once most of it is struck out. */
#include "field.h"

#define STRUCK_OUT SIZE_MAX

static const uint8_t ways_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

typedef struct {
    size_t *cells;
    size_t length, struck_out;
} active_list;

MC_INLINE bool strike_out(mc_job *job, active_list *list, size_t place)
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

/* Random places in the list. A copy of the stream runs ahead, to fetch them into cache. */
typedef struct {
    mc_rng coins, places, ahead;
} picker;

MC_INLINE size_t random_place(const active_list *list, picker *random)
{
    for (;;) {
        MC_PREFETCH(list->cells + mc_below(&random->ahead, list->length));
        size_t place = (size_t)mc_below(&random->places, list->length);
        if (list->cells[place] != STRUCK_OUT)
            return place;
    }
}

bool mc_carve_growing_tree(mc_job *job, const mc_plan *plan)
{
    mc_field field = mc_field_new(job, plan);
    active_list list = {mc_alloc(job, plan->rows * plan->cols, sizeof(size_t)), 0, 0};
    if (!list.cells || !field.cells)
        return false;
    mc_rng places = mc_stream(plan->key, MC_FOR_PICKING);
    picker random = {mc_stream(plan->key, MC_FOR_BIAS), places, places};
    for (int lead = 0; lead < 6; lead++)
        mc_draw(&random.ahead);
    for (size_t i = 0; i < plan->start_count; i++) {
        field.cells[plan->starts[i]] |= MC_IN_MAZE;
        list.cells[list.length++] = plan->starts[i];
        while (list.length) {
            uint64_t coin = mc_draw(&random.coins);
            bool is_random = coin >> 32 < plan->recipe->bias;
            size_t place = is_random ? random_place(&list, &random) : list.length - 1;
            size_t cell = list.cells[place];
            unsigned exits = mc_exits_outward(&field, cell);
            unsigned ways = ways_in[exits];
            if (is_random & (ways != 0) & (ways <= (uint32_t)coin * (uint64_t)3 >> 32))
                continue;
            if (exits) {
                unsigned direction = mc_choose_exit(&field, exits);
                size_t neighbour = mc_neighbour(&field, cell, direction);
                mc_attach(&field, neighbour, mc_opposite(direction));
                list.cells[list.length++] = neighbour;
            }
            if (ways <= 1 && !strike_out(job, &list, place))
                return false;
            if (!mc_advance(job, exits != 0))
                return false;
        }
    }
    return mc_field_save(job, field.cells, plan);
}
