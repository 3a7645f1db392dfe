/* Entry points for graphs, puzzles and scenes, which only the Python package uses. */
#ifndef MC_GRAPH_BINDING_H
#define MC_GRAPH_BINDING_H

#include "../graph/puzzles.h"
#include "../scene/scene.h"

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
mc_status mc_run_mask_making(const mc_grid *cells, uint8_t *mask, const mc_control *control);
mc_status mc_run_grid_drawing(const mc_grid_drawing *drawing, mc_scene_part part, mc_list *paths,
                              const mc_control *control);
mc_status mc_run_graph_drawing(mc_graph_drawing *drawing, mc_scene_part part, mc_list *paths,
                               const mc_control *control);
mc_status mc_run_path_joining(const mc_list *paths, mc_list *joined, const mc_control *control);

/* The first words of a maze's stream for its ends. */
void mc_draw_for_ends(uint64_t seed, uint64_t index, uint64_t *words, size_t count);

/* END CFFI */

#endif
