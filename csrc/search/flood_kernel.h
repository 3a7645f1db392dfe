#include "../simd/primitives.h"
#include "flood.h"

MC_STEP size_t is_unseen(const uint64_t *unseen, size_t place)
{
    return unseen[place / 64] >> place % 64 & 1;
}

/* Where a place is in the grid. `rows_per_place` is 1 / stride: exact enough below 2**50 places. */
MC_STEP size_t offset_of(size_t place, size_t stride, double rows_per_place)
{
    size_t row = (size_t)(ptrdiff_t)(((double)(ptrdiff_t)place + 0.5) * rows_per_place);
    return place - row - (stride - 1);
}

/* All four neighbours are written to the queue, and the tail moves past those that are unseen, so
 * a maze costs no mispredicted branch. A square is marked when it is visited, not when it is
 * queued: one store in place of four. Where routes meet it is queued again, and skipped. */
MC_STEP void visit_squares(mc_search *search, size_t visits, int32_t *distances, uint64_t *thirds)
{
    uint64_t *unseen = search->unseen;
    size_t *queue = search->queue, stride = search->stride, target = search->target;
    size_t head = search->head, tail = search->tail, end = head + visits;
    size_t level = search->level, level_end = search->level_end;
    size_t last = search->last, last_level = search->last_level;
    double rows_per_place = 1.0 / (double)stride;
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
        last = level > last_level ? place : MC_MIN(place, last);
        last_level = level;
        if (distances) {
            distances[offset_of(place, stride, rows_per_place)] = (int32_t)level;
        } else if (thirds) {
            thirds[place / 32] |= (uint64_t)(1 + level % 3) << place % 32 * 2;
            if (MC_UNLIKELY(place == target)) {
                search->target = MC_NO_PLACE;
                tail = head + 1;
            }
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
void MC_KERNEL(mc_visit_queue)(mc_search *search, size_t visits)
{
    if (search->distances)
        visit_squares(search, visits, search->distances, NULL);
    else if (search->thirds)
        visit_squares(search, visits, NULL, search->thirds);
    else
        visit_squares(search, visits, NULL, NULL);
}

/* Without loops, any order of visits gives the shortest distances. Following each corridor to its
 * end keeps the place in a register and the writes in cache. False on meeting a loop. */
bool MC_KERNEL(mc_follow_corridors)(mc_search *search, size_t visits)
{
    uint64_t *unseen = search->unseen;
    int32_t *distances = search->distances;
    size_t *stack = search->queue, top = search->tail, stride = search->stride;
    double rows_per_place = 1.0 / (double)stride;
    size_t level = stack[--top], place = stack[--top];
    for (; visits > 0; visits--) {
        uint64_t own = unseen[place / 64], bit = (uint64_t)1 << place % 64;
        if (MC_UNLIKELY(!(own & bit)))
            return false;
        size_t north = is_unseen(unseen, place - stride), east = is_unseen(unseen, place + 1);
        size_t south = is_unseen(unseen, place + stride), west = is_unseen(unseen, place - 1);
        unseen[place / 64] = own ^ bit;
        distances[offset_of(place, stride, rows_per_place)] = (int32_t)level++;
        if (!MC_UNLIKELY(north + east + south + west != 1)) {
            place += east - west + (stride & (0 - south)) - (stride & (0 - north));
            continue;
        }
        const size_t ways[4] = {north, east, south, west};
        const size_t steps[4] = {0 - stride, 1, stride, SIZE_MAX};
        for (int way = 0; way < 4; way++) {
            stack[top] = place + steps[way];
            stack[top + 1] = level;
            top += 2 * ways[way];
        }
        if (MC_UNLIKELY(top == 0)) {
            search->tail = 0;
            return true;
        }
        level = stack[--top];
        place = stack[--top];
    }
    stack[top++] = place;
    stack[top++] = level;
    search->tail = top;
    return true;
}
