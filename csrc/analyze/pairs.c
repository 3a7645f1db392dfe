#include "analyze.h"

#include "../base/rng.h"
#include "../base/sets.h"
#include "check.h"

enum { TRIES_FOR_ONE = 10000, LEAST_SPARE_TRIES = 1 << 14 };

#define WALL SIZE_MAX

typedef struct {
    const mc_grid *grid;
    size_t area;
    size_t *roots; /* each square's component as its first square, or WALL; NULL if there is one */
    uint64_t seed, index;
    size_t found, count;
    int32_t *starts, *goals;
} picking;

static bool label_components(mc_job *job, picking *p)
{
    size_t cols = (size_t)p->grid->cols, *roots = p->roots = mc_alloc(job, p->area, sizeof *roots);
    for (size_t at = 0, col = 0; roots && at < p->area; at++, col = col + 1 < cols ? col + 1 : 0) {
        roots[at] = p->grid->squares[at] ? WALL : at;
        if (roots[at] != WALL && col > 0 && roots[at - 1] != WALL)
            mc_unite(roots, at - 1, at);
        if (roots[at] != WALL && at >= cols && roots[at - cols] != WALL)
            mc_unite(roots, at - cols, at);
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    for (size_t at = 0; roots && at < p->area; at++) {
        roots[at] = roots[at] == WALL ? WALL : roots[roots[at]]; /* its parent is done already */
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    return roots != NULL;
}

static void keep_pair(picking *p, const size_t ends[2])
{
    for (int end = 0; end < 2; end++) {
        int32_t *position = (end ? p->goals : p->starts) + 2 * p->found;
        position[0] = (int32_t)(ends[end] / p->grid->cols);
        position[1] = (int32_t)(ends[end] % p->grid->cols);
    }
    p->found++;
}

static mc_rng next_stream(picking *p)
{
    return mc_stream(mc_key_of(p->seed, p->index++), MC_FOR_SCENARIO);
}

/* Draws any two open squares and keeps them if they are joined, for as long as enough are. */
static bool pick_by_trying(mc_job *job, picking *p)
{
    uint64_t spare = MC_MAX(p->count, (size_t)LEAST_SPARE_TRIES);
    while (p->found < p->count && p->index < TRIES_FOR_ONE * (uint64_t)(p->found + 1) + spare) {
        mc_rng rng = next_stream(p);
        size_t ends[2];
        for (int end = 0; end < 2;) {
            size_t at = ends[end] = (size_t)mc_below(&rng, p->area);
            end += p->roots ? p->roots[at] != WALL : !p->grid->squares[at];
            if (!mc_poll_after(job, 4))
                return false;
        }
        if (ends[0] != ends[1] && (!p->roots || p->roots[ends[0]] == p->roots[ends[1]]))
            keep_pair(p, ends);
    }
    return true;
}

typedef struct {
    size_t first, size;    /* its squares in `members` */
    uint64_t pairs_before; /* in the earlier components */
} component;

/* Sorts the open squares by component, and turns each root into its component's number. */
static bool list_members(mc_job *job, picking *p, component *all, size_t *members, size_t *count)
{
    size_t *roots = p->roots;
    for (size_t at = 0; at < p->area; at++) {
        if (roots[at] != WALL)
            all[roots[at] = roots[at] == at ? (*count)++ : roots[roots[at]]].size++;
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    for (size_t i = 0; i < *count; i++) {
        all[i + 1].first = all[i].first + all[i].size;
        all[i + 1].pairs_before = all[i].pairs_before + (uint64_t)all[i].size * (all[i].size - 1);
        all[i].size = 0;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t at = 0; at < p->area; at++) {
        if (roots[at] != WALL)
            members[all[roots[at]].first + all[roots[at]].size++] = at;
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    return true;
}

/* Numbers all the joined pairs, and draws among those. */
static bool pick_by_number(mc_job *job, picking *p)
{
    size_t count = 0, *members = mc_alloc_sparse(job, p->area, sizeof *members);
    component *all = members ? mc_alloc_sparse(job, p->area / 2 + 2, sizeof *all) : NULL;
    if (!all || !list_members(job, p, all, members, &count))
        return false;
    while (p->found < p->count) {
        if (!all[count].pairs_before)
            return mc_fail(job, MC_NO_ROUTE);
        mc_rng rng = next_stream(p);
        uint64_t number = mc_below(&rng, all[count].pairs_before);
        const component *own = all;
        for (size_t left = count; left > 1; left -= left / 2)
            own += own[left / 2].pairs_before <= number ? left / 2 : 0;
        size_t start = (size_t)((number - own->pairs_before) / (own->size - 1)),
               goal = (size_t)((number - own->pairs_before) % (own->size - 1));
        goal += goal >= start;
        keep_pair(p, (size_t[]){members[own->first + start], members[own->first + goal]});
        if (!mc_poll_after(job, 64))
            return false;
    }
    return true;
}

bool mc_pick_pairs(mc_job *job, const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                   int32_t *goals)
{
    picking p = {grid, (size_t)(grid->rows * grid->cols), NULL, seed, 0, 0, count, starts, goals};
    mc_report report;
    if (!mc_check_grid(job, MC_IN_BYTES(grid), &report))
        return false;
    if (count && report.open == report.components)
        return mc_fail(job, MC_NO_ROUTE);
    if ((report.components > 1 && !label_components(job, &p)) || !pick_by_trying(job, &p))
        return false;
    return p.found == count || ((p.roots || label_components(job, &p)) && pick_by_number(job, &p));
}
