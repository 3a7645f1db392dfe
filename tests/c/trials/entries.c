/* The jobs on a finished data set. */
#include "trial.h"

enum { NO_MOVE = 4 };

static void gather(const mc_stack *grids)
{
    size_t area = grids->rows * grids->cols, count = 1 + (size_t)choose(grids->count);
    int64_t *positions = one_in(2) ? ARRAY(int64_t, count) : NULL;
    for (size_t i = 0; positions && i < count; i++)
        positions[i] = (int64_t)choose(grids->count);
    size_t size = area - 1 + (size_t)choose(3);
    mc_gathering g = {
        grids->squares, DIRTY_ARRAY(uint8_t, count *size), area, size, count, positions, 7};
    TRY(mc_run_gathering(&g, &control), ITEMS(g.to, count * size));
    for (size_t i = 0; i < count; i++) {
        const uint8_t *from = g.from + (positions ? (size_t)positions[i] : i) * area;
        REQUIRE(!memcmp(g.to + i * size, from, MC_MIN(size, area)));
        REQUIRE(size <= area || g.to[i * size + area] == g.filling);
    }
}

static mc_unpacking unpack(const mc_dataset *d)
{
    size_t count = (size_t)d->made, width = (size_t)mc_largest(d->fields.steps, count);
    mc_unpacking u = {d->fields.moves, d->fields.steps, DIRTY_ARRAY(uint8_t, count *width),
                      d->moves_size,   width,           count};
    TRY(mc_run_unpacking(&u, &control), ITEMS(u.moves, count * width));
    for (size_t i = 0; i < count; i++) {
        mc_grid grid = {d->fields.grids + i * mc_area_of(d), d->padded_rows, d->padded_cols};
        mc_position at = position_at(d->fields.starts, i);
        size_t steps = follow_ways(&grid, &at, u.moves + i * width, width);
        REQUIRE(steps == (size_t)u.steps[i]);
        REQUIRE(steps == width || u.moves[i * width + steps] == NO_MOVE);
        REQUIRE(offset_of(&grid, at) == offset_of(&grid, position_at(d->fields.goals, i)));
    }
    return u;
}

static void picture(const mc_dataset *d, const mc_stack *grids, const mc_unpacking *moves)
{
    static const size_t item_sizes[] = {1, 3, 4};
    const mc_fields *f = &d->fields;
    mc_picturing p = {*grids, f->starts, f->goals,
                      .items = {{0, 5, 10, 15}, {1, 6}, {2, 7}, {3, 8}, {4, 9}}};
    size_t rows = grids->rows, cols = grids->cols, area = rows * cols;
    p.scale = area > 1 << 20 ? 1 : 1 + (size_t)choose(3);
    p.item_size = item_sizes[choose(3)];
    p.moves = one_in(2) ? moves->moves : NULL;
    p.routes = p.moves ? NULL : f->routes;
    p.move_starts = f->starts;
    p.moves_width = moves->width;
    size_t size = grids->count * area * p.scale * p.scale * p.item_size;
    p.pixels = DIRTY_ARRAY(uint8_t, size);
    TRY(mc_run_picturing(&p, &control), ITEMS(p.pixels, size));

    const uint8_t *pixel = p.pixels;
    const mc_grid shape = {NULL, rows, cols};
    for (size_t i = 0; i < grids->count; i++) {
        uint8_t *kinds = COPY(f->grids + i * area, area);
        mc_paint_marked(f->routes + i * area, area, 2, kinds);
        kinds[offset_of(&shape, position_at(f->goals, i))] = 4;
        kinds[offset_of(&shape, position_at(f->starts, i))] = 3;
        for (size_t y = 0; y < rows * p.scale; y++)
            for (size_t x = 0; x < cols * p.scale; x++)
                for (size_t byte = 0; byte < p.item_size; byte++)
                    REQUIRE(*pixel++ == p.items[kinds[y / p.scale * cols + x / p.scale]][byte]);
    }
}

