#include "patch.h"

/* ---- Carving tiles where they belong ---- */

static void save_tile(const mc_job *job, const mc_world *world, const mc_tile *tile,
                      const mc_lane *lane, const mc_patch *patch)
{
    mc_position box = mc_box_corner(world, tile->place);
    size_t row = (size_t)(box.row - patch->corner.row), col = (size_t)(box.col - patch->corner.col);
    const mc_passages *passages = &patch->passages;
    MC_ON(job->cpu, mc_save_lane)(lane->board + tile->top * MC_LANE_STRIDE + tile->left,
                                  tile->bottom - tile->top, tile->right - tile->left,
                                  mc_strip_at(passages, row + tile->top, col + tile->left),
                                  passages->stride);
    if (mc_has_door(job, world, tile->place, true))
        mc_open(passages, row + tile->top_door.row, col + tile->top_door.col, true);
    if (mc_has_door(job, world, tile->place, false))
        mc_open(passages, row + tile->left_door.row, col + tile->left_door.col, false);
}

/* Roughly proportional to its cells. */
static uint32_t size_of(const mc_world *world, const mc_tile_shape *shape)
{
    uint32_t height = 0, width = 0;
    for (unsigned k = 0; k < MC_TILE_SIDE; k++) {
        unsigned row = world->zone / 2 + k, col = world->margin - world->zone / 2 + k;
        height += (uint32_t)(shape->bottoms[col] - shape->tops[col]);
        width += (uint32_t)(shape->rights[row] - shape->lefts[row]);
    }
    return height * width;
}

/* Four walks last as long as the longest, so tiles of like size go together, the largest first. */
static bool carve_tiles(mc_job *job, const mc_world *world, mc_rect tiles, void *memory,
                        const mc_patch *patch)
{
    enum { AT_ONCE = 8 * MC_LANES };
    mc_tile outlines[AT_ONCE];
    const mc_tile *sorted[AT_ONCE];
    uint32_t sizes[AT_ONCE];
    for (uint64_t done = 0; done < tiles.cols; done += AT_ONCE) {
        size_t count = (size_t)MC_MIN(tiles.cols - done, (uint64_t)AT_ONCE);
        for (size_t k = 0, place; k < count; k++) {
            mc_outline_tile(world, (mc_position){tiles.top, tiles.left + done + k}, &outlines[k]);
            sizes[k] = size_of(world, &outlines[k].shape);
            for (place = k; place > 0 && sizes[sorted[place - 1] - outlines] < sizes[k]; place--)
                sorted[place] = sorted[place - 1];
            sorted[place] = &outlines[k];
        }
        for (size_t first = 0; first < count; first += MC_LANES) {
            mc_lane lanes[MC_LANES];
            size_t lane_count = MC_MIN(count - first, (size_t)MC_LANES);
            mc_walk_tiles(job, world, sorted + first, lane_count, memory, lanes);
            for (size_t k = 0; k < lane_count; k++)
                save_tile(job, world, sorted[first + k], &lanes[k], patch);
            if (!mc_poll_after(job, MC_TILE_SIDE * MC_TILE_SIDE))
                return false;
        }
    }
    return true;
}

/* ---- Bands ---- */

bool mc_plan_bands(mc_job *job, const mc_world *world, mc_shelf *kept, mc_rect tiles,
                   mc_bands *bands)
{
    uint64_t height = world->is_jigsaw ? MC_GROUP_SIDE : 1, first = tiles.top / height;
    bool is_few = MC_MAX(tiles.rows, tiles.cols) <= MC_MOST_SHELVED_SIDE;
    mc_shelf *shelf = world->is_jigsaw || is_few ? kept : NULL;
    if (world->is_jigsaw && !shelf) {
        void *memory = mc_alloc_sparse(job, 1, mc_shelf_size(world, tiles.rows * tiles.cols));
        if (!memory)
            return false;
        shelf = mc_shelf_in(memory, world, tiles.rows * tiles.cols);
    }
    *bands = (mc_bands){world,
                        shelf,
                        tiles,
                        first,
                        (tiles.top + tiles.rows - 1) / height - first + 1,
                        (size_t)height * world->side,
                        shelf ? 0 : mc_walking_size(world)};
    return !shelf || mc_stock_shelf(job, shelf, tiles);
}

bool mc_fill_band(mc_job *job, const mc_bands *bands, uint64_t band, uint64_t left, uint64_t cols,
                  void *scratch, const mc_patch *patch)
{
    uint64_t height = bands->band_rows / bands->world->side;
    uint64_t top = MC_MAX(band * height, bands->tiles.top);
    uint64_t end = MC_MIN((band + 1) * height, bands->tiles.top + bands->tiles.rows);
    mc_rect tiles = {top, left, end - top, cols};
    return bands->shelf ? mc_stamp_tiles(job, bands->shelf, tiles, patch)
                        : carve_tiles(job, bands->world, tiles, scratch, patch);
}
