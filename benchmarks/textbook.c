/* The baseline: each algorithm as a competent programmer would first write it in C.
 * A grid is side x side bytes, 1 for wall, with cells on the even rows and columns. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t row, col;
} spot;

static const spot moves[4] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

/* xorshift64* */
static uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return (*state * 0x2545F4914F6CDD1D >> 32) * bound >> 32;
}

static int is_inside(int64_t row, int64_t col, int64_t side)
{
    return row >= 0 && col >= 0 && row < side && col < side;
}

static void carve(uint8_t *grid, int64_t side, uint64_t state)
{
    static const int downs[4] = {0, 0, 1, -1}, rights[4] = {1, -1, 0, 0};
    uint32_t *path = malloc((size_t)((side + 1) * (side + 1) / 2) * sizeof *path); /* row, col */
    memset(grid, 1, (size_t)(side * side));
    path[0] = path[1] = grid[0] = 0;
    for (int64_t end = 2; end > 0;) {
        int64_t row = path[end - 2], col = path[end - 1];
        int ways[4], count = 0;
        for (int way = 0; way < 4; way++) {
            int64_t next_row = row + 2 * downs[way], next_col = col + 2 * rights[way];
            if (is_inside(next_row, next_col, side) && grid[next_row * side + next_col])
                ways[count++] = way;
        }
        if (count == 0) {
            end -= 2;
            continue;
        }
        int way = ways[random_below(&state, (uint64_t)count)];
        for (int step = 0; step < 2; step++) {
            row += downs[way];
            col += rights[way];
            grid[row * side + col] = 0;
        }
        path[end++] = (uint32_t)row;
        path[end++] = (uint32_t)col;
    }
    free(path);
}

void dfs(uint8_t *grids, int64_t side, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        carve(grids + i * side * side, side, 0x9E3779B97F4A7C15 * (uint64_t)(i + 1));
}

/* Union by size with path halving. A root holds its size, negated. */
static int32_t root_of(int32_t *sets, int32_t cell)
{
    while (sets[cell] >= 0) {
        if (sets[sets[cell]] >= 0)
            sets[cell] = sets[sets[cell]];
        cell = sets[cell];
    }
    return cell;
}

void kruskal(uint8_t *grid, int64_t side)
{
    int32_t across = (int32_t)(side + 1) / 2, cells = across * across, count = 0;
    int32_t *sets = memset(malloc((size_t)cells * 4), 0xFF, (size_t)cells * 4);
    int32_t *walls = malloc((size_t)cells * 8); /* a cell for its east wall, ~cell for its south */
    uint64_t state = 0x9E3779B97F4A7C15;
    memset(grid, 1, (size_t)(side * side));
    for (int32_t row = 0, cell = 0; row < across; row++) {
        for (int32_t col = 0; col < across; col++, cell++) {
            grid[2 * (row * side + col)] = 0;
            if (col < across - 1)
                walls[count++] = cell;
            if (row < across - 1)
                walls[count++] = ~cell;
        }
    }
    for (int32_t left = count; left > 1; left--) {
        int32_t *chosen = &walls[random_below(&state, (uint32_t)left)], wall = *chosen;
        *chosen = walls[left - 1];
        walls[left - 1] = wall;
    }
    for (int32_t *wall = walls; wall < walls + count; wall++) {
        int32_t cell = *wall < 0 ? ~*wall : *wall;
        int32_t one = root_of(sets, cell), other = root_of(sets, cell + (*wall < 0 ? across : 1));
        if (one != other) {
            int32_t larger = sets[one] < sets[other] ? one : other, smaller = one ^ other ^ larger;
            sets[larger] += sets[smaller];
            sets[smaller] = larger;
            grid[2 * (cell / across * side + cell % across) + (*wall < 0 ? side : 1)] = 0;
        }
    }
    free(sets);
    free(walls);
}

enum { FRONT = 1 << 18 }; /* a ring, far longer than a maze's search front */
static spot front[FRONT];

