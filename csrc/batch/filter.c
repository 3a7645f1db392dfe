/* Filling each item of a batch with the first of its own candidates that passes.
 *
 * A round makes the next candidates of some items in private, on all threads. One thread judges
 * them, and all threads copy those that pass. Items then become final strictly in order, so neither
 * the result nor the counts in an error can depend on the threads. */
#include "dataset.h"

#include "../walk/lanes.h"

enum {
    FIELD_COUNT = 9,
    BLOCK_ITEMS = (1 << 16) / MC_SHRINKAGE,
    ROUND_BYTES = (1 << 22) / MC_SHRINKAGE,
    COPIED_BYTES = (1 << 19) / MC_SHRINKAGE
};

/* From one candidate's index to the next. It is 2**64 over the golden ratio, whose multiples stay
 * farther from each other than those of any other step. */
#define INDEX_STEP UINT64_C(0x9E3779B97F4A7C15)

typedef struct {
    void *items;
    size_t size; /* of one maze's entry */
} column;

static void list_columns(const mc_dataset *dataset, const mc_fields *f, column columns[FIELD_COUNT])
{
    const size_t area = mc_area_of(dataset), number = sizeof(int32_t);
    size_t rooms = dataset->recipe ? (size_t)dataset->recipe->room_count : 0;
    const column all[FIELD_COUNT] = {{f->grids, area},
                                     {f->rooms, 4 * rooms * number},
                                     {f->starts, 2 * number},
                                     {f->goals, 2 * number},
                                     {f->steps, number},
                                     {f->routes, area},
                                     {f->distances, area * number},
                                     {f->policy, area},
                                     {f->moves, dataset->moves_size}};
    for (int i = 0; i < FIELD_COUNT; i++)
        columns[i] = (column){all[i].items, all[i].items ? all[i].size : 0};
}

typedef struct {
    uint64_t tries, repeats;
    int64_t least_seen, most_seen; /* steps */
    uint64_t fingerprint[2];
    bool is_found; /* its entry holds its last candidate, which passed */
} item;

typedef struct {
    size_t from, to; /* entries of the round, and of the batch */
} keeping;

/* Some consecutive items. Those before `settled` are final. */
typedef struct {
    item *items;
    size_t first, count, settled;
    size_t *waiting, first_waiting; /* from there to `count`: the items not yet found, in order */

    const mc_allocation *before_round; /* all the memory since then is the round's */
    mc_range round;
    uint64_t *indices, *numbers;
    size_t *owners; /* the item of each candidate of the round */
    size_t capacity, most_capacity, entry_size;
    column made[FIELD_COUNT], kept[FIELD_COUNT];
    keeping *passing;
    size_t passing_count;
} block;

static const item untried = {.least_seen = INT64_MAX, .most_seen = -1};

/* Tiny mazes are walked four at a time, and each large one can have a thread. */
static size_t least_round(const mc_job *job, const mc_dataset *dataset)
{
    return mc_area_of(dataset) < MC_POLL_WORK ? (size_t)MC_LANES : job->threads;
}

/* A round starts small and grows when it fills up, so a few items cost no more than they need. */
static bool size_round(mc_job *job, const mc_dataset *dataset, block *b, uint64_t wanted)
{
    b->capacity = (size_t)MC_MIN(wanted, (uint64_t)b->most_capacity);
    void *entries[FIELD_COUNT] = {NULL};
    for (int i = 0; i < FIELD_COUNT; i++)
        if (b->kept[i].items && !(entries[i] = mc_alloc_sparse(job, b->capacity, b->kept[i].size)))
            return false;
    b->round.fields = (mc_fields){entries[0], entries[1], entries[2], entries[3], entries[4],
                                  entries[5], entries[6], entries[7], entries[8]};
    list_columns(dataset, &b->round.fields, b->made);
    return (b->round.indices = b->indices =
                mc_alloc_sparse(job, b->capacity, sizeof *b->indices)) != NULL &&
           (b->round.numbers = b->numbers =
                mc_alloc_sparse(job, b->capacity, sizeof *b->numbers)) != NULL &&
           (b->owners = mc_alloc_sparse(job, b->capacity, sizeof *b->owners)) != NULL &&
           (b->passing = mc_alloc_sparse(job, b->capacity, sizeof *b->passing)) != NULL &&
           (!dataset->filter->fingerprints ||
            (b->round.fingerprints = mc_alloc_sparse(job, b->capacity, 2 * sizeof(uint64_t))) !=
                NULL);
}

