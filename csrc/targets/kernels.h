/* The list of kernels. */
#include "../analyze/analyze_kernel.h"
#include "../carve/kruskal_kernel.h"
#include "../grid/grid_kernel.h"
#include "../label/label_kernel.h"
#include "../search/flood_kernel.h"
#include "../tree/tree_kernel.h"
#include "../walk/walk_kernel.h"
#include "../world/tile_kernel.h"
