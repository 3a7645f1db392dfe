#include "job.h"

enum {
    REPORT_MILLISECONDS = 10,
    BYTES_PER_POLL = 1 << 20,
    LEAST_PAGE_SIZE = 4096,
    MOST_THREADS = 1024,
    COUNTED_SIZE = 1 << 18, /* smaller allocations skip the memory limit, and so the lock */
    HEADER_SIZE = 16
};

struct mc_allocation {
    mc_allocation *older;
    size_t size;
};

_Static_assert(sizeof(mc_allocation) <= HEADER_SIZE, "the header holds its fields");

bool mc_fail(mc_job *job, mc_status status)
{
    mc_crew_lock(job->call->crew);
    if (job->call->status == MC_OK || status == MC_STOPPED) {
        job->call->status = status;
        job->failed_first = true;
    }
    mc_crew_unlock(job->call->crew);
    return false;
}

static bool call_back(mc_job *job, uint64_t done)
{
    mc_call *call = job->call;
    if (call->control.progress(call->control.context, done, call->total))
        return mc_fail(job, MC_STOPPED);
    call->next_report = mc_clock() + REPORT_MILLISECONDS;
    return true;
}

bool mc_read_growing(void *ours, size_t our_size, size_t least_size, const void *theirs)
{
    size_t size = *(const size_t *)theirs;
    memcpy(ours, theirs, MC_MIN(size, our_size));
    for (size_t at = our_size; at < size; at++)
        if (((const uint8_t *)theirs)[at])
            return false;
    return size >= least_size;
}

bool mc_job_begin(mc_job *job, mc_call *call, const mc_control *control, uint64_t total)
{
    *call = (mc_call){.total = total};
    if (control)
        call->control = *control;
    *job = (mc_job){.call = call, .cpu = call->control.cpu, .on_caller = true};
    job->threads = MC_MAX(1, MC_MIN(call->control.threads, (unsigned)MOST_THREADS));
    if ((unsigned)call->control.cpu > MC_CPU_NEON)
        return mc_fail(job, MC_BAD_ARGUMENT);
    return !call->control.progress || call_back(job, 0);
}

mc_status mc_job_end(mc_job *job)
{
    mc_call *call = job->call;
    mc_rewind(job, NULL);
    if (call->status == MC_OK && call->control.progress && call->total)
        call_back(job, call->total);
    return call->status;
}

bool mc_poll(mc_job *job)
{
    mc_call *call = job->call;
    mc_crew_lock(call->crew);
    uint64_t done = call->done += job->done;
    bool running = call->status == MC_OK;
    mc_crew_unlock(call->crew);
    job->work = job->done = 0;
    if (running && job->on_caller && call->control.progress && mc_clock() >= call->next_report)
        return call_back(job, MC_MIN(done, call->total - 1));
    return running;
}

static bool reserve(mc_call *call, size_t size)
{
    if (size < COUNTED_SIZE || !call->control.memory_limit)
        return true;
    mc_crew_lock(call->crew);
    bool fits = size <= call->control.memory_limit - call->memory;
    call->memory += fits ? size : 0;
    mc_crew_unlock(call->crew);
    return fits;
}

static void unreserve(mc_call *call, size_t size)
{
    if (size < COUNTED_SIZE || !call->control.memory_limit)
        return;
    mc_crew_lock(call->crew);
    call->memory -= size;
    mc_crew_unlock(call->crew);
}

void *mc_try_alloc(mc_job *job, uint64_t count, size_t item_size)
{
    size_t size;
    if (!mc_multiply_size(count, item_size, &size) || size > PTRDIFF_MAX - HEADER_SIZE ||
        !reserve(job->call, size))
        return NULL;
    mc_allocation *allocation = mc_zeroed_memory(HEADER_SIZE + size);
    if (!allocation) {
        unreserve(job->call, size);
        return NULL;
    }
    *allocation = (mc_allocation){job->allocations, size};
    job->allocations = allocation;
    return (uint8_t *)allocation + HEADER_SIZE;
}

void *mc_alloc_sparse(mc_job *job, uint64_t count, size_t size)
{
    void *memory = mc_try_alloc(job, count, size);
    if (!memory)
        mc_fail(job, MC_NO_MEMORY);
    return memory;
}

void *mc_alloc(mc_job *job, uint64_t count, size_t size)
{
    void *memory = mc_alloc_sparse(job, count, size);
    if (memory)
        mc_prefer_huge_pages(memory, (size_t)count * size);
    return memory;
}

void *mc_alloc_scattered(mc_job *job, uint64_t count, size_t size)
{
    volatile uint8_t *memory = mc_alloc(job, count, size);
    for (size_t at = 0; memory && at < (size_t)count * size; at += LEAST_PAGE_SIZE) {
        memory[at] = 0;
        if (!mc_poll_after(job, LEAST_PAGE_SIZE / 16))
            return NULL;
    }
    return (void *)memory;
}

