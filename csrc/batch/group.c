#include "dataset.h"

#include "../grid/reading.h"
#include "../label/labels.h"
#include "../shape/shape.h"

static mc_flock_walker *flock_walker(mc_cpu cpu)
{
    (void)cpu;
    return MC_IN_VECTORS(cpu, mc_walk_flock);
}

static mc_sites sites_of(const mc_dataset *dataset)
{
    const mc_recipe *recipe = dataset->recipe;
    const mc_scattering *how = dataset->scattering;
    if (recipe)
        return (mc_sites){recipe->border, 2, (size_t)recipe->cell_rows, (size_t)recipe->cell_cols,
                          !recipe->mask};
    if (!how)
        return (mc_sites){.pitch = 1};
    size_t pitch = 1 + (size_t)how->on_walls;
    return (mc_sites){how->border, pitch, MC_CEIL_DIV(mc_inner_length(how, dataset->rows), pitch),
                      MC_CEIL_DIV(mc_inner_length(how, dataset->cols), pitch), true};
}

mc_grouping mc_plan_groups(mc_cpu cpu, const mc_dataset *dataset, const mc_range *range)
{
    mc_grouping plan = {dataset, range, .size = 1, .sites = sites_of(dataset)};
    const mc_recipe *recipe = dataset->recipe;
    bool is_walked = recipe && mc_carver_at(recipe->algorithm) == mc_carve_dfs && !recipe->mask;
    /* Those ends are found among the squares, so each maze must be drawn first. */
    bool needs_squares = dataset->ends == MC_ENDS_AT_DISTANCE;
    plan.is_plain = is_walked && !needs_squares && mc_is_plain(recipe, mc_carve_dfs);
    /* A flock takes as long for a few mazes as for many. */
    if (is_walked && flock_walker(cpu) && range->count >= MC_FLOCK &&
        MC_MAX(recipe->cell_rows, recipe->cell_cols) <= MC_FLOCK_SIDE)
        plan.flock_size = MC_FLOCK_SIZE;
    else if (is_walked && mc_fits_a_lane(recipe->cell_rows, recipe->cell_cols))
        plan.lanes_size =
            MC_LANES * MC_LANE_SIZE((size_t)recipe->cell_rows, (size_t)recipe->cell_cols);
    if (recipe && dataset->ends && !needs_squares && !recipe->mask && !recipe->room_count &&
        !recipe->loops && !recipe->braid && recipe->entrances <= MC_ENDS_FARTHEST)
        plan.grove_size = mc_grove_size(recipe->cell_rows, recipe->cell_cols, plan.lanes_size);
    plan.log_size = plan.grove_size ? plan.lanes_size * sizeof(uint16_t) : 0;
    if (plan.flock_size || plan.lanes_size || plan.grove_size) {
        plan.size = plan.flock_size ? MC_FLOCK : MC_GROVE;
        plan.passages_size = MC_GROVE *
                             (size_t)mc_strips_needed(recipe->cell_rows, recipe->cell_cols) *
                             sizeof(mc_strip);
    }
    bool fits_a_bitmap =
        mc_fits_a_bitmap(dataset->rows, dataset->cols) && dataset->ends < MC_ENDS_FROM_ORIGIN;
    if ((plan.scatters_bitmaps =
             fits_a_bitmap && dataset->scattering && !dataset->scattering->counts_walls))
        plan.size = MC_SCATTERED_AT_ONCE;
    if ((plan.searches_bitmaps = fits_a_bitmap && range->fields.steps && !plan.grove_size))
        mc_lay_out_sites(&plan.sites, MC_MAX(dataset->rows, dataset->cols) <= MC_NARROW_SIDE,
                         &plan.site_plane);
    bool needs_distances =
        range->fields.policy || (range->fields.steps && !plan.grove_size && !plan.searches_bitmaps);
    if (needs_distances && !range->fields.distances)
        plan.distances_size = (size_t)(dataset->rows * dataset->cols) * sizeof(int32_t);
    return plan;
}

/* The mazes in hand. Each is made at the start of its entry, and spread out if it is to be padded.
 */
