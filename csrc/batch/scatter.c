/* Random obstacles: on any square, or only on the walls between cells. */
#include "../base/rng.h"
#include "dataset.h"

typedef struct {
    mc_bit_stream draws;
    bool counts_walls;
    uint64_t share, sites, walls; /* the last two are still to come */
} odds;

/* With a count, a site is wall with probability walls / sites, so all sets are as likely. */
MC_INLINE bool is_wall(odds *o)
{
    if (!o->counts_walls)
        return mc_draw_bits(&o->draws, 32) < o->share;
    bool wall = mc_below(&o->draws.rng, o->sites--) < o->walls;
    o->walls -= wall;
    return wall;
}

bool mc_scatter(mc_job *job, const mc_dataset *dataset, uint64_t index, uint8_t *squares)
{
    const mc_scattering how = *dataset->scattering;
    size_t width = (size_t)dataset->cols, rows = mc_inner_length(&how, dataset->rows),
           cols = mc_inner_length(&how, width);
    if (!mc_fill(job, squares, 1, (size_t)dataset->rows * width))
        return false;
    mc_rng key = mc_key_of(dataset->seed, index);
    odds o = {{mc_stream(key, MC_FOR_OBSTACLES), 0, 0},
              how.counts_walls,
              mc_share_of_walls(&how, key),
              (uint64_t)rows * cols >> how.on_walls,
              how.walls};
    for (size_t row = 0; row < rows; row++) {
        uint8_t *line = squares + (row + how.border) * width + how.border;
        bool has_cells = how.on_walls && row % 2 == 0;
        for (size_t first = 0; first < cols; first += MC_POLL_WORK) {
            size_t end = MC_MIN(first + MC_POLL_WORK, cols);
            if (has_cells)
                memset(line + first, 0, end - first);
            for (size_t col = first + has_cells; col < end; col += 1 + (size_t)how.on_walls)
                line[col] = is_wall(&o);
            if (!mc_add_progress(job, end - first))
                return false;
        }
    }
    return true;
}