void *mc_alloc_result(mc_job *job, uint64_t count, size_t item_size)
{
    size_t size;
    bool fits = mc_multiply_size(count, item_size, &size) && reserve(job->call, size);
    void *memory = fits ? mc_zeroed_memory(MC_MAX(size, (size_t)1)) : NULL;
    if (memory)
        mc_prefer_huge_pages(memory, size);
    else
        mc_fail(job, MC_NO_MEMORY);
    return memory;
}

void mc_rewind(mc_job *job, const mc_allocation *mark)
{
    while (job->allocations != mark) {
        mc_allocation *allocation = job->allocations;
        job->allocations = allocation->older;
        unreserve(job->call, allocation->size);
        free(allocation);
    }
}

void *mc_alloc_into(mc_job *job, mc_allocation **list, uint64_t count, size_t size)
{
    mc_swap_memory(job, list);
    void *memory = mc_alloc_sparse(job, count, size);
    mc_swap_memory(job, list);
    return memory;
}

void mc_free_list(mc_allocation *list)
{
    for (mc_allocation *older; list; list = older) {
        older = list->older;
        free(list);
    }
}

bool mc_copy(mc_job *job, void *to, const void *from, size_t size)
{
    for (size_t at = 0; at < size; at += BYTES_PER_POLL) {
        size_t count = MC_MIN((size_t)BYTES_PER_POLL, size - at);
        memcpy((uint8_t *)to + at, (const uint8_t *)from + at, count);
        if (!mc_poll_after(job, count / 16 + 1))
            return false;
    }
    return true;
}

bool mc_fill(mc_job *job, void *memory, int value, size_t size)
{
    for (size_t at = 0; at < size; at += BYTES_PER_POLL) {
        size_t count = MC_MIN((size_t)BYTES_PER_POLL, size - at);
        memset((uint8_t *)memory + at, value, count);
        if (!mc_poll_after(job, count / 16 + 1))
            return false;
    }
    return true;
}

typedef struct {
    mc_job job;
    const mc_tasks *tasks;
    size_t *next_task;
    void *scratch;
} worker;

static void work(void *argument)
{
    /* A copy on this thread's stack, so that no two threads write to one cache line. */
    worker self = *(worker *)argument;
    mc_call *call = self.job.call;
    for (;;) {
        mc_crew_lock(call->crew);
        bool any_left = call->status == MC_OK && *self.next_task < self.tasks->count;
        size_t task = (*self.next_task)++;
        mc_crew_unlock(call->crew);
        if (!any_left || !self.tasks->run(&self.job, self.tasks->context, self.scratch, task))
            break;
    }
    mc_rewind(&self.job, NULL);
    mc_poll(&self.job);
}

static bool run_alone(mc_job *job, const mc_tasks *tasks, void *scratch)
{
    for (size_t task = 0; task < tasks->count; task++)
        if (!tasks->run(job, tasks->context, scratch, task))
            return false;
    return true;
}

static bool run_together(mc_job *job, const mc_tasks *tasks, void *scratch, unsigned helpers)
{
    worker *workers = mc_try_alloc(job, helpers, sizeof *workers);
    mc_crew *crew = workers ? mc_crew_new(helpers, work) : NULL;
    if (!crew)
        return run_alone(job, tasks, scratch);

    size_t next_task = 0;
    worker caller = {*job, tasks, &next_task, scratch};
    caller.job.threads = 1;
    caller.job.allocations = NULL;
    caller.job.done = 0;
    job->call->crew = crew;
    for (unsigned i = 0; i < helpers; i++) {
        workers[i] = caller;
        workers[i].job.on_caller = false;
        workers[i].scratch = mc_try_alloc(job, 1, tasks->scratch_size);
        if (!workers[i].scratch || !mc_crew_start(crew, &workers[i]))
            break;
    }
    work(&caller);
    while (!mc_crew_wait(crew, REPORT_MILLISECONDS))
        mc_poll(job);
    mc_crew_free(crew);
    job->call->crew = NULL;
    return job->call->status == MC_OK;
}

bool mc_run_tasks(mc_job *job, const mc_tasks *tasks)
{
    const mc_allocation *mark = job->allocations;
    void *scratch = NULL;
    if (tasks->scratch_size && !(scratch = mc_alloc(job, 1, tasks->scratch_size)))
        return false;
    unsigned threads = (unsigned)MC_MIN(tasks->count, job->threads);
    bool finished = threads > 1 ? run_together(job, tasks, scratch, threads - 1)
                                : run_alone(job, tasks, scratch);
    mc_rewind(job, mark);
    return finished;
}