typedef struct {
    mc_job *job;
    const mc_grouping *plan;
    const mc_dataset *dataset;
    size_t first, count;
    mc_recipe recipe;
    const uint64_t *indices;
    const mc_rng *keys;
    int32_t *distances;
    mc_passages mazes[MC_GROVE];
    mc_pair ends[MC_GROVE];
    mc_grove grove;
    const mc_flock *flock; /* NULL, or the one that has walked them, from `first_lane` on */
    size_t first_lane;
    mc_bitmap *bitmaps;
    mc_wave *wave; /* for the maze that was last searched as a bitmap */
    bool has_wave;
} group;

static mc_canvas canvas_of(const group *g, size_t k)
{
    size_t cols = (size_t)g->dataset->cols;
    uint8_t *squares = g->plan->range->fields.grids + (g->first + k) * mc_area_of(g->dataset);
    return (mc_canvas){squares, (size_t)g->dataset->rows, cols, cols, false};
}

static mc_labels labels_of(const group *g, size_t k)
{
    const mc_fields *fields = &g->plan->range->fields;
    size_t entry = g->first + k, at = entry * mc_area_of(g->dataset),
           size = fields->moves ? g->dataset->moves_size : 0;
    return (mc_labels){fields->distances ? fields->distances + at : g->distances,
                       fields->routes ? fields->routes + at : NULL,
                       fields->policy ? fields->policy + at : NULL,
                       fields->moves ? fields->moves + entry * size : NULL,
                       size,
                       g->dataset->ties};
}

static void put_position(int32_t *pairs, size_t entry, mc_position position)
{
    pairs[2 * entry] = (int32_t)position.row;
    pairs[2 * entry + 1] = (int32_t)position.col;
}

static bool is_walked(const mc_grouping *plan)
{
    return plan->flock_size || plan->lanes_size;
}

static void walk_flock(const mc_job *job, const mc_grouping *grouping, const mc_rng *keys,
                       size_t count, mc_flock *flock)
{
    const mc_recipe *recipe = grouping->dataset->recipe;
    size_t rows = flock->rows = (size_t)recipe->cell_rows,
           cols = flock->cols = (size_t)recipe->cell_cols;
    mc_plan plan = {.recipe = recipe, .rows = rows, .cols = cols};
    for (size_t k = 0; k < count; k++) {
        plan.key = keys[k];
        unsigned origin = (unsigned)mc_choose_origin(&plan, rows * cols);
        flock->origins[k] =
            (uint16_t)(origin / (unsigned)cols * MC_FLOCK_STRIDE + origin % (unsigned)cols);
        flock->rngs[k] = mc_stream(plan.key, MC_FOR_CARVING);
    }
    flock->count = count;
    flock_walker(job->cpu)(flock);
}

static void take_from_flock(group *g)
{
    const mc_flock *flock = g->flock;
    for (size_t k = 0, lane = g->first_lane; k < g->count; k++, lane++)
        for (size_t row = 0; row < flock->rows; row++)
            g->mazes[k].strips[row] =
                (mc_strip){flock->passages[lane][row] & 0xFFFF, flock->passages[lane][row] >> 16};
    if (g->plan->grove_size)
        mc_grove_from_flock(&g->grove, flock, g->first_lane, g->count);
}

static void carve_in_lanes(group *g, uint8_t *memory)
{
    size_t rows = g->mazes->rows, cols = g->mazes->cols;
    mc_plan plan = {.recipe = &g->recipe, .rows = rows, .cols = cols};
    mc_lane lanes[MC_LANES] = {{.cells = 0}};
    for (size_t k = 0; k < g->count; k++) {
        plan.key = g->keys[k];
        lanes[k] = mc_lane_in(memory + k * (g->plan->lanes_size / MC_LANES), rows, cols);
        mc_lay_out_rectangle(&lanes[k], rows, cols, mc_choose_origin(&plan, rows * cols),
                             mc_stream(plan.key, MC_FOR_CARVING));
    }
    if (g->plan->grove_size) {
        uint16_t *log = (uint16_t *)(memory + g->plan->lanes_size);
        mc_walk_and_log(g->job, lanes, g->count, memory, log);
        mc_grove_from_lanes(&g->grove, lanes, g->count, memory, log);
    } else {
        mc_walk_lanes(g->job, lanes, g->count);
    }
    for (size_t k = 0; k < g->count; k++)
        MC_ON(g->job->cpu, mc_save_lane)(lanes[k].board, rows, cols, g->mazes[k].strips,
                                         g->mazes[k].stride);
}

