/* A batch as JSON Lines. */
#include "entries.h"

#define PUT(to, literal) ((uint8_t *)memcpy(to, literal, sizeof literal - 1) + sizeof literal - 1)

static uint8_t *put_digits(uint8_t *to, uint64_t number)
{
    uint8_t digits[20], *first = digits + sizeof digits;
    do
        *--first = (uint8_t)('0' + number % 10);
    while (number /= 10);
    while (first < digits + sizeof digits)
        *to++ = *first++;
    return to;
}

static uint8_t *put_number(uint8_t *to, int64_t number)
{
    return number < 0 ? put_digits(PUT(to, "-"), (uint64_t)-number)
                      : put_digits(to, (uint64_t)number);
}

static uint8_t *put_list(uint8_t *to, const int32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to = put_number(i ? PUT(to, ", ") : PUT(to, "["), numbers[i]);
    return PUT(to, "]");
}

static uint8_t *put_maze(uint8_t *to, const uint8_t *squares, size_t rows, size_t cols)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    for (size_t row = 0; row < rows; row++, squares += cols) {
        /* The last word of a row overlaps the one before it. */
        for (size_t col = 0; cols >= 8 && col < cols; col += 8) {
            size_t at = MC_MIN(col, cols - 8);
            mc_store_word(to + at, each * '.' - (mc_load_word(squares + at) & each) * ('.' - '#'));
        }
        for (size_t col = 0; cols < 8 && col < cols; col++)
            to[col] = squares[col] ? '#' : '.';
        to = row + 1 < rows ? PUT(to + cols, "\\n") : to + cols;
    }
    return to;
}

static void mark(uint8_t *maze, const mc_stack *grids, const int32_t *end, uint8_t letter)
{
    size_t row = (size_t)end[0], col = (size_t)end[1];
    if (row < grids->rows && col < grids->cols)
        maze[row * (grids->cols + 2) + col] = letter;
}

static uint8_t *put_moves(uint8_t *restrict to, const uint8_t *restrict moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (uint8_t)"URDL"[moves[i] & 3];
    return to + count;
}

size_t mc_spell_tasks(const mc_task_lines *t, uint8_t *text)
{
    const mc_stack *grids = &t->grids;
    uint8_t *to = text;
    for (size_t i = 0; i < grids->count; i++) {
        to = put_digits(PUT(to, "{\"index\": "), t->indices[i]);
        uint8_t *maze = PUT(to, ", \"maze\": \"");
        to = put_maze(maze, grids->squares + i * grids->rows * grids->cols, grids->rows,
                      grids->cols);
        to = PUT(to, "\"");
        if (t->starts) {
            mark(maze, grids, t->goals + 2 * i, 'G');
            mark(maze, grids, t->starts + 2 * i, 'S');
            to = put_list(PUT(to, ", \"start\": "), t->starts + 2 * i, 2);
            to = put_list(PUT(to, ", \"goal\": "), t->goals + 2 * i, 2);
            int32_t steps = t->steps[i];
            to = put_number(PUT(to, ", \"steps\": "), steps);
            to = put_moves(PUT(to, ", \"moves\": \""), t->moves + i * t->moves_width,
                           MC_MIN((size_t)MC_MAX(steps, 0), t->moves_width));
            to = PUT(to, "\"");
        }
        for (size_t k = 0; k < t->room_count; k++)
            to = put_list(k ? PUT(to, ", ") : PUT(to, ", \"rooms\": ["),
                          t->rooms + 4 * (i * t->room_count + k), 4);
        to = t->room_count ? PUT(to, "]}\n") : PUT(to, "}\n");
    }
    return (size_t)(to - text);
}
