/* The walls of a maze of `division`, in the order of its cuts. A trace has the door of each cut,
 * and the cut runs from its door to the earlier cuts on both sides. */
#include "trace.h"

typedef struct {
    const mc_grid *maze;
    mc_position first, last; /* cells */
    uint8_t *is_cut;
    int32_t *end;
} cutter;

static uint8_t *uncut_at(const cutter *c, int64_t row, int64_t col)
{
    bool is_inside = row >= (int64_t)c->first.row && row <= (int64_t)c->last.row &&
                     col >= (int64_t)c->first.col && col <= (int64_t)c->last.col;
    uint8_t *mark = is_inside ? c->is_cut + row * (int64_t)c->maze->cols + col : NULL;
    return mark && !*mark ? mark : NULL;
}

/* Returns the length of the cut. */
static uint64_t cut_through(cutter *c, int64_t row, int64_t col, bool is_level)
{
    uint64_t length = 0;
    while (uncut_at(c, row - !is_level, col - is_level))
        row -= !is_level, col -= is_level;
    for (uint8_t *mark; (mark = uncut_at(c, row, col)); row += !is_level, col += is_level) {
        *mark = 1;
        length++;
        if (c->maze->squares[mark - c->is_cut]) {
            *c->end++ = (int32_t)row;
            *c->end++ = (int32_t)col;
        }
    }
    return length;
}

bool mc_list_cuts(mc_job *job, const mc_grid *maze, mc_position first, mc_position last,
                  const mc_route *order, mc_route *walls)
{
    cutter c = {maze, first, last, mc_alloc(job, maze->rows * maze->cols, 1), NULL};
    if (!c.is_cut)
        return false;
    c.end = walls->positions;
    for (size_t i = 0; i < order->length; i++) {
        int64_t row = order->positions[2 * i], col = order->positions[2 * i + 1];
        bool is_level = (uint64_t)row % 2 != first.row, is_upright = (uint64_t)col % 2 != first.col;
        bool is_door = is_level != is_upright && uncut_at(&c, row, col);
        if (!mc_poll_after(job, 1 + (is_door ? cut_through(&c, row, col, is_level) : 0)))
            return false;
    }
    walls->length = (uint64_t)(c.end - walls->positions) / 2;
    return true;
}