static bool follow_recipe(group *g, size_t k, mc_outcome *outcome)
{
    mc_recipe recipe = g->recipe;
    recipe.index = g->indices[k];
    mc_canvas canvas = canvas_of(g, k);
    int32_t *rooms = g->plan->range->fields.rooms;
    *outcome = (mc_outcome){.rooms = NULL};
    if ((rooms && !(outcome->rooms = mc_alloc(g->job, recipe.room_count, sizeof(mc_rect)))) ||
        !mc_make_maze(g->job, &recipe, g->dataset->entrances, &canvas,
                      g->plan->passages_size ? &g->mazes[k] : NULL, is_walked(g->plan), outcome))
        return false;
    for (size_t i = 0; rooms && i < recipe.room_count; i++) {
        mc_rect room = outcome->rooms[i];
        size_t place = 2 * ((g->first + k) * (size_t)recipe.room_count + i);
        put_position(rooms, place, (mc_position){room.top, room.left});
        put_position(rooms, place + 1, (mc_position){room.rows, room.cols});
    }
    g->ends[k] = (mc_pair){outcome->start, outcome->goal, 0};
    if (recipe.entrances == MC_ENDS_FARTHEST && g->dataset->ends == MC_ENDS_FARTHEST_SHUFFLED)
        g->ends[k] = mc_shuffled(g->ends[k], g->keys[k]);
    return true;
}

/* The item draws it, and not the candidate, so that skipping grids does not favour short routes. */
static uint64_t length_wanted(const group *g, size_t k)
{
    const mc_filter *filter = g->dataset->filter;
    mc_rng key = mc_key_of(g->dataset->seed, g->plan->range->numbers[g->first + k]);
    mc_rng rng = mc_stream(key, MC_FOR_LENGTH);
    uint64_t choices = (uint64_t)(filter->most_steps - filter->least_steps) + 1;
    return (uint64_t)filter->least_steps + mc_below(&rng, choices);
}

static bool apply_one_route_filter(group *g, size_t k, const mc_grid *grid)
{
    const mc_filter *filter = g->dataset->filter;
    mc_pair *ends = &g->ends[k];
    if (!filter || !filter->needs_one_route || ends->steps == MC_NO_STEPS ||
        !mc_has_right_steps(g->dataset, (int64_t)ends->steps))
        return true;
    if (!g->plan->searches_bitmaps)
        return mc_require_one_route(g->job, grid, labels_of(g, k).distances, ends);
    if (!mc_wave_has_one_route(g->job->cpu, g->wave, *ends))
        ends->steps = MC_NO_STEPS;
    return true;
}

static bool search_ends(group *g, size_t k)
{
    const mc_dataset *dataset = g->dataset;
    const mc_grouping *plan = g->plan;
    const mc_recipe *recipe = dataset->recipe;
    mc_pair *ends = &g->ends[k];
    if (!recipe && !dataset->scattering) {
        const int32_t *start = plan->range->fields.starts + 2 * (g->first + k),
                      *goal = plan->range->fields.goals + 2 * (g->first + k);
        *ends = (mc_pair){
            {(uint64_t)start[0], (uint64_t)start[1]}, {(uint64_t)goal[0], (uint64_t)goal[1]}, 0};
    }
    mc_grid grid = {canvas_of(g, k).bytes, dataset->rows, dataset->cols};
    mc_ends kind = recipe && recipe->entrances ? MC_ENDS_NONE : dataset->ends;
    if (kind == MC_ENDS_AT_DISTANCE)
        ends->steps = length_wanted(g, k);
    if (plan->searches_bitmaps) {
        if (!plan->scatters_bitmaps &&
            !MC_ON(g->job->cpu, mc_read_bitmap)(MC_IN_BYTES(&grid), &g->bitmaps[k]))
            return mc_fail(g->job, MC_BAD_SQUARE);
        g->has_wave = mc_find_ends_in_bitmap(
            g->job->cpu, &g->bitmaps[k], &plan->sites, &plan->site_plane, kind, g->keys[k],
            g->distances || plan->range->fields.distances, ends, g->wave);
    } else if (!mc_search_ends(g->job, &grid, &plan->sites, kind, g->keys[k], ends,
                               labels_of(g, k).distances)) {
        return false;
    }
    if (dataset->scattering && ends->steps == 0) /* its ends must differ */
        ends->steps = MC_NO_STEPS;
    if (!apply_one_route_filter(g, k, &grid))
        return false;
    return !recipe || dataset->filter || ends->steps != MC_NO_STEPS || mc_fail(g->job, MC_NO_ENDS);
}

