/* Making data sets. Each entry must be what the same job gives for one maze. */
#include "../../../csrc/walk/flock.h"
#include "trial.h"

/* A few large mazes, or enough small ones to fill several groups. */
static size_t any_count(size_t area)
{
    if (area < 400 && one_in(8))
        return MC_FLOCK + (size_t)choose(MC_FLOCK);
    return 1 + (size_t)choose(area > 3000 ? 1 : area > 200 ? 2 : 6);
}

static mc_fields new_fields(const mc_dataset *d)
{
    size_t count = (size_t)d->count, squares = count * mc_area_of(d);
    size_t rooms = d->recipe ? count * (size_t)d->recipe->room_count : 0;
    return (mc_fields){
        DIRTY_ARRAY(uint8_t, squares),        rooms ? DIRTY_ARRAY(int32_t, 4 * rooms) : NULL,
        DIRTY_ARRAY(int32_t, 2 * count),      DIRTY_ARRAY(int32_t, 2 * count),
        DIRTY_ARRAY(int32_t, count),          DIRTY_ARRAY(uint8_t, squares),
        DIRTY_ARRAY(int32_t, squares),        DIRTY_ARRAY(uint8_t, squares),
        ARRAY(uint8_t, count * d->moves_size)};
}

/* False if the recipe is refused. */
static bool make(mc_dataset *d)
{
    mc_filter none = {.tried = 0}, *filter = d->filter ? d->filter : &none;
    const mc_fields f = d->fields;
    size_t count = (size_t)d->count, squares = count * mc_area_of(d);
    size_t rooms = d->recipe ? count * (size_t)d->recipe->room_count : 0;
    mc_status status;
    TRY_FOR_STATUS(status, mc_run_dataset(d, &control), VALUE(d->made), VALUE(*filter),
                   ITEMS(filter->fingerprints, 2 * filter->table_size), ITEMS(d->indices, count),
                   ITEMS(f.grids, squares), ITEMS(f.rooms, 4 * rooms), ITEMS(f.starts, 2 * count),
                   ITEMS(f.goals, 2 * count), ITEMS(f.steps, count), ITEMS(f.routes, squares),
                   ITEMS(f.distances, squares), ITEMS(f.policy, squares),
                   ITEMS(f.moves, count * d->moves_size));
    REQUIRE(status == MC_OK || mc_is_fault_of_recipe(status));
    return status == MC_OK;
}

/* The same mazes, by the short way for small batches. */
static void make_again(const mc_dataset *made)
{
    size_t count = (size_t)made->count, squares = count * mc_area_of(made),
           before_steps = (squares + 3) / 4 * 4;
    size_t size = before_steps + 5 * count * sizeof(int32_t);
    uint8_t *block = ARRAY(uint8_t, size), *memory = ARRAY(uint8_t, size);
    mc_dataset model = *made;
    int32_t *numbers = (int32_t *)(block + before_steps);
    model.fields = (mc_fields){block, .starts = numbers, .goals = numbers + 2 * count,
                               .steps = numbers + 4 * count};
    TRY(mc_make_small_dataset(&model, made->seed, made->first, memory, control.cpu) ? MC_OK
                                                                                    : MC_NO_MEMORY,
        ITEMS(memory, size));
    REQUIRE(!memcmp(memory, made->fields.grids, squares));
    REQUIRE(!memcmp(memory + size - 4 * count, made->fields.steps, 4 * count));
}

static void add_filter(mc_dataset *d)
{
    mc_filter *filter = d->filter = ARRAY(mc_filter, 1);
    *filter = (mc_filter){.most_steps = INT64_MAX, .least_seen = INT64_MAX, .most_seen = -1};
    filter->least_steps = (int64_t)choose(4);
    filter->patience = 1 + choose(4);
    filter->most_tries = 1 + choose(2 * d->count);
    if (one_in(2))
        filter->fingerprints = ARRAY(uint64_t, 2 * (filter->table_size = d->count + 1));
    d->indices = ARRAY(uint64_t, d->count);
}

static const mc_scattering *any_scattering(size_t rows, size_t cols)
{
    mc_scattering *how = ARRAY(mc_scattering, 1);
    how->border = rows > 2 && cols > 2 && one_in(2);
    how->on_walls = one_in(2);
    how->counts_walls = one_in(2);
    how->walls = choose((rows - 2 * how->border) * (cols - 2 * how->border) / 8 + 1);
    how->most_share = any_share() / 2;
    how->least_share = choose(how->most_share + 1);
    return how;
}

