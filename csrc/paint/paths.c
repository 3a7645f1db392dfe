/* SVG's path data, written from squares and read back into them. */
#include "../grid/reading.h"
#include "paint.h"
#include "pixels.h"

/* ---- SVG's path data. One unit is one square ---- */

/* Eight digits are worked out side by side in a word, and the leading zeros shifted away. */
MC_INLINE uint8_t *put_digits(uint8_t *text, uint32_t number, bool keeps_zeros)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high_twos = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t twos = high_twos | (fours - 100 * high_twos) << 16;
    uint64_t high_ones = twos * 103 >> 10 & 0x000F000F000F000F;
    uint64_t digits = high_ones | (twos - 10 * high_ones) << 8;
    unsigned zeros = keeps_zeros ? 0 : mc_lowest_one(digits | (uint64_t)1 << 56) / 8;
    mc_store_word(text, (digits + 0x3030303030303030) >> 8 * zeros);
    return text + 8 - zeros;
}

/* For numbers of up to 16 digits: a longer side would not fit in memory or on a disk. */
MC_INLINE uint8_t *put(uint8_t *text, char before, int64_t number)
{
    enum { EIGHT_DIGITS = 100000000 };
    *text++ = (uint8_t)before;
    if (MC_UNLIKELY(number < 0)) {
        *text++ = '-';
        number = -number;
    }
    if (!MC_UNLIKELY(number >= EIGHT_DIGITS))
        return put_digits(text, (uint32_t)number, false);
    text = put_digits(text, (uint32_t)(number / EIGHT_DIGITS % EIGHT_DIGITS), false);
    return put_digits(text, (uint32_t)(number % EIGHT_DIGITS), true);
}

/* A bit for each wall among the 64 squares from `col`. */
static uint64_t walls_from(const uint8_t *row, size_t col, size_t cols, mc_cpu cpu)
{
    return col < cols ? MC_ON(cpu, mc_read_truths)(row + col, MC_MIN(cols - col, (size_t)64)) : 0;
}

static bool stands_alone(const uint8_t *row, size_t col, size_t cols)
{
    return !(col > 0 && row[col - 1]) && !(col + 1 < cols && row[col + 1]);
}

size_t mc_write_strokes(const mc_grid *band, int64_t row, int64_t row_shift, int64_t col_shift,
                        int64_t *tops, mc_cpu cpu, uint8_t *text)
{
    const uint64_t even = 0x5555555555555555;
    size_t cols = (size_t)band->cols;
    uint8_t *end = text;
    for (const uint8_t *own = band->squares; own < band->squares + band->rows * cols;
         own += cols, row++) {
        uint64_t next = walls_from(own, 0, cols, cpu), before = 0;
        int64_t left = 0; /* of the level stroke in hand */
        for (size_t col = 0; col < cols; col += 64) {
            uint64_t walls = next, above = walls_from(own - cols, col, cols, cpu);
            next = walls_from(own, col + 64, cols, cpu);
            for (uint64_t begun = walls & ~above & even; begun; begun &= begun - 1)
                tops[(col + mc_lowest_one(begun)) / 2] = row;
            for (uint64_t ended = above & ~walls & even; ended; ended &= ended - 1) {
                size_t x = col + mc_lowest_one(ended);
                int64_t top = tops[x / 2];
                /* A post with no wall above or below needs a dot only if it has none beside it. */
                if (top + 1 < row || stands_alone(own - cols, x, cols))
                    end = put(put(put(end, 'M', (int64_t)x + col_shift), ' ', top + row_shift), 'v',
                              row - 1 - top);
            }
            uint64_t goes_on = walls >> 1 | next << 63, came = walls << 1 | before >> 63;
            for (uint64_t tips = row % 2 ? 0 : walls & (goes_on ^ came); tips; tips &= tips - 1) {
                int64_t x = (int64_t)(col + mc_lowest_one(tips));
                if (came & tips & (0 - tips))
                    end = put(put(put(end, 'M', left + col_shift), ' ', row + row_shift), 'h',
                              x - left);
                left = x;
            }
            before = walls;
        }
    }
    return (size_t)(end - text);
}

size_t mc_write_slabs(const mc_grid *band, int64_t row, int64_t row_shift, int64_t col_shift,
                      uint8_t *text)
{
    size_t cols = (size_t)band->cols;
    uint8_t *end = text;
    for (const uint8_t *own = band->squares; own < band->squares + band->rows * cols;
         own += cols, row++) {
        for (size_t col = 0; col < cols; col++) {
            int64_t left = (int64_t)col;
            while (col < cols && own[col])
                col++;
            if ((int64_t)col == left)
                continue;
            end = put(put(end, 'M', left + col_shift), ' ', row + row_shift);
            end = put(put(put(end, 'h', (int64_t)col - left), 'v', 1), 'H', left + col_shift);
            *end++ = 'z';
        }
    }
    return (size_t)(end - text);
}

/* ---- From the paths of our own SVG back to squares ---- */

typedef struct {
    const uint8_t *at, *end;
} reader;

static bool take(reader *text, char letter)
{
    bool is_there = text->at < text->end && *text->at == letter;
    text->at += is_there;
    return is_there;
}

static bool take_number(reader *text, char before, int64_t *number)
{
    enum { MOST_DIGITS = 16 };
    if (!take(text, before))
        return false;
    int64_t sign = take(text, '-') ? -1 : 1, digits = 0;
    for (*number = 0; digits < MOST_DIGITS && text->at < text->end; digits++, text->at++) {
        if (*text->at < '0' || *text->at > '9')
            break;
        *number = *number * 10 + sign * (*text->at - '0');
    }
    if (take(text, '.') && take(text, '5')) /* version 1.0 gave the corner of a square */
        *number += sign > 0;
    return digits > 0;
}

static bool take_slab_end(reader *text, int64_t x, int64_t width)
{
    int64_t back;
    bool returns =
        take_number(text, 'H', &back) ? back == x : take_number(text, 'h', &back) && back == -width;
    return returns && take(text, 'z');
}

bool mc_read_paths(const uint8_t *text, size_t length, int64_t pitch, int64_t rows, int64_t cols,
                   uint8_t *squares, int64_t *budget)
{
    for (reader rest = {text, text + length}; rest.at < rest.end;) {
        int64_t x, y, width = 0, height = 0;
        if (!take_number(&rest, 'M', &x) || !take_number(&rest, ' ', &y))
            return false;
        bool is_level = take_number(&rest, 'h', &width);
        bool is_upright = take_number(&rest, 'v', &height);
        if (pitch ? height != pitch || !take_slab_end(&rest, x, width) : is_level == is_upright)
            return false;
        take(&rest, ' ');
        /* A stroke has both its ends. A slab of cells has only every other square inside it. */
        int64_t inset = pitch / 2, step = MC_MAX(pitch, 1);
        int64_t right = x + width - (pitch > 0), bottom = y + height - (pitch > 0);
        if (x < -1 || y < -1 || width < 0 || height < 0 || right > cols || bottom > rows)
            return false;
        if ((*budget -= right - x + bottom - y + 1) < 0)
            return false;
        /* The frame that was put round a borderless maze is left out. */
        for (int64_t row = MC_MAX(y + inset, 0); row <= MC_MIN(bottom, rows - 1); row += step)
            for (int64_t col = MC_MAX(x + inset, 0); col <= MC_MIN(right, cols - 1); col += step)
                squares[row * cols + col] = 1;
    }
    return true;
}
