/* The search's kernel: visits squares from the queue. See analyze/search.h.
 *
 * All four neighbours are written to the queue, and the tail moves past those that are unseen, so
 * a maze costs no mispredicted branch. A square is marked when it is visited, not when it is
 * queued: one store in place of four. Where routes meet it is queued again, and skipped. */
#include "../analyze/search.h"

MC_STEP size_t is_unseen(const uint64_t *unseen, size_t place)
{
    return unseen[place / 64] >> place % 64 & 1;
}

MC_STEP void visit_squares(mc_search *search, size_t visits, int32_t *distances, uint64_t *thirds)
{
    uint64_t *unseen = search->unseen;
    size_t *queue = search->queue, stride = search->stride, target = search->target;
    size_t head = search->head, tail = search->tail, end = head + visits;
    size_t level = search->level, level_end = search->level_end;
    size_t last = search->last, last_level = search->last_level;
    double rows_a_place = 1.0 / (double)stride; /* exact enough below 2**50 places */
    for (; head < MC_MIN(tail, end); head++) {
        level += head == level_end;
        level_end = head == level_end ? tail : level_end;
        size_t place = queue[head];
        if (MC_UNLIKELY(!is_unseen(unseen, place)))
            continue;
        queue[tail] = place - stride;
        tail += is_unseen(unseen, place - stride);
        queue[tail] = place + 1;
        tail += is_unseen(unseen, place + 1);
        queue[tail] = place + stride;
        tail += is_unseen(unseen, place + stride);
        queue[tail] = place - 1;
        tail += is_unseen(unseen, place - 1);
        unseen[place / 64] ^= (uint64_t)1 << place % 64;
        last = place;
        last_level = level;
        if (distances) {
            size_t row = (size_t)(ptrdiff_t)(((double)(ptrdiff_t)place + 0.5) * rows_a_place);
            distances[place - row - (stride - 1)] = (int32_t)level;
        } else if (thirds) {
            thirds[place / 32] |= (uint64_t)(1 + level % 3) << place % 32 * 2;
            if (MC_UNLIKELY(place == target))
                tail = head + 1;
        }
    }
    search->head = head;
    search->tail = tail;
    search->level = level;
    search->level_end = level_end;
    search->last = last;
    search->last_level = last_level;
}

/* The queue has room for four more places for each visit. */
MC_KERNEL void spread_front(mc_search *search, size_t visits)
{
    if (search->distances)
        visit_squares(search, visits, search->distances, NULL);
    else if (search->thirds)
        visit_squares(search, visits, NULL, search->thirds);
    else
        visit_squares(search, visits, NULL, NULL);
}
