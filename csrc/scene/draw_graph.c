/* The paths of a maze on a graph. A shape only says where its cells and their sides are. */
#include "scene.h"

enum {
    NO_SIDE = MC_MOST_NEIGHBOURS,
    APART = 2 * MC_CELL_SIDE, /* neighbours this far apart meet by wrapping round */
    WOVEN_HALF = 640          /* of a woven corridor's width */
};

typedef struct {
    mc_graph_drawing *drawing;
    const mc_tiling *tiling;
    mc_links passages;
    const int32_t *numbers; /* of the tiling's cells */
    mc_cell_place *places;  /* of the maze's cells */
    unsigned door_sides[2];
} view;

/* A cell of the tiling, with the maze's number for it and for each neighbour, or -1. */
typedef struct {
    mc_cell_place place;
    mc_point shift, centre;
    int64_t number, others[MC_MOST_NEIGHBOURS];
    unsigned count;
} site;

static mc_point moved(mc_point point, int64_t dy, int64_t dx)
{
    return (mc_point){point.y + dy, point.x + dx};
}

static mc_point spot_of(const view *v, int64_t cell)
{
    return (mc_point){v->drawing->spots[2 * cell], v->drawing->spots[2 * cell + 1]};
}

static site site_at(const view *v, mc_cell_place place)
{
    const mc_tiler *tiler = mc_tiler_of(v->tiling);
    site t = {.place = place, .number = v->numbers[place.cell]};
    t.count = tiler->neighbours(v->tiling, place, t.others);
    for (unsigned i = 0; i < t.count; i++)
        t.others[i] = t.others[i] < 0 ? -1 : v->numbers[t.others[i]];
    if (v->tiling->floors > 1)
        t.shift = mc_floor_corner(v->tiling, place.row / v->tiling->rows);
    t.centre = moved(tiler->centre(v->tiling, place), t.shift.y, t.shift.x);
    return t;
}

static size_t side_of(const view *v, const site *t, unsigned side, mc_point *points)
{
    size_t count = mc_tiler_of(v->tiling)->side(v->tiling, t->place, side, points);
    for (size_t i = 0; i < count; i++)
        points[i] = moved(points[i], t->shift.y, t->shift.x);
    return count;
}

/* False for stairs. */
static bool find_middle(const view *v, const site *t, unsigned side, mc_point *middle)
{
    mc_point points[MC_MOST_SIDE_POINTS];
    size_t count = side_of(v, t, side, points);
    if (count) {
        mc_point a = points[(count - 1) / 2], b = points[count / 2];
        *middle = (mc_point){(a.y + b.y) / 2, (a.x + b.x) / 2};
    }
    return count > 0;
}

static bool are_apart(mc_point a, mc_point b)
{
    return MC_MAX(a.y - b.y, b.y - a.y) >= APART || MC_MAX(a.x - b.x, b.x - a.x) >= APART;
}

static bool has_passage(const view *v, int64_t from, int64_t to)
{
    return from >= 0 && to >= 0 && mc_are_linked(&v->passages, (size_t)from, (size_t)to);
}

static bool is_open(const view *v, const site *t, unsigned side)
{
    for (int end = 0; end < 2; end++)
        if (v->drawing->doors[end].cell == t->number && v->door_sides[end] == side)
            return true;
    return has_passage(v, t->number, t->others[side]);
}

static void place_door(view *v, int end)
{
    mc_door *door = &v->drawing->doors[end];
    v->door_sides[end] = NO_SIDE;
    if (door->cell < 0)
        return;
    site t = site_at(v, v->places[door->cell]);
    mc_point size = mc_tiling_size(v->tiling), way = door->way, middle;
    if (!way.y && !way.x)
        way = moved(t.centre, -t.shift.y - size.y / 2, -t.shift.x - size.x / 2);
    int64_t best = INT64_MIN;
    for (unsigned side = 0; side < t.count; side++) {
        if (t.others[side] >= 0 || !find_middle(v, &t, side, &middle))
            continue;
        int64_t along = (middle.y - t.centre.y) * way.y + (middle.x - t.centre.x) * way.x;
        if (along > best) {
            best = along;
            v->door_sides[end] = side;
            *door = (mc_door){door->cell, door->way, true, middle, t.centre};
        }
    }
}

