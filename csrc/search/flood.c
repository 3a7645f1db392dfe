#include "flood.h"

#include "diameter.h"

enum { WORDS_AT_ONCE = 64, FIRST_CAPACITY = 1 << 9, FULL_CAPACITY = 1 << 13 };

static size_t place_of(const mc_search *search, mc_position position)
{
    return (size_t)((position.row + 1) * search->stride + position.col);
}

static mc_position position_of(const mc_search *search, size_t place)
{
    return (mc_position){place / search->stride - 1, place % search->stride};
}

bool mc_load_row(mc_job *job, const uint8_t *squares, size_t cols, bool packed, uint64_t *bits,
                 size_t place)
{
    for (size_t col = 0; col < cols; col += 64 * WORDS_AT_ONCE) {
        uint64_t open[WORDS_AT_ONCE], *words = bits + (place + col) / 64;
        size_t count = MC_MIN((size_t)64 * WORDS_AT_ONCE, cols - col);
        if (!mc_read_row(job, squares + (packed ? col / 8 : col), count, packed, open))
            return false;
        for (size_t i = 0; i < MC_CEIL_DIV(count, 64); i++) {
            words[i] |= open[i] << place % 64;
            words[i + 1] |= open[i] >> 1 >> (63 - place % 64);
        }
    }
    return true;
}

static bool load_squares(mc_job *job, const mc_squares *grid, size_t pitch, const mc_search *search)
{
    size_t cols = (size_t)grid->cols;
    for (size_t row = 0; row < grid->rows; row++)
        if (!mc_load_row(job, grid->squares + row * pitch, cols, grid->packed, search->unseen,
                         (row + 1) * search->stride))
            return false;
    return true;
}

/* `pitch` is the distance between two rows of the grid, which may be part of a wider one. */
static bool load_part(mc_job *job, const mc_squares *grid, size_t pitch, mc_search *search)
{
    size_t places;
    if (!mc_multiply_size(grid->rows + 2, grid->cols + 1, &places))
        return mc_fail(job, MC_TOO_LARGE);
    *search = (mc_search){
        .stride = (size_t)grid->cols + 1, .words = places / 64 + 2, .target = MC_NO_PLACE};
    search->capacity = MC_MAX((size_t)FIRST_CAPACITY, MC_MIN(places / 64, (size_t)FULL_CAPACITY));
    return (search->unseen = mc_alloc(job, search->words, sizeof *search->unseen)) != NULL &&
           (search->queue = mc_alloc(job, search->capacity, sizeof *search->queue)) != NULL &&
           load_squares(job, grid, pitch, search);
}

static bool load_grid(mc_job *job, const mc_squares *grid, mc_search *search)
{
    return load_part(job, grid, mc_stride_of(grid), search);
}

static bool require_open(mc_job *job, const mc_squares *grid, const mc_search *search,
                         mc_position at)
{
    size_t place = place_of(search, at);
    return (at.row < grid->rows && at.col < grid->cols &&
            search->unseen[place / 64] >> place % 64 & 1) ||
           mc_fail(job, MC_BAD_ARGUMENT);
}

/* Frees at least half of the queue: drops what has been visited, and grows it if need be. */
static bool make_room(mc_job *job, mc_search *search)
{
    size_t waiting = search->tail - search->head, *queue = search->queue;
    if (waiting > search->capacity / 2) {
        search->capacity *= 4;
        if (!(queue = mc_alloc(job, search->capacity, sizeof *queue)))
            return false;
    }
    search->queue = memmove(queue, search->queue + search->head, waiting * sizeof *queue);
    search->level_end -= search->head;
    search->tail = waiting;
    search->head = 0;
    return true;
}

static void begin_at(mc_search *search, size_t place)
{
    search->queue[0] = place;
    search->last = place;
    search->head = search->level = search->last_level = 0;
    search->tail = search->level_end = 1;
}

/* Takes at most `most` places from the queue. They are left in it from `*first` up to its head. */
static bool visit_some(mc_job *job, mc_search *search, size_t most, size_t *first)
{
    if (search->capacity - search->tail < search->capacity / 4 && !make_room(job, search))
        return false;
    size_t room = (search->capacity - search->tail) / 4;
    *first = search->head;
    MC_ON(job->cpu, mc_visit_queue)(search, MC_MIN(MC_MIN(room, most), (size_t)MC_POLL_WORK));
    /* About half of a maze's squares are open. */
    return mc_add_progress(job, 2 * (search->head - *first));
}

/* Visits the component of `place`, or as much of it as comes before the target. */
static bool search_from(mc_job *job, mc_search *search, size_t place)
{
    size_t first;
    for (begin_at(search, place); search->head < search->tail;)
        if (!visit_some(job, search, SIZE_MAX, &first))
            return false;
    return true;
}