static bool set_up(mc_job *job, const mc_dataset *dataset, block *b)
{
    list_columns(dataset, &dataset->fields, b->kept);
    for (int i = 0; i < FIELD_COUNT; i++)
        b->entry_size += b->kept[i].size;
    b->most_capacity = job->threads * MC_MAX(ROUND_BYTES / (b->entry_size + 256),
                                             mc_area_of(dataset) < 1 << 18 ? (size_t)4 : 1);
    uint64_t items = MC_MIN(dataset->count, (uint64_t)BLOCK_ITEMS);
    if (!(b->items = mc_alloc(job, items, sizeof *b->items)) ||
        !(b->waiting = mc_alloc(job, items, sizeof *b->waiting)))
        return false;
    b->before_round = job->allocations;
    return size_round(job, dataset, b, items + least_round(job, dataset));
}

/* Where the table has the fingerprint, or else the free place for it. */
static uint64_t *place_of(const mc_filter *filter, const uint64_t pair[2])
{
    for (uint64_t place = mc_multiply_high(pair[0], filter->table_size);;
         place = (place + 1) % filter->table_size) {
        uint64_t *known = filter->fingerprints + 2 * place;
        if (!known[1] || (known[0] == pair[0] && known[1] == pair[1]))
            return known;
    }
}

/* The most tries for the first item that is not settled. Once a few have passed, it gets 32 times
 * their average more, so that chance does not end a filter that works. */
static uint64_t tries_allowed(const mc_filter *filter)
{
    uint64_t left = filter->most_tries - filter->tried,
             usual = filter->tried / (filter->passed + 1);
    return left <= filter->patience || (left - filter->patience) / 32 < usual
               ? left
               : filter->patience + 32 * usual;
}

/* An item gets a quarter as many candidates as it has had, so few are made in vain. The first items
 * come first, and so a filter that nothing passes soon spends whole rounds on one item. */
static void plan_round(const mc_job *job, const mc_dataset *dataset, block *b)
{
    uint64_t least = MC_CEIL_DIV(least_round(job, dataset), b->count - b->first_waiting);
    b->round.count = 0;
    for (size_t i = b->first_waiting; i < b->count && b->round.count < b->capacity; i++) {
        size_t number = b->waiting[i];
        uint64_t tries = b->items[number].tries, end = tries + MC_MAX(tries / 4, least);
        end = number == b->settled ? MC_MIN(end, tries_allowed(dataset->filter)) : end;
        for (; tries < end && b->round.count < b->capacity; tries++) {
            b->numbers[b->round.count] = dataset->first + b->first + number;
            b->indices[b->round.count] = b->numbers[b->round.count] + tries * INDEX_STEP;
            b->owners[b->round.count++] = number;
        }
    }
}

static void judge_candidate(const mc_dataset *dataset, block *b, size_t entry)
{
    item *own = &b->items[b->owners[entry]];
    int64_t steps = dataset->ends ? b->round.fields.steps[entry] : -1;
    own->tries++;
    if (steps >= 0) {
        own->least_seen = MC_MIN(own->least_seen, steps);
        own->most_seen = MC_MAX(own->most_seen, steps);
    }
    if (!mc_has_right_steps(dataset, steps))
        return;
    if (b->round.fingerprints) {
        memcpy(own->fingerprint, b->round.fingerprints + 2 * entry, sizeof own->fingerprint);
        if (place_of(dataset->filter, own->fingerprint)[1]) {
            own->repeats++;
            return;
        }
    }
    own->is_found = true;
    dataset->indices[b->first + b->owners[entry]] = b->indices[entry];
    b->passing[b->passing_count++] = (keeping){entry, b->first + b->owners[entry]};
}

/* For the first `count` candidates of the round, of which there is at least one. */
static void judge_round(const mc_dataset *dataset, block *b, size_t count)
{
    b->passing_count = 0;
    for (size_t entry = 0; entry < count; entry++)
        if (!b->items[b->owners[entry]].is_found)
            judge_candidate(dataset, b, entry);
    size_t end = b->first_waiting;
    while (end < b->count && b->waiting[end] <= b->owners[count - 1])
        end++;
    for (size_t i = end; i-- > b->first_waiting;)
        if (!b->items[b->waiting[i]].is_found)
            b->waiting[--end] = b->waiting[i];
    b->first_waiting = end;
}

