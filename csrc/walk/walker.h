/* Depth-first search of a large maze: the view, its walker, and a team of them. */
#ifndef MC_WALKER_H
#define MC_WALKER_H

#include "../grid/cells.h"
#include "../simd/dispatch.h"
#include "lanes.h"

/* ---- The part of a large maze that is near its one walker, as a byte for each cell.
 *
 * Pages of cells are loaded from the passages when the walker comes next to them. When it reaches
 * the view's edge they are saved, and the view moves. So the walk stays in cache, at any size.
 *
 * A cell that the walker has entered holds the low five bits of the step that led there:
 *
 *     east 00001    west 11111    south 11000    north 01000 */

enum {
    MC_VISITED = 0,
    MC_STEP_BITS = 0x1F,
    MC_UNVISITED = 0x80,
    MC_NOT_LOADED = 0xC0,

    MC_PAGE_ROWS = 16,
    MC_PAGE_COLS = 64,
    MC_VIEW_SIDE = 512,
    MC_VIEW_MARGIN = 12, /* never loaded; it makes the stride 8 modulo 16 */
    MC_VIEW_STRIDE = MC_VIEW_SIDE + 2 * MC_VIEW_MARGIN,
    MC_VIEW_AREA = MC_VIEW_STRIDE * MC_VIEW_STRIDE
};

_Static_assert((MC_VIEW_STRIDE & MC_STEP_BITS) == 0x18, "steps have the low bits shown above");

/* Where a walk may go. */
typedef struct {
    mc_passages passages;
    mc_cells present;    /* its words are NULL if all cells are */
    mc_passages allowed; /* its strips are NULL unless a fence parts two cells that are present */
} mc_terrain;

typedef struct {
    uint16_t row, col; /* of its first cell, in the view */
} mc_page;

typedef struct {
    mc_cpu cpu;
    mc_terrain terrain;
    mc_crew *lock;       /* NULL unless other walkers use the same passages */
    ptrdiff_t top, left; /* the cell at the view's corner, which may lie outside the maze */
    size_t loaded_count;
    mc_page loaded[MC_VIEW_SIDE / MC_PAGE_ROWS * (MC_VIEW_SIDE / MC_PAGE_COLS)];
    uint8_t cells[2 * MC_VIEW_AREA]; /* with fences, the second half has each cell's exits */
} mc_view;

/* For a zeroed view. */
void mc_view_open(mc_view *view, mc_cpu cpu, const mc_terrain *terrain);
/* Loads a cell of the maze and its neighbours, and returns the cell. */
uint8_t *mc_view_visit(mc_view *view, size_t row, size_t col);
/* Where a cell of the view is in the maze. */
void mc_view_locate(const mc_view *view, const uint8_t *cell, size_t *row, size_t *col);
/* Saves and unloads every page. */
void mc_view_save(mc_view *view);

MC_DECLARE_KERNEL(void, mc_load_view, const mc_passages *page, const uint64_t *present,
                  uint8_t *cells);
MC_DECLARE_KERNEL(void, mc_save_view, const uint8_t *cells, const mc_passages *page);

/* ---- Depth-first search of a large maze, by one walker.
 *
 * The stack holds the steps that led to the walker. Its old part is packed to two bits per step. */

enum {
    MC_DRAWS_AT_ONCE = 1024,
    MC_PACKED_AT_ONCE = 1024, /* bytes, of four steps each */
    MC_STACK_STEPS = 16 * MC_PACKED_AT_ONCE
};

/* A place in a stream of 16-bit draws. */
typedef struct {
    mc_rng rng;    /* at the word that holds the draw */
    size_t number; /* from the stream's start */
} mc_draws;

bool mc_skip_draws(mc_job *job, mc_draws *draws, size_t count);

typedef struct {
    int16_t steps[MC_STACK_STEPS]; /* as offsets in the view */
    int16_t *top;
    uint8_t *packed, *packed_top;
} mc_trail;

