#include "../mazecore.h"

uint32_t mc_version(void)
{
    return MC_VERSION;
}

const char *mc_status_text(mc_status status)
{
    static const char *const texts[] = {
        [MC_OK] = "no error",
        [MC_STOPPED] = "stopped by the progress callback",
        [MC_NO_MEMORY] = "not enough memory",
        [MC_TOO_LARGE] = "a size or a result is too large",
        [MC_BAD_ARGUMENT] = "an argument is out of range",
        [MC_SHORT_BUFFER] = "the buffer is too short",
        [MC_BAD_SQUARE] = "the grid holds a value other than 0 and 1",
        [MC_NO_ROUTE] = "there is no route",
        [MC_MASK_EMPTY] = "the mask covers no cell",
        [MC_MASK_IN_PIECES] = "the mask is in several pieces",
        [MC_ORIGIN_MASKED] = "the origin is outside the mask",
        [MC_ROOM_MASKED] = "a room reaches outside the mask",
        [MC_ROOMS_OVERLAP] = "two rooms overlap",
        [MC_ROOMS_UNPLACED] = "there is no space for that many rooms",
        [MC_TOO_MANY_LOOPS] = "there are too few walls for that many loops",
        [MC_NO_ENTRANCES] = "the maze does not reach the outer wall in two places",
        [MC_NO_ENDS] = "no two cells are joined",
        [MC_BAD_ENTRANCE] = "an entrance is neither a cell nor in the outer wall beside one",
        [MC_SAME_ENTRANCES] = "the two entrances are the same square",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
