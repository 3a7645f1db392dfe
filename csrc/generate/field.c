#include "field.h"

bool mc_field_new(mc_job *job, const mc_plan *plan, mc_field *field)
{
    uint8_t *memory = mc_alloc(job, plan->rows + 2, plan->cols);
    if (!memory)
        return false;
    field->cells = memory + plan->cols;
    field->count = plan->rows * plan->cols;
    field->draws = (mc_bit_stream){mc_stream(plan->key, MC_FOR_CARVING), 0, 0};
    for (unsigned direction = 0; direction < 4; direction++)
        field->steps[direction] = (ptrdiff_t)mc_cell_step(plan->cols, direction);

    for (size_t row = 0, cell = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++, cell++) {
            field->cells[cell] = (uint8_t)mc_allowed_exits(plan, row, col);
            if (!mc_pulse(job, cell))
                return false;
        }
    }
    return true;
}

bool mc_field_save(mc_job *job, const mc_field *field, const mc_plan *plan)
{
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            const uint8_t *cells = field->cells + row * plan->cols + col;
            mc_strip strip = {0, 0};
            for (size_t i = MC_MIN(64, plan->cols - col); i-- > 0;) {
                strip.east = strip.east << 1 | !!(cells[i] & MC_EAST_OPEN);
                strip.south = strip.south << 1 | !!(cells[i] & MC_SOUTH_OPEN);
            }
            *mc_strip_at(&plan->passages, row, col) = strip;
            if (!mc_tick(job, 64))
                return false;
        }
    }
    return true;
}
