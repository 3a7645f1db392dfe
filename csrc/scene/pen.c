/* Making lists of paths, and spelling them for SVG and PDF. */
#include "scene.h"

static void add_point(mc_pen *pen, mc_point point)
{
    if (pen->numbers) {
        pen->numbers[pen->length_at] = (int32_t)pen->length + 1;
        pen->numbers[pen->count] = (int32_t)point.x;
        pen->numbers[pen->count + 1] = (int32_t)point.y;
    }
    pen->length++;
    pen->count += 2;
    pen->last = point;
}

void mc_move_to(mc_pen *pen, mc_point point)
{
    pen->length_at = pen->count++;
    pen->length = 0;
    add_point(pen, point);
}

void mc_line_to(mc_pen *pen, mc_point point)
{
    mc_point last = pen->last, before = pen->before_last;
    int64_t ay = last.y - before.y, ax = last.x - before.x;
    int64_t by = point.y - last.y, bx = point.x - last.x;
    if (pen->length > 1 && ay * bx == ax * by && ay * by >= 0 && ax * bx >= 0) {
        pen->length--;
        pen->count -= 2;
    } else {
        if (pen->length == MC_MOST_PATH_POINTS)
            mc_move_to(pen, last);
        pen->before_last = last;
    }
    add_point(pen, point);
}

void mc_draw_polyline(mc_pen *pen, const mc_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        (i ? mc_line_to : mc_move_to)(pen, points[i]);
}

bool mc_collect_paths(mc_job *job, bool (*draw)(mc_job *, mc_pen *, const void *),
                      const void *context, mc_list *paths)
{
    mc_pen pen = {0};
    if (!draw(job, &pen, context) || !mc_new_list(job, paths, pen.count))
        return false;
    pen = (mc_pen){.numbers = paths->numbers};
    return draw(job, &pen, context);
}

/* In squares, to three places. */
static uint8_t *put_length(uint8_t *text, char before, int64_t length)
{
    uint8_t digits[16];
    int count = 0, first = 0;
    *text++ = (uint8_t)before;
    if (length < 0)
        *text++ = '-';
    for (length = MC_MAX(length, -length); length || count < 4; length /= 10)
        digits[count++] = (uint8_t)('0' + length % 10);
    while (first < 3 && digits[first] == '0')
        first++;
    while (count-- > first) {
        if (count == 2)
            *text++ = '.';
        *text++ = digits[count];
    }
    return text;
}

static uint8_t *put_point(uint8_t *text, const int32_t *point, int64_t unit, bool is_first,
                          bool is_pdf)
{
    if (is_pdf) {
        text = put_length(put_length(text, '\n', unit * point[0]), ' ', unit * point[1]);
        *text++ = ' ';
        *text++ = is_first ? 'm' : 'l';
        return text;
    }
    if (!is_first && point[1] == point[-1])
        return put_length(text, 'h', unit * point[0] - unit * point[-2]);
    if (!is_first && point[0] == point[-2])
        return put_length(text, 'v', unit * point[1] - unit * point[-1]);
    return put_length(put_length(text, is_first ? 'M' : 'L', unit * point[0]), ' ',
                      unit * point[1]);
}

size_t mc_spell_paths(const mc_list *paths, int64_t unit, size_t *at, bool is_pdf, uint8_t *text,
                      size_t size)
{
    uint8_t *end = text;
    while (*at < paths->count) {
        size_t count = (size_t)paths->numbers[*at];
        const int32_t *points = paths->numbers + *at + 1;
        if (32 * MC_MAX(count, (size_t)2) > size - (size_t)(end - text))
            break;
        for (size_t i = 0; i < count; i++)
            end = put_point(end, points + 2 * i, unit, i == 0, is_pdf);
        if (count == 1) { /* a dot is a step of no length */
            const int32_t twice[] = {points[0], points[1], points[0], points[1]};
            end = put_point(end, twice + 2, unit, false, is_pdf);
        }
        *at += 1 + 2 * count;
    }
    return (size_t)(end - text);
}

size_t mc_list_segments(const mc_list *paths, double unit, double *out)
{
    size_t steps = 0;
    for (size_t at = 0; at < paths->count; at += 1 + 2 * (size_t)paths->numbers[at]) {
        size_t is_line = paths->numbers[at] > 1, count = (size_t)paths->numbers[at] - is_line;
        for (size_t i = 0; out && i < count; i++) {
            const int32_t *from = paths->numbers + at + 1 + 2 * i, *to = from + 2 * is_line;
            const double ends[] = {from[1] / unit, from[0] / unit, to[1] / unit, to[0] / unit};
            memcpy(out + 4 * (steps + i), ends, sizeof ends);
        }
        steps += count;
    }
    return steps;
}
