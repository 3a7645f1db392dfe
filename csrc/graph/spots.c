/* What is decided by where the cells are: masks and ends. No spot is negative. */
#include "tiling.h"

bool mc_cover_spots(mc_job *job, const int32_t *spots, size_t count, mc_point size,
                    const mc_grid *mask, uint8_t *covered)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t row = (uint64_t)spots[2 * i] * mask->rows / (uint64_t)size.y;
        uint64_t col = (uint64_t)spots[2 * i + 1] * mask->cols / (uint64_t)size.x;
        MC_ASSERT(row < mask->rows && col < mask->cols);
        covered[i] = mask->squares[row * mask->cols + col] != 0;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

typedef struct {
    int64_t first, second;
} rank;

static rank rank_of(const mc_end_choice *choice, const int32_t *spot, const int64_t aim[2])
{
    int64_t offsets[2] = {spot[0] - aim[0], spot[1] - aim[1]};
    if (choice->place == MC_AT_CENTER)
        return (rank){offsets[0] * offsets[0] + offsets[1] * offsets[1], 0};
    int axis = choice->place == MC_AT_RIGHT || choice->place == MC_AT_LEFT;
    bool is_far = choice->place == MC_AT_RIGHT || choice->place == MC_AT_BOTTOM;
    int64_t depth = is_far ? -spot[axis] : spot[axis];
    int64_t aside = MC_MAX(offsets[!axis], -offsets[!axis]);
    return choice->share < 0 ? (rank){depth, aside} : (rank){aside / MC_CELL_SIDE, depth};
}

bool mc_choose_end(mc_job *job, const mc_end_choice *choice, int64_t *cell)
{
    int64_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {0, 0}, aim[2];
    for (size_t i = 0; i < 2 * choice->cells; i++) {
        low[i % 2] = MC_MIN(low[i % 2], choice->spots[i]);
        high[i % 2] = MC_MAX(high[i % 2], choice->spots[i]);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    int64_t share = choice->share < 0 ? (int64_t)1 << 31 : choice->share;
    for (int axis = 0; axis < 2; axis++)
        aim[axis] = low[axis] + ((high[axis] - low[axis]) * share >> 32);
    rank best = {INT64_MAX, 0};
    *cell = -1;
    for (size_t i = 0; i < choice->cells; i++) {
        if (!mc_poll_in_loop(job, i))
            return false;
        if ((choice->eligible && !choice->eligible[i]) || (int64_t)i == choice->avoided)
            continue;
        rank own = rank_of(choice, choice->spots + 2 * i, aim);
        bool is_ahead = own.second < best.second + (choice->avoided >= 0);
        if (own.first < best.first || (own.first == best.first && is_ahead)) {
            best = own;
            *cell = (int64_t)i;
        }
    }
    return true;
}
