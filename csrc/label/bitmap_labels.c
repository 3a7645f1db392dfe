/* The ends and the labels of a grid that fits a bitmap. They are those that labels.c would give. */
#include "labels.h"

void mc_lay_out_sites(const mc_sites *sites, bool narrow, mc_plane *plane)
{
    uint64_t cols = 0;
    for (size_t j = 0; j < sites->cols; j++)
        cols |= (uint64_t)1 << (sites->first + j * sites->pitch);
    mc_clear_plane(plane, narrow);
    for (size_t i = 0; i < sites->rows; i++)
        mc_set_plane_row(plane, narrow, sites->first + i * sites->pitch, cols);
}

bool mc_find_ends_in_bitmap(mc_cpu cpu, const mc_bitmap *bitmap, const mc_sites *sites,
                            const mc_plane *site_plane, mc_ends kind, mc_rng key,
                            bool needs_distances, mc_pair *ends, mc_wave *wave)
{
    bool narrow = bitmap->narrow, has_goal = true, has_start = true;
    if (mc_are_chosen_one_by_one(kind, sites)) {
        mc_rng stream = mc_stream(key, MC_FOR_ENDS),
               *rng = kind == MC_ENDS_CORNERS ? NULL : &stream;
        mc_plane joined;
        MC_ON(cpu, mc_find_joined)(bitmap, site_plane, kind == MC_ENDS_DEAD_ENDS, &joined);
        if ((has_goal =
                 MC_ON(cpu, mc_take_square)(&joined, &joined, narrow, rng, true, &ends->goal))) {
            MC_ON(cpu, mc_spread_wave)(bitmap, ends->goal, NULL, wave);
            has_start =
                MC_ON(cpu, mc_take_square)(&joined, &wave->seen, narrow, rng, false, &ends->start);
        }
    } else {
        if (kind == MC_ENDS_CORNERS)
            *ends = mc_corners_of(sites);
        else if (kind != MC_ENDS_NONE)
            has_goal = MC_ON(cpu, mc_sweep_bitmap)(bitmap, ends);
        if (kind == MC_ENDS_FARTHEST_SHUFFLED)
            *ends = mc_shuffled(*ends, key);
        has_goal = has_goal && mc_plane_has(&bitmap->open, narrow, ends->goal);
        if (has_goal)
            MC_ON(cpu, mc_spread_wave)(bitmap, ends->goal, needs_distances ? NULL : &ends->start,
                                       wave);
    }
    int32_t steps = has_goal && has_start ? mc_steps_in_wave(wave, ends->start) : -1;
    ends->steps = steps < 0 ? MC_NO_STEPS : (uint64_t)steps;
    return has_goal;
}

/* At any fork, two opposite orders of ties would part. */
bool mc_wave_has_one_route(mc_cpu cpu, const mc_wave *wave, mc_pair ends)
{
    uint8_t ways[2][MC_BITMAP_SIDE * MC_BITMAP_SIDE + 8];
    MC_ON(cpu, mc_follow_wave)(wave, ends.start, (size_t)ends.steps, 0, ways[0]);
    MC_ON(cpu, mc_follow_wave)(wave, ends.start, (size_t)ends.steps, MC_REVERSED_TIES, ways[1]);
    return !memcmp(ways[0], ways[1], (size_t)ends.steps);
}

/* Eight ways, a byte each, become two bytes. */
static void pack_moves(uint8_t *ways, size_t steps, const mc_labels *labels)
{
    memset(ways + steps, 0, 8);
    for (size_t at = 0; at < steps; at += 8) {
        uint64_t word = mc_load_word(ways + at);
        word = (word | word >> 6) & 0x000F000F000F000F;
        word |= word >> 12;
        ways[at / 4] = (uint8_t)word;
        ways[at / 4 + 1] = (uint8_t)(word >> 32);
    }
    memcpy(labels->moves, ways, MC_MIN(MC_CEIL_DIV(steps, 4), labels->moves_size));
}

void mc_label_from_wave(mc_cpu cpu, const mc_wave *wave, mc_pair ends, const mc_labels *labels)
{
    size_t cols = wave->bitmap->cols, steps = (size_t)ends.steps;
    if (labels->distances)
        MC_ON(cpu, mc_spell_wave)(wave, labels->distances);
    if (labels->route)
        memset(labels->route, 0, wave->bitmap->rows * cols);
    if (ends.steps == MC_NO_STEPS || !(labels->route || labels->moves))
        return;
    uint8_t ways[MC_BITMAP_SIDE * MC_BITMAP_SIDE + 8];
    MC_ON(cpu, mc_follow_wave)(wave, ends.start, steps, labels->ties, ways);
    if (labels->route) {
        const size_t offsets[4] = {0 - cols, 1, cols, SIZE_MAX};
        size_t at = (size_t)(ends.start.row * cols + ends.start.col);
        labels->route[at] = 1;
        for (size_t i = 0; i < steps; i++)
            labels->route[at += offsets[ways[i]]] = 1;
    }
    if (labels->moves)
        pack_moves(ways, steps, labels);
}