/* Two unrelated 64-bit sums of the squares. */
static bool take_fingerprint(mc_job *job, const uint8_t *squares, size_t area, uint64_t *pair)
{
    mc_rng sums = {0, 0};
    for (size_t at = 0; at < area; at += 64) {
        uint64_t bits =
            MC_ON(job->cpu, mc_read_truths)(squares + at, MC_MIN(area - at, (size_t)64));
        sums = mc_absorb((mc_rng){sums.a + 0x9E3779B97F4A7C15, sums.b ^ 0x6A09E667F3BCC909}, bits);
        if (!mc_poll_in_loop(job, at / 64))
            return false;
    }
    pair[0] = sums.a;
    pair[1] = sums.b | 1; /* 0 marks a free place in the table */
    return true;
}

static bool pad(const group *g, void *items, size_t item_size, int filling)
{
    const mc_dataset *d = g->dataset;
    mc_padding shapes = {(size_t)d->rows, (size_t)d->cols * item_size, (size_t)d->padded_rows,
                         (size_t)d->padded_cols * item_size};
    return !items || mc_pad(g->job, items, shapes, filling);
}

/* All that is left to do for a maze whose ends are known. A filter's rejects get only their steps.
 */
static bool finish_maze(const group *g, size_t k)
{
    const mc_dataset *dataset = g->dataset;
    const mc_range *range = g->plan->range;
    const mc_fields *fields = &range->fields;
    size_t entry = g->first + k;
    mc_pair ends = g->ends[k];
    int32_t steps = ends.steps == MC_NO_STEPS ? -1 : (int32_t)ends.steps;
    if (fields->steps)
        fields->steps[entry] = steps;
    if (!mc_has_right_steps(dataset, steps))
        return true;
    if (fields->starts) {
        put_position(fields->starts, entry, ends.start);
        put_position(fields->goals, entry, ends.goal);
    }
    mc_canvas canvas = canvas_of(g, k);
    mc_labels labels = labels_of(g, k);
    ptrdiff_t corner = g->recipe.border ? -1 : 0;
    if (is_walked(g->plan) && g->plan->is_plain)
        MC_ON(g->job->cpu, mc_render)(&g->mazes[k], corner, corner, &canvas);
    if (g->plan->scatters_bitmaps)
        MC_ON(g->job->cpu, mc_write_bitmap)(&g->bitmaps[k], canvas.bytes);
    if (g->plan->grove_size)
        mc_write_labels(&g->grove, &g->recipe, k, &g->mazes[k], ends, &labels);
    else if (g->has_wave)
        mc_label_from_wave(g->job->cpu, g->wave, ends, &labels);
    else if (fields->steps && !g->plan->searches_bitmaps &&
             !mc_descend(g->job, &(mc_grid){canvas.bytes, canvas.rows, canvas.cols}, ends, &labels))
        return false;
    if ((labels.policy && !mc_write_policy(g->job, canvas.rows, canvas.cols, &labels)) ||
        (range->fingerprints && !take_fingerprint(g->job, canvas.bytes, canvas.rows * canvas.cols,
                                                  range->fingerprints + 2 * entry)))
        return false;
    return mc_area_of(dataset) == canvas.rows * canvas.cols ||
           (pad(g, canvas.bytes, 1, 1) && pad(g, labels.route, 1, 0) &&
            pad(g, labels.policy, 1, 0) &&
            pad(g, fields->distances ? labels.distances : NULL, sizeof(int32_t), 0xFF));
}

