/* A byte for each cell, for the algorithms that wander over the whole maze and follow a mask. */
#ifndef MC_FIELD_H
#define MC_FIELD_H

#include "moves.h"
#include "plan.h"

/* The low four bits of a cell are its allowed exits. */
enum { MC_EXITS = 15, MC_EAST_OPEN = 16, MC_SOUTH_OPEN = 32, MC_FRONTIER = 64, MC_IN_MAZE = 128 };

typedef struct {
    uint8_t *cells; /* with a row of padding above and below */
    size_t count;
    ptrdiff_t steps[4];
    mc_bit_stream draws;
} mc_field;

bool mc_field_new(mc_job *job, const mc_plan *plan, mc_field *field);

/* Copies the open passages to the plan. */
bool mc_field_save(mc_job *job, const mc_field *field, const mc_plan *plan);

MC_INLINE size_t mc_neighbour(const mc_field *field, size_t cell, unsigned direction)
{
    return cell + (size_t)field->steps[direction];
}

/* The cell's exits that lead to a cell in the maze. */
MC_INLINE unsigned mc_exits_inward(const mc_field *field, size_t cell)
{
    const uint8_t *here = field->cells + cell;
    ptrdiff_t down = field->steps[MC_SOUTH];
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
    unsigned order = mc_order_of((uint16_t)mc_draw_bits(&field->draws, 16));
    return mc_lowest_one(mc_moves[order + (exits ^ MC_EXITS)].mark >> 4);
}

/* Opens the passage and puts both its cells in the maze. Returns the neighbour. */
MC_INLINE size_t mc_join(const mc_field *field, size_t cell, unsigned direction)
{
    static const uint8_t near_bits[4] = {0, MC_EAST_OPEN, MC_SOUTH_OPEN, 0};
    size_t neighbour = mc_neighbour(field, cell, direction);
    field->cells[cell] |= MC_IN_MAZE | near_bits[direction];
    field->cells[neighbour] |= MC_IN_MAZE | near_bits[direction ^ 2];
    return neighbour;
}

#endif
