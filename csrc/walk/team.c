/* A portion is some pockets that follow each other in the walk. Each thread takes a portion and
 * fills it. When one has nothing to do, a walker in a large pocket leaves a snapshot and walks on.
 * The idle thread divides the snapshot into portions, takes those that the walker has not reached,
 * and lowers the draw at which the walker stops. So no walker ever waits. */
#include "walker.h"

/* The tests build a copy with small numbers here, to divide even tiny mazes. */
#ifndef MC_TEAM_SCALE
#define MC_TEAM_SCALE 1024
#endif

enum {
    MOST_WALKERS = 4, /* the largest pocket leaves too little for more */
    LEAST_CELLS = 768 * MC_TEAM_SCALE,
    LEAST_SIDE = (MC_TEAM_SCALE + 15) / 16,
    LARGE_POCKET = 16 * MC_TEAM_SCALE,
    PORTION_POCKETS = MC_TEAM_SCALE,
    CLAIMED_AT_ONCE = 2 * MC_TEAM_SCALE
};

typedef struct portion {
    struct portion *next;
    mc_draws draws;
    size_t size, count;
    size_t first_word, last_word;
    mc_pocket pockets[PORTION_POCKETS]; /* only the last can be large */
} portion;

/* How far a walker has got in its last pocket, in draws. */
typedef struct {
    size_t claimed, end;
} course;

/* All but `terrain` is under the crew's lock, or is the snapshot of one thread at a time. */
typedef struct {
    const mc_terrain *terrain;
    size_t origin;
    portion *waiting, *spare, *unused, *unused_end;
    size_t walking, idle;
    enum { FREE, IN_USE, READY } snapshot_state;
    mc_snapshot snapshot;
    size_t snapshot_end;
    course *divided; /* NULL once that walker has finished */
    mc_walker *walkers[MOST_WALKERS];
    course courses[MOST_WALKERS];
} team;

static portion *new_portion(team *t)
{
    portion *s = t->spare ? t->spare : t->unused < t->unused_end ? t->unused++ : NULL;
    t->spare = t->spare ? t->spare->next : NULL;
    return s;
}

static void push(portion **list, portion *s)
{
    s->next = *list;
    *list = s;
}

/* The largest goes first, because it is what the others will wait for. */
static portion *take_portion(team *t)
{
    portion **best = &t->waiting;
    for (portion **link = best; *link; link = &(*link)->next)
        best = (*link)->size > (*best)->size ? link : best;
    portion *s = *best;
    *best = s->next;
    return s;
}

static bool fill_portion(mc_job *job, mc_snapshot *snapshot, size_t end, portion *s)
{
    s->draws = snapshot->draws;
    s->size = s->count = snapshot->unvisited.last_word = 0;
    snapshot->unvisited.first_word = SIZE_MAX;
    while (snapshot->draws.number < end && s->count < PORTION_POCKETS && s->size < LARGE_POCKET) {
        if (!mc_next_pocket(job, snapshot, &s->pockets[s->count]))
            return false;
        s->size += s->pockets[s->count++].size;
    }
    s->first_word = snapshot->unvisited.first_word;
    s->last_word = snapshot->unvisited.last_word;
    return true;
}

/* Called and left with the lock held. If the portions run out, the walker keeps everything. */
static bool divide_snapshot(mc_job *job, team *t)
{
    mc_crew *crew = job->call->crew;
    portion *found = NULL; /* the latest first */
    t->snapshot_state = IN_USE;
    const mc_allocation *mark = job->allocations;
    bool going = true;
    for (portion *s; going && t->divided && t->snapshot.draws.number < t->snapshot_end &&
                     (s = new_portion(t));) {
        push(&found, s);
        mc_crew_unlock(crew);
        going = fill_portion(job, &t->snapshot, t->snapshot_end, s);
        mc_crew_lock(crew);
    }
    bool is_whole = going && t->divided && t->snapshot.draws.number == t->snapshot_end;
    for (portion *s; (s = found) != NULL;) {
        found = s->next;
        bool is_taken = is_whole && s->draws.number >= t->divided->claimed;
        if (is_taken)
            t->divided->end = s->draws.number;
        push(is_taken ? &t->waiting : &t->spare, s);
    }
    t->snapshot.unvisited.queue = NULL; /* it is this thread's memory */
    t->snapshot.unvisited.capacity = 0;
    t->snapshot_state = FREE;
    mc_crew_wake(crew);
    mc_crew_unlock(crew);
    mc_rewind(job, mark);
    mc_crew_lock(crew);
    return going;
}

static bool leave_snapshot(mc_job *job, team *t, mc_walker *walker, const portion *s)
{
    if (!mc_take_snapshot(job, &t->snapshot, walker, s->first_word, s->last_word))
        return false;
    mc_crew_lock(job->call->crew);
    t->snapshot_state = READY;
    mc_crew_wake(job->call->crew);
    mc_crew_unlock(job->call->crew);
    return true;
}

