/* The entry points of binding.h for graphs and scenes. */
#include "../base/rng.h"
#include "api.h"
#include "binding.h"

mc_status mc_run_tidying(const mc_edges *pairs, mc_list *tidy, size_t *bad,
                         const mc_control *control)
{
    RUN(1, mc_tidy_edges(&job, pairs, tidy, bad));
}

mc_status mc_run_keeping(const mc_edges *edges, const uint8_t *kept, mc_list *result,
                         const mc_control *control)
{
    RUN(1, mc_keep_cells(&job, edges, kept, result));
}

mc_status mc_run_mending(const mc_edges *edges, size_t least, bool joins, uint8_t *kept,
                         const mc_control *control)
{
    RUN(1, mc_mend_kept(&job, edges, least, joins, kept));
}

mc_status mc_run_pieces(const mc_edges *edges, mc_pieces *pieces, const mc_control *control)
{
    RUN(1, mc_find_pieces(&job, edges, pieces));
}

mc_status mc_run_graph_carving(const mc_tiling *tiling, const mc_edges *edges,
                               const mc_graph_recipe *recipe, mc_list *passages,
                               const mc_control *control)
{
    RUN(edges->cells, mc_carve_tiling(&job, tiling, edges, recipe, passages));
}

mc_status mc_run_graph_distances(const mc_edges *edges, size_t start, int32_t *distances,
                                 const mc_control *control)
{
    RUN(1, mc_graph_distances(&job, edges, start, distances));
}

mc_status mc_run_graph_route(const mc_edges *edges, size_t start, size_t goal, mc_list *route,
                             mc_decoys *decoys, const mc_control *control)
{
    RUN(1, mc_graph_route(&job, edges, start, goal, route, decoys));
}

mc_status mc_run_graph_costs(const mc_edges *edges, const mc_queries *queries,
                             const mc_control *control)
{
    RUN(queries->count, mc_graph_costs(&job, edges, queries));
}

mc_status mc_run_graph_adjacency(const mc_edges *edges, int32_t *firsts, int32_t *neighbours,
                                 const mc_control *control)
{
    RUN(1, mc_graph_adjacency(&job, edges, firsts, neighbours));
}

mc_status mc_run_graph_following(const mc_edges *edges, const mc_list *walk, size_t *allowed,
                                 const mc_control *control)
{
    RUN(1, mc_follow_cells(&job, edges, walk, allowed));
}

mc_status mc_run_graph_exploring(const mc_edges *edges, const int32_t *spots, mc_method method,
                                 size_t start, size_t goal, mc_list *order, mc_list *route,
                                 const mc_control *control)
{
    RUN(edges->cells, mc_explore_graph(&job, edges, spots, method, start, goal, order, route));
}

mc_status mc_run_graph_sweeps(const mc_edges *edges, const uint8_t *eligible, int32_t *found,
                              const mc_control *control)
{
    RUN(1, mc_sweep_graph_twice(&job, edges, eligible, found));
}

mc_status mc_run_graph_farthest(const mc_edges *edges, int32_t *found, const mc_control *control)
{
    RUN(edges->cells, mc_graph_farthest(&job, edges, found));
}

mc_status mc_run_graph_texture(const mc_edges *edges, const int32_t *spots, mc_texture *texture,
                               const mc_control *control)
{
    RUN(1, mc_measure_graph(&job, edges, spots, texture));
}

mc_status mc_run_tiling_edges(const mc_tiling *tiling, mc_list *edges, const mc_control *control)
{
    RUN(1, mc_tiling_edges(&job, tiling, edges));
}

mc_status mc_run_tiling_spots(const mc_tiling *tiling, bool as_drawn, int32_t *spots,
                              uint8_t *is_on_rim, const mc_control *control)
{
    RUN(1, mc_tiling_spots(&job, tiling, as_drawn, spots, is_on_rim));
}

mc_status mc_run_weaving(const mc_tiling *tiling, const mc_edges *edges,
                         const mc_graph_recipe *recipe, uint64_t share, mc_list *pairs,
                         const mc_control *control)
{
    RUN(1, mc_weave(&job, tiling, edges, recipe, share, pairs));
}

mc_status mc_run_stray(const mc_edges *edges, const mc_edges *passages, const int32_t *spots,
                       size_t *stray, const mc_control *control)
{
    RUN(1, mc_find_stray(&job, edges, passages, spots, stray));
}

mc_status mc_run_covering(const int32_t *spots, size_t count, mc_point size, const mc_grid *mask,
                          uint8_t *covered, const mc_control *control)
{
    RUN(1, mc_cover_spots(&job, spots, count, size, mask, covered));
}

mc_status mc_run_end_choice(const mc_end_choice *choice, int64_t *cell, const mc_control *control)
{
    RUN(1, mc_choose_end(&job, choice, cell));
}

mc_status mc_run_grid_drawing(const mc_grid_drawing *drawing, mc_scene_part part, mc_list *paths,
                              const mc_control *control)
{
    RUN(1, mc_draw_grid(&job, drawing, part, paths));
}

mc_status mc_run_graph_drawing(mc_graph_drawing *drawing, mc_scene_part part, mc_list *paths,
                               const mc_control *control)
{
    RUN(1, mc_draw_graph(&job, drawing, part, paths));
}

mc_status mc_run_path_joining(const mc_list *paths, mc_list *joined, const mc_control *control)
{
    RUN(1, mc_join_paths(&job, paths, joined));
}

mc_status mc_run_stair_thinning(const mc_edges *edges, const mc_graph_recipe *recipe, size_t count,
                                mc_list *result, const mc_control *control)
{
    RUN(1, mc_thin_stairs(&job, edges, recipe, count, result));
}

mc_status mc_run_graph_tuning(const mc_edges *edges, const mc_edges *tree, size_t start,
                              size_t goal, const mc_level *level, int32_t *passages,
                              const mc_control *control)
{
    RUN((uint64_t)MC_TUNING_SWEEPS * edges->count,
        mc_tune_graph(&job, edges, tree, start, goal, level, passages));
}

mc_status mc_run_grid_tuning(const mc_grid *mask, mc_position start, mc_position goal,
                             const mc_level *level, uint8_t *squares, const mc_control *control)
{
    RUN(MC_TUNING_SWEEPS * mask->rows * mask->cols / 2,
        mc_tune_grid(&job, mask, start, goal, level, squares));
}

mc_status mc_run_cut_listing(const mc_grid *maze, mc_position first, mc_position last,
                             const mc_route *order, mc_route *walls, const mc_control *control)
{
    RUN(1, mc_list_cuts(&job, maze, first, last, order, walls));
}

mc_status mc_run_flaw_finding(const mc_grid *grid, size_t count, mc_position first,
                              uint8_t *is_flawed, mc_flaws *flaws, const mc_control *control)
{
    RUN(1, mc_find_flaws(&job, grid, count, first, is_flawed, flaws));
}

void mc_draw_for_ends(uint64_t seed, uint64_t index, uint64_t *words, size_t count)
{
    mc_rng rng = mc_stream(mc_key_of(seed, index), MC_FOR_ENDS);
    for (size_t i = 0; i < count; i++)
        words[i] = mc_draw(&rng);
}
