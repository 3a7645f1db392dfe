#include "analyze.h"

bool mc_find_regions(mc_job *job, const mc_passages *passages, mc_regions *regions)
{
    enum { STRIPS_PER_POLL = MC_POLL_WORK / 64 };
    size_t strips = passages->rows * passages->stride, runs = 0;
    regions->passages = *passages;
    if (!(regions->first_runs = mc_alloc(job, strips, sizeof *regions->first_runs)))
        return false;
    for (size_t strip = 0, col = 0; strip < strips; strip++) {
        regions->first_runs[strip] = runs;
        runs += mc_count_ones(~passages->strips[strip].east & mc_low_bits(passages->cols - col));
        col = col + 64 < passages->cols ? col + 64 : 0;
        if (!mc_poll_in_loop(job, strip))
            return false;
    }
    if (!(regions->parents = mc_alloc(job, runs, sizeof *regions->parents)))
        return false;
    /* Runs get their parents just before they are needed, while they can stay in cache. */
    for (size_t strip = 0, ready = 0; strip < strips; strip += STRIPS_PER_POLL) {
        size_t end = MC_MIN(strip + STRIPS_PER_POLL, strips), next = end + passages->stride;
        for (size_t needed = next < strips ? regions->first_runs[next] + 1 : runs; ready < needed;
             ready++) {
            regions->parents[ready] = ready;
            if (!mc_poll_in_loop(job, ready))
                return false;
        }
        MC_ON(job->cpu, mc_join_runs)(regions, strip, end);
        if (!mc_poll_after(job, 64 * (end - strip)))
            return false;
    }
    return true;
}
