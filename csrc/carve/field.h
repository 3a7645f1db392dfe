/* A byte for each cell, for the algorithms that wander over the whole maze and follow a mask. */
#ifndef MC_FIELD_H
#define MC_FIELD_H

#include "../walk/lanes.h"
#include "plan.h"

/* A cell's low four bits are its allowed exits. If it is MC_ATTACHED, the two bits of MC_WAY give
 * the direction of its passage to the older part of the maze. */
enum { MC_EXITS = 15, MC_WAY = 48, MC_WAY_SHIFT = 4, MC_ATTACHED = 64, MC_IN_MAZE = 128 };

typedef struct {
    uint8_t *cells; /* with a row of padding above and below */
    size_t count, cols;
    size_t steps[4];
    mc_bit_stream draws;
} mc_field;

/* `cells` is NULL on failure. A field goes by value, so that the compiler can see that a store to
 * a cell does not change it. */
mc_field mc_field_new(mc_job *job, const mc_plan *plan);

/* Copies the open passages to the plan. */
bool mc_field_save(mc_job *job, const uint8_t *cells, const mc_plan *plan);

MC_INLINE size_t mc_neighbour(const mc_field *field, size_t cell, unsigned direction)
{
    return cell + field->steps[direction];
}

/* The cell's exits that lead to a cell in the maze. */
MC_INLINE unsigned mc_exits_inward(const mc_field *field, size_t cell)
{
    const uint8_t *here = field->cells + cell;
    ptrdiff_t down = (ptrdiff_t)field->cols;
    return *here & (unsigned)((here[-down] >> 7) << MC_NORTH | (here[1] >> 7) << MC_EAST |
                              (here[down] >> 7) << MC_SOUTH | (here[-1] >> 7) << MC_WEST);
}

MC_INLINE unsigned mc_exits_outward(const mc_field *field, size_t cell)
{
    return (field->cells[cell] & MC_EXITS) ^ mc_exits_inward(field, cell);
}

/* One of a set of directions that is not empty, by the same draw as the walker's. */
MC_INLINE unsigned mc_choose_exit(mc_field *field, unsigned exits)
{
    return mc_first_offered(mc_order_of((uint16_t)mc_draw_bits(&field->draws, 16)), exits);
}

/* Puts the cell in the maze, with a passage in this direction. */
MC_INLINE void mc_attach(const mc_field *field, size_t cell, unsigned direction)
{
    field->cells[cell] |= (uint8_t)(MC_IN_MAZE | MC_ATTACHED | direction << MC_WAY_SHIFT);
}

#endif
