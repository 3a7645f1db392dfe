/* The loops that find a maze in a picture, and the one that fills outlines. */
#include <float.h>

#include "trial.h"

enum { PAPER, WALL };

static mc_profile new_profile(size_t lines)
{
    return (mc_profile){ARRAY(uint32_t, lines + 1), ARRAY(uint32_t, lines + 1),
                        ARRAY(uint32_t, lines + 1)};
}

/* With paper all round, all that rises must fall. */
static void add_profiles(const mc_picture *picture)
{
    size_t rows = picture->height, cols = picture->stride, cut = (size_t)choose(rows + 1);
    mc_profile both[] = {new_profile(rows), new_profile(cols)};
    uint8_t *scratch = ARRAY(uint8_t, 2 * (cols + 2));
    mc_add_profiles(picture, rows, cols, 0, cut, &both[0], &both[1], scratch);
    mc_add_profiles(picture, rows, cols, cut, rows + 1, &both[0], &both[1], scratch);
    uint64_t expected = 0;
    for (size_t i = 0; i < rows * cols; i++)
        expected += picture->shades[picture->pixels[i]] >= MC_LEAST_INK;
    for (int axis = 0; axis < 2; axis++) {
        uint64_t ink = 0, rise = 0, fall = 0;
        for (size_t line = 0; line <= (axis ? cols : rows); line++) {
            ink += both[axis].ink[line];
            rise += both[axis].rise[line];
            fall += both[axis].fall[line];
        }
        REQUIRE(ink == expected && rise == fall);
    }
}

/* Seams and patches in turn, from one edge of the picture to the other. */
static int32_t *any_cuts(size_t count)
{
    int32_t *cuts = ARRAY(int32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        cuts[i + 1] = cuts[i] + (int32_t)(i % 2 ? 1 + choose(9) : choose(3));
    return cuts;
}

static uint8_t *kinds_in(const mc_picture *picture, const mc_cuts *cuts)
{
    uint8_t *kinds = DIRTY_ARRAY(uint8_t, cuts->rows * cuts->cols);
    size_t middle = (size_t)choose(cuts->rows + 1);
    mc_judge_patches(picture, cuts, 0, middle, kinds);
    mc_judge_patches(picture, cuts, middle, cuts->rows, kinds);
    mc_judge_seams(picture, cuts, 0, middle, kinds);
    mc_judge_seams(picture, cuts, middle, cuts->rows, kinds);
    return kinds;
}

static void read_picture(size_t rows, size_t cols)
{
    mc_cuts cuts = {any_cuts(rows), NULL, rows, cols, 40, 120};
    cuts.across = any_cuts(cols);
    size_t height = (size_t)cuts.down[rows], width = (size_t)cuts.across[cols];
    uint8_t *pixels = ARRAY(uint8_t, height *width), *is_inked = any_bits(rows * cols);
    mc_picture picture = {pixels, height, width, {0, 255, MC_OTHER_COLOUR, 60, 110, 140, 200}};
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            for (int32_t y = cuts.down[row]; y < cuts.down[row + 1]; y++)
                for (int32_t x = cuts.across[col]; x < cuts.across[col + 1]; x++)
                    pixels[(size_t)y * width + (size_t)x] = is_inked[row * cols + col];
    const uint8_t *kinds = kinds_in(&picture, &cuts);
    for (size_t i = 0; i < rows * cols; i++) {
        size_t row = i / cols, col = i % cols;
        bool has_ink = is_inked[i] && cuts.down[row] < cuts.down[row + 1] &&
                       cuts.across[col] < cuts.across[col + 1];
        if (row % 2 && col % 2)
            REQUIRE(kinds[i] == (has_ink ? MC_SOLID : MC_CLEAR));
        else
            REQUIRE(kinds[i] == MC_BESIDE || kinds[i] == (has_ink ? MC_LINE : MC_CLEAR));
    }

    for (uint64_t specks = choose(height * width); specks; specks--) {
        size_t at = (size_t)choose(height * width);
        pixels[at] = (uint8_t)choose(7);
    }
    kinds = kinds_in(&picture, &cuts);
    for (size_t i = 0; i < rows * cols; i++)
        REQUIRE(kinds[i] <= MC_DOUBTFUL);
    add_profiles(&picture);
}

static void weigh_ruling(void)
{
    double pitch = 4 + (double)choose(20), first = (double)choose(50);
    const double marks[] = {first - pitch, 1, first - 1, 2, first + 3 * pitch + 1, 4, first + 2, 8};
    REQUIRE(mc_weight_on_ruling(marks, 4, first, pitch, 1) == 6);
}

void try_pixels(size_t rows, size_t cols)
{
    read_picture(rows / 8 * 2 + 3, cols / 8 * 2 + 3);
    weigh_ruling();
}
