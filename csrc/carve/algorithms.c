/* The table of algorithms. C programs store their numbers, so a new one goes last. */
#include "../world/tile.h"
#include "plan.h"

static const struct {
    mc_algorithm about;
    mc_carver *carve;
} algorithms[] = {
    {{"dfs", .takes_origin = true, .takes_mask = true}, mc_carve_dfs},
    {{"kruskal", .takes_mask = true}, mc_carve_kruskal},
    [MC_TILED] = {{.name = "tiled"}, mc_carve_tiles},
    {{"wilson", .takes_mask = true}, mc_carve_wilson},
    {{"prim", .takes_origin = true, .takes_mask = true}, mc_carve_prim},
    {{"growing-tree", .takes_origin = true, .takes_bias = true, .takes_mask = true},
     mc_carve_growing_tree},
    {{"hunt-and-kill", .takes_origin = true, .takes_mask = true}, mc_carve_hunt_and_kill},
    {{.name = "eller"}, mc_carve_eller},
    {{.name = "division"}, mc_carve_division},
    {{.name = "sidewinder"}, mc_carve_sidewinder},
    {{.name = "binary-tree"}, mc_carve_binary_tree},
    [MC_JIGSAW] = {{.name = "jigsaw"}, mc_carve_tiles},
};

enum { ALGORITHM_COUNT = sizeof algorithms / sizeof *algorithms };

const mc_algorithm *mc_describe_algorithm(uint32_t number)
{
    return number < ALGORITHM_COUNT ? &algorithms[number].about : NULL;
}

mc_carver *mc_carver_at(uint32_t number)
{
    return number < ALGORITHM_COUNT ? algorithms[number].carve : NULL;
}