static void add_counts(mc_filter *filter, const item *own)
{
    filter->tried += own->tries;
    filter->repeats += own->repeats;
    filter->least_seen = MC_MIN(filter->least_seen, own->least_seen);
    filter->most_seen = MC_MAX(filter->most_seen, own->most_seen);
}

/* Makes found items final, in order. False if the next one has had all the tries that it may. */
static bool settle(mc_job *job, mc_dataset *dataset, block *b)
{
    mc_filter *filter = dataset->filter;
    for (; b->settled < b->count; b->settled++, dataset->made++, filter->passed++, job->done++) {
        item *own = &b->items[b->settled];
        bool was_found = own->is_found;
        if (own->tries > tries_allowed(filter)) /* it ran ahead, so its counts must be made again */
            *own = untried;
        if (own->is_found && filter->fingerprints) {
            uint64_t *known = place_of(filter, own->fingerprint);
            own->is_found = !known[1];
            own->repeats += !own->is_found;
            memcpy(known, own->fingerprint, sizeof own->fingerprint);
        }
        if (was_found && !own->is_found)
            b->waiting[--b->first_waiting] = b->settled;
        if (!own->is_found && own->tries < tries_allowed(filter))
            return true;
        add_counts(filter, own);
        if (!own->is_found)
            return false;
    }
    return true;
}

static size_t copied_per_task(const block *b)
{
    return COPIED_BYTES / b->entry_size + 1;
}

static bool copy_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)scratch;
    const block *b = context;
    size_t first = task * copied_per_task(b),
           end = MC_MIN(first + copied_per_task(b), b->passing_count);
    for (int field = 0; field < FIELD_COUNT; field++) {
        size_t size = b->kept[field].size;
        for (size_t i = first; size && i < end; i++)
            if (!mc_copy(job, (uint8_t *)b->kept[field].items + b->passing[i].to * size,
                         (uint8_t *)b->made[field].items + b->passing[i].from * size, size))
                return false;
    }
    return true;
}

/* A candidate for which the recipe fails ends the round. It ends the batch only if it is the first
 * of a round, since only then is it sure that one thread alone would have come to it. */
static bool play_round(mc_job *job, mc_dataset *dataset, block *b)
{
    size_t made;
    if (b->round.count == b->capacity && b->capacity < b->most_capacity) {
        mc_rewind(job, b->before_round);
        if (!size_round(job, dataset, b, 8 * (uint64_t)b->capacity))
            return false;
    }
    plan_round(job, dataset, b);
    if (!mc_make_range(job, dataset, &b->round, &made)) {
        if (!mc_is_fault_of_recipe(job->call->status) || made == 0)
            return false;
        job->call->status = MC_OK;
    }
    judge_round(dataset, b, made);
    mc_tasks copying = {MC_CEIL_DIV(b->passing_count, copied_per_task(b)), copy_some, b, 0};
    return mc_run_tasks(job, &copying) && mc_poll(job);
}

static bool make_filtered(mc_job *job, mc_dataset *dataset)
{
    block b = {.count = 0};
    if (!set_up(job, dataset, &b))
        return false;
    while (settle(job, dataset, &b) && dataset->made < dataset->count) {
        if (b.settled < b.count) {
            if (!play_round(job, dataset, &b))
                return false;
            continue;
        }
        b.first = (size_t)dataset->made;
        b.count = (size_t)MC_MIN(dataset->count - dataset->made, (uint64_t)BLOCK_ITEMS);
        b.settled = b.first_waiting = 0;
        for (size_t i = 0; i < b.count; i++)
            b.items[b.waiting[i] = i] = untried;
    }
    return true;
}

bool mc_make_dataset(mc_job *job, mc_dataset *dataset)
{
    job->muted = true;
    dataset->made = 0;
    if (dataset->filter)
        return make_filtered(job, dataset);
    mc_range all = {dataset->first, NULL, (size_t)dataset->count, dataset->fields, NULL, NULL};
    size_t made;
    bool is_whole = mc_make_range(job, dataset, &all, &made);
    dataset->made = made;
    return is_whole;
}
