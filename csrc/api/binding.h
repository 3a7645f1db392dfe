/* Entry points that only the Python package uses. They are no part of the C API. */
#ifndef MC_BINDING_H
#define MC_BINDING_H

#include "../analyze/analyze.h"
#include "../analyze/strict.h"
#include "../batch/dataset.h"
#include "../batch/entries.h"
#include "../batch/scoring.h"
#include "../paint/paint.h"
#include "../paint/pixels.h"
#include "../router/router.h"
#include "../scene/scene.h"
#include "../search/search.h"
#include "../shape/shape.h"
#include "../trace/trace.h"
#include "../world/journey.h"
#include "../world/patch.h"

/* BEGIN CFFI */

/* Each runs one job of the headers above. The caller has checked the arguments. */
mc_status mc_run_tidying(const mc_edges *pairs, mc_list *tidy, size_t *bad,
                         const mc_control *control);
mc_status mc_run_keeping(const mc_edges *edges, const uint8_t *kept, mc_list *result,
                         const mc_control *control);
mc_status mc_run_mending(const mc_edges *edges, size_t least, bool joins, uint8_t *kept,
                         const mc_control *control);
mc_status mc_run_pieces(const mc_edges *edges, mc_pieces *pieces, const mc_control *control);
mc_status mc_run_graph_carving(const mc_tiling *tiling, const mc_edges *edges,
                               const mc_graph_recipe *recipe, mc_list *passages,
                               const mc_control *control);
mc_status mc_run_graph_distances(const mc_edges *edges, size_t start, int32_t *distances,
                                 const mc_control *control);
mc_status mc_run_graph_route(const mc_edges *edges, size_t start, size_t goal, mc_list *route,
                             mc_decoys *decoys, const mc_control *control);
mc_status mc_run_graph_costs(const mc_edges *edges, const mc_queries *queries,
                             const mc_control *control);
mc_status mc_run_graph_adjacency(const mc_edges *edges, int32_t *firsts, int32_t *neighbours,
                                 const mc_control *control);
mc_status mc_run_graph_following(const mc_edges *edges, const mc_list *walk, size_t *allowed,
                                 const mc_control *control);
mc_status mc_run_graph_exploring(const mc_edges *edges, const int32_t *spots, mc_method method,
                                 size_t start, size_t goal, mc_list *order, mc_list *route,
                                 const mc_control *control);
mc_status mc_run_graph_farthest(const mc_edges *edges, int32_t *found, const mc_control *control);
mc_status mc_run_graph_sweeps(const mc_edges *edges, const uint8_t *eligible, int32_t *found,
                              const mc_control *control);
mc_status mc_run_graph_texture(const mc_edges *edges, const int32_t *spots, mc_texture *texture,
                               const mc_control *control);
mc_status mc_run_tiling_edges(const mc_tiling *tiling, mc_list *edges, const mc_control *control);
mc_status mc_run_tiling_spots(const mc_tiling *tiling, bool as_drawn, int32_t *spots,
                              uint8_t *is_on_rim, const mc_control *control);
mc_status mc_run_weaving(const mc_tiling *tiling, const mc_edges *edges,
                         const mc_graph_recipe *recipe, uint64_t share, mc_list *pairs,
                         const mc_control *control);
mc_status mc_run_stray(const mc_edges *edges, const mc_edges *passages, const int32_t *spots,
                       size_t *stray, const mc_control *control);
mc_status mc_run_covering(const int32_t *spots, size_t count, mc_point size, const mc_grid *mask,
                          uint8_t *covered, const mc_control *control);
mc_status mc_run_end_choice(const mc_end_choice *choice, int64_t *cell, const mc_control *control);
mc_status mc_run_grid_decoys(const mc_grid *grid, const int32_t *route, size_t count,
                             mc_decoys *decoys, const mc_control *control);
mc_status mc_run_stair_thinning(const mc_edges *edges, const mc_graph_recipe *recipe, size_t count,
                                mc_list *result, const mc_control *control);
