/* Breadth-first search over the cells of a maze that has loops. It makes half as many visits as one
 * over squares, and a visit reads one byte.
 *
 * A cell's byte has its exits and, once it is visited, 1 + its level modulo 3. An entry of a level
 * is four times a cell's place, plus the way by which it was entered. */
#include "flood.h"

enum { THIRD_SHIFT = 4, FIRST_CAPACITY = 1 << 10 };

typedef struct {
    uint8_t *board;
    size_t cols, offsets[4];
    size_t *entries, *next, count, next_count, capacity;
    size_t level, target;
    /* For distances. A cell's square is `first_square` + 2 * its place + its row * `row_excess`. */
    int32_t *distances, first_steps;
    size_t first_square, row_excess, square_offsets[4];
} cell_search;

/* Where routes meet, a cell is entered twice, and the first visit is the one that counts. */
MC_INLINE void visit_cells(cell_search *state, size_t first, size_t end, bool writes_distances)
{
    const cell_search s = *state;
    size_t count = s.next_count;
    const unsigned third = (unsigned)(1 + s.level % 3) << THIRD_SHIFT;
    const int32_t steps = s.first_steps + 2 * (int32_t)s.level;
    const double rows_per_place = 1.0 / (double)s.cols;
    for (size_t k = first; k < end; k++) {
        size_t place = s.entries[k] / 4;
        unsigned back = mc_opposite(s.entries[k] % 4), cell = s.board[place];
        int32_t *own = NULL, *behind = NULL;
        if (writes_distances) {
            size_t row = (size_t)(ptrdiff_t)(((double)(ptrdiff_t)place + 0.5) * rows_per_place);
            own = s.distances + (s.first_square + 2 * place + row * s.row_excess);
            behind = own + (ptrdiff_t)s.square_offsets[back];
            /* The next level writes to these rows, which are seldom in cache. */
            for (int rows = -2; rows <= 2; rows += 1 + (rows == -1))
                MC_PREFETCH(
                    (const void *)((uintptr_t)own +
                                   (size_t)rows * s.square_offsets[MC_SOUTH] * sizeof *own));
        }
        if (MC_UNLIKELY(cell >> THIRD_SHIFT)) {
            if (writes_distances && *behind < 0)
                *behind = steps - 1;
            continue;
        }
        s.board[place] = (uint8_t)(cell | third);
        if (writes_distances) {
            *own = steps;
            *behind = steps - 1;
        }
        cell &= ~(1u << back);
        for (unsigned way = 0; way < 4; way++) {
            s.next[count] = 4 * (place + s.offsets[way]) + way;
            count += cell >> way & 1;
        }
    }
    state->next_count = count;
}

static bool make_room(mc_job *job, cell_search *s)
{
    size_t *old = s->entries;
    s->capacity = MC_MAX(8 * s->count, (size_t)FIRST_CAPACITY);
    return (s->next = mc_alloc_sparse(job, s->capacity, sizeof *old)) != NULL &&
           (s->entries = mc_alloc_sparse(job, s->capacity, sizeof *old)) != NULL &&
           mc_copy(job, s->entries, old, s->count * sizeof *old);
}

static size_t place_of(const cell_search *s, mc_position cell)
{
    return (size_t)(cell.row * s->cols + cell.col);
}

