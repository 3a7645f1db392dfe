/* The loops behind the file formats and small conversions. They are for the Python package, and no
 * part of the C API.
 *
 * None can fail or be stopped, so each is given a band at a time. */
#ifndef MC_PAINT_H
#define MC_PAINT_H

#include "../grid/reading.h"

/* BEGIN CFFI */

/* ---- Other programs' arrays ---- */

/* A square for each item of `size` bytes: 2, 4 or 8. False unless each is all zeros or is `one`. */
bool mc_narrow(const uint8_t *items, size_t size, size_t count, const uint8_t *one,
               uint8_t *squares);
/* Makes the rows of a band into columns, of a grid whose rows are `stride` apart. */
void mc_transpose(const mc_grid *band, size_t stride, uint8_t *squares);

/* ---- Positions and moves ---- */

/* The way of each step between two of `count` positions: a direction, 4 to 7 for the diagonals
 * clockwise from north-east, or 8 for no step. */
void mc_ways_between(const int32_t *positions, size_t count, uint8_t *ways);
/* The number of the first position that is no open square, or `count`. Each is in a grid of its
 * own, `stride` bytes after the last one. */
size_t mc_find_bad_position(const mc_grid *first, size_t stride, const int32_t *positions,
                            size_t count);

/* ---- Routes as ways. A way is a direction, or 4 to 7 for a diagonal. ---- */

/* Moves `at` along the ways. Unless `pairs` is NULL, it gets the square after each step, as int32
 * or as int64 if they are wide. */
void mc_take_ways(mc_position *at, const uint8_t *ways, size_t count, void *pairs, bool are_wide);

enum { MC_STRETCH_STEPS = 512 };

/* So many steps of a route: where they begin, and how far they reach from there in each direction.
 */
typedef struct {
    mc_position first;
    uint16_t reach[4];
} mc_stretch;

/* Moves `at` along the ways, and describes each stretch of them. */
void mc_measure_stretches(mc_position *at, const uint8_t *ways, size_t count,
                          mc_stretch *stretches);
/* Marks the squares that the ways lead to. A stretch that fits in a pixel marks only its first. */
void mc_mark_stretches(const uint8_t *ways, size_t count, const mc_stretch *stretches,
                       const mc_overview *view);
void mc_mark_positions(const int32_t *positions, size_t count, const mc_overview *view);

/* For a picture whose pixels all begin inside the grid. Each pixel gets the value of 2 x 2 squares
 * near its middle if they agree, and else the picture's mark. In a maze, they never agree. */
void mc_sample_squares(const mc_squares *grid, const mc_overview *view);

/* ---- Marks on squares ---- */

/* Sets a bit, lowest first, for each position's square, unless `bits` is NULL. Returns the number
 * of the first position that is no open square of the grid, or `count`. */
size_t mc_note_route(const mc_squares *grid, const int32_t *positions, size_t count, uint8_t *bits);
/* Marks the squares whose bits are set. The first square has bit `first`. */
void mc_paint_route(const uint8_t *bits, size_t first, size_t count, uint8_t mark,
                    uint8_t *squares);

/* Marks the squares whose bytes in `route` are not 0. */
void mc_paint_marked(const uint8_t *route, size_t count, uint8_t mark, uint8_t *squares);
/* Marks the walls that are beside no open cell, in a band of whole rows from row `top` of a grid
 * whose first cell is at `lattice`. */
void mc_paint_outside(const mc_squares *grid, mc_position lattice, size_t top, size_t rows,
                      uint8_t mark, uint8_t *band);

int32_t mc_largest(const int32_t *numbers, size_t count);
/* Gives each square that has a distance one of the shades from `first_shade` to 255. */
void mc_paint_heat(const int32_t *distances, size_t count, int32_t farthest, uint8_t first_shade,
                   uint8_t *squares);

/* To rows that are `stride` apart. */
void mc_copy_rows(const mc_grid *band, size_t stride, uint8_t *squares);

/* ---- Text ---- */

typedef struct {
    uint8_t bytes[15], length;
} mc_word;

typedef struct {
    mc_word squares[2][2][32]; /* by the parity of the row and of the column, and by the value */
    mc_word before, after;     /* each row */
    size_t trimmed;            /* bytes to take off the last square of a row */
} mc_alphabet;

/* Returns the bytes written. It may overwrite a word's length more. */
size_t mc_spell_rows(const mc_alphabet *alphabet, const mc_grid *band, size_t top, uint8_t *text);

typedef struct {
    uint8_t values[2][2][256]; /* as the words, but by a word's first byte */
    size_t before, even, odd;  /* the bytes before a row, and in the words of each kind of column */
} mc_word_starts;

/* Guesses at squares whose words have fixed lengths. The rows of `text` are `length` apart. */
void mc_unspell_rows(const mc_word_starts *starts, const uint8_t *text, size_t length, size_t top,
                     size_t rows, size_t cols, uint8_t *squares);

enum { MC_FIRST_JOINED_POST = 16 };

/* Copies all but the first and last rows of a band. Each wall in an even row and column becomes
 * MC_FIRST_JOINED_POST plus the direction mask of the walls beside it. */
void mc_join_posts(const mc_grid *band, size_t top, uint8_t *squares);

/* ---- PNG ---- */

typedef struct {
    size_t scale, depth; /* pixels along a square, and bits in a pixel: 1, 4 or 8 */
    size_t lines;        /* to write for each row, the later ones as repeats */
    uint8_t *pixels;     /* scratch: a byte for each pixel of a line, and 16 more */
    mc_cpu cpu;
} mc_png_layout;

/* Each line begins with its filter. */
void mc_make_scanlines(const mc_png_layout *layout, const mc_grid *band, uint8_t *lines);

/* ---- SVG. Each returns the bytes written, and may overwrite 32 more. ---- */

/* Strokes for the walls on the even rows and columns of a band, whose first row is row `row` of the
 * picture and has the row above it just before it. An upright stroke is written where it ends, and
 * `tops` has the row where it began, for each even column. The shifts are added to positions. */
size_t mc_write_strokes(const mc_grid *band, int64_t row, int64_t row_shift, int64_t col_shift,
                        int64_t *tops, mc_cpu cpu, uint8_t *text);
/* A rectangle for each run of wall in a row, from the corner of its first square. */
size_t mc_write_slabs(const mc_grid *band, int64_t row, int64_t row_shift, int64_t col_shift,
                      uint8_t *text);

/* END CFFI */

#endif