static bool make_grid(group *g, size_t k, mc_failure *failure)
{
    const mc_grouping *plan = g->plan;
    failure->entry = g->first + k;
    if (g->dataset->recipe && !(is_walked(plan) && plan->is_plain))
        return follow_recipe(g, k, &failure->outcome);
    return !g->dataset->scattering || plan->scatters_bitmaps ||
           mc_scatter(g->job, g->dataset, g->indices[k], canvas_of(g, k).bytes);
}

static bool make_few(group *g, uint8_t *scratch, mc_failure *failure)
{
    const mc_grouping *plan = g->plan;
    if (plan->lanes_size)
        carve_in_lanes(g, scratch);
    else if (plan->flock_size)
        take_from_flock(g);
    if (!plan->grove_size) {
        for (size_t k = 0; k < g->count; k++)
            if (!make_grid(g, k, failure) || (plan->range->fields.steps && !search_ends(g, k)) ||
                !finish_maze(g, k))
                return false;
        return true;
    }
    for (size_t k = 0; k < g->count; k++)
        if (!make_grid(g, k, failure))
            return false;
    if (!is_walked(plan))
        mc_grove_from_passages(&g->grove, g->mazes, g->count);
    mc_choose_ends(&g->grove, &g->recipe, g->keys, g->mazes, g->dataset->ends,
                   labels_of(g, 0).distances != NULL, g->ends);
    for (size_t k = 0; k < g->count; k++)
        if (!finish_maze(g, k))
            return false;
    return true;
}

/* Hands out a thread's scratch. */
static void lay_out(group *g, uint8_t *scratch)
{
    const mc_grouping *plan = g->plan;
    uint8_t *passages = scratch + plan->flock_size + plan->lanes_size + plan->log_size,
            *distances = passages + plan->passages_size;
    size_t rows = (size_t)g->recipe.cell_rows, cols = (size_t)g->recipe.cell_cols;
    g->flock = plan->flock_size ? mc_flock_in(scratch) : NULL;
    g->distances = plan->distances_size ? (int32_t *)distances : NULL;
    for (size_t k = 0; plan->passages_size && k < MC_GROVE; k++)
        g->mazes[k] =
            mc_passages_in((mc_strip *)(passages + k * plan->passages_size / MC_GROVE), rows, cols);
    if (plan->grove_size)
        g->grove = mc_grove_in(distances + plan->distances_size, g->job->cpu, rows, cols,
                               plan->lanes_size);
}

bool mc_make_group(mc_job *job, const mc_grouping *plan, uint8_t *scratch, size_t first,
                   size_t count, mc_failure *failure)
{
    const mc_dataset *dataset = plan->dataset;
    uint64_t indices[MC_FLOCK];
    mc_rng keys[MC_FLOCK];
    mc_bitmap bitmaps[MC_SCATTERED_AT_ONCE];
    mc_wave wave;
    for (size_t k = 0; k < count; k++)
        keys[k] = mc_key_of(dataset->seed, indices[k] = mc_index_at(plan->range, first + k));
    group g = {job, plan, dataset, .wave = &wave};
    g.recipe = dataset->recipe ? *dataset->recipe : g.recipe;
    lay_out(&g, scratch);
    if (plan->flock_size)
        walk_flock(job, plan, keys, count, mc_flock_in(scratch));
    if (plan->scatters_bitmaps)
        MC_ON(job->cpu, mc_scatter_bitmaps)(dataset, keys, count, bitmaps);
    for (size_t done = 0; done < count; done += MC_GROVE) {
        g.first = first + done;
        g.count = MC_MIN(count - done, (size_t)MC_GROVE);
        g.indices = indices + done;
        g.keys = keys + done;
        g.bitmaps = plan->scatters_bitmaps ? bitmaps + done : bitmaps;
        g.first_lane = done;
        memset(scratch + plan->flock_size + plan->lanes_size + plan->log_size, 0,
               plan->passages_size);
        const mc_allocation *mark = job->allocations;
        bool made = make_few(&g, scratch, failure);
        mc_rewind(job, mark);
        job->done += dataset->filter ? 0 : g.count;
        if (!made || !mc_poll_after(job, g.count * (mc_area_of(dataset) / 4 + 1)))
            return false;
    }
    return true;
}