typedef struct {
    uint8_t *cell;
    const uint8_t *draw, *last_draw; /* the next to use, and the one at which to stop */
    mc_draws first_draw, next_draws; /* where `draws` begins, and where it ends */
    uint8_t draws[MC_DRAWS_AT_ONCE];
    mc_trail trail;
    mc_view view;
} mc_walker;

/* Two bits for a step: whether it goes backward, and whether it goes sideways. */
MC_INLINE int mc_code_of(int16_t step)
{
    return (step < 0) << 1 | (step & 1);
}

/* The bytes that the packed part of a trail may need, in a piece of this many cells. */
MC_INLINE size_t mc_packed_size(size_t cells)
{
    return cells / 4;
}

/* For a zeroed walker. */
void mc_walker_open(mc_walker *walker, mc_cpu cpu, const mc_terrain *terrain, uint8_t *packed);

void mc_walker_seek(mc_walker *walker, mc_draws draws);
bool mc_walker_tell(mc_job *job, const mc_walker *walker, mc_draws *draws);

/* Puts the walker on an unvisited cell, with an empty trail. If it comes by a step in a direction,
 * that opens a passage and uses a draw. */
void mc_walker_enter(mc_walker *walker, size_t row, size_t col, unsigned direction);

/* Visits `count` more cells. So many must be within reach, since it cannot back out of its entry.
 */
bool mc_walker_visit(mc_job *job, mc_walker *walker, size_t count);

/* `copy->packed` is set already. */
void mc_copy_trail(mc_trail *copy, const mc_trail *trail);
/* For a trail that has only packed steps left. */
void mc_unpack_newest_steps(mc_trail *trail);

/* ---- Working out the rest of a depth-first walk without walking it.
 *
 * At any moment the unvisited cells form connected pockets. The walk will enter each once, fill it
 * without touching another, and use one draw for each of its cells. So backing along the trail,
 * and only counting each pocket's cells, gives every pocket's entry and first draw.
 *
 * Proof. Every neighbour of a cell in a pocket is in the pocket or is visited, so no step leads out
 * of it. The walk backs out of a cell only when that has no unvisited neighbour, and the pocket is
 * connected, so it is full by the time the walk backs out of its entry. Each step forward takes one
 * draw and visits one cell, and backing up takes none. Which directions are free depends only on
 * the pocket's own cells. So the pocket, its entry and its first draw decide that part of the walk.
 *
 * One pocket usually holds most of the maze until a fifth or a third of the walk is done, and only
 * one thread can be in it. That bounds what more threads can gain. */

typedef struct {
    size_t entry; /* 4 * the first cell, plus the direction of the step into it */
    size_t size;
} mc_pocket;

/* A walk, as it was at one moment. */
typedef struct {
    mc_flood unvisited;
    mc_passages allowed;
    mc_trail trail;
    size_t row, col;
    mc_draws draws;
} mc_snapshot;

/* The walker stays within these words of the set of cells. */
bool mc_take_snapshot(mc_job *job, mc_snapshot *snapshot, mc_walker *walker, size_t first_word,
                      size_t last_word);

/* Finds the pocket that the walk enters next, and moves the snapshot past it. There must be one. */
bool mc_next_pocket(mc_job *job, mc_snapshot *snapshot, mc_pocket *pocket);

/* ---- Depth-first search on several threads, which gives the same maze as on one ---- */

/* Whether a piece of this many cells gains from the job's threads. */
bool mc_suits_a_team(const mc_job *job, const mc_terrain *terrain, size_t size);

/* Fills the piece of the cell `origin`, which takes `size - 1` draws. Sets `*done` unless there is
 * too little memory for a team, which is no failure. */
bool mc_walk_as_team(mc_job *job, const mc_terrain *terrain, size_t origin, size_t size,
                     mc_draws draws, bool *done);

#endif
