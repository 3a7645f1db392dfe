/* Kernels that read and write rows of squares, 64 at a time, the leftmost in a word's lowest bit.
 * None touches a byte past the end of a row. */
#include "../simd/primitives.h"
#include "canvas.h"
#include "passages.h"
#include "reading.h"

MC_STEP uint64_t mirror_bytes(uint64_t word)
{
    word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

/* The first `count` squares, 1 to 64 of them. Short rows end in overlapping stores. */
MC_STEP void put_bytes(uint64_t walls, size_t count, uint8_t *squares)
{
    uint8_t head[32], tail[32];
    if (count >= 32) {
        bytes_of((uint32_t)walls, 1, squares);
        bytes_of((uint32_t)(walls >> (count - 32)), 1, squares + count - 32);
    } else if (count >= 16) {
        bytes_of((uint32_t)walls, 1, head);
        bytes_of((uint32_t)(walls >> (count - 16)), 1, tail);
        memcpy(squares, head, 16);
        memcpy(squares + count - 16, tail, 16);
    } else {
        bytes_of((uint32_t)walls, 1, head);
        memcpy(squares, head, count);
    }
}

MC_STEP void put_bits(uint64_t walls, size_t count, uint8_t *packed)
{
    if (count == 64) {
        mc_store_word(packed, mirror_bytes(walls));
    } else {
        uint8_t bytes[8];
        mc_store_word(bytes, mirror_bytes(walls & mc_low_bits(count)));
        memcpy(packed, bytes, (count + 7) / 8);
    }
}

/* Squares past `count` come back as 0. `seen` gathers every bit of every byte. */
MC_STEP uint64_t get_bytes(const uint8_t *squares, size_t count, uint64_t *seen)
{
    uint8_t padded[64];
    if (count < 64) {
        memset(padded, 0, 64);
        squares = memcpy(padded, squares, count);
    }
    for (int i = 0; i < 64; i += 8)
        *seen |= mc_load_word(squares + i);
    return bits_of(squares, 0) | (uint64_t)bits_of(squares + 32, 0) << 32;
}

MC_STEP uint64_t get_bits(const uint8_t *packed, size_t count)
{
    uint8_t padded[8] = {0};
    if (count < 64)
        packed = memcpy(padded, packed, (count + 7) / 8);
    return mirror_bytes(mc_load_word(packed));
}

void MC_KERNEL(mc_pack_row)(const uint8_t *squares, size_t cols, uint8_t *packed)
{
    uint64_t seen = 0;
    for (size_t col = 0; col < cols; col += 64) {
        size_t count = MC_MIN(64, cols - col);
        put_bits(get_bytes(squares + col, count, &seen), count, packed + col / 8);
    }
}

void MC_KERNEL(mc_unpack_row)(const uint8_t *packed, size_t cols, uint8_t *squares)
{
    for (size_t col = 0; col < cols; col += 64) {
        size_t count = MC_MIN(64, cols - col);
        put_bytes(get_bits(packed + col / 8, count), count, squares + col);
    }
}

bool MC_KERNEL(mc_read_open)(const uint8_t *squares, size_t cols, uint64_t *open)
{
    uint64_t seen = 0;
    size_t whole = cols / 64, rest = cols % 64;
    for (size_t word = 0; word < whole; word++)
        open[word] = ~get_bytes(squares + 64 * word, 64, &seen);
    if (rest)
        open[whole] = ~get_bytes(squares + 64 * whole, rest, &seen) & mc_low_bits(rest);
    return !(seen & ~(uint64_t)0x0101010101010101);
}

uint64_t MC_KERNEL(mc_read_truths)(const uint8_t *bytes, size_t count)
{
    uint8_t truths[64] = {0};
    if (count < 64)
        bytes = memcpy(truths, bytes, count);
    uint8_t ones[64];
    for (size_t i = 0; i < 64; i++)
        ones[i] = bytes[i] != 0;
    return board_bits(ones, 64, 0);
}

void MC_KERNEL(mc_read_open_packed)(const uint8_t *packed, size_t cols, uint64_t *open)
{
    for (size_t col = 0; col < cols; col += 64) {
        size_t count = MC_MIN(64, cols - col);
        open[col / 64] = ~get_bits(packed + col / 8, count) & mc_low_bits(count);
    }
}

/* The open squares that belong to 32 cells: in their own row, or in the row below it. */
MC_STEP uint64_t open_squares(const mc_strip *strips, size_t cols, ptrdiff_t group, bool below)
{
    size_t first = (size_t)group * 32;
    if (first >= cols) /* also for group -1, the left border */
        return 0;
    const mc_strip *strip = strips + first / 64;
    if (below)
        return space_out((uint32_t)(strip->south >> first % 64));
    uint64_t cells = 0x5555555555555555 & mc_low_bits(2 * (uint64_t)(cols - first));
    return cells | space_out((uint32_t)(strip->east >> first % 64)) << 1;
}

MC_STEP void render_row(const mc_strip *strips, size_t cell_cols, bool below, ptrdiff_t left,
                        uint8_t *line, size_t cols, bool packed)
{
    ptrdiff_t group = (left + 64) / 64 - 1;
    unsigned shift = (unsigned)(left - 64 * group);
    uint64_t open = open_squares(strips, cell_cols, group, below);
    for (size_t col = 0; col < cols; col += 64) {
        uint64_t next = open_squares(strips, cell_cols, ++group, below);
        uint64_t walls = ~(open >> shift | next << 1 << (63 - shift));
        if (packed)
            put_bits(walls, MC_MIN(64, cols - col), line + col / 8);
        else
            put_bytes(walls, MC_MIN(64, cols - col), line + col);
        open = next;
    }
}

enum { RUN_STRIPS = 4, RUN_SQUARES = 128 * RUN_STRIPS, MOST_RUN_STRIPS = 64 };

/* 128 squares for each word. Its bits open those at the even places, or the odd ones if `place`
 * is 1. The squares between them are posts if `below`, and else cells. */
MC_STEP void put_spaced(const uint64_t *words, size_t count, int place, bool below, bool packed,
                        uint8_t *line)
{
    if (packed) {
        space_out_packed(words, count, place, below ? 0xFF : place ? 0x55 : 0xAA, line);
        return;
    }
    uint64_t walls = below ? UINT64_MAX : (uint64_t)0x5555555555555555 << place;
    for (size_t half = 0; half < 2 * count; half++, line += 64) {
        MC_PREFETCH((const void *)((uintptr_t)line + 2048));
        put_bytes(walls ^ space_out((uint32_t)(words[half / 2] >> half % 2 * 32)) << place, 64,
                  line);
    }
}

/* Renders as many whole runs of a row as are inside the cells and at most `cols` squares. Returns
 * how many squares that is. */
MC_STEP size_t render_runs(const mc_strip *strips, size_t cell_cols, bool below, size_t left,
                           uint8_t *line, size_t cols, bool packed)
{
    /* A row that begins between two cells has the east passage of one and the south of the next. */
    size_t first_cell = (left + below) / 2, shift = first_cell % 64;
    /* Each word is taken from two strips, so the last strip is left out. */
    size_t inside = cell_cols / 64 - MC_MIN(first_cell / 64 + 1, cell_cols / 64);
    size_t count = MC_MIN(cols / 128, inside) / RUN_STRIPS * RUN_STRIPS;
    strips += first_cell / 64;
    for (size_t done = 0; done < count; done += MOST_RUN_STRIPS, strips += MOST_RUN_STRIPS) {
        uint64_t words[MOST_RUN_STRIPS];
        size_t now = MC_MIN(count - done, (size_t)MOST_RUN_STRIPS);
        for (size_t i = 0; i < now; i++)
            words[i] = (below ? strips[i].south : strips[i].east) >> shift |
                       (below ? strips[i + 1].south : strips[i + 1].east) << 1 << (63 - shift);
        put_spaced(words, now, (int)((left + !below) % 2), below, packed,
                   line + (packed ? 16 : 128) * done);
    }
    return 128 * count;
}

/* The ends of the row, which may lie outside the cells, go a word at a time. */
MC_STEP void render_wide_row(const mc_strip *strips, size_t cell_cols, bool below, ptrdiff_t left,
                             uint8_t *line, size_t cols, bool packed)
{
    size_t done = 0;
    if (cols >= 2 * RUN_SQUARES) {
        done = left < 0 ? 64 : 0;
        render_row(strips, cell_cols, below, left, line, done, packed);
        done += render_runs(strips, cell_cols, below, (size_t)left + done,
                            line + (packed ? done / 8 : done), cols - done, packed);
    }
    render_row(strips, cell_cols, below, left + (ptrdiff_t)done, line + (packed ? done / 8 : done),
               cols - done, packed);
}

/* A whole maze whose rows fit in a word, as bytes: batches spend their time here. */
MC_STEP void render_narrow(mc_passages from, bool border, mc_canvas to)
{
    uint64_t cells = 0x5555555555555555 & mc_low_bits(2 * from.cols);
    const mc_strip *strip = from.strips;
    uint8_t *line = to.bytes;
    if (border)
        line = (uint8_t *)memset(line, 1, to.cols) + to.stride;
    for (size_t left = to.rows - border; left > 0; left -= MC_MIN(left, 2), strip += from.stride) {
        put_bytes(~((cells | space_out((uint32_t)strip->east) << 1) << border), to.cols, line);
        if (left > 1)
            put_bytes(~(space_out((uint32_t)strip->south) << border), to.cols, line + to.stride);
        line += MC_MIN(left, 2) * to.stride;
    }
}

void MC_KERNEL(mc_render)(const mc_passages *passages, ptrdiff_t top, ptrdiff_t left,
                          const mc_canvas *canvas)
{
    enum { ROWS_AHEAD = 2 };
    const mc_passages from = *passages;
    const mc_canvas to = *canvas;
    if (top == left && left <= 0 && to.cols <= 64 && !to.packed) {
        render_narrow(from, left < 0, to);
        return;
    }
    for (size_t row = 0; row < to.rows; row++) {
        ptrdiff_t y = top + (ptrdiff_t)row;
        const mc_strip *strips = from.strips + ((y + 2) / 2 - 1) * (ptrdiff_t)from.stride;
        uint8_t *line = to.bytes + row * to.stride;
        /* Rows are far apart, so the CPU would otherwise wait for the start of each. */
        for (size_t at = 0;
             to.packed && row + ROWS_AHEAD < to.rows && at < MC_MIN(to.cols / 8, (size_t)4096);
             at += 64)
            MC_PREFETCH(line + ROWS_AHEAD * to.stride + at);
        if (y & 1)
            render_wide_row(strips, from.cols, true, left, line, to.cols, to.packed);
        else
            render_wide_row(strips, from.cols, false, left, line, to.cols, to.packed);
    }
}

MC_STEP void spell_half(mc_strip_exits exits, int first, uint8_t *cells)
{
    const uint32_t bits[4] = {[MC_NORTH] = (uint32_t)(exits.north >> first),
                              [MC_EAST] = (uint32_t)(exits.east >> first),
                              [MC_SOUTH] = (uint32_t)(exits.south >> first),
                              [MC_WEST] = (uint32_t)(exits.west >> first)};
    nibbles_of(bits, cells + first);
}

void MC_KERNEL(mc_spell_exits)(const mc_passages *passages, uint8_t *board, size_t stride)
{
    enum { ROWS_AHEAD = 8 }; /* the rows of a part are far apart, and seldom in cache */
    const mc_passages from = *passages;
    for (size_t row = 0; row < from.rows; row++, board += stride) {
        for (size_t col = 0; col < from.cols; col += 64) {
            mc_strip_exits exits = mc_exits_of(mc_strip_at(&from, row, col), from.stride);
            MC_PREFETCH(mc_strip_at(&from, MC_MIN(row + ROWS_AHEAD, from.rows - 1), col));
            spell_half(exits, 0, board + col);
            if (from.cols - col > 32)
                spell_half(exits, 32, board + col);
        }
    }
}