/* Leaves `level` at that of the target, if it is reached. A target of SIZE_MAX is none. */
static bool flood_cells(mc_job *job, const mc_cell_maze *maze, mc_position source, cell_search *s)
{
    if (!(s->board = mc_new_board(job, &maze->passages)))
        return false;
    size_t firsts[4], place = place_of(s, source);
    for (unsigned way = 0; way < 4; way++) {
        s->offsets[way] = mc_rows_toward(way) * s->cols + mc_cols_toward(way);
        firsts[s->count] = 4 * (place + s->offsets[way]) + way;
        s->count += s->board[place] >> way & 1;
    }
    s->board[place] |= 1 << THIRD_SHIFT;
    s->entries = firsts;
    if (!make_room(job, s))
        return false;
    while (s->count > 0 && (s->target == SIZE_MAX || !(s->board[s->target] >> THIRD_SHIFT))) {
        if (4 * s->count > s->capacity && !make_room(job, s))
            return false;
        s->level++;
        for (size_t first = 0, end; first < s->count; first = end) {
            end = MC_MIN(first + MC_POLL_WORK, s->count);
            if (s->distances)
                visit_cells(s, first, end, true);
            else
                visit_cells(s, first, end, false);
            if (!mc_add_progress(job, 4 * (end - first)))
                return false;
        }
        size_t *spare = s->entries;
        s->entries = s->next;
        s->next = spare;
        s->count = s->next_count;
        s->next_count = 0;
    }
    return true;
}

bool mc_is_cell_or_stub(const mc_cell_maze *maze, mc_position square)
{
    mc_anchor anchor;
    return mc_anchor_of(maze, square, &anchor) && anchor.way == MC_NO_DIRECTION;
}

bool mc_route_through_cells(mc_job *job, const mc_cell_maze *maze, mc_pair ends, mc_ties ties,
                            mc_ways *route)
{
    mc_anchor from, to;
    mc_anchor_of(maze, ends.start, &from);
    mc_anchor_of(maze, ends.goal, &to);
    cell_search s = {.cols = maze->passages.cols};
    size_t place = s.target = place_of(&s, from.cell);
    if (!flood_cells(job, maze, to.cell, &s))
        return false;
    if (!(s.board[place] >> THIRD_SHIFT))
        return true;
    route->steps = from.steps + 2 * (uint64_t)s.level + to.steps;
    if (!mc_allocate_ways(job, route))
        return false;
    uint8_t *ways = route->ways;
    if (from.steps)
        *ways++ = (uint8_t)mc_way_toward(ends.start, mc_square_of_cell(maze, from.cell));
    for (size_t level = s.level; level-- > 0; ways += 2) {
        unsigned nearer = 0;
        for (unsigned way = 0; way < 4; way++)
            nearer |= (unsigned)(s.board[(ptrdiff_t)(place + s.offsets[way])] >> THIRD_SHIFT ==
                                 1 + level % 3)
                      << way;
        ways[0] = ways[1] = (uint8_t)mc_preferred(ties, nearer & s.board[place]);
        place += s.offsets[*ways];
        if (!mc_poll_in_loop(job, level))
            return false;
    }
    if (to.steps)
        *ways = (uint8_t)mc_way_toward(mc_square_of_cell(maze, to.cell), ends.goal);
    return true;
}

bool mc_distances_through_cells(mc_job *job, const mc_squares *grid, const mc_cell_maze *maze,
                                mc_position start, int32_t *distances)
{
    mc_anchor from;
    mc_anchor_of(maze, start, &from);
    size_t width = (size_t)grid->cols, cols = maze->passages.cols;
    cell_search s = {.cols = cols,
                     .target = SIZE_MAX,
                     .distances = distances,
                     .first_steps = (int32_t)from.steps,
                     .first_square = 0 - (size_t)(maze->shift.row * width + maze->shift.col),
                     .row_excess = 2 * width - 2 * cols,
                     .square_offsets = {0 - width, 1, width, SIZE_MAX}};
    if (!mc_fill(job, distances, 0xFF, (size_t)grid->rows * width * sizeof *distances) ||
        !flood_cells(job, maze, from.cell, &s))
        return false;
    mc_position source = mc_square_of_cell(maze, from.cell);
    distances[source.row * width + source.col] = s.first_steps;
    for (const struct mc_stub *stub = maze->stubs; stub < maze->stubs + maze->stub_count; stub++) {
        mc_position cell = mc_square_of_cell(maze, stub->cell);
        int32_t steps = distances[cell.row * width + cell.col];
        distances[stub->square.row * width + stub->square.col] =
            steps < 0 || steps == INT32_MAX ? -1 : steps + 1;
    }
    distances[start.row * width + start.col] = 0;
    return true;
}