/* Euler's formula ties the exits to the totals. */
static void count_exits(const mc_stack *grids)
{
    size_t squares = grids->count * grids->rows * grids->cols;
    uint8_t *exits = DIRTY_ARRAY(uint8_t, squares);
    TRY(mc_run_exits(grids, exits, &control), ITEMS(exits, squares));
    mc_totals sums = {.open = 0};
    TRY(mc_run_totals(grids, true, &sums, &control), VALUE(sums.open), VALUE(sums.components),
        VALUE(sums.loops), VALUE(sums.imperfect), VALUE(sums.first_imperfect),
        VALUE(sums.longest_route), VALUE(sums.lattices), VALUE(sums.textures));
    uint64_t links = 0, dead_ends = 0;
    for (size_t i = 0; i < squares; i++) {
        unsigned ways = grids->squares[i] ? 0 : mc_count_ones(exits[i]);
        links += ways;
        dead_ends += ways == 1;
    }
    REQUIRE(links / 2 + sums.components == sums.open + sums.loops);
    REQUIRE(dead_ends == sums.textures[4].dead_ends);
}

/* The labelled moves or routes are right answers. Random bytes, in any form, must do no harm. */
static void score(const mc_dataset *d, const mc_stack *grids, const mc_unpacking *moves)
{
    static const mc_token tokens[] = {{(const uint8_t *)"up", 2, 0}, {(const uint8_t *)"->", 2, 5}};
    mc_lexicon lexicon = {.tokens = tokens, .token_count = 2};
    for (size_t i = 0; i < 256; i++) {
        lexicon.meanings[i] = (uint8_t)(one_in(2) ? MC_SEPARATOR : choose(5));
        lexicon.in_words[i] = lexicon.meanings[i];
        lexicon.first_tokens[i] = i == 'u' ? 1 : i == '-' ? 2 : 0;
    }
    size_t count = grids->count, area = grids->rows * grids->cols;
    bool is_right = one_in(2);
    mc_scoring s = {*grids,
                    d->fields.starts,
                    d->fields.goals,
                    one_in(2) ? d->fields.steps : NULL,
                    .form = MC_AS_MOVES,
                    .answers = moves->moves,
                    .size = moves->width,
                    .move_size = 1,
                    .lexicon = &lexicon,
                    .first_misfit = count};
    mc_position lattice = {choose(2), choose(2)};
    if (!is_right) {
        s.form = (mc_answer_form)choose(4);
        s.size = s.form == MC_AS_MASKS ? area : 8 * (size_t)(1 + choose(9));
        s.move_size = (size_t)1 << choose(4);
        s.lattice = s.form != MC_AS_MASKS && one_in(3) ? &lattice : NULL;
        uint8_t *bytes = ARRAY(uint8_t, count *s.size);
        for (size_t i = 0; i < count * s.size; i++)
            bytes[i] = s.form == MC_AS_TEXT
                           ? (uint8_t)"(1,0) ->up[]"[one_in(8) ? choose(12) : i % 8]
                           : one_in(3);
        s.answers = bytes;
    } else if (d->fields.routes && one_in(2)) {
        s.form = MC_AS_MASKS;
        s.answers = d->fields.routes;
        s.size = area;
    }
    s.valid = ARRAY(uint8_t, count);
    s.reached = ARRAY(uint8_t, count);
    s.shortest = ARRAY(uint8_t, count);
    s.steps = ARRAY(int64_t, count);
    s.fault = ARRAY(int64_t, count);
    s.ends = ARRAY(int32_t, 2 * count);
    s.remaining = ARRAY(int32_t, count);
    TRY(mc_run_scoring(&s, &control), ITEMS(s.shortest, count), ITEMS(s.remaining, count));
    for (size_t i = 0; i < count; i++)
        REQUIRE(is_right ? s.shortest[i] && !s.remaining[i] : s.reached[i] <= s.valid[i]);
}

void try_entries(const mc_dataset *d)
{
    mc_stack grids = {d->fields.grids, (size_t)d->made, (size_t)d->padded_rows,
                      (size_t)d->padded_cols};
    gather(&grids);
    mc_unpacking moves = unpack(d);
    picture(d, &grids, &moves);
    count_exits(&grids);
    score(d, &grids, &moves);
}
