#include "../simd/primitives.h"
#include "analyze.h"
#include "check.h"

MC_STEP uint64_t run_starts(uint64_t word, uint64_t word_before)
{
    return word & ~(word << 1 | word_before >> 63);
}

/* All bits up to and including the lowest one. */
MC_STEP uint64_t through_lowest(uint64_t bits)
{
    return bits ^ (bits - 1);
}

MC_STEP void note_loop(mc_scan *scan, size_t word, uint64_t squares)
{
    if (!scan->has_loop)
        scan->on_loop =
            (mc_position){scan->row_number, 64 * (uint64_t)word + mc_lowest_one(squares)};
    scan->has_loop = true;
}

void MC_KERNEL(mc_scan_runs)(mc_scan *state, size_t first_word, size_t end_word)
{
    mc_scan scan = *state;
    for (size_t word = first_word; word < end_word; word++) {
        const uint64_t *row = scan.row + word, *above = scan.above + word;
        uint64_t starts = run_starts(row[0], row[-1]);
        uint64_t starts_above = run_starts(above[0], above[-1]);
        uint64_t touching = row[0] & above[0];
        uint64_t contacts = run_starts(touching, row[-1] & above[-1]);
        if (MC_UNLIKELY(touching != contacts)) /* 2 x 2 open squares */
            note_loop(&scan, word, touching ^ contacts);
        scan.open += count_ones(row[0]);
        scan.edges += count_ones(row[0] ^ starts) + count_ones(touching);

        /* A carry travels from each run's start to its first contact, or else past its end. */
        uint64_t untouched = row[0] ^ touching, landed = untouched + (starts | scan.carry);
        scan.carry = landed < untouched;
        size_t *labels = scan.labels + scan.runs;
        const size_t *labels_above = scan.labels_above + scan.runs_above;

        for (uint64_t firsts = landed & touching; firsts; firsts &= firsts - 1) {
            uint64_t so_far = through_lowest(firsts);
            labels[count_ones(starts & so_far)] = labels_above[count_ones(starts_above & so_far)];
        }
        for (uint64_t ends = landed & ~row[0]; ends; ends &= ends - 1) {
            uint64_t begun = starts & through_lowest(ends);
            size_t label = labels[count_ones(begun)] = scan.label_count++;
            scan.parents[label] = label;
            scan.births[label] = (mc_position){
                scan.row_number, begun ? 64 * word + mc_highest_one(begun) : scan.run_start};
            scan.components++;
        }
        for (uint64_t others = contacts & ~landed; others; others &= others - 1) {
            uint64_t so_far = through_lowest(others);
            if (MC_UNLIKELY(!mc_unite(scan.parents, labels[count_ones(starts & so_far)],
                                      labels_above[count_ones(starts_above & so_far)])))
                note_loop(&scan, word, others);
            else
                scan.components--;
        }
        if (starts)
            scan.run_start = 64 * word + mc_highest_one(starts);
        scan.runs += count_ones(starts);
        scan.runs_above += count_ones(starts_above);
    }
    *state = scan;
}

/* Each neighbour is written, and the end moves past those that exist. That would write into the
 * next part, so each word's neighbours are gathered apart first. */
void MC_KERNEL(mc_list_neighbours)(const mc_listing *listing, size_t part)
{
    const mc_listing all = *listing;
    const mc_adjacency out = *all.out;
    size_t stride = all.graph.nodes.stride, link = all.first_links[part],
           word = part * all.words_per_part;
    for (size_t end = MC_MIN(word + all.words_per_part, all.graph.nodes.rows * stride); word < end;
         word++) {
        const uint64_t *nodes = all.graph.nodes.words + word;
        mc_strip_exits ways = mc_exits_of(all.graph.links.strips + word, stride);
        size_t above = ways.north ? all.ranks[word - stride] : 0,
               below = ways.south ? all.ranks[word + stride] : 0;
        size_t node = all.ranks[word], count = 0,
               left = (size_t)all.corner.col + word % stride * 64 * all.pitch;
        int32_t row = (int32_t)(all.corner.row + word / stride * all.pitch), found[4 * 64 + 1];
        for (uint64_t rest = *nodes; rest; rest &= rest - 1, node++) {
            unsigned bit = mc_lowest_one(rest);
            uint64_t before = ~rest & (rest - 1);
            out.positions[2 * node] = row;
            out.positions[2 * node + 1] = (int32_t)(left + bit * all.pitch);
            out.firsts[node] = (int32_t)(link + count);
            found[count] = (int32_t)(above + count_ones(*(nodes - stride) & before));
            found[count += (size_t)(ways.north >> bit & 1)] = (int32_t)(node - 1);
            found[count += (size_t)(ways.west >> bit & 1)] = (int32_t)(node + 1);
            found[count += (size_t)(ways.east >> bit & 1)] =
                (int32_t)(below + count_ones(nodes[stride] & before));
            count += (size_t)(ways.south >> bit & 1);
        }
        memcpy(out.neighbours + link, found, count * sizeof *found);
        link += count;
    }
}

void MC_KERNEL(mc_join_runs)(const mc_regions *regions, size_t first_strip, size_t end_strip)
{
    size_t *parents = regions->parents, stride = regions->passages.stride;
    for (size_t strip = first_strip; strip < end_strip; strip++) {
        const mc_strip *above = regions->passages.strips + strip;
        if (!above->south)
            continue;
        uint64_t ends_above = ~above->east, ends = ~above[stride].east;
        size_t first_above = regions->first_runs[strip],
               first = regions->first_runs[strip + stride];
        /* A run that begins in this strip is in no set until its first passage north, so that
         * needs no search. A carry travels from the run's start to that passage. */
        uint64_t firsts = (~(above->south | ends) + (ends << 1)) & above->south;
        for (uint64_t rest = firsts; rest; rest &= rest - 1) {
            uint64_t before = ~rest & (rest - 1);
            parents[first + count_ones(ends & before)] =
                parents[first_above + count_ones(ends_above & before)];
        }
        for (uint64_t rest = above->south ^ firsts; rest; rest &= rest - 1) {
            uint64_t before = ~rest & (rest - 1);
            mc_unite(parents, first + count_ones(ends & before),
                     first_above + count_ones(ends_above & before));
        }
    }
}
