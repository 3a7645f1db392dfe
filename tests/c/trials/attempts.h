/* Makes one call again and again, each time with another fault: a failed allocation, a thread that
 * does not start, or a stop at a progress report. Each attempt must give the answer of the first or
 * a clean error, and free all that it took.
 *
 * Link with --wrap for each function that attempts.c wraps. */
#ifndef ATTEMPTS_H
#define ATTEMPTS_H

#include <stdio.h>

#define MC_KEEP_VISIBILITY /* or the functions that are wrapped would count as hidden */
#include "../../../csrc/api/binding.h"

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))
_Noreturn void give_up(const char *file, int line, const char *condition);

/* The turn of ONE_FAULT is a choice of the trial's. */
extern enum fault_plan { EACH_FAULT, ONE_FAULT, NO_FAULT } fault_plan;
/* The clock is false, and runs so that reports come this often. */
extern long polls_per_report;
/* For the calls that are tried. */
extern mc_control control;

/* Something that a call writes. It is put back as it was before each attempt. */
typedef struct {
    void *at;
    size_t size;
    bool is_safe; /* from a call that runs out of memory */

    /* For a result, `at` holds a pointer to `*count` items of `size` bytes. */
    void (*release)(void *);
    void *count;
    size_t count_size;
} output;

#define ITEMS(items, count) {.at = (items), .size = (count) * sizeof *(items)}
#define SAFE_ITEMS(items, count) {.at = (items), .size = (count) * sizeof *(items), .is_safe = true}
#define VALUE(value) ITEMS(&(value), 1)
/* The call allocates it, and the trial may read it until its end. */
#define RESULT(numbers, count, each)                                                               \
    {&(numbers), (each) * sizeof(int32_t), false, mc_free_result, &(count), sizeof(count)}
#define LIST(list) RESULT((list).numbers, (list).count, 1)
#define ROUTE(route) RESULT((route).positions, (route).length, 2)

/* After the call come its outputs. They are left as a call with no fault wrote them. */
#define TRY_FOR_STATUS(status, call, ...)                                                          \
    do {                                                                                           \
        const output outputs_[] = {__VA_ARGS__};                                                   \
        begin_attempts(#call, outputs_, sizeof outputs_ / sizeof *outputs_);                       \
        while (needs_another_attempt(status = call))                                               \
            continue;                                                                              \
    } while (0)

#define TRY(call, ...)                                                                             \
    do {                                                                                           \
        mc_status status_;                                                                         \
        TRY_FOR_STATUS(status_, call, __VA_ARGS__);                                                \
        REQUIRE(status_ == MC_OK);                                                                 \
    } while (0)

void begin_attempts(const char *call, const output *outputs, size_t count);
bool needs_another_attempt(mc_status status);

/* What the attempts have shown of one function. */
typedef struct {
    char name[40];
    long faults;
    double longest_pause; /* in seconds of the caller's CPU time, with `times_pauses` */
} tally;

enum { MOST_TALLIES = 128 };
extern tally tallies[MOST_TALLIES]; /* an empty name ends them */
extern bool times_pauses;
/* The name ends at its bracket. */
tally *tally_of(const char *call);

/* For give_up to print. */
extern char current_trial[100];

#endif
