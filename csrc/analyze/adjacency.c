#include "analyze.h"

/* A task writes several huge pages. Those can be slow to arrive, so it polls after each part. */
enum { PART_WORDS = (1 << 12) / MC_SHRINKAGE, PARTS_PER_TASK = 8 };

static size_t count_parts(const mc_listing *all)
{
    return MC_CEIL_DIV(all->graph.nodes.rows * all->graph.nodes.stride, PART_WORDS);
}

static bool list_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)scratch;
    const mc_listing *all = context;
    size_t end = MC_MIN((task + 1) * PARTS_PER_TASK, count_parts(all));
    for (size_t part = task * PARTS_PER_TASK; part < end; part++) {
        MC_ON(job->cpu, mc_list_neighbours)(all, part);
        if (!mc_add_progress(job, 64 * all->pitch * all->pitch * PART_WORDS))
            return false;
    }
    return true;
}

bool mc_find_adjacency(mc_job *job, const mc_grid *grid, const mc_position *lattice,
                       mc_adjacency *out)
{
    mc_listing all = {.corner = lattice ? *lattice : (mc_position){0, 0},
                      .pitch = lattice ? 2 : 1,
                      .words_per_part = PART_WORDS,
                      .out = out};
    if (!mc_read_nodes(job, grid, lattice, &all.graph) ||
        !(all.ranks = mc_rank_words(job, &all.graph.nodes)))
        return false;
    size_t stride = all.graph.nodes.stride, words = all.graph.nodes.rows * stride,
           parts = count_parts(&all);
    size_t *first_links = mc_alloc(job, parts, sizeof *first_links);
    if (!(all.first_links = first_links))
        return false;
    for (size_t word = 0; word < words; word++) {
        if (word % PART_WORDS == 0)
            first_links[word / PART_WORDS] = (size_t)out->link_count;
        mc_strip_exits ways = mc_exits_of(all.graph.links.strips + word, stride);
        out->link_count += mc_count_ones(ways.north) + mc_count_ones(ways.east) +
                           mc_count_ones(ways.south) + mc_count_ones(ways.west);
        if (!mc_poll_in_loop(job, word))
            return false;
    }
    out->node_count = all.ranks[words];
    if (MC_MAX(MC_MAX(out->node_count, out->link_count), MC_MAX(grid->rows, grid->cols)) >
        INT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    if (!(out->positions = mc_alloc_result(job, out->node_count, 2 * sizeof(int32_t))) ||
        !(out->firsts = mc_alloc_result(job, out->node_count + 1, sizeof(int32_t))) ||
        !(out->neighbours = mc_alloc_result(job, out->link_count, sizeof(int32_t))))
        return false;
    out->firsts[out->node_count] = (int32_t)out->link_count;
    return mc_run_tasks(job, &(mc_tasks){MC_CEIL_DIV(parts, PARTS_PER_TASK), list_some, &all, 0});
}
