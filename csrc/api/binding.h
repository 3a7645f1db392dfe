/* Entry points that only the Python package uses. They are no part of the C API. */
#ifndef MC_BINDING_H
#define MC_BINDING_H

#include "../analyze/adjacency.h"
#include "../analyze/costs.h"
#include "../analyze/explore.h"
#include "../analyze/rectangles.h"
#include "../batch/dataset.h"
#include "../batch/entries.h"
#include "../paint/paint.h"
#include "../paint/pixels.h"
#include "../trace/trace.h"
#include "../world/journey.h"
#include "graph_binding.h"

/* BEGIN CFFI */

/* mc_generate for a small maze with no shaping. Making its structs in Python would take longer. */
mc_status mc_generate_plain(const mc_recipe *recipe, uint64_t seed, uint64_t index,
                            uint8_t *squares, size_t size, mc_cpu cpu);

/* The distances of mc_distances, a band of rows at a time. It keeps no pointer to the grid. */
typedef struct mc_distance_map mc_distance_map;

/* Leaves `*map` NULL unless the grid suits the fast path for trees. */
mc_status mc_distance_map_new(const mc_grid *grid, mc_position start, mc_distance_map **map,
                              uint64_t *farthest, const mc_control *control);
/* The first row of a band, or the grid's height past the last. */
uint64_t mc_distance_map_top(const mc_distance_map *map, size_t band);
mc_status mc_distance_map_band(const mc_distance_map *map, size_t band, int32_t *distances,
                               const mc_control *control);
void mc_distance_map_free(mc_distance_map *map);

/* Each runs one job of the headers above. The caller has checked the arguments. */
mc_status mc_run_dataset(mc_dataset *dataset, const mc_control *control);
mc_status mc_run_scatter(const mc_dataset *dataset, const mc_control *control);
mc_status mc_run_gathering(const mc_gathering *gathering, const mc_control *control);
mc_status mc_run_unpacking(const mc_unpacking *unpacking, const mc_control *control);
mc_status mc_run_picturing(const mc_picturing *picturing, const mc_control *control);
mc_status mc_run_exits(const mc_stack *grids, uint8_t *exits, const mc_control *control);
mc_status mc_run_totals(const mc_stack *grids, bool measures, mc_totals *totals,
                        const mc_control *control);
mc_status mc_run_adjacency(const mc_grid *grid, const mc_position *lattice, mc_adjacency *adjacency,
                           const mc_control *control);
mc_status mc_run_queries(const mc_grid *grid, const mc_queries *queries, const mc_control *control);
mc_status mc_run_diagonal(const mc_grid *grid, mc_position start, mc_position goal, mc_route *route,
                          const mc_control *control);
mc_status mc_run_picking(const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                         int32_t *goals, const mc_control *control);
mc_status mc_run_tracing(const mc_recipe *recipe, const mc_grid *maze, const mc_position *entrances,
                         mc_route *order, const mc_control *control);
mc_status mc_run_exploring(const mc_grid *grid, mc_method method, mc_position start,
                           mc_position goal, mc_route *order, mc_route *route,
                           const mc_control *control);
mc_status mc_run_rectangles(const mc_grid *grid, mc_rectangles *rectangles,
                            const mc_control *control);
/* mc_window, for a world that may have all its doors open. */
mc_status mc_run_window(const mc_recipe *recipe, bool has_all_doors, const mc_rect *window,
                        const mc_output *output, const mc_control *control);
mc_status mc_run_step(const mc_journey *journey, mc_position *next, const mc_control *control);
mc_status mc_run_marking(const mc_journey *journey, const mc_rect *window, uint8_t *marks,
                         const mc_control *control);
mc_status mc_run_travelling(const mc_journey *journey, mc_traveller *traveller, mc_pairs out,
                            size_t *count, const mc_control *control);
mc_status mc_run_tile_count(const mc_journey *journey, size_t most, size_t *tiles,
                            const mc_control *control);
mc_status mc_run_measuring(const mc_journey *journey, size_t tiles, uint64_t *steps,
                           const mc_control *control);
mc_status mc_run_listing(const mc_journey *journey, size_t tiles, const uint64_t *steps,
                         mc_pairs out, const mc_control *control);
void mc_free_result(void *memory);

/* END CFFI */

#endif
