/* The paths of a grid of squares. All that lies outside the grid counts as wall. */
#include "scene.h"

enum { HALF = MC_SQUARE_SIDE / 2 };

static bool is_open(const mc_grid_drawing *d, int64_t y, int64_t x)
{
    return (uint64_t)y < d->grid.rows && (uint64_t)x < d->grid.cols &&
           !mc_square_at(&d->grid, (uint64_t)y, (uint64_t)x);
}

static mc_point middle_of(int64_t y, int64_t x)
{
    return (mc_point){y * MC_SQUARE_SIDE, x * MC_SQUARE_SIDE};
}

/* For the wall that runs from a post in the direction (dy, dx). */
static bool has_line(const mc_grid_drawing *d, int64_t y, int64_t x, int64_t dy, int64_t dx)
{
    y += dy, x += dx;
    return !is_open(d, y, x) && (is_open(d, y + dx, x + dy) || is_open(d, y - dx, x - dy));
}

static bool is_near_open_cell(const mc_grid_drawing *d, int64_t y, int64_t x)
{
    for (int64_t row = y - 1 + ((y - 1 - d->top) & 1); row <= y + 1; row += 2)
        for (int64_t col = x - 1 + ((x - 1 - d->left) & 1); col <= x + 1; col += 2)
            if (is_open(d, row, col))
                return true;
    return false;
}

static void draw_at_post(mc_pen *pen, const mc_grid_drawing *d, int64_t y, int64_t x)
{
    bool is_alone = !has_line(d, y, x, 0, -1) && !has_line(d, y, x, -1, 0);
    for (int64_t dy = 0, dx = 1; dy < 2; dy++, dx--) {
        if (!has_line(d, y, x, dy, dx))
            continue;
        /* A line stops short of a post that is open. */
        int64_t from = is_open(d, y, x), to = 2 - is_open(d, y + 2 * dy, x + 2 * dx);
        mc_move_to(pen, middle_of(y + from * dy, x + from * dx));
        mc_line_to(pen, middle_of(y + to * dy, x + to * dx));
        is_alone = false;
    }
    if (is_alone && !is_open(d, y, x) && is_near_open_cell(d, y, x))
        mc_move_to(pen, middle_of(y, x));
}

static bool draw_lines(mc_job *job, mc_pen *pen, const void *context)
{
    const mc_grid_drawing *d = context;
    for (int64_t y = d->top - 1; y <= (int64_t)d->grid.rows; y += 2) {
        for (int64_t x = d->left - 1; x <= (int64_t)d->grid.cols; x += 2)
            draw_at_post(pen, d, y, x);
        if (!mc_poll_after(job, 4 * d->grid.cols))
            return false;
    }
    return true;
}

static bool draw_outlines(mc_job *job, mc_pen *pen, const void *context)
{
    const mc_grid_drawing *d = context;
    for (int64_t y = 0; y <= (int64_t)d->grid.rows; y++) {
        for (int64_t x = 0; x <= (int64_t)d->grid.cols; x++) {
            mc_point corner = {y * MC_SQUARE_SIDE - HALF, x * MC_SQUARE_SIDE - HALF};
            for (int64_t dy = 0, dx = 1; dy < 2; dy++, dx--) {
                const mc_point side[] = {
                    corner, {corner.y + dy * MC_SQUARE_SIDE, corner.x + dx * MC_SQUARE_SIDE}};
                mc_draw_polyline(pen, side, is_open(d, y, x) != is_open(d, y - dx, x - dy) ? 2 : 0);
            }
        }
        if (!mc_poll_after(job, 4 * d->grid.cols))
            return false;
    }
    return true;
}

static void draw_rectangle(mc_pen *pen, mc_point first, mc_point last, int64_t reach)
{
    int64_t top = first.y - reach, left = first.x - reach;
    int64_t bottom = last.y + reach, right = last.x + reach;
    const mc_point corners[] = {{top, left}, {top, right}, {bottom, right}, {bottom, left}};
    mc_draw_polyline(pen, corners, 4);
}

static bool is_block(const mc_grid_drawing *d, int64_t y, int64_t x)
{
    return !is_open(d, y, x) && (d->top < 0 || is_near_open_cell(d, y, x));
}

/* With a lattice, that includes a frame on each side where cells are at the edge. */
static bool draw_blocks(mc_job *job, mc_pen *pen, const void *context)
{
    const mc_grid_drawing *d = context;
    int64_t bottom = (int64_t)d->grid.rows, right = (int64_t)d->grid.cols;
    bottom += d->top < 0 ? 0 : (bottom - d->top) % 2;
    right += d->top < 0 ? 0 : (right - d->left) % 2;
    for (int64_t y = d->top ? 0 : -1; y < bottom; y++) {
        for (int64_t x = d->left ? 0 : -1, first = x; x < right; first = ++x) {
            while (x < right && is_block(d, y, x))
                x++;
            if (x > first)
                draw_rectangle(pen, middle_of(y, first), middle_of(y, x - 1), HALF);
        }
        if (!mc_poll_after(job, 4 * d->grid.cols))
            return false;
    }
    return true;
}

static bool draw_outside(mc_job *job, mc_pen *pen, const void *context)
{
    const mc_grid_drawing *d = context;
    for (int64_t y = d->top; y < (int64_t)d->grid.rows; y += 2) {
        for (int64_t x = d->left, first = x; x < (int64_t)d->grid.cols; first = x += 2) {
            while (x < (int64_t)d->grid.cols && !is_open(d, y, x))
                x += 2;
            if (x > first)
                draw_rectangle(pen, middle_of(y, first), middle_of(y, x - 2), MC_SQUARE_SIDE);
        }
        if (!mc_poll_after(job, d->grid.cols))
            return false;
    }
    return true;
}

static bool draw_route(mc_job *job, mc_pen *pen, const void *context)
{
    const mc_grid_drawing *d = context;
    for (size_t i = 0; i < d->route_length; i++) {
        int64_t y = d->route[2 * i], x = d->route[2 * i + 1];
        int64_t dy = i ? d->route[2 * i - 2] - y : 2, dx = i ? d->route[2 * i - 1] - x : 2;
        bool is_step = MC_MAX(dy, -dy) <= 1 && MC_MAX(dx, -dx) <= 1;
        bool is_clear = is_step && (!dy || !dx || (is_open(d, y + dy, x) && is_open(d, y, x + dx)));
        int64_t side = MC_SQUARE_SIDE / d->route_unit;
        (is_clear ? mc_line_to : mc_move_to)(pen, (mc_point){y * side, x * side});
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_draw_grid(mc_job *job, const mc_grid_drawing *drawing, mc_scene_part part, mc_list *paths)
{
    return mc_collect_paths(job,
                            part == MC_DRAW_LINES      ? draw_lines
                            : part == MC_DRAW_BLOCKS   ? draw_blocks
                            : part == MC_DRAW_OUTLINES ? draw_outlines
                            : part == MC_DRAW_OUTSIDE  ? draw_outside
                                                       : draw_route,
                            drawing, paths);
}
