/* The loops that find a maze in a picture. As in paint.h, each is given a band at a time. */
#ifndef MC_PIXELS_H
#define MC_PIXELS_H

#include "../base/port.h"

/* BEGIN CFFI */

/* A shade runs from 0 for paper to 255 for wall. A colour that is neither has MC_OTHER_COLOUR. */
enum { MC_OTHER_COLOUR = 1, MC_LEAST_INK = 80 };

typedef struct {
    const uint8_t *pixels; /* a palette index for each */
    size_t height, stride;
    uint8_t shades[256];
} mc_picture;

/* Sums along each line of pixels: how many have MC_LEAST_INK, and by how much they are more and
 * less like wall than those of the line before. A whole edge adds MC_EDGE_HEIGHT per pixel. */
enum { MC_EDGE_HEIGHT = 160 };
typedef struct {
    uint32_t *ink, *rise, *fall;
} mc_profile;

/* Adds the rows from `first` to before `end` of a picture that has paper all round it. Each
 * profile has an entry more than it has lines, so the last band must end at `rows` + 1. `scratch`
 * has 2 * (cols + 2) bytes, which begin as zeros and are kept from one band to the next. */
void mc_add_profiles(const mc_picture *picture, size_t rows, size_t cols, size_t first, size_t end,
                     const mc_profile *down, const mc_profile *across, uint8_t *scratch);

/* The weight of the marks within `slack` of a line of a ruling. Each is a place and a weight. */
double mc_weight_on_ruling(const double *marks, size_t count, double first, double pitch,
                           double slack);

typedef enum {
    MC_CLEAR,
    MC_SOLID,
    MC_MARKED,   /* open, with ink in its middle */
    MC_LABELLED, /* solid, with paper in its middle */
    MC_LINE,     /* a seam with a line all along it, between two clear patches */
    MC_BESIDE,   /* a seam beside a solid patch */
    MC_HIDDEN,   /* a seam that another colour covers */
    MC_DOUBTFUL
} mc_patch_kind;

/* Cuts a picture into a table whose odd rows and columns hold patches, with seams between them.
 * Row r runs from down[r] to before down[r + 1], and only a seam may have no pixels. */
typedef struct {
    const int32_t *down, *across;
    size_t rows, cols;      /* both odd */
    uint8_t faint, certain; /* the shades between which a seam's line is in doubt */
} mc_cuts;

/* These write the kinds of the rows from `first` to before `end`. Seams need all the patches. */
void mc_judge_patches(const mc_picture *picture, const mc_cuts *cuts, size_t first, size_t end,
                      uint8_t *kinds);
void mc_judge_seams(const mc_picture *picture, const mc_cuts *cuts, size_t first, size_t end,
                    uint8_t *kinds);

/* Makes walls of what mc_write_strokes wrote, for a `pitch` of 0, or else mc_write_slabs. Each
 * square is taken from `budget`. False if the text is anything else, or the budget runs out. */
bool mc_read_paths(const uint8_t *text, size_t length, int64_t pitch, int64_t rows, int64_t cols,
                   uint8_t *squares, int64_t *budget);

/* END CFFI */

#endif
