/* A job is one thread's share of a public call: its working memory, its progress and its threads.
 *
 * Internal functions return false (or NULL) once the call has failed, and the job remembers why.
 * The job owns all working memory, so a failing function simply returns. */
#ifndef MC_JOB_H
#define MC_JOB_H

#include "system.h"

#ifndef MC_SHRINKAGE /* the tests build a copy with less work in each poll and in each task */
#define MC_SHRINKAGE 1
#endif

/* Work is counted in cells or squares. This much takes well under a millisecond. */
enum { MC_POLL_WORK = (1 << 14) / MC_SHRINKAGE };

/* What the threads of a call share, under the crew's lock. */
typedef struct {
    mc_control control;
    mc_crew *crew;
    mc_status status;
    uint64_t done, total, memory;
    uint64_t next_report; /* only the caller's thread reads the clock */
} mc_call;

typedef struct mc_allocation mc_allocation;

typedef struct {
    mc_call *call;
    mc_cpu cpu;
    unsigned threads;
    bool on_caller, failed_first;
    bool muted; /* mc_add_progress counts nothing, because an outer loop does the counting */
    uint64_t work, done;
    mc_allocation *allocations;
} mc_job;

/* Copies a caller's struct that begins with its size over one of ours, which is zeroed. False if
 * it is too short to be one, or sets a field that this version does not know. */
bool mc_read_growing(void *ours, size_t our_size, size_t least_size, const void *theirs);

bool mc_job_begin(mc_job *job, mc_call *call, const mc_control *control, uint64_t total);
/* Frees the job's memory and gives the call's status. */
mc_status mc_job_end(mc_job *job);

/* Records the call's first failure, or a stop, which outranks any. Always false. */
bool mc_fail(mc_job *job, mc_status status);

/* Zeroed memory that lasts until the job ends or is rewound past it. */
void *mc_alloc(mc_job *job, uint64_t count, size_t size);
/* The same, for a worst case of which little is usually touched. */
void *mc_alloc_sparse(mc_job *job, uint64_t count, size_t size);
/* The same, for memory that is first written in no order. A few such writes would wait for all its
 * pages between two polls, so they are brought in here. */
void *mc_alloc_scattered(mc_job *job, uint64_t count, size_t size);
/* The same, for memory that the call can do without: NULL is no failure. */
void *mc_try_alloc(mc_job *job, uint64_t count, size_t size);
/* Zeroed memory for free(), which outlasts the call. It counts toward the limit until then. */
void *mc_alloc_result(mc_job *job, uint64_t count, size_t size);
/* Frees all that was allocated since `job->allocations` was `mark`. */
void mc_rewind(mc_job *job, const mc_allocation *mark);

/* Exchanges the job's memory for another list. What is allocated between two such calls joins that
 * list, and outlasts the job. */
MC_INLINE void mc_swap_memory(mc_job *job, mc_allocation **list)
{
    mc_allocation *other = *list;
    *list = job->allocations;
    job->allocations = other;
}

/* mc_alloc_sparse for such a list, which may be the job's own. */
void *mc_alloc_into(mc_job *job, mc_allocation **list, uint64_t count, size_t size);
void mc_free_list(mc_allocation *list);

/* Publishes progress, and gives the callback its turn. False if the call is to stop. */
bool mc_poll(mc_job *job);

/* Notes work that is no part of the total. */
MC_INLINE bool mc_poll_after(mc_job *job, uint64_t work)
{
    job->work += work;
    return job->work < MC_POLL_WORK || mc_poll(job);
}

MC_INLINE bool mc_add_progress(mc_job *job, uint64_t work)
{
    job->done += job->muted ? 0 : work;
    return mc_poll_after(job, work);
}

/* mc_poll_after for a tight loop, which passes its counter. */
MC_INLINE bool mc_poll_in_loop(mc_job *job, size_t counter)
{
    return !MC_UNLIKELY(counter % MC_POLL_WORK == MC_POLL_WORK - 1) || mc_poll(job);
}

/* memset and memcpy, in steps that can be stopped. */
bool mc_copy(mc_job *job, void *to, const void *from, size_t size);
bool mc_fill(mc_job *job, void *memory, int value, size_t size);

typedef struct {
    size_t count;
    bool (*run)(mc_job *job, const void *context, void *scratch, size_t task);
    const void *context;
    size_t scratch_size; /* each thread gets this much, zeroed before its first task */
} mc_tasks;

/* Runs every task once, on up to `job->threads` threads, the caller's among them. Threads that
 * cannot start or get no scratch are done without. Tasks that run side by side get one
 * thread each. */
bool mc_run_tasks(mc_job *job, const mc_tasks *tasks);

#endif
