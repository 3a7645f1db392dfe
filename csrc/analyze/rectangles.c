/* One pass down the rows. Each run of wall lengthens the rectangles above it that fit at its two
 * ends, and what is left of the run begins one new rectangle. A rectangle that meets the middle of
 * a run stops there, because going on would cut the run in two.
 *
 * With thin walls, that is one rectangle for each straight wall and one more for each crossing. */
#include "analyze.h"

#include "../grid/reading.h"

/* A rectangle that reaches the current row. */
typedef struct {
    size_t left, end, number;
} span;

typedef struct {
    span *above, *here;
    size_t above_count, here_count, passed; /* the spans above that earlier runs have passed */
    size_t count;
    const mc_rectangles *out; /* with no numbers, the rectangles are only counted */
} cover;

/* The first column from `col` on that is open, or that is wall. It is `cols` if there is none. */
static size_t next_column(const uint64_t *open, size_t cols, size_t col, bool is_open)
{
    for (; col < cols; col = col / 64 * 64 + 64) {
        uint64_t found = (is_open ? open[col / 64] : ~open[col / 64]) >> col % 64;
        if (found)
            return MC_MIN(col + mc_lowest_one(found), cols);
    }
    return cols;
}

/* The grid may have changed since it was counted, so there may be no room for this rectangle. */
static int32_t *numbers_of(const cover *c, size_t number)
{
    return number < c->out->count ? c->out->numbers + 4 * number : NULL;
}

static void lengthen(cover *c, span s)
{
    int32_t *numbers = numbers_of(c, s.number);
    if (numbers)
        numbers[2]++;
    c->here[c->here_count++] = s;
}

static void cover_run(cover *c, size_t row, size_t left, size_t end)
{
    while (c->passed < c->above_count && c->above[c->passed].left < left)
        c->passed++;
    size_t first = c->passed;
    while (c->passed < c->above_count && c->above[c->passed].end <= end)
        c->passed++;
    /* The spans from `first` up to `passed` lie within the run. */
    for (; first < c->passed && c->above[first].left == left; left = c->above[first++].end)
        lengthen(c, c->above[first]);
    size_t last = c->passed;
    while (last > first && c->above[last - 1].end == end)
        end = c->above[--last].left;
    if (left < end) {
        int32_t *numbers = numbers_of(c, c->count);
        if (numbers) {
            numbers[0] = (int32_t)row;
            numbers[1] = (int32_t)left;
            numbers[3] = (int32_t)(end - left);
        }
        lengthen(c, (span){left, end, c->count++});
    }
    for (; last < c->passed; last++)
        lengthen(c, c->above[last]);
}

static bool cover_rows(mc_job *job, const mc_grid *grid, uint64_t *open, cover *c)
{
    size_t cols = (size_t)grid->cols;
    c->count = c->here_count = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        *c = (cover){c->here, c->above, c->here_count, 0, 0, c->count, c->out};
        if (!mc_read_row(job, grid->squares + row * cols, cols, false, open))
            return false;
        for (size_t left, end = 0; (left = next_column(open, cols, end, false)) < cols;) {
            cover_run(c, row, left, end = next_column(open, cols, left, true));
            if (!mc_poll_after(job, 4))
                return false;
        }
        if (!mc_add_progress(job, cols))
            return false;
    }
    return true;
}

bool mc_cover_walls(mc_job *job, const mc_grid *grid, mc_rectangles *out)
{
    *out = (mc_rectangles){NULL, 0};
    cover c = {.out = out};
    uint64_t *open = mc_alloc(job, MC_CEIL_DIV(grid->cols, 64), sizeof *open);
    if (!open || !(c.above = mc_alloc(job, grid->cols, sizeof(span))) ||
        !(c.here = mc_alloc(job, grid->cols, sizeof(span))) || !cover_rows(job, grid, open, &c))
        return false;
    if (!c.count)
        return true;
    if (!(out->numbers = mc_alloc_result(job, out->count = c.count, 4 * sizeof *out->numbers)))
        return false;
    return cover_rows(job, grid, open, &c) &&
           (c.count == out->count || mc_fail(job, MC_BAD_SQUARE));
}