static mc_grid made_alone(const mc_dataset *d, uint64_t index)
{
    uint8_t *squares = DIRTY_ARRAY(uint8_t, mc_area_of(d));
    size_t area = mc_area_of(d);
    if (d->recipe && area == d->rows * d->cols) {
        TRY(mc_generate_plain(d->recipe, d->seed, index, squares, area, control.cpu),
            SAFE_ITEMS(squares, area));
    } else if (d->recipe) {
        mc_recipe one = *d->recipe;
        one.index = index;
        mc_recipe_extras extras = {sizeof extras, .padded_rows = d->padded_rows,
                                   .padded_cols = d->padded_cols};
        TRY(mc_generate_with(&one, &extras, &(mc_output){squares, area, false}, NULL, &control),
            SAFE_ITEMS(squares, area));
    } else {
        mc_dataset one = *d;
        one.first = index;
        one.fields.grids = squares;
        TRY(mc_run_scatter(&one, &control), ITEMS(squares, area));
    }
    return (mc_grid){squares, d->padded_rows, d->padded_cols};
}

static void check_entry(const mc_dataset *d, size_t entry)
{
    const mc_fields *f = &d->fields;
    size_t area = mc_area_of(d);
    mc_grid grid = made_alone(d, d->filter ? d->indices[entry] : d->first + entry);
    REQUIRE(!memcmp(grid.squares, f->grids + entry * area, area));
    const int32_t *distances = distances_from(&grid, position_at(f->goals, entry));
    REQUIRE(!memcmp(distances, f->distances + entry * area, area * sizeof *distances));
    REQUIRE(f->steps[entry] == distances[offset_of(&grid, position_at(f->starts, entry))]);
    REQUIRE(mc_has_right_steps(d, f->steps[entry]));
}

/* With no source, a data set labels the grids and ends that it is given. */
static void label_again(const mc_dataset *d)
{
    mc_dataset again = {.count = d->made, .moves_size = d->moves_size};
    again.rows = again.padded_rows = d->padded_rows;
    again.cols = again.padded_cols = d->padded_cols;
    again.fields = new_fields(&again);
    size_t count = (size_t)d->made, squares = count * mc_area_of(d);
    again.fields.grids = COPY(d->fields.grids, squares);
    again.fields.starts = COPY(d->fields.starts, 2 * count);
    again.fields.goals = COPY(d->fields.goals, 2 * count);
    again.fields.distances = one_in(2) ? NULL : again.fields.distances;
    REQUIRE(make(&again));
    REQUIRE(!memcmp(again.fields.steps, d->fields.steps, count * sizeof(int32_t)));
    REQUIRE(!memcmp(again.fields.routes, d->fields.routes, squares));
    REQUIRE(!memcmp(again.fields.policy, d->fields.policy, squares));
}

/* With fewer fields, the ends are found in other ways. */
static void make_without_labels(mc_dataset d)
{
    const mc_fields full = d.fields, own = new_fields(&d);
    d.fields = (mc_fields){own.grids, NULL, own.starts, own.goals, .steps = own.steps};
    REQUIRE(make(&d));
    REQUIRE(!memcmp(own.steps, full.steps, (size_t)d.count * sizeof(int32_t)));
    REQUIRE(!memcmp(own.starts, full.starts, 2 * (size_t)d.count * sizeof(int32_t)));
    REQUIRE(!memcmp(own.goals, full.goals, 2 * (size_t)d.count * sizeof(int32_t)));
}

void try_datasets(size_t rows, size_t cols)
{
    mc_recipe recipe = any_recipe(rows, cols);
    mc_dataset d = {.seed = recipe.seed, .first = recipe.index, .rows = rows, .cols = cols};
    if (one_in(3)) {
        d.scattering = any_scattering(rows, cols);
    } else {
        d.recipe = &recipe;
        d.rows = shape_of(&recipe).rows;
        d.cols = shape_of(&recipe).cols;
    }
    d.padded_rows = d.rows + choose(2);
    d.padded_cols = d.cols + choose(2);
    d.count = any_count(mc_area_of(&d));
    d.ends = (mc_ends)(1 + choose(MC_ENDS_FARTHEST_SHUFFLED));
    d.moves_size = (size_t)(d.rows * d.cols / 4 + 1);
    d.fields = new_fields(&d);
    if (d.scattering || one_in(2))
        add_filter(&d);
    if (d.recipe && !recipe.entrances && !recipe.has_origin && d.filter && one_in(4))
        d.ends = MC_ENDS_FROM_ORIGIN;
    if (d.filter && one_in(3)) {
        d.filter->needs_one_route = one_in(2);
        if (!(d.recipe && recipe.entrances) && one_in(2)) {
            d.ends = MC_ENDS_AT_DISTANCE;
            d.filter->least_steps = 1;
            d.filter->most_steps = (int64_t)(1 + choose(d.rows + d.cols));
        }
    }
    if (!make(&d) || !d.made)
        return;
    REQUIRE(d.filter ? d.made == d.filter->passed : d.made == d.count);
    check_entry(&d, (size_t)choose(d.made));
    label_again(&d);
    if (d.recipe && !d.filter)
        make_again(&d);
    if (!d.filter)
        make_without_labels(d);
    try_entries(&d);
}