/* A search that writes nothing, so that the caller's array is untouched if it is refused. */
static bool distances_fit(mc_job *job, const mc_squares *grid, mc_position start)
{
    const mc_allocation *mark = job->allocations;
    mc_search search;
    if (!load_grid(job, grid, &search) || !require_open(job, grid, &search, start) ||
        !search_from(job, &search, place_of(&search, start)))
        return false;
    mc_rewind(job, mark);
    return search.last_level <= INT32_MAX || mc_fail(job, MC_TOO_LARGE);
}

/* Fills the distances with -1, then walks. Sets `*done` if the component is a tree whose forks fit
 * on a modest stack. */
static bool try_as_tree(mc_job *job, mc_search search, size_t place, size_t size, bool *done)
{
    enum { FOR_ONE_VISIT = 8 };
    search.capacity = 4 * search.words + 64 * FOR_ONE_VISIT;
    if (!(search.queue = mc_alloc_sparse(job, search.capacity, sizeof *search.queue)) ||
        !mc_fill(job, search.distances, 0xFF, size))
        return false;
    search.queue[0] = place;
    for (search.tail = 2; search.tail > 0;) {
        size_t visits =
            MC_MIN((search.capacity - search.tail) / FOR_ONE_VISIT, (size_t)MC_POLL_WORK);
        if (visits == 0 || !MC_ON(job->cpu, mc_follow_corridors)(&search, visits))
            return true;
        if (!mc_add_progress(job, 2 * visits))
            return false;
    }
    return *done = true;
}

bool mc_search_distances(mc_job *job, const mc_squares *grid, mc_position start, int32_t *distances)
{
    mc_search search;
    size_t size;
    if (!mc_multiply_size(grid->rows * grid->cols, sizeof *distances, &size))
        return mc_fail(job, MC_TOO_LARGE);
    if (grid->rows * grid->cols > INT32_MAX && !distances_fit(job, grid, start))
        return false;
    if (!load_grid(job, grid, &search) || !require_open(job, grid, &search, start))
        return false;
    search.distances = distances;
    const mc_allocation *mark = job->allocations;
    bool done = false;
    if (!try_as_tree(job, search, place_of(&search, start), size, &done))
        return false;
    mc_rewind(job, mark);
    return done || (load_squares(job, grid, mc_stride_of(grid), &search) &&
                    require_open(job, grid, &search, start) &&
                    search_from(job, &search, place_of(&search, start)));
}

/* In a tree, the square farthest from any other is one end of a longest route. So each component
 * is searched twice, on its own copy of the bits. */
bool mc_sweep_components(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found)
{
    mc_search search;
    if (!load_grid(job, grid, &search))
        return false;
    uint64_t *outward = search.unseen, *back = mc_alloc(job, search.words, sizeof *back);
    for (size_t word = 0; back && word < search.words; word++) {
        back[word] = outward[word];
        if (!mc_poll_in_loop(job, word))
            return false;
    }
    bool found = false;
    for (size_t word = 0; back && word < search.words; word++) {
        while (outward[word]) {
            search.unseen = outward;
            if (!search_from(job, &search, 64 * word + mc_lowest_one(outward[word])))
                return false;
            size_t end = search.last;
            search.unseen = back;
            if (!search_from(job, &search, end))
                return false;
            if (!found || search.last_level > pair->steps)
                *pair =
                    (mc_pair){position_of(&search, MC_MIN(end, search.last)),
                              position_of(&search, MC_MAX(end, search.last)), search.last_level};
            found = true;
        }
        if (!mc_poll_in_loop(job, word))
            return false;
    }
    *is_found = found;
    return back != NULL;
}

/* A sweep clears its component's bits in the search and sets them in `spare`, and the two then
 * change places. So the next sweep is ready at no cost for the rest of the grid. */
typedef struct {
    mc_search search;
    uint64_t *spare, *others[2];
} sweeping;

static bool sweep_squares(mc_job *job, void *space, size_t source, mc_diameter *diameter)
{
    sweeping *s = space;
    mc_search *search = &s->search;
    mc_diameter own = *diameter; /* which the compiler can keep in registers */
    for (begin_at(search, source); search->head < search->tail;) {
        size_t first, end = search->head == search->level_end ? search->tail : search->level_end;
        if (!visit_some(job, search, end - search->head, &first))
            return false;
        for (size_t i = first, head = search->head, level = search->level; i < head; i++) {
            size_t place = search->queue[i];
            s->spare[place / 64] |= (uint64_t)1 << place % 64;
            mc_meet_node(&own, place, level);
        }
    }
    *diameter = own;
    search->unseen = s->spare;
    s->spare = s->others[s->spare == s->others[0]];
    return true;
}