/* Breadth-first search from the top-left square. */
void distances(const uint8_t *grid, int64_t side, int32_t *steps)
{
    memset(steps, 0xFF, (size_t)(side * side) * sizeof *steps);
    steps[0] = 0;
    front[0] = (spot){0, 0};
    for (uint32_t taken = 0, added = 1; taken != added; taken++) {
        spot here = front[taken % FRONT];
        for (int way = 0; way < 4; way++) {
            spot next = {here.row + moves[way].row, here.col + moves[way].col};
            int64_t at = next.row * side + next.col;
            if (is_inside(next.row, next.col, side) && !grid[at] && steps[at] < 0) {
                steps[at] = steps[here.row * side + here.col] + 1;
                front[added++ % FRONT] = next;
            }
        }
    }
}

/* Flood fill: every open square is reached, and there is one edge fewer than squares. */
int is_perfect(const uint8_t *grid, int64_t side, uint8_t *reached)
{
    int64_t open = 0, neighbours = 0;
    for (int64_t at = 0; at < side * side; at++) {
        reached[at] = 0;
        open += !grid[at];
    }
    uint32_t added = 1;
    reached[0] = 1;
    front[0] = (spot){0, 0};
    for (uint32_t taken = 0; taken != added; taken++) {
        spot here = front[taken % FRONT];
        for (int way = 0; way < 4; way++) {
            spot next = {here.row + moves[way].row, here.col + moves[way].col};
            int64_t at = next.row * side + next.col;
            if (!is_inside(next.row, next.col, side) || grid[at])
                continue;
            neighbours++;
            if (!reached[at]) {
                reached[at] = 1;
                front[added++ % FRONT] = next;
            }
        }
    }
    return added == open && neighbours == 2 * (open - 1);
}

typedef struct {
    double guess, cost; /* of a whole route through the square, and of the part before it */
    int64_t at;
} waiting;

static void enqueue(waiting *heap, int64_t *size, waiting item)
{
    int64_t hole = (*size)++;
    for (; hole > 0 && heap[(hole - 1) / 2].guess > item.guess; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = item;
}

static waiting dequeue(waiting *heap, int64_t *size)
{
    waiting least = heap[0], last = heap[--*size];
    int64_t hole = 0;
    for (int64_t child; (child = 2 * hole + 1) < *size; hole = child) {
        child += child + 1 < *size && heap[child + 1].guess < heap[child].guess;
        if (heap[child].guess >= last.guess)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

static double cost_without_walls(int64_t down, int64_t across, int64_t diagonal)
{
    int64_t least = llabs(down) < llabs(across) ? llabs(down) : llabs(across);
    return (double)(llabs(down) + llabs(across)) - (double)(diagonal * least) * 0.5857864376269049;
}

/* A* with a binary heap, for each (row, col, row, col) of `ends`. Nothing is cleared between
 * queries. */
void a_star(const uint8_t *grid, int64_t side, int64_t diagonal, const int32_t *ends, int64_t count,
            double *costs)
{
    struct {
        double cost;
        int64_t query;
    } *known = calloc((size_t)(side * side), sizeof *known);
    waiting *heap = malloc((size_t)(8 * side * side) * sizeof *heap);
    for (int64_t query = 1; query <= count; query++, ends += 4) {
        int64_t size = 0, start = ends[0] * side + ends[1], goal = ends[2] * side + ends[3];
        known[start].cost = 0;
        known[start].query = query;
        costs[query - 1] = -1;
        for (enqueue(heap, &size, (waiting){0, 0, start}); size > 0;) {
            waiting here = dequeue(heap, &size);
            if (here.at == goal) {
                costs[query - 1] = here.cost;
                break;
            }
            if (here.cost > known[here.at].cost)
                continue;
            int64_t row = here.at / side, col = here.at % side;
            for (int way = 0; way < 4 + 4 * diagonal; way++) {
                int64_t down = way < 4 ? moves[way].row : way % 2 * 2 - 1;
                int64_t across = way < 4 ? moves[way].col : way / 6 * 2 - 1;
                int64_t at = here.at + down * side + across;
                double cost = here.cost + (way < 4 ? 1 : 1.4142135623730951);
                if (!is_inside(row + down, col + across, side) || grid[at] ||
                    grid[here.at + across] || grid[at - across] ||
                    (known[at].query == query && known[at].cost <= cost + 1e-9))
                    continue;
                known[at].cost = cost;
                known[at].query = query;
                double rest =
                    cost_without_walls(row + down - ends[2], col + across - ends[3], diagonal);
                enqueue(heap, &size, (waiting){cost + rest, cost, at});
            }
        }
    }
    free(known);
    free(heap);
}
