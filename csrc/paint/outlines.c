/* From the paths of our own SVG back to squares. */
#include "pixels.h"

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
