#define _DEFAULT_SOURCE 1
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "trial.h"

enum fault_plan fault_plan;
long polls_per_report = 1;
tally tallies[MOST_TALLIES];
bool times_pauses;
char current_trial[100];

typedef enum { ALLOCATION, THREAD, REPORT, KIND_COUNT } fault_kind;

enum { MOST_OUTPUTS = 16, NANOSECONDS_PER_REPORT = 10000000 };

typedef struct {
    void *bytes;
    size_t size;
} span;

static struct {
    tally *tally;
    const output *outputs;
    size_t count;
    span before[MOST_OUTPUTS], expected[MOST_OUTPUTS];
    mc_status expected_status;
    fault_kind kind; /* KIND_COUNT in the last attempt */
    long turn;       /* 0 in the first */
    double last_report;
} now;

_Noreturn void give_up(const char *file, int line, const char *condition)
{
    static const char *const kinds[] = {"allocation", "thread", "report", "none"};
    fprintf(stderr, "%s:%d: %s\n  in %s\n  last call: %s, with fault: %s %ld\n", file, line,
            condition, current_trial, now.tally ? now.tally->name : "none", kinds[now.kind],
            now.turn);
    abort();
}

/* ---- The faults. `.ci/native shared` checks that the C has no other way to memory. ---- */

static atomic_long countdowns[KIND_COUNT], live_blocks;
static atomic_llong nanoseconds;

static bool strikes(fault_kind kind)
{
    return atomic_fetch_sub(&countdowns[kind], 1) == 1;
}

void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __real_pthread_mutex_init(pthread_mutex_t *, const pthread_mutexattr_t *);
int __real_pthread_cond_init(pthread_cond_t *, const pthread_condattr_t *);
int __real_clock_gettime(clockid_t clock, struct timespec *time);

void *__wrap_calloc(size_t count, size_t size)
{
    void *memory = strikes(ALLOCATION) ? NULL : __real_calloc(count, size);
    live_blocks += memory != NULL;
    return memory;
}

void __wrap_free(void *memory)
{
    live_blocks -= memory != NULL;
    __real_free(memory);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    return strikes(THREAD) ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}

int __wrap_pthread_mutex_init(pthread_mutex_t *lock, const pthread_mutexattr_t *attributes)
{
    return strikes(THREAD) ? EAGAIN : __real_pthread_mutex_init(lock, attributes);
}

int __wrap_pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes)
{
    return strikes(THREAD) ? EAGAIN : __real_pthread_cond_init(condition, attributes);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    if (clock != CLOCK_MONOTONIC)
        return __real_clock_gettime(clock, time);
    long long passed = atomic_fetch_add(&nanoseconds, NANOSECONDS_PER_REPORT / polls_per_report);
    *time = (struct timespec){(time_t)(passed / 1000000000), (long)(passed % 1000000000)};
    return 0;
}

/* Only a call that has reported once is timed. */
static void end_pause(void)
{
    struct timespec time;
    __real_clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    double seconds = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (now.last_report && seconds - now.last_report > now.tally->longest_pause)
        now.tally->longest_pause = seconds - now.last_report;
    now.last_report = seconds;
}

static int on_progress(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    REQUIRE(done <= total);
    if (times_pauses)
        end_pause();
    return strikes(REPORT);
}

mc_control control = {.progress = on_progress};

/* ---- The outputs ---- */

static void **pointer_in(const output *result)
{
    return result->at;
}

static span contents_of(const output *out)
{
    if (!out->release)
        return (span){out->at, out->at ? out->size : 0};
    uint64_t count = !out->count            ? 0
                     : out->count_size == 8 ? *(uint64_t *)out->count
                                            : *(uint32_t *)out->count;
    return (span){*pointer_in(out), *pointer_in(out) ? (size_t)count * out->size : 0};
}

