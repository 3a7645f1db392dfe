/* The entry points that analyse a grid. */
#include "../analyze/analyze.h"
#include "../analyze/check.h"
#include "../grid/canvas.h"
#include "../search/search.h"
#include "binding.h"

/* Starts a job whose total is `passes` times the squares. False if the grid has an empty side or
 * is too large to exist. */
static bool begin_analysis(mc_job *job, mc_call *call, const mc_control *control,
                           const mc_squares *grid, unsigned passes)
{
    size_t area;
    bool fits = mc_multiply_size(grid->rows, grid->cols, &area);
    return mc_job_begin(job, call, control, MC_MAX(1, (uint64_t)area * passes)) &&
           (fits || mc_fail(job, MC_TOO_LARGE)) && (area || mc_fail(job, MC_BAD_ARGUMENT));
}

size_t mc_checker_size(uint64_t cols)
{
    return mc_bytes_for_checker(cols);
}

mc_checker *mc_checker_new(uint64_t cols)
{
    size_t size = mc_checker_size(cols);
    void *memory = cols && size ? mc_zeroed_memory(size) : NULL;
    return memory ? mc_checker_in(memory, (size_t)cols) : NULL;
}

mc_status mc_checker_feed(mc_checker *checker, const uint8_t *band, uint64_t rows, bool packed,
                          const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, control, rows * checker->cols))
        mc_check_bands(&job, checker, band, rows, packed);
    return mc_job_end(&job);
}

mc_status mc_run_check(const mc_squares *grid, mc_report *report, const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (begin_analysis(&job, &call, control, grid, 1))
        mc_check_grid(&job, grid, report);
    return mc_job_end(&job);
}

mc_status mc_check(const mc_grid *grid, mc_report *report, const mc_control *control)
{
    return mc_run_check(MC_IN_BYTES(grid), report, control);
}

void mc_checker_finish(mc_checker *checker, mc_report *report)
{
    mc_end_check(checker, report);
}

void mc_checker_free(mc_checker *checker)
{
    free(checker);
}

mc_status mc_run_route(const mc_squares *grid, mc_position start, mc_position goal, uint32_t ties,
                       mc_ways *route, const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (begin_analysis(&job, &call, control, grid, 1))
        mc_find_route(&job, grid, start, goal, ties, route);
    return mc_job_end(&job);
}

int64_t mc_solve_small(const uint8_t *squares, size_t rows, size_t cols, size_t start, size_t goal,
                       char *ways, mc_cpu cpu)
{
    mc_ways route = {NULL, 0};
    mc_status status = mc_run_route(
        &(mc_squares){squares, rows, cols, false}, (mc_position){start / cols, start % cols},
        (mc_position){goal / cols, goal % cols}, 0, &route, &(mc_control){.cpu = cpu});
    int64_t steps = status == MC_OK && route.ways ? (int64_t)route.steps : -1;
    if (steps > 0)
        memcpy(ways, route.ways, (size_t)steps);
    free(route.ways);
    return steps;
}

mc_status mc_solve(const mc_grid *grid, mc_position start, mc_position goal, mc_route *route,
                   const mc_control *control)
{
    mc_call call;
    mc_job job;
    *route = (mc_route){NULL, 0};
    mc_ways ways = {NULL, 0};
    bool has_finished = begin_analysis(&job, &call, control, MC_IN_BYTES(grid), 1) &&
                        mc_find_route(&job, MC_IN_BYTES(grid), start, goal, 0, &ways);
    mc_list_route(&job, has_finished, start, ways, route);
    mc_status status = mc_job_end(&job);
    if (status != MC_OK)
        mc_route_free(route);
    return status == MC_OK && !route->positions ? MC_NO_ROUTE : status;
}

void mc_route_free(mc_route *route)
{
    free(route->positions);
    *route = (mc_route){NULL, 0};
}

mc_status mc_run_distances(const mc_squares *grid, mc_position start, int32_t *distances,
                           const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (begin_analysis(&job, &call, control, grid, 1))
        mc_find_distances(&job, grid, start, distances);
    return mc_job_end(&job);
}

mc_status mc_distances(const mc_grid *grid, mc_position start, int32_t *distances,
                       const mc_control *control)
{
    return mc_run_distances(MC_IN_BYTES(grid), start, distances, control);
}

mc_status mc_run_farthest_pair(const mc_squares *grid, mc_pair *pair, const mc_control *control)
{
    mc_call call;
    mc_job job;
    mc_pair found;
    bool is_found;
    if (begin_analysis(&job, &call, control, grid, 2) &&
        mc_find_farthest_pair(&job, grid, &found, &is_found) &&
        (is_found || mc_fail(&job, MC_NO_ROUTE)))
        *pair = found;
    return mc_job_end(&job);
}

mc_status mc_farthest_pair(const mc_grid *grid, mc_pair *pair, const mc_control *control)
{
    return mc_run_farthest_pair(MC_IN_BYTES(grid), pair, control);
}

mc_status mc_run_texture(const mc_squares *grid, const mc_position *lattice, mc_texture *texture,
                         const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (begin_analysis(&job, &call, control, grid, 1))
        mc_count_texture(&job, grid, lattice, texture);
    return mc_job_end(&job);
}

mc_status mc_measure_texture(const mc_grid *grid, const mc_position *lattice, mc_texture *texture,
                             const mc_control *control)
{
    return mc_run_texture(MC_IN_BYTES(grid), lattice, texture, control);
}

mc_status mc_run_lattices(const mc_squares *grid, uint32_t *fits, const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (begin_analysis(&job, &call, control, grid, 1))
        mc_find_lattices(&job, grid, fits);
    return mc_job_end(&job);
}

mc_status mc_fit_lattices(const mc_grid *grid, uint32_t *fits, const mc_control *control)
{
    return mc_run_lattices(MC_IN_BYTES(grid), fits, control);
}

/* ---- Conversions between one byte per square and one bit per square ---- */

size_t mc_find_bad_square(const uint8_t *squares, size_t size)
{
    enum { STEP = 256 };
    size_t at = 0;
    for (; size - at >= STEP; at += STEP) {
        uint8_t seen = 0;
        for (size_t i = 0; i < STEP; i++)
            seen |= squares[at + i];
        if (seen > 1)
            break;
    }
    while (at < size && squares[at] <= 1)
        at++;
    return at;
}

void mc_pack(const uint8_t *squares, size_t rows, size_t cols, uint8_t *packed, mc_cpu cpu)
{
    for (size_t row = 0; row < rows; row++)
        MC_ON(cpu, mc_pack_row)(squares + row * cols, cols, packed + row * MC_CEIL_DIV(cols, 8));
}

void mc_unpack(const uint8_t *packed, size_t rows, size_t cols, uint8_t *squares, mc_cpu cpu)
{
    for (size_t row = 0; row < rows; row++)
        MC_ON(cpu, mc_unpack_row)(packed + row * MC_CEIL_DIV(cols, 8), cols, squares + row * cols);
}
