/* Lists of edges: tidying them, linking them up, and finding their pieces. */
#include "graph.h"

bool mc_new_list(mc_job *job, mc_list *list, uint64_t count)
{
    list->numbers = mc_alloc_result(job, MC_MAX(count, (uint64_t)1), sizeof(int32_t));
    list->count = list->numbers ? (size_t)count : 0;
    return list->numbers != NULL;
}

uint32_t *mc_new_sequence(mc_job *job, size_t count)
{
    uint32_t *numbers = mc_alloc(job, count + 1, sizeof(uint32_t));
    for (size_t i = 0; numbers && i < count; i++) {
        numbers[i] = (uint32_t)i;
        if (!mc_poll_in_loop(job, i))
            return NULL;
    }
    return numbers;
}

/* Each cell's neighbours are in the order of the pairs, which for tidy ones is their own order. */
bool mc_link_up(mc_job *job, const mc_edges *edges, mc_links *links)
{
    const int32_t *pairs = edges->pairs;
    uint32_t *firsts = mc_alloc_scattered(job, edges->cells + 2, sizeof(uint32_t));
    uint32_t *neighbours =
        firsts ? mc_alloc_scattered(job, 2 * edges->count + 1, sizeof(uint32_t)) : NULL;
    if (!neighbours)
        return false;
    *links = (mc_links){edges->cells, 0, firsts, neighbours, NULL};
    /* Counts go two places on, so that filling moves each cell's cursor to where it belongs. */
    for (size_t i = 0; i < edges->count; i++) {
        firsts[pairs[2 * i] + 2]++;
        firsts[pairs[2 * i + 1] + 2]++;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t cell = 0; cell < edges->cells; cell++) {
        links->most_neighbours = MC_MAX(links->most_neighbours, (size_t)firsts[cell + 2]);
        firsts[cell + 2] += firsts[cell + 1];
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    for (size_t i = 0; i < edges->count; i++) {
        int32_t a = pairs[2 * i], b = pairs[2 * i + 1];
        neighbours[firsts[a + 1]++] = (uint32_t)b;
        neighbours[firsts[b + 1]++] = (uint32_t)a;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* Going through the higher cells in order hands each lower one its partners in order. */
static bool sort_links(mc_job *job, const mc_links *links, uint32_t *ends, uint32_t *higher)
{
    for (size_t cell = 0; cell < links->cells; cell++) {
        ends[cell] = links->firsts[cell];
        for (uint32_t link = links->firsts[cell]; link < links->firsts[cell + 1]; link++) {
            uint32_t lower = links->neighbours[link];
            if (lower < cell &&
                (ends[lower] == links->firsts[lower] || higher[ends[lower] - 1] != cell))
                higher[ends[lower]++] = (uint32_t)cell;
            if (!mc_poll_in_loop(job, link))
                return false;
        }
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    return true;
}

bool mc_tidy_edges(mc_job *job, const mc_edges *pairs, mc_list *tidy, size_t *bad)
{
    for (*bad = 0; *bad < pairs->count; ++*bad) {
        uint32_t a = (uint32_t)pairs->pairs[2 * *bad], b = (uint32_t)pairs->pairs[2 * *bad + 1];
        if (a == b || a >= pairs->cells || b >= pairs->cells)
            return true;
        if (!mc_poll_in_loop(job, *bad))
            return false;
    }
    mc_links links;
    uint32_t *ends = mc_alloc(job, 2 * pairs->cells, sizeof(uint32_t));
    uint32_t *higher =
        ends ? mc_alloc_scattered(job, 2 * pairs->count + 1, sizeof(uint32_t)) : NULL;
    const mc_allocation *mark = job->allocations;
    if (!higher || !mc_link_up(job, pairs, &links) || !sort_links(job, &links, ends, higher) ||
        !mc_copy(job, ends + pairs->cells, links.firsts, pairs->cells * sizeof(uint32_t)))
        return false;
    const uint32_t *firsts = ends + pairs->cells;
    mc_rewind(job, mark); /* before the result takes its memory */
    if (!mc_new_list(job, tidy, 2 * pairs->count))
        return false;
    tidy->count = 0;
    for (size_t cell = 0; cell < pairs->cells; cell++) {
        for (uint32_t link = firsts[cell]; link < ends[cell]; link++) {
            tidy->numbers[tidy->count++] = (int32_t)cell;
            tidy->numbers[tidy->count++] = (int32_t)higher[link];
        }
        if (!mc_poll_after(job, 1 + ends[cell] - firsts[cell]))
            return false;
    }
    return true;
}

bool mc_keep_cells(mc_job *job, const mc_edges *edges, const uint8_t *kept, mc_list *result)
{
    int32_t *numbers = mc_alloc(job, edges->cells + 1, sizeof(int32_t));
    if (!numbers || !mc_new_list(job, result, 2 * edges->count))
        return false;
    for (size_t cell = 0; cell < edges->cells; cell++) {
        numbers[cell + 1] = numbers[cell] + (kept[cell] != 0);
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    result->count = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const int32_t *pair = edges->pairs + 2 * i;
        if (kept[pair[0]] && kept[pair[1]]) {
            result->numbers[result->count++] = numbers[pair[0]];
            result->numbers[result->count++] = numbers[pair[1]];
        }
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_find_pieces(mc_job *job, const mc_edges *edges, mc_pieces *pieces)
{
    uint32_t *parents = mc_new_sequence(job, edges->cells), largest = 0;
    uint32_t *sizes = parents ? mc_alloc(job, edges->cells + 1, sizeof(uint32_t)) : NULL;
    if (!sizes)
        return false;
    *pieces = (mc_pieces){.cut_off = -1, .on_loop = -1, .in_largest = pieces->in_largest};
    for (size_t i = 0; i < edges->count; i++) {
        const int32_t *pair = edges->pairs + 2 * i;
        if (!mc_join_pieces(parents, (uint32_t)pair[0], (uint32_t)pair[1]) && !pieces->loops++)
            pieces->on_loop = pair[0];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (uint32_t cell = 0; cell < edges->cells; cell++) {
        uint32_t root = parents[cell] = parents[parents[cell]]; /* a parent is a lower cell */
        if (root == cell && pieces->pieces++ == 1)
            pieces->cut_off = cell;
        if (++sizes[root] > sizes[largest] || (sizes[root] == sizes[largest] && root < largest))
            largest = root;
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    pieces->largest = sizes[largest];
    for (size_t cell = 0; pieces->in_largest && cell < edges->cells; cell++) {
        pieces->in_largest[cell] = parents[cell] == largest;
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    return true;
}

/* ---- Makes the cells that a mask keeps fit for one maze ---- */

static bool drop_specks(mc_job *job, const mc_edges *edges, size_t least, uint8_t *kept,
                        uint32_t *pieces)
{
    uint32_t *sizes = mc_alloc(job, edges->cells, sizeof(uint32_t)), largest = 0;
    for (size_t i = 0; sizes && i < edges->count; i++) {
        uint32_t a = (uint32_t)edges->pairs[2 * i], b = (uint32_t)edges->pairs[2 * i + 1];
        if (kept[a] && kept[b])
            mc_join_pieces(pieces, a, b);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (uint32_t cell = 0; sizes && cell < edges->cells; cell++) {
        uint32_t size = sizes[mc_piece_of(pieces, cell)] += kept[cell];
        largest = MC_MAX(largest, size);
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    for (uint32_t cell = 0; sizes && cell < edges->cells; cell++) {
        kept[cell] &= sizes[mc_piece_of(pieces, cell)] >= MC_MIN(least, (size_t)largest);
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    return sizes != NULL;
}

static bool keep_way_back(mc_job *job, const uint32_t *back, uint32_t cell, uint8_t *kept)
{
    for (; !kept[cell]; cell = back[cell]) {
        kept[cell] = 1;
        if (!mc_poll_after(job, 1))
            return false;
    }
    return true;
}

/* All pieces grow at once. Where two first meet, the ways back to both become a bridge. */
static bool bridge(mc_job *job, const mc_edges *edges, uint8_t *kept, uint32_t *pieces)
{
    mc_links links;
    uint32_t *queue = mc_alloc_scattered(job, edges->cells, 3 * sizeof(uint32_t)), tail = 0;
    if (!queue || !mc_link_up(job, edges, &links))
        return false;
    uint32_t *back = queue + edges->cells, *source = back + edges->cells; /* a kept cell, plus 1 */
    for (uint32_t cell = 0; cell < edges->cells; cell++) {
        if (kept[cell])
            source[queue[tail++] = cell] = cell + 1;
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    for (size_t head = 0; head < tail; head++) {
        uint32_t cell = queue[head];
        for (uint32_t link = links.firsts[cell]; link < links.firsts[cell + 1]; link++) {
            uint32_t next = links.neighbours[link];
            if (!source[next]) {
                source[queue[tail++] = next] = source[back[next] = cell];
            } else if (mc_join_pieces(pieces, source[cell] - 1, source[next] - 1)) {
                if (!keep_way_back(job, back, cell, kept) || !keep_way_back(job, back, next, kept))
                    return false;
            }
        }
        if (!mc_poll_after(job, 1 + links.firsts[cell + 1] - links.firsts[cell]))
            return false;
    }
    return true;
}

bool mc_mend_kept(mc_job *job, const mc_edges *edges, size_t least, bool joins, uint8_t *kept)
{
    uint32_t *pieces = mc_new_sequence(job, edges->cells);
    return pieces && drop_specks(job, edges, least, kept, pieces) &&
           (!joins || bridge(job, edges, kept, pieces));
}