static const mc_point WAYS[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

/* A point of a woven cell, so far towards one side and so far along it. */
static mc_point woven_point(const site *t, unsigned side, int64_t out, int64_t aside)
{
    mc_point way = WAYS[side];
    return moved(t->centre, way.y * out + way.x * aside, way.x * out + way.y * aside);
}

static bool has_woven_way(const view *v, const site *t, unsigned side)
{
    int64_t next = t->others[side],
            beyond = next < 0 ? -1 : site_at(v, v->places[next]).others[side];
    bool is_mouth = are_apart(t->centre, spot_of(v, MC_MAX(beyond, 0))) &&
                    has_passage(v, t->number, beyond) && beyond != t->others[side ^ 2];
    return is_open(v, t, side) || is_mouth;
}

static bool has_tunnel_under(const view *v, const site *t, unsigned side)
{
    int64_t next = t->others[side], back = t->others[side ^ 2];
    return has_passage(v, next, back) && !has_passage(v, t->number, next) &&
           !are_apart(t->centre, spot_of(v, next)) && !are_apart(t->centre, spot_of(v, back));
}

/* A woven cell is a smaller square, with a short corridor out of each side that a way crosses. */
static void draw_woven(mc_pen *pen, const view *v, const site *t)
{
    for (unsigned side = 0; side < 4; side++) {
        bool is_way = has_woven_way(v, t, side);
        mc_point corners[2];
        for (int i = 0; i < 2; i++) {
            int64_t aside = i ? WOVEN_HALF : -WOVEN_HALF;
            corners[i] = woven_point(t, side, WOVEN_HALF, aside);
            const mc_point corridor[] = {corners[i], woven_point(t, side, MC_CELL_SIDE / 2, aside)};
            mc_draw_polyline(pen, corridor, is_way || has_tunnel_under(v, t, side) ? 2 : 0);
        }
        mc_draw_polyline(pen, corners, is_way ? 0 : 2);
    }
}

static void draw_gap(mc_pen *pen, const site *t, unsigned side, int64_t from, int64_t to)
{
    /* Odd sides are mirrored. All must turn the same way, or a fill would drop their overlaps. */
    int64_t first = side % 2 ? to : from, last = side % 2 ? from : to, far = MC_CELL_SIDE / 2;
    const mc_point corners[] = {woven_point(t, side, WOVEN_HALF, first),
                                woven_point(t, side, far, first), woven_point(t, side, far, last),
                                woven_point(t, side, WOVEN_HALF, last)};
    mc_draw_polyline(pen, corners, 4);
}

static void draw_gaps(mc_pen *pen, const view *v, const site *t)
{
    for (unsigned side = 0; side < 4; side++) {
        if (!has_woven_way(v, t, side) && !has_tunnel_under(v, t, side)) {
            draw_gap(pen, t, side, -MC_CELL_SIDE / 2, MC_CELL_SIDE / 2);
        } else if (side % 2 == 0) {
            draw_gap(pen, t, side, -MC_CELL_SIDE / 2, -WOVEN_HALF);
            draw_gap(pen, t, side, WOVEN_HALF, MC_CELL_SIDE / 2);
        }
    }
}

static void draw_walls(mc_pen *pen, const view *v, const site *t)
{
    mc_point points[MC_MOST_SIDE_POINTS];
    for (unsigned side = 0; side < t->count; side++) {
        int64_t other = t->others[side];
        bool is_ours = other < 0 || other > t->number || are_apart(t->centre, spot_of(v, other));
        if (is_ours && !is_open(v, t, side))
            mc_draw_polyline(pen, points, side_of(v, t, side, points));
    }
}

/* An arrowhead points up or down. Two in one cell are smaller, and stand in its corners. */
static void draw_stairs(mc_pen *pen, const view *v, const site *t)
{
    for (int64_t way = -1; way <= 1; way += 2) {
        bool has_both = has_passage(v, t->number, t->others[way < 0 ? 5 : 4]);
        int64_t size = has_both ? 350 : 620, aside = has_both ? way * 330 : 0;
        mc_point at = moved(t->centre, aside, -aside);
        const mc_point head[] = {moved(at, way * size, 0), moved(at, -way * size * 4 / 5, size),
                                 moved(at, -way * size * 4 / 5, -size)};
        mc_draw_polyline(pen, head, has_passage(v, t->number, t->others[way < 0 ? 4 : 5]) ? 3 : 0);
    }
}

static void draw_floor(mc_pen *pen, const view *v, const site *t)
{
    mc_point points[MC_MOST_SIDE_POINTS];
    for (unsigned side = 0; side < t->count; side++)
        for (size_t i = 0, count = side_of(v, t, side, points); i + 1 < count; i++)
            (side || i ? mc_line_to : mc_move_to)(pen, points[i]);
}

typedef struct {
    const view *view;
    void (*draw)(mc_pen *pen, const view *v, const site *t);
    bool draws_kept; /* or else the others */
} site_painter;

static bool draw_sites(mc_job *job, mc_pen *pen, const void *context)
{
    const site_painter *painter = context;
    const view *v = painter->view;
    for (mc_cell_place place = MC_BEFORE_FIRST_PLACE; mc_next_place(v->tiling, &place);) {
        if ((v->numbers[place.cell] >= 0) == painter->draws_kept) {
            site t = site_at(v, place);
            painter->draw(pen, v, &t);
        }
        if (!mc_poll_after(job, 64))
            return false;
    }
    return true;
}

/* From a cell's centre to the edge of what can be seen of the way to `other`. */
static mc_point way_out(const view *v, int64_t cell, int64_t other, bool *is_seen)
{
    site t = site_at(v, v->places[cell]);
    mc_point middle = t.centre, far = spot_of(v, other);
    for (unsigned side = 0; side < t.count; side++) {
        if (t.others[side] == other) {
            *is_seen = find_middle(v, &t, side, &middle) && !are_apart(t.centre, far);
            return middle;
        }
    }
    *is_seen = false; /* a tunnel */
    return moved(t.centre, (far.y - t.centre.y) / 4, (far.x - t.centre.x) / 4);
}

static bool draw_route(mc_job *job, mc_pen *pen, const void *context)
{
    const view *v = context;
    const mc_graph_drawing *d = v->drawing;
    for (size_t i = 0; i < d->route_length; i++) {
        int64_t cell = d->route[i], before = i ? d->route[i - 1] : -1;
        bool is_joined = has_passage(v, before, cell), is_seen = true;
        if (is_joined && v->tiling) {
            mc_line_to(pen, way_out(v, before, cell, &is_seen));
            if (!is_seen)
                mc_move_to(pen, way_out(v, cell, before, &is_seen));
        }
        (is_joined ? mc_line_to : mc_move_to)(pen, spot_of(v, cell));
        for (int end = 0; end < 2 && (i == 0 || i + 1 == d->route_length); end++) {
            if (d->doors[end].is_found && d->doors[end].cell == cell) {
                mc_line_to(pen, d->doors[end].middle);
                mc_move_to(pen, spot_of(v, cell));
            }
        }
        if (!mc_poll_after(job, 32))
            return false;
    }
    return true;
}

/* The side of a cell towards another, or else its door if it has one, or else NO_SIDE. */
static unsigned side_toward(const view *v, const site *t, int64_t other, bool is_end,
                            int first_door)
{
    for (unsigned side = 0; side < t->count; side++)
        if (t->others[side] == other && has_passage(v, t->number, other))
            return side;
    for (int end = first_door; is_end && end < first_door + 2; end++)
        if (v->drawing->doors[end % 2].cell == t->number)
            return v->door_sides[end % 2];
    return NO_SIDE;
}

/* In rings, the route keeps to the middle of each ring, from where it enters to where it leaves. */
static bool draw_round_route(mc_job *job, mc_pen *pen, const void *context)
{
    const view *v = context;
    const mc_graph_drawing *d = v->drawing;
    mc_point points[MC_MOST_SIDE_POINTS], middle;
    for (size_t i = 0; i < d->route_length; i++) {
        site t = site_at(v, v->places[d->route[i]]);
        bool is_last = i + 1 == d->route_length;
        unsigned in = side_toward(v, &t, i ? d->route[i - 1] : -1, i == 0, 0);
        unsigned out = side_toward(v, &t, is_last ? -1 : d->route[i + 1], is_last, 1);
        size_t count = mc_way_through_ring(v->tiling, t.place, in, out, points);
        if (i == 0 || in == NO_SIDE)
            mc_move_to(pen, in != NO_SIDE && find_middle(v, &t, in, &middle) ? middle : points[0]);
        for (size_t at = 0; at < count; at++)
            mc_line_to(pen, points[at]);
        if (is_last && out != NO_SIDE && find_middle(v, &t, out, &middle))
            mc_line_to(pen, middle);
        if (!mc_poll_after(job, 256))
            return false;
    }
    return true;
}

static bool draw_passages(mc_job *job, mc_pen *pen, const void *context)
{
    const view *v = context;
    for (size_t i = 0; i < 2 * v->drawing->passages.count; i++) {
        (i % 2 ? mc_line_to : mc_move_to)(pen, spot_of(v, v->drawing->passages.pairs[i]));
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

static bool lay_out(mc_job *job, view *v)
{
    if (!(v->numbers = mc_number_kept(job, v->tiling)) ||
        !(v->places = mc_alloc(job, v->passages.cells, sizeof(mc_cell_place))))
        return false;
    for (mc_cell_place place = MC_BEFORE_FIRST_PLACE; mc_next_place(v->tiling, &place);) {
        if (v->numbers[place.cell] >= 0)
            v->places[v->numbers[place.cell]] = place;
        if (!mc_poll_in_loop(job, (size_t)place.cell))
            return false;
    }
    place_door(v, 0);
    place_door(v, 1);
    return true;
}

bool mc_draw_graph(mc_job *job, mc_graph_drawing *drawing, mc_scene_part part, mc_list *paths)
{
    view v = {.drawing = drawing, .tiling = drawing->tiling};
    if (!mc_link_up(job, &drawing->passages, &v.passages) || (v.tiling && !lay_out(job, &v)))
        return false;
    if (part == MC_DRAW_ROUTE && v.tiling && v.tiling->kind == MC_RINGS)
        return mc_collect_paths(job, draw_round_route, &v, paths);
    if (part == MC_DRAW_ROUTE || !v.tiling)
        return mc_collect_paths(job, part == MC_DRAW_ROUTE ? draw_route : draw_passages, &v, paths);
    site_painter painter = {&v, drawing->is_woven ? draw_woven : draw_walls, true};
    if (part == MC_DRAW_STAIRS)
        painter.draw = draw_stairs;
    if (part == MC_DRAW_GAPS)
        painter.draw = draw_gaps;
    if (part == MC_DRAW_OUTSIDE)
        painter = (site_painter){&v, draw_floor, false};
    return mc_collect_paths(job, draw_sites, &painter, paths);
}
