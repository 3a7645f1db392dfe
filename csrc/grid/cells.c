/* Memory for passages and for sets of cells, and the flood that takes a region out of a set. */
#include "cells.h"
#include "passages.h"

bool mc_passages_new(mc_job *job, mc_passages *passages, size_t rows, size_t cols)
{
    mc_strip *memory = mc_alloc(job, mc_strips_needed(rows, cols), sizeof *memory);
    if (memory)
        *passages = mc_passages_in(memory, rows, cols);
    return memory != NULL;
}

uint8_t *mc_new_board(mc_job *job, const mc_passages *passages)
{
    enum { AT_ONCE = 1 << 16 };
    /* A row's padding is overwritten by the next row. */
    uint8_t *board = mc_alloc(job, (uint64_t)(passages->rows + 2) * passages->cols + 32, 1);
    for (size_t row = 0; board && row < passages->rows; row++) {
        for (size_t col = 0; col < passages->cols; col += AT_ONCE) {
            mc_passages part = mc_passages_part(passages, row, col, 1, AT_ONCE);
            MC_ON(job->cpu, mc_spell_exits)(&part, board + (row + 1) * passages->cols + col, 0);
            if (!mc_poll_after(job, part.cols / 8 + 1))
                return NULL;
        }
    }
    return board ? board + passages->cols : NULL;
}

bool mc_cells_new(mc_job *job, mc_cells *cells, size_t rows, size_t cols)
{
    uint64_t *memory = mc_alloc(job, mc_words_needed(rows, cols), sizeof *memory);
    if (memory)
        *cells = mc_cells_in(memory, rows, cols);
    return memory != NULL;
}

bool mc_cells_copy(mc_job *job, mc_cells *copy, const mc_cells *cells)
{
    return mc_cells_new(job, copy, cells->rows, cells->cols) &&
           mc_copy(job, copy->words, cells->words,
                   cells->rows * cells->stride * sizeof *cells->words);
}

/* Cells that have been removed, and whose neighbours in other words have yet to be. */
typedef struct mc_flood_step {
    size_t word;
    uint64_t cells;
} step;

/* All that is joined to `seeds` within a word. Bit i of `links` joins cells i and i + 1. */
MC_INLINE uint64_t spread(uint64_t seeds, uint64_t links)
{
    seeds |= ((seeds & links) + links) ^ links; /* a carry runs east along the links */
    for (int reach = 1; reach < 64; reach *= 2) {
        seeds |= seeds >> reach & links;
        links &= links >> reach;
    }
    return seeds;
}

/* `word` may be one of those before the first, which are empty. */
MC_INLINE step *take(const mc_flood *flood, step *tail, size_t word, uint64_t seeds)
{
    uint64_t *cells = flood->cells.words + (ptrdiff_t)word;
    if (!(seeds & *cells))
        return tail;
    uint64_t links = *cells & *cells >> 1 & (flood->links ? flood->links[word].east : UINT64_MAX);
    *tail = (step){word, links == UINT64_MAX >> 1 ? UINT64_MAX : spread(seeds & *cells, links)};
    *cells ^= tail->cells;
    return tail + 1;
}

MC_INLINE step *take_neighbours(const mc_flood *flood, step *tail, step from)
{
    size_t word = from.word, stride = flood->cells.stride;
    uint64_t north = from.cells, south = from.cells, east = from.cells >> 63,
             west = from.cells << 63;
    if (flood->links) {
        const mc_strip *links = flood->links + word;
        north &= (links - stride)->south;
        south &= links->south;
        east &= links->east >> 63;
        west &= links[-1].east;
    } else if (flood->cells.cols % 64 == 0) { /* one row's end touches the next row's start */
        const uint64_t *cells = flood->cells.words + word;
        east = east & cells[1] && word % stride != stride - 1;
        west = west & cells[-1] && word % stride != 0 ? west : 0;
    }
    tail = take(flood, take(flood, tail, word - stride, north), word + stride, south);
    return take(flood, take(flood, tail, word - 1, west), word + 1, east);
}

/* Frees at least half of the queue: drops what is done with, and grows it if need be. */
MC_INLINE bool make_room(mc_job *job, mc_flood *flood, size_t head, size_t waiting)
{
    step *queue = flood->queue;
    if (waiting >= flood->capacity / 2) {
        flood->capacity = MC_MAX(4 * flood->capacity, (size_t)64);
        if (!(queue = mc_alloc_sparse(job, flood->capacity, sizeof *queue)))
            return false;
    }
    if (waiting)
        memmove(queue, flood->queue + head, waiting * sizeof *queue);
    flood->queue = queue;
    return true;
}

size_t mc_remove_region(mc_job *job, mc_flood *flood, size_t row, size_t col)
{
    mc_flood own = *flood; /* a store to a cell cannot change a local copy */
    if (!own.queue && !make_room(job, &own, 0, 0))
        return 0;
    take(&own, own.queue, row * own.cells.stride + col / 64, (uint64_t)1 << col % 64);
    size_t size = 0;
    for (size_t head = 0, tail = 1, turn = 0; head < tail; turn++) {
        step from = own.queue[head++];
        if (tail + 4 > own.capacity) {
            if (!make_room(job, &own, head, tail -= head))
                return 0;
            head = 0;
        }
        tail = (size_t)(take_neighbours(&own, own.queue + tail, from) - own.queue);
        size += from.cells == UINT64_MAX ? 64 : mc_count_ones(from.cells);
        own.first_word = MC_MIN(own.first_word, from.word);
        own.last_word = MC_MAX(own.last_word, from.word);
        if (!mc_poll_in_loop(job, turn))
            return 0;
    }
    *flood = own;
    return mc_poll_after(job, size / 16 + 2) ? size : 0;
}
