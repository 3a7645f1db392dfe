/* The paths of a picture. A list of paths has, for each, its count of points and then x and y for
 * each point. A square is MC_SQUARE_SIDE long, and callers have checked that all fits in int32. */
#ifndef MC_SCENE_H
#define MC_SCENE_H

#include "../tilings/tiling.h"

/* BEGIN CFFI */

enum { MC_SQUARE_SIDE = 1000, MC_MOST_PATH_POINTS = 4096 };

typedef enum {
    MC_DRAW_LINES,   /* the walls beside an open cell */
    MC_DRAW_BLOCKS,  /* the wall squares, or with a lattice those beside an open cell */
    MC_DRAW_OUTSIDE, /* the cells that are no part of the maze */
    MC_DRAW_STAIRS,
    MC_DRAW_GAPS,     /* between the corridors of a weave */
    MC_DRAW_OUTLINES, /* between a grid's wall squares and its open ones */
    MC_DRAW_ROUTE     /* broken wherever it does not follow a passage */
} mc_scene_part;

/* The middle of square (0, 0) is at the origin. */
typedef struct {
    mc_squares grid;
    int64_t top, left; /* the first cell, or -1 for no lattice */
    const int32_t *route;
    size_t route_length;
    int64_t route_unit; /* 1, or MC_SQUARE_SIDE for a route in whole squares, which can be longer */
} mc_grid_drawing;

typedef struct {
    int64_t cell;  /* or -1 */
    mc_point way;  /* in which it should lead out. Zero is for away from the middle. */
    bool is_found; /* these three are results */
    mc_point middle, inside;
} mc_door;

/* With no tiling, the lines are the passages themselves, between `spots`. */
typedef struct {
    const mc_tiling *tiling;
    const int32_t *spots;
    mc_edges passages;
    bool is_woven;
    mc_door doors[2];
    const int32_t *route;
    size_t route_length;
} mc_graph_drawing;

/* Writes whole paths from `*at` until the text is nearly full, and moves `*at` past them. Returns
 * the bytes written. `size` is at least 32 * MC_MOST_PATH_POINTS. Each number counts `unit`. */
size_t mc_spell_paths(const mc_list *paths, int64_t unit, size_t *at, bool is_pdf, uint8_t *text,
                      size_t size);

/* Writes (y, x) of both ends of each straight step, divided by `unit`, if `out` is not NULL. A dot
 * is a step of no length. Returns the number of steps. */
size_t mc_list_segments(const mc_list *paths, double unit, double *out);

/* END CFFI */

/* With no `numbers` it only counts. */
typedef struct {
    int32_t *numbers;
    uint64_t count, length_at; /* a count may pass what 32 bits can address */
    size_t length;
    mc_point last, before_last;
} mc_pen;

void mc_move_to(mc_pen *pen, mc_point point);
/* A step that goes straight on replaces the last point. */
void mc_line_to(mc_pen *pen, mc_point point);
void mc_draw_polyline(mc_pen *pen, const mc_point *points, size_t count);

/* Draws twice: to count, and then to fill the list. Nothing that is drawn may change meanwhile. */
bool mc_collect_paths(mc_job *job, bool (*draw)(mc_job *, mc_pen *, const void *),
                      const void *context, mc_list *paths);

bool mc_draw_grid(mc_job *job, const mc_grid_drawing *drawing, mc_scene_part part, mc_list *paths);
bool mc_draw_graph(mc_job *job, mc_graph_drawing *drawing, mc_scene_part part, mc_list *paths);
/* Joins paths that meet at their ends into as few as can be, each near the end of the last. */
bool mc_join_paths(mc_job *job, const mc_list *paths, mc_list *joined);

#endif