mc_status mc_run_graph_tuning(const mc_edges *edges, const mc_edges *tree, size_t start,
                              size_t goal, const mc_level *level, int32_t *passages,
                              const mc_control *control);
mc_status mc_run_grid_tuning(const mc_grid *mask, mc_position start, mc_position goal,
                             const mc_level *level, uint8_t *squares, const mc_control *control);
mc_status mc_run_cut_listing(const mc_grid *maze, mc_position first, mc_position last,
                             const mc_route *order, mc_route *walls, const mc_control *control);
mc_status mc_run_flaw_finding(const mc_grid *grid, size_t count, mc_position first,
                              uint8_t *is_flawed, mc_flaws *flaws, const mc_control *control);
mc_status mc_run_mask_making(const mc_grid *cells, uint8_t *mask, const mc_control *control);
mc_status mc_run_grid_drawing(const mc_grid_drawing *drawing, mc_scene_part part, mc_list *paths,
                              const mc_control *control);
mc_status mc_run_graph_drawing(mc_graph_drawing *drawing, mc_scene_part part, mc_list *paths,
                               const mc_control *control);
mc_status mc_run_path_joining(const mc_list *paths, mc_list *joined, const mc_control *control);

/* The first words of a maze's stream for its ends. */
void mc_draw_for_ends(uint64_t seed, uint64_t index, uint64_t *words, size_t count);

/* mc_generate for a small maze with no outcome. Making its structs in Python would take longer. */
mc_status mc_generate_plain(const mc_recipe *recipe, uint64_t seed, uint64_t index, void *squares,
                            size_t size, mc_cpu cpu);

/* The same for mc_solve. The ends are offsets in the grid, and `ways` has a byte for each square.
 * Gives the steps, or -1 if there is no route or the call fails. */
int64_t mc_solve_small(const uint8_t *squares, size_t rows, size_t cols, size_t start, size_t goal,
                       char *ways, mc_cpu cpu);

/* The same for mc_run_dataset, with a recipe and no table of fingerprints. The model's arrays lie
 * in one block that begins with its grids, and those in `memory` are laid out alike. False unless
 * all is made. */
bool mc_make_small_dataset(const mc_dataset *model, uint64_t seed, uint64_t first, uint8_t *memory,
                           mc_cpu cpu);

/* The distances of mc_distances, a band of rows at a time. It keeps no pointer to the grid. */
typedef struct mc_distance_map mc_distance_map;

/* Leaves `*map` NULL unless the grid suits the fast path for trees. */
mc_status mc_distance_map_new(const mc_squares *grid, mc_position start, mc_distance_map **map,
                              uint64_t *farthest, const mc_control *control);
/* The first row of a band, or the grid's height past the last. */
uint64_t mc_distance_map_top(const mc_distance_map *map, size_t band);
mc_status mc_distance_map_band(const mc_distance_map *map, size_t band, int32_t *distances,
                               const mc_control *control);
void mc_distance_map_free(mc_distance_map *map);

/* Each runs one job of the headers above. The caller has checked the arguments. */
/* These six are those of mazecore.h, for a grid that may be packed. */
mc_status mc_run_check(const mc_squares *grid, mc_report *report, const mc_control *control);
mc_status mc_run_distances(const mc_squares *grid, mc_position start, int32_t *distances,
                           const mc_control *control);
mc_status mc_run_farthest_pair(const mc_squares *grid, mc_pair *pair, const mc_control *control);
mc_status mc_run_texture(const mc_squares *grid, const mc_position *lattice, mc_texture *texture,
                         const mc_control *control);
mc_status mc_run_lattices(const mc_squares *grid, uint32_t *fits, const mc_control *control);
mc_status mc_run_route(const mc_squares *grid, mc_position start, mc_position goal, uint32_t ties,
                       mc_ways *route, const mc_control *control);

mc_status mc_run_copying(const mc_squares *grid, const mc_rect *window, const mc_output *output,
                         const mc_control *control);
