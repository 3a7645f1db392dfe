#include "diameter.h"

enum { NODES_PER_SAMPLE = 32, MOST_TRIES_FOR_A_CENTRE = 4, SHARE_OF_PROGRESS = 16 };

bool mc_prepare_diameter(mc_job *job, mc_diameter *d, size_t words)
{
    return (d->is_watched = mc_alloc(job, words, sizeof *d->is_watched)) != NULL &&
           (d->firsts = mc_alloc_scattered(job, words, sizeof *d->firsts)) != NULL &&
           (d->listed_words = mc_alloc_sparse(job, words, sizeof *d->listed_words)) != NULL;
}

static bool sweep_from(mc_job *job, mc_diameter *d, size_t source)
{
    d->farthest = source;
    d->reach = 0;
    if (!d->sweep(job, d->space, source, d))
        return false;
    if (d->reach > d->steps) {
        d->ends[0] = MC_MIN(source, d->farthest);
        d->ends[1] = MC_MAX(source, d->farthest);
        d->steps = d->reach;
    }
    job->done += d->progress_left / SHARE_OF_PROGRESS;
    d->progress_left -= d->progress_left / SHARE_OF_PROGRESS;
    return d->reach <= UINT32_MAX || mc_fail(job, MC_TOO_LARGE);
}

static bool empty_list(mc_job *job, mc_diameter *d)
{
    for (size_t i = 0; i < d->word_count; i++) {
        d->is_watched[d->listed_words[i]] = 0;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    d->count = d->word_count = 0;
    return true;
}

/* Watches about one in `rarity` of the nodes that are at least so far from `source`. */
static bool list_nodes(mc_job *job, mc_diameter *d, size_t source, uint64_t least_steps,
                       uint64_t rarity)
{
    d->is_listing = true;
    d->least_steps = least_steps;
    d->most_hash = UINT64_MAX / rarity;
    if (!empty_list(job, d) || !sweep_from(job, d, source))
        return false;
    d->is_listing = false;
    if (d->count > d->capacity) {
        d->capacity = MC_MAX(d->count, 2 * d->capacity);
        if (!(d->list = mc_alloc_sparse(job, d->capacity, sizeof *d->list)))
            return false;
    }
    for (size_t i = 0, count = 0; i < d->word_count; i++) {
        size_t word = d->listed_words[i];
        d->firsts[word] = count;
        for (uint64_t bits = d->is_watched[word]; bits; bits &= bits - 1)
            d->list[count++] = (mc_watched){64 * word + mc_lowest_one(bits), 0, UINT32_MAX, 0};
        if (!mc_poll_after(job, 16))
            return false;
    }
    return true;
}

/* Sweeps from a node, and finds the watched node that looks most central after that. */
static bool sweep_for_centre(mc_job *job, mc_diameter *d, size_t source, mc_watched *centre)
{
    if (!sweep_from(job, d, source))
        return false;
    for (size_t i = 0; i < d->count; i++) {
        mc_watched *own = &d->list[i];
        own->most_steps = MC_MAX(own->most_steps, own->steps);
        *centre = i == 0 || own->most_steps < centre->most_steps ? *own : *centre;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* A node with a short reach rules out most of the others at once. Each guess at one is corrected
 * by a sweep from the node that is farthest from it. */
static bool find_centre(mc_job *job, mc_diameter *d, size_t *centre, uint64_t *radius)
{
    mc_watched guess = {.node = *centre};
    if (!sweep_for_centre(job, d, d->farthest, &guess))
        return false;
    for (int tries = 0; tries < MOST_TRIES_FOR_A_CENTRE && 2 * *radius > d->steps; tries++) {
        if (!sweep_for_centre(job, d, d->farthest, &guess))
            return false;
        size_t node = guess.node;
        if (guess.most_steps >= *radius)
            break;
        if (!sweep_for_centre(job, d, node, &guess))
            return false;
        *centre = d->reach < *radius ? node : *centre;
        *radius = MC_MIN(d->reach, *radius);
        if (guess.most_steps >= *radius)
            break;
    }
    return true;
}

/* partners[n] is the most earlier steps of any candidate at n or more steps, or 0 if none is. */
static bool tabulate_partners(mc_job *job, mc_diameter *d)
{
    size_t size = (size_t)d->reach + 1;
    if (size > d->partner_capacity) {
        d->partner_capacity = 2 * size;
        if (!(d->partners = mc_alloc_sparse(job, d->partner_capacity, sizeof *d->partners)))
            return false;
    }
    if (!mc_fill(job, d->partners, 0, size * sizeof *d->partners))
        return false;
    for (size_t i = 0; i < d->count; i++) {
        uint32_t *most = &d->partners[d->list[i].steps];
        *most = MC_MAX(*most, d->list[i].earlier_steps);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t steps = size - 1; steps > 0; steps--) {
        d->partners[steps - 1] = MC_MAX(d->partners[steps - 1], d->partners[steps]);
        if (!mc_poll_in_loop(job, steps))
            return false;
    }
    return true;
}

/* A candidate needs a partner with which it beats the best by way of both of the last two sources.
 * With one source alone, a long ring would take a sweep for each of its nodes. */
static bool drop_hopeless(mc_job *job, mc_diameter *d)
{
    if (!tabulate_partners(job, d))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < d->count; i++) {
        mc_watched own = d->list[i];
        uint64_t *word = &d->is_watched[own.node / 64], bit = (uint64_t)1 << own.node % 64;
        uint64_t needed = d->steps + 1 - own.steps;
        uint64_t partner = needed <= d->reach ? d->partners[needed] : 0;
        if (partner && partner + own.earlier_steps > d->steps) {
            if (!(*word & (bit - 1)))
                d->firsts[own.node / 64] = kept;
            own.earlier_steps = own.steps;
            own.most_steps = MC_MAX(own.most_steps, own.steps);
            d->list[kept++] = own;
        } else {
            *word ^= bit;
        }
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    d->count = kept;
    return true;
}

/* Far candidates raise the best, and central ones rule many others out, so they take turns. */
static bool choose_source(mc_job *job, const mc_diameter *d, bool is_central, size_t *source)
{
    const mc_watched *best = d->list;
    for (size_t i = 1; i < d->count; i++) {
        const mc_watched *own = &d->list[i];
        best = (is_central ? own->most_steps < best->most_steps : own->steps > best->steps) ? own
                                                                                            : best;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    *source = best->node;
    return true;
}

bool mc_search_component(mc_job *job, mc_diameter *d, size_t node)
{
    if (!list_nodes(job, d, node, 0, NODES_PER_SAMPLE))
        return false;
    uint64_t radius = d->reach;
    if (2 * radius > d->steps && !find_centre(job, d, &node, &radius))
        return false;
    if (2 * radius <= d->steps)
        return true;
    if (!list_nodes(job, d, node, d->steps + 1 - radius, 1))
        return false;
    node = d->farthest;
    for (size_t turn = 0; d->count; turn++)
        if (!sweep_from(job, d, node) || !drop_hopeless(job, d) ||
            (d->count && !choose_source(job, d, turn % 2, &node)))
            return false;
    return true;
}
