/* The squares of a trace, in the order in which they open. */
#ifndef MC_RECORD_H
#define MC_RECORD_H

#include "passages.h"

typedef struct {
    const mc_recipe *recipe;
    uint8_t *done; /* for each square: whether it is listed, or is wall in the end */
    size_t cols;
    int32_t *positions;
    size_t length;
} mc_record;

MC_INLINE uint8_t *mc_done_at(const mc_record *record, mc_position square)
{
    return record->done + (size_t)square.row * record->cols + (size_t)square.col;
}

MC_INLINE void mc_record_square(mc_record *record, mc_position square)
{
    if (*mc_done_at(record, square))
        return;
    *mc_done_at(record, square) = 1;
    record->positions[2 * record->length] = (int32_t)square.row;
    record->positions[2 * record->length++ + 1] = (int32_t)square.col;
}

/* This and the next do nothing if `record` is NULL. */
MC_INLINE void mc_record_cell(mc_record *record, size_t cell)
{
    if (MC_UNLIKELY(record != NULL))
        mc_record_square(record, mc_square_of(record->recipe, cell));
}

/* A cell, the passage and the cell beyond it. If only the far cell is open, they go backward. */
MC_INLINE void mc_record_passage(mc_record *record, size_t cell, unsigned direction)
{
    if (!MC_UNLIKELY(record != NULL))
        return;
    mc_position near = mc_square_of(record->recipe, cell);
    mc_position between = mc_beside(near, direction), far = mc_beside(between, direction);
    if (!*mc_done_at(record, far))
        mc_record_square(record, near);
    mc_record_square(record, between);
    mc_record_square(record, near);
    mc_record_square(record, far);
}

#endif
