/* Filling rectangles of a world: as passages, and as the squares of a window. */
#ifndef MC_PATCH_H
#define MC_PATCH_H

#include "tile_tree.h"

/* Passages whose first cell is the world's cell `corner`, which wraps below zero. Its column is a
 * multiple of 64. */
typedef struct {
    mc_passages passages;
    mc_position corner;
} mc_patch;

/* ---- A shelf keeps tiles that have been carved: all the pieces of a jigsaw that have been needed,
 * or the last few tiles of "tiled". Only one call at a time may use it. */

/* BEGIN CFFI */

typedef struct mc_shelf mc_shelf;

/* END CFFI */

enum { MC_MOST_SHELVED_SIDE = 3 }; /* the most tiles of "tiled" to stock at once, down or across */

/* The zeroed bytes that a shelf needs, to serve rectangles of up to that many tiles in all. */
size_t mc_shelf_size(const mc_world *world, uint64_t tiles);
mc_shelf *mc_shelf_in(void *memory, const mc_world *world, uint64_t tiles);
const mc_world *mc_world_on(const mc_shelf *shelf);

/* Carves those of some tiles that the shelf lacks. After a failure the shelf can still be used. */
bool mc_stock_shelf(mc_job *job, mc_shelf *shelf, mc_rect tiles);

/* Whether the cell's south passage is open, or else its east one. */
bool mc_look_up_passage(mc_job *job, mc_shelf *shelf, mc_position cell, bool south, bool *is_open);

/* Opens the passages of some tiles that are in stock and in one row of groups, with the doors in
 * their top and left borders. The patch holds all of their boxes that is inside the world. Threads
 * may share the shelf for this. */
bool mc_stamp_tiles(mc_job *job, const mc_shelf *shelf, mc_rect tiles, const mc_patch *patch);

enum { MC_STAMPED_STRIPS = 5 };

/* One row of a group of pieces, whose boxes reach into five strips. */
typedef struct {
    const mc_strip *pieces[MC_GROUP_SIDE];
    size_t rows, first_strip, end_strip; /* only these are written */
    mc_strip *strips;                    /* `first_strip` of the first row */
    size_t stride;
} mc_stamping;

MC_DECLARE_KERNEL(void, mc_stamp_pieces, const mc_stamping *stamping);

/* ---- Some tiles, to be filled in a band at a time ---- */

typedef struct {
    const mc_world *world;
    const mc_shelf *shelf; /* NULL if each tile is carved where it belongs */
    mc_rect tiles;
    /* A band is one row of tiles or, in a jigsaw, of groups. These count from the world's top. */
    uint64_t first_band, band_count;
    size_t band_rows, scratch_size;
} mc_bands;

/* Stocks a shelf if that pays: `kept` unless it is NULL, or else one in the job's memory. */
bool mc_plan_bands(mc_job *job, const mc_world *world, mc_shelf *kept, mc_rect tiles,
                   mc_bands *bands);

/* Does what mc_stamp_tiles does for `cols` tiles of a band, from column `left` on. */
bool mc_fill_band(mc_job *job, const mc_bands *bands, uint64_t band, uint64_t left, uint64_t cols,
                  void *scratch, const mc_patch *patch);

/* Fills the canvas from a square on, which counts the border. `kept` may be NULL. */
bool mc_render_window(mc_job *job, const mc_world *world, mc_shelf *kept, mc_position corner,
                      const mc_canvas *canvas);

#endif
