/* Rows of squares as text, as the scanlines of a PNG and as arrays. */
#include "../grid/canvas.h"
#include "paint.h"

enum { MC_WORDS = sizeof((mc_alphabet *)0)->squares[0][0] / sizeof(mc_word) };

/* Copying all of a word takes one instruction, and the next word covers the excess. */
MC_INLINE uint8_t *put_word(uint8_t *text, const mc_word *word)
{
    size_t length = word->length;
    return (uint8_t *)memcpy(text, word, sizeof *word) + length;
}

size_t mc_spell_rows(const mc_alphabet *alphabet, const mc_grid *band, size_t top, uint8_t *text)
{
    const uint8_t *squares = band->squares;
    uint8_t *end = text;
    for (size_t row = top, cols = (size_t)band->cols; row < top + band->rows;
         row++, squares += cols) {
        const mc_word *even = alphabet->squares[row % 2][0], *odd = alphabet->squares[row % 2][1];
        end = put_word(end, &alphabet->before);
        for (size_t col = 0; col + 1 < cols; col += 2)
            end = put_word(put_word(end, even + squares[col] % MC_WORDS),
                           odd + squares[col + 1] % MC_WORDS);
        if (cols % 2)
            end = put_word(end, even + squares[cols - 1] % MC_WORDS);
        end = put_word(end - alphabet->trimmed, &alphabet->after);
    }
    return (size_t)(end - text);
}

void mc_unspell_rows(const mc_word_starts *starts, const uint8_t *text, size_t length, size_t top,
                     size_t rows, size_t cols, uint8_t *restrict squares)
{
    size_t to_odd = starts->even, pair = starts->even + starts->odd;
    for (size_t row = 0; row < rows; row++, squares += cols) {
        const uint8_t *even = starts->values[(top + row) % 2][0];
        const uint8_t *odd = starts->values[(top + row) % 2][1];
        const uint8_t *words = text + row * length + starts->before;
        for (size_t i = 0; i < cols / 2; i++) {
            squares[2 * i] = even[words[i * pair]];
            squares[2 * i + 1] = odd[words[i * pair + to_odd]];
        }
        if (cols % 2)
            squares[cols - 1] = even[words[cols / 2 * pair]];
    }
}

void mc_join_posts(const mc_grid *band, size_t top, uint8_t *squares)
{
    size_t rows = (size_t)band->rows - 2, cols = (size_t)band->cols;
    memcpy(squares, band->squares + cols, rows * cols);
    for (size_t row = top % 2; row < rows; row += 2) {
        const uint8_t *above = band->squares + row * cols, *here = above + cols,
                      *below = here + cols;
        for (size_t col = 0; col < cols; col += 2) {
            int east = col + 1 < cols && here[col + 1] == 1, west = col && here[col - 1] == 1;
            int arms = (above[col] == 1) | east << 1 | (below[col] == 1) << 2 | west << 3;
            if (here[col] == 1)
                squares[row * cols + col] = (uint8_t)(MC_FIRST_JOINED_POST + arms);
        }
    }
}

enum { NO_FILTER = 0, AS_ABOVE = 2, AT_ONCE = 16 };

static void widen(const uint8_t *squares, size_t cols, size_t scale, uint8_t *pixels)
{
    for (size_t col = 0; col < cols; col++, pixels += scale) {
        if (scale <= AT_ONCE)
            memset(pixels, squares[col], AT_ONCE); /* a constant size needs no call */
        else
            memset(pixels, squares[col], scale);
    }
}

static void pack_nibbles(const uint8_t *restrict pixels, size_t width, uint8_t *restrict line)
{
    for (size_t i = 0; i < width / 2; i++)
        line[i] = (uint8_t)(pixels[2 * i] << 4 | pixels[2 * i + 1]);
    if (width % 2)
        line[width / 2] = (uint8_t)(pixels[width - 1] << 4);
}

void mc_make_scanlines(const mc_png_layout *layout, const mc_grid *band, uint8_t *lines)
{
    size_t cols = (size_t)band->cols, width = cols * layout->scale;
    size_t length = MC_CEIL_DIV(width, 8 / layout->depth);
    for (size_t row = 0; row < band->rows; row++) {
        const uint8_t *pixels = band->squares + row * cols;
        if (layout->scale > 1) {
            widen(pixels, cols, layout->scale, layout->pixels);
            pixels = layout->pixels;
        }
        *lines++ = NO_FILTER;
        if (layout->depth == 1)
            MC_ON(layout->cpu, mc_pack_row)(pixels, width, lines);
        else if (layout->depth == 4)
            pack_nibbles(pixels, width, lines);
        else
            memcpy(lines, pixels, width);
        lines += length;
        for (size_t repeat = 1; repeat < layout->lines; repeat++) {
            *lines++ = AS_ABOVE;
            lines = (uint8_t *)memset(lines, 0, length) + length;
        }
    }
}

MC_INLINE bool narrow(const uint8_t *restrict items, size_t size, size_t count, const uint8_t *one,
                      uint8_t *restrict squares)
{
    uint64_t wall = 0, strays = 0;
    memcpy(&wall, one, size);
    for (size_t i = 0; i < count; i++) {
        uint64_t item = 0;
        memcpy(&item, items + i * size, size);
        squares[i] = item != 0;
        strays |= item ^ (wall & (0 - (uint64_t)(item != 0)));
    }
    return !strays;
}

/* Each size is a constant in its own copy of the loop. */
bool mc_narrow(const uint8_t *items, size_t size, size_t count, const uint8_t *one,
               uint8_t *squares)
{
    return size == 2   ? narrow(items, 2, count, one, squares)
           : size == 4 ? narrow(items, 4, count, one, squares)
                       : narrow(items, 8, count, one, squares);
}

void mc_transpose(const mc_grid *band, size_t stride, uint8_t *squares)
{
    enum { ROWS_AT_ONCE = 32 }; /* rows, which stay in cache from one column to the next */
    size_t rows = (size_t)band->rows, cols = (size_t)band->cols;
    const uint8_t *from = band->squares;
    for (size_t top = 0; top < rows; top += ROWS_AT_ONCE)
        for (size_t col = 0, end = MC_MIN(top + ROWS_AT_ONCE, rows); col < cols; col++)
            for (size_t row = top; row < end; row++)
                squares[col * stride + row] = from[row * cols + col];
}