static void save_outputs(span *copies)
{
    for (size_t i = 0; i < now.count; i++) {
        span own = contents_of(&now.outputs[i]);
        __real_free(copies[i].bytes);
        copies[i] = (span){__real_calloc(own.size + 1, 1), own.size};
        if (own.size)
            memcpy(copies[i].bytes, own.bytes, own.size);
    }
}

static bool holds(const output *out, span copy)
{
    span own = contents_of(out);
    return own.size == copy.size && (!own.size || !memcmp(own.bytes, copy.bytes, own.size));
}

static void put_outputs_back(void)
{
    for (size_t i = 0; i < now.count; i++) {
        const output *out = &now.outputs[i];
        if (out->release) {
            out->release(*pointer_in(out));
            *pointer_in(out) = NULL;
            if (out->count)
                memset(out->count, 0, out->count_size);
        } else if (now.before[i].size) {
            memcpy(out->at, now.before[i].bytes, out->size);
        }
    }
}

/* ---- The attempts ---- */

tally *tally_of(const char *call)
{
    size_t length = strcspn(call, "(");
    REQUIRE(length < sizeof tallies->name);
    tally *own = tallies;
    while (*own->name && (strncmp(own->name, call, length) || own->name[length]))
        own++;
    REQUIRE(own + 1 < tallies + MOST_TALLIES);
    memcpy(own->name, call, length);
    return own;
}

void begin_attempts(const char *call, const output *outputs, size_t count)
{
    REQUIRE(count <= MOST_OUTPUTS);
    /* A trial may wrap the core's function in one of its own. */
    const char *of_core = strstr(call, "mc_");
    now.tally = tally_of(of_core ? of_core : call);
    now.outputs = outputs;
    now.count = count;
    now.kind = fault_plan == NO_FAULT ? KIND_COUNT : ALLOCATION;
    now.turn = 0;
    now.last_report = 0;
    if (fault_plan != NO_FAULT)
        save_outputs(now.before);
    live_blocks = 0;
}

static void judge(mc_status status, bool has_struck)
{
    if (has_struck && now.kind == REPORT) {
        REQUIRE(status == MC_STOPPED);
    } else if (has_struck && now.kind == ALLOCATION && status == MC_NO_MEMORY) {
        for (size_t i = 0; i < now.count; i++)
            REQUIRE(!now.outputs[i].is_safe || holds(&now.outputs[i], now.before[i]));
    } else {
        REQUIRE(status == now.expected_status);
        for (size_t i = 0; status == MC_OK && i < now.count; i++)
            REQUIRE(holds(&now.outputs[i], now.expected[i]));
    }
}

static void plan_next_fault(bool has_struck)
{
    if (fault_plan == ONE_FAULT) {
        now.kind = now.turn ? KIND_COUNT : (fault_kind)choose(KIND_COUNT);
        now.turn = 1 + (long)choose(now.kind == REPORT ? 64 : 12);
    } else if (has_struck || !now.turn) {
        now.turn++;
    } else {
        now.kind++;
        now.turn = 1;
    }
}

bool needs_another_attempt(mc_status status)
{
    if (now.last_report)
        end_pause();
    bool has_fault = now.turn && now.kind != KIND_COUNT;
    bool has_struck = has_fault && atomic_exchange(&countdowns[now.kind], 0) <= 0;
    now.tally->faults += has_struck;
    if (now.turn) {
        judge(status, has_struck);
    } else if (fault_plan != NO_FAULT) {
        now.expected_status = status;
        save_outputs(now.expected);
    }
    if (now.kind == KIND_COUNT || (now.kind == REPORT && !has_struck)) {
        for (size_t i = 0; i < now.count; i++)
            if (now.outputs[i].release)
                free_later(*pointer_in(&now.outputs[i]), now.outputs[i].release);
        return false;
    }
    put_outputs_back();
    REQUIRE(live_blocks == 0);
    plan_next_fault(has_struck);
    if (now.kind != KIND_COUNT)
        countdowns[now.kind] = now.turn;
    return true;
}