mc_status mc_run_dataset(mc_dataset *dataset, const mc_control *control);
mc_status mc_run_scatter(const mc_dataset *dataset, const mc_control *control);
mc_status mc_run_gathering(const mc_gathering *gathering, const mc_control *control);
mc_status mc_run_unpacking(const mc_unpacking *unpacking, const mc_control *control);
mc_status mc_run_picturing(const mc_picturing *picturing, const mc_control *control);
mc_status mc_run_scoring(mc_scoring *scoring, const mc_control *control);
mc_status mc_run_exits(const mc_stack *grids, uint8_t *exits, const mc_control *control);
mc_status mc_run_totals(const mc_stack *grids, bool measures, mc_totals *totals,
                        const mc_control *control);
mc_status mc_run_adjacency(const mc_grid *grid, const mc_position *lattice, mc_adjacency *adjacency,
                           const mc_control *control);
mc_status mc_run_queries(const mc_grid *grid, const mc_queries *queries, const mc_control *control);
mc_status mc_run_diagonal(const mc_grid *grid, mc_position start, mc_position goal, uint32_t ties,
                          mc_ways *route, const mc_control *control);
mc_status mc_run_picking(const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                         int32_t *goals, const mc_control *control);
mc_status mc_run_tracing(const mc_recipe *recipe, const mc_grid *maze, const mc_position *entrances,
                         mc_route *order, const mc_control *control);
mc_status mc_run_exploring(const mc_grid *grid, mc_method method, mc_position start,
                           mc_position goal, mc_route *order, mc_route *route,
                           const mc_control *control);
mc_status mc_run_rectangles(const mc_grid *grid, mc_rectangles *rectangles,
                            const mc_control *control);
/* The entrances of a world, which must need no search. */
mc_status mc_run_world_ends(const mc_recipe *recipe, const mc_recipe_extras *extras,
                            mc_outcome *outcome, const mc_control *control);
/* For a world that may have all its doors open. It gives the `size` of the shelf, or NULL if memory
 * is short. Free it with mc_free_result. */
mc_shelf *mc_shelf_new(const mc_recipe *recipe, bool has_all_doors, size_t *size);
/* mc_window for the shelf's world. `ends` is NULL, or two squares to open. */
mc_status mc_run_window(mc_shelf *shelf, const mc_position *ends, const mc_rect *window,
                        const mc_output *output, const mc_control *control);
/* One square that is inside the world, or a failure's status with a minus sign. */
int mc_square_of_world(mc_shelf *shelf, uint64_t row, uint64_t col, mc_cpu cpu);
mc_status mc_run_step(const mc_journey *journey, mc_position *next, const mc_control *control);
mc_status mc_run_marking(const mc_journey *journey, const mc_overview *view,
                         const mc_control *control);
mc_status mc_run_travelling(const mc_journey *journey, mc_traveller *traveller, mc_pairs out,
                            size_t *count, const mc_control *control);
mc_status mc_run_tile_count(const mc_journey *journey, size_t most, size_t *tiles,
                            const mc_control *control);
mc_status mc_run_measuring(const mc_journey *journey, size_t tiles, uint64_t *steps,
                           const mc_control *control);
mc_status mc_run_listing(const mc_journey *journey, size_t tiles, const uint64_t *steps,
                         uint8_t *ways, const mc_control *control);

/* `*router` is NULL after a failure. `size` is about the bytes that it holds. */
mc_status mc_router_new(const mc_grid *grid, bool diagonal, mc_router **router, size_t *size,
                        const mc_control *control);
void mc_router_free(mc_router *router);
/* Whether every query takes only microseconds. */
bool mc_router_is_quick(const mc_router *router);
/* A workspace serves one router, and one call at a time. After a failure it can only be freed. */
mc_workspace *mc_workspace_new(void);
void mc_workspace_free(mc_workspace *workspace);
/* `route` may be NULL. */
mc_status mc_run_router_query(const mc_router *router, mc_workspace *workspace, mc_position start,
                              mc_position goal, double *cost, mc_ways *route,
                              const mc_control *control);
mc_status mc_run_router_costs(const mc_router *router, const mc_queries *queries,
                              const mc_control *control);

void mc_free_result(void *memory);

/* END CFFI */

#endif