bool mc_search_diameter(mc_job *job, const mc_squares *grid, uint64_t progress, mc_pair *pair)
{
    sweeping s;
    if (!load_grid(job, grid, &s.search))
        return false;
    uint64_t *waiting = s.search.unseen;
    size_t words = s.search.words;
    mc_diameter diameter = {
        .sweep = sweep_squares,
        .space = &s,
        .ends = {place_of(&s.search, pair->start), place_of(&s.search, pair->goal)},
        .steps = pair->steps,
        .progress_left = progress};
    if (!(s.spare = s.others[0] = mc_alloc(job, words, sizeof *s.spare)) ||
        !(s.others[1] = mc_alloc(job, words, sizeof *s.spare)) ||
        !mc_prepare_diameter(job, &diameter, words))
        return false;
    for (size_t word = 0; word < words; word++) {
        while (waiting[word]) {
            s.search.unseen = waiting;
            if (!mc_search_component(job, &diameter, 64 * word + mc_lowest_one(waiting[word])))
                return false;
        }
        if (!mc_poll_in_loop(job, word))
            return false;
    }
    *pair = (mc_pair){position_of(&s.search, diameter.ends[0]),
                      position_of(&s.search, diameter.ends[1]), diameter.steps};
    return true;
}

/* Neighbours are one level apart, so the level modulo 3 shows which of them are nearer the goal.
 * The route takes the one of those that it prefers. */
static bool trace_route(mc_job *job, const mc_search *search, mc_position at, mc_ties ties,
                        uint8_t *ways)
{
    static const int downs[4] = {-1, 0, 1, 0}, rights[4] = {0, 1, 0, -1};
    size_t place = place_of(search, at);
    for (size_t level = search->last_level; level > 0; level--) {
        unsigned nearer = 0;
        for (unsigned way = 0; way < 4; way++) {
            size_t next = place + (size_t)downs[way] * search->stride + (size_t)rights[way];
            uint64_t third = search->thirds[next / 32] >> next % 32 * 2 & 3;
            nearer |= (unsigned)(third == 1 + (level - 1) % 3) << way;
        }
        MC_ASSERT(nearer);
        unsigned way = mc_preferred(ties, nearer);
        place += (size_t)downs[way] * search->stride + (size_t)rights[way];
        *ways++ = (uint8_t)way;
        if (!mc_poll_in_loop(job, level))
            return false;
    }
    return true;
}

static bool was_visited(const mc_search *search, uint64_t row, uint64_t col)
{
    size_t place = place_of(search, (mc_position){row, col});
    return search->thirds[place / 32] >> place % 32 * 2 & 3;
}

/* Whether the search came to a side of its rectangle where the grid goes on. */
static bool met_a_side(const mc_search *search, const mc_squares *grid, mc_rect within)
{
    bool goes_down = within.top + within.rows < grid->rows,
         goes_right = within.left + within.cols < grid->cols;
    for (uint64_t col = 0; (within.top || goes_down) && col < within.cols; col++)
        if ((within.top && was_visited(search, 0, col)) ||
            (goes_down && was_visited(search, within.rows - 1, col)))
            return true;
    for (uint64_t row = 0; (within.left || goes_right) && row < within.rows; row++)
        if ((within.left && was_visited(search, row, 0)) ||
            (goes_right && was_visited(search, row, within.cols - 1)))
            return true;
    return false;
}

bool mc_search_route(mc_job *job, const mc_squares *grid, mc_rect within, mc_pair ends,
                     mc_ties ties, mc_ways *route, bool *is_settled)
{
    mc_squares part = {mc_byte_at(grid, within.top, within.left), within.rows, within.cols,
                       grid->packed};
    mc_position start = {ends.start.row - within.top, ends.start.col - within.left};
    mc_position goal = {ends.goal.row - within.top, ends.goal.col - within.left};
    mc_search search;
    if (!load_part(job, &part, mc_stride_of(grid), &search) ||
        !require_open(job, &part, &search, start) || !require_open(job, &part, &search, goal) ||
        !(search.thirds = mc_alloc(job, search.words, 2 * sizeof *search.thirds)))
        return false;
    search.target = place_of(&search, start);
    if (!search_from(job, &search, place_of(&search, goal)))
        return false;
    *is_settled = !met_a_side(&search, grid, within);
    if (!*is_settled || search.target != MC_NO_PLACE)
        return true;
    route->steps = search.last_level;
    return mc_allocate_ways(job, route) && trace_route(job, &search, start, ties, route->ways);
}