/* The rest of a portion's last pocket, from draw `position`. Others may take some of it. */
static bool finish_portion(mc_job *job, team *t, size_t member, const portion *s, size_t position)
{
    mc_walker *walker = t->walkers[member];
    course *own = &t->courses[member];
    /* Walking between two snapshots must far outlast taking one. */
    size_t interval = (s->last_word - s->first_word) * MC_TEAM_SCALE / 1024 + 4 * MC_TEAM_SCALE;
    for (size_t next_snapshot = position + interval;;) {
        mc_crew_lock(job->call->crew);
        size_t count = MC_MIN(own->end - position, (size_t)CLAIMED_AT_ONCE);
        own->claimed = position += count;
        bool divides = t->idle && !t->waiting && t->snapshot_state == FREE &&
                       position >= next_snapshot && own->end - position >= LARGE_POCKET;
        if (divides) {
            t->snapshot_state = IN_USE;
            t->snapshot_end = own->end;
            t->divided = own;
            next_snapshot = position + interval;
        }
        mc_crew_unlock(job->call->crew);
        if (count == 0)
            return true;
        if (!mc_walker_visit(job, walker, count) || (divides && !leave_snapshot(job, t, walker, s)))
            return false;
    }
}

static bool walk_portion(mc_job *job, team *t, size_t member, const portion *s)
{
    mc_walker *walker = t->walkers[member];
    size_t cols = t->terrain->passages.cols, position = s->draws.number;
    mc_walker_seek(walker, s->draws);
    for (size_t i = 0; i < s->count; i++) {
        size_t cell = s->pockets[i].entry / 4;
        bool is_origin = cell == t->origin;
        mc_walker_enter(walker, cell / cols, cell % cols,
                        is_origin ? MC_NO_DIRECTION : s->pockets[i].entry % 4);
        if (!mc_add_progress(job, 1) ||
            !(i + 1 < s->count ? mc_walker_visit(job, walker, s->pockets[i].size - 1)
                               : finish_portion(job, t, member, s, position + !is_origin)))
            return false;
        position += s->pockets[i].size;
    }
    mc_view_save(&walker->view); /* its pages would be out of date for the next portion */
    return true;
}

/* Called and left with the lock held. */
static bool take_and_walk(mc_job *job, team *t, size_t member)
{
    portion *s = take_portion(t);
    t->courses[member] = (course){s->draws.number, s->draws.number + s->size};
    t->walking++;
    mc_crew_unlock(job->call->crew);
    bool going = walk_portion(job, t, member, s);
    mc_crew_lock(job->call->crew);
    if (t->divided == &t->courses[member])
        t->divided = NULL;
    push(&t->spare, s);
    if (--t->walking == 0)
        mc_crew_wake(job->call->crew);
    return going;
}

static bool take_part(mc_job *job, const void *context, void *scratch, size_t member)
{
    (void)scratch;
    team *t = *(team *const *)context;
    mc_crew *crew = t->walkers[member]->view.lock = job->call->crew;
    bool going = true;
    mc_crew_lock(crew);
    while (going && (t->waiting || t->walking)) {
        if (t->waiting) {
            going = take_and_walk(job, t, member);
        } else if (t->snapshot_state == READY) {
            going = divide_snapshot(job, t);
        } else {
            t->idle++;
            mc_crew_sleep(crew, 5);
            mc_crew_unlock(crew);
            going = mc_poll(job);
            mc_crew_lock(crew);
            t->idle--;
        }
    }
    mc_crew_unlock(crew);
    return going;
}

bool mc_suits_a_team(const mc_job *job, const mc_terrain *terrain, size_t size)
{
    const mc_passages *maze = &terrain->passages;
    return job->threads > 1 && size >= LEAST_CELLS &&
           MC_MIN(maze->rows, maze->cols) >= LEAST_SIDE && maze->rows * maze->cols / 64 < size &&
           maze->rows * maze->cols < SIZE_MAX / 4;
}

static team *new_team(mc_job *job, const mc_terrain *terrain, size_t size, size_t members)
{
    const mc_passages *maze = &terrain->passages;
    size_t portions = size / (64 * PORTION_POCKETS) + 64;
    team *t = mc_try_alloc(job, 1, sizeof *t);
    uint64_t *words = mc_try_alloc(job, mc_words_needed(maze->rows, maze->cols), sizeof *words);
    if (!t || !words || !(t->unused = mc_try_alloc(job, portions, sizeof(portion))) ||
        !(t->snapshot.trail.packed = mc_try_alloc(job, mc_packed_size(size), 1)))
        return NULL;
    t->terrain = terrain;
    t->unused_end = t->unused + portions;
    t->snapshot.allowed = terrain->allowed;
    t->snapshot.unvisited =
        (mc_flood){mc_cells_in(words, maze->rows, maze->cols), .links = terrain->allowed.strips};
    for (size_t i = 0; i < members; i++) {
        uint8_t *packed = mc_try_alloc(job, mc_packed_size(size), 1);
        if (!packed || !(t->walkers[i] = mc_try_alloc(job, 1, sizeof(mc_walker))))
            return NULL;
        mc_walker_open(t->walkers[i], job->cpu, terrain, packed);
    }
    return t;
}

bool mc_walk_as_team(mc_job *job, const mc_terrain *terrain, size_t origin, size_t size,
                     mc_draws draws, bool *done)
{
    const mc_allocation *mark = job->allocations;
    size_t members = MC_MIN(job->threads, (size_t)MOST_WALKERS);
    team *t = new_team(job, terrain, size, members);
    if ((*done = t != NULL)) {
        size_t last_word = terrain->passages.rows * terrain->passages.stride - 1;
        t->origin = origin;
        t->waiting = new_portion(t);
        *t->waiting = (portion){NULL, draws, size - 1, 1, 0, last_word, {{4 * origin, size}}};
    }
    bool going = !t || mc_run_tasks(job, &(mc_tasks){members, take_part, &t, 0});
    mc_rewind(job, mark);
    return going;
}
