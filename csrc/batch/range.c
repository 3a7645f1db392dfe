/* Sharing a range of mazes among the threads. */
#include "dataset.h"

enum { SMALL_TASK_CELLS = (1 << 15) / MC_SHRINKAGE, LARGE_TASK_CELLS = 1 << 21 };

/* `next`, `first_unfinished` and `failure` are under the crew's lock. */
typedef struct {
    mc_grouping plan;
    size_t next, end, cost;
    unsigned threads;
    size_t first_unfinished;
    mc_failure failure;
} queue;

/* Threads that write side by side would each clear the same fresh huge page. So they take many
 * mazes at a time, and fewer toward the end, so as to finish together. */
static size_t take_mazes(const mc_job *job, queue *q, size_t *first)
{
    size_t group = q->plan.size;
    mc_crew_lock(job->call->crew);
    size_t left = q->end - (*first = q->next);
    size_t count = MC_MAX(MC_MIN(left / q->threads / 4, LARGE_TASK_CELLS / q->cost),
                          SMALL_TASK_CELLS / 4 / q->cost);
    q->next += count = MC_MIN(left, (count / group + (count < group)) * group);
    mc_crew_unlock(job->call->crew);
    return count;
}

static bool take_part(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)task;
    queue *q = *(queue *const *)context;
    mc_failure failure = {.entry = 0};
    for (size_t first, count; (count = take_mazes(job, q, &first)) > 0;) {
        for (size_t end = first + count; first < end; first += q->plan.size) {
            if (mc_make_group(job, &q->plan, scratch, first, MC_MIN(end - first, q->plan.size),
                              &failure))
                continue;
            mc_crew_lock(job->call->crew);
            q->first_unfinished = MC_MIN(q->first_unfinished, first);
            if (job->failed_first)
                q->failure = failure;
            mc_crew_unlock(job->call->crew);
            return false;
        }
    }
    return true;
}

static bool make_queue(mc_job *job, queue *q)
{
    size_t count = q->end - q->next;
    q->first_unfinished = q->end;
    q->threads =
        (unsigned)MC_MIN(MC_MIN(count * q->cost / SMALL_TASK_CELLS + 1, count), job->threads);
    job->failed_first = false;
    return mc_run_tasks(job, &(mc_tasks){q->threads, take_part, &q, mc_scratch_size(&q->plan) + 1});
}

/* Another thread may have been stopped short of an earlier failure. The one that is reported must
 * not depend on that, so the mazes in between are made again. */
bool mc_make_range(mc_job *job, mc_dataset *dataset, const mc_range *range, size_t *made)
{
    queue q = {mc_plan_groups(job->cpu, dataset, range), 0, range->count,
               .cost = mc_area_of(dataset) / 4 + 64};
    mc_status fault = MC_OK;
    *made = range->count;
    while (q.next < q.end && !make_queue(job, &q)) {
        if (!mc_is_fault_of_recipe(fault = job->call->status))
            return false;
        job->call->status = MC_OK;
        dataset->failed_index = mc_index_at(range, *made = q.failure.entry);
        dataset->failure = q.failure.outcome;
        q.next = q.first_unfinished;
        q.end = q.failure.entry;
    }
    return fault == MC_OK || mc_fail(job, fault);
}
