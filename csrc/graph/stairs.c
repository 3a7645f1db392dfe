/* A chosen number of stairs between floors. */
#include "graph.h"

static bool is_stair(const mc_edges *edges, const mc_graph_recipe *recipe, size_t edge)
{
    return (uint64_t)(edges->pairs[2 * edge + 1] - edges->pairs[2 * edge]) == recipe->floor_cells;
}

bool mc_thin_stairs(mc_job *job, const mc_edges *edges, const mc_graph_recipe *recipe, size_t count,
                    mc_list *result)
{
    if (!mc_new_list(job, result, 2 * edges->count))
        return false;
    mc_rng rng = mc_stream(mc_key_of(recipe->seed, recipe->index), MC_FOR_STAIRS);
    size_t kept = 0, wanted = 0;
    for (size_t edge = 0; edge < edges->count; edge++) {
        bool is_kept = !is_stair(edges, recipe, edge);
        if (!is_kept) {
            uint64_t place = (uint64_t)edges->pairs[2 * edge] % recipe->floor_cells;
            wanted = place ? wanted : count;
            is_kept = mc_below(&rng, recipe->floor_cells - place) < wanted;
            wanted -= is_kept;
        }
        memcpy(result->numbers + 2 * kept, edges->pairs + 2 * edge, 2 * sizeof(int32_t));
        kept += is_kept;
        if (!mc_poll_in_loop(job, edge))
            return false;
    }
    result->count = 2 * kept;
    return true;
}

static bool join(uint32_t *pieces, const mc_edges *edges, size_t edge)
{
    const int32_t *pair = edges->pairs + 2 * edge;
    return mc_join_pieces(pieces, (uint32_t)pair[0], (uint32_t)pair[1]);
}

/* This is Kruskal's algorithm on the stairs and then the tree, so it leaves a tree. */
bool mc_open_stairs(mc_job *job, const mc_edges *edges, const mc_graph_recipe *recipe,
                    uint8_t *is_passage)
{
    uint32_t *pieces = mc_new_sequence(job, edges->cells);
    uint32_t *others = pieces ? mc_alloc(job, edges->cells, sizeof(uint32_t)) : NULL;
    size_t count = 0;
    for (size_t edge = 0; others && edge < edges->count; edge++) {
        if (is_stair(edges, recipe, edge))
            is_passage[edge] = join(pieces, edges, edge);
        else if (is_passage[edge])
            others[count++] = (uint32_t)edge;
        if (!mc_poll_after(job, 4))
            return false;
    }
    mc_rng rng = mc_stream(mc_key_of(recipe->seed, recipe->index), MC_FOR_STAIR_LOOPS);
    for (size_t place = 0; place < count; place++) {
        uint32_t edge = mc_deal_number(&rng, others, place, count);
        is_passage[edge] = join(pieces, edges, edge);
        if (!mc_poll_after(job, 16))
            return false;
    }
    return others != NULL;
}
