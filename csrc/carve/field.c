#include "field.h"

mc_field mc_field_new(mc_job *job, const mc_plan *plan)
{
    const mc_field failed = {.cells = NULL};
    size_t rows = plan->rows, cols = plan->cols;
    uint8_t *memory = mc_alloc(job, rows + 2, cols);
    if (!memory)
        return failed;
    for (size_t row = 0; row < rows; row++) {
        uint8_t *cells = memory + (row + 1) * cols;
        if (plan->allowed.strips) {
            for (size_t col = 0; col < cols; col += 64) {
                uint8_t exits[64];
                mc_passages part = mc_passages_part(&plan->allowed, row, col, 1, 64);
                MC_ON(job->cpu, mc_spell_exits)(&part, exits, 0);
                memcpy(cells + col, exits, part.cols);
                if (!mc_poll_after(job, 8))
                    return failed;
            }
        } else {
            if (!mc_fill(job, cells,
                         (int)mc_possible_exits(&plan->passages, &plan->allowed, row, cols / 2),
                         cols))
                return failed;
            cells[0] = (uint8_t)mc_possible_exits(&plan->passages, &plan->allowed, row, 0);
            cells[cols - 1] =
                (uint8_t)mc_possible_exits(&plan->passages, &plan->allowed, row, cols - 1);
        }
    }
    return (mc_field){.cells = memory + cols,
                      .count = rows * cols,
                      .cols = cols,
                      .steps = {0 - cols, 1, cols, SIZE_MAX},
                      .draws = {mc_stream(plan->key, MC_FOR_CARVING), 0, 0}};
}

bool mc_field_save(mc_job *job, const uint8_t *cells, const mc_plan *plan)
{
    for (size_t row = 0; row < plan->rows; row++, cells += plan->cols) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            uint8_t padded[64] = {0};
            memcpy(padded, cells + col, MC_MIN(64, plan->cols - col));
            uint64_t attached = 0, sideways = 0, south_or_west = 0;
            for (int i = 0; i < 64; i += 8) {
                uint64_t word = mc_load_word(padded + i);
                attached |= mc_bit_of_each_byte(word / MC_ATTACHED) << i;
                sideways |= mc_bit_of_each_byte(word >> MC_WAY_SHIFT) << i;
                south_or_west |= mc_bit_of_each_byte(word >> (MC_WAY_SHIFT + 1)) << i;
            }
            uint64_t upright = attached & ~sideways;
            mc_open_exits(mc_strip_at(&plan->passages, row, col), plan->passages.stride,
                          upright & ~south_or_west, sideways & ~south_or_west,
                          upright & south_or_west, sideways & south_or_west);
            if (!mc_poll_after(job, 64))
                return false;
        }
    }
    return true;
}
