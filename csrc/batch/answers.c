/* Following one answer, in any of its forms. Each takes time in proportion to its length. */
#include "scoring.h"

#include "../grid/passages.h"

MC_INLINE bool is_open(const mc_attempt *a, mc_position square)
{
    return square.row < a->rows && square.col < a->cols &&
           !a->squares[square.row * a->cols + square.col];
}

/* After a fault, moves are only counted. */
MC_INLINE void move(mc_attempt *a, unsigned way)
{
    static const int8_t down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
    if (a->steps++ != a->allowed || way >= MC_NOT_A_MOVE)
        return;
    uint64_t rows = (uint64_t)down[way], cols = (uint64_t)right[way];
    mc_position next = {a->at.row + rows, a->at.col + cols};
    if (!is_open(a, next) ||
        (a->pitch == 2 && !is_open(a, next = (mc_position){next.row + rows, next.col + cols})))
        return;
    a->at = next;
    a->allowed++;
}

/* ---- Letters and words ---- */

typedef struct {
    const uint8_t *bytes;
    size_t size, at;
    const mc_lexicon *lexicon; /* NULL if the bytes are int32 pairs */
} reader;

MC_INLINE uint8_t lowered(uint8_t byte)
{
    return (uint8_t)(byte - 'A') < 26 ? (uint8_t)(byte + 32) : byte;
}

MC_INLINE bool is_in_words(uint8_t byte)
{
    return ((uint8_t)((byte | 32) - 'a') < 26) | ((uint8_t)(byte - '0') < 10) | (byte == '_');
}

MC_INLINE bool splits_a_word(const reader *r, size_t at)
{
    return at > 0 && at < r->size && is_in_words(r->bytes[at - 1]) && is_in_words(r->bytes[at]);
}

static const mc_token *token_at(reader r)
{
    uint8_t byte = r.bytes[r.at];
    const mc_token *token = r.lexicon->tokens + r.lexicon->first_tokens[byte] - 1,
                   *end = r.lexicon->tokens + r.lexicon->token_count;
    for (; token < end && *token->bytes == lowered(byte); token++) {
        size_t same = 0, most = MC_MIN(token->size, r.size - r.at);
        while (same < most && lowered(r.bytes[r.at + same]) == token->bytes[same])
            same++;
        if (same == token->size && !splits_a_word(&r, r.at + same))
            return token;
    }
    return NULL;
}

MC_INLINE unsigned read_meaning(reader *r)
{
    uint8_t byte = r->bytes[r->at];
    const mc_token *token =
        !splits_a_word(r, r->at) && r->lexicon->first_tokens[byte] ? token_at(*r) : NULL;
    r->at += token ? token->size : 1;
    return token ? token->meaning : r->lexicon->meanings[byte];
}

static bool follow_words(mc_job *job, reader r, mc_attempt *attempt)
{
    mc_attempt a = *attempt;
    while (r.at < r.size) {
        for (size_t end = MC_MIN(r.size, r.at + MC_POLL_WORK); r.at < end;) {
            unsigned meaning = read_meaning(&r);
            if (meaning != MC_SEPARATOR)
                move(&a, meaning);
            /* No token begins inside a word, and most answers are one long word. */
            if (is_in_words(r.bytes[r.at - 1]))
                for (; r.at < end && (meaning = r.lexicon->in_words[r.bytes[r.at]]) != MC_SEPARATOR;
                     r.at++)
                    move(&a, meaning);
        }
        if (r.at < r.size && !mc_poll(job))
            return false;
    }
    *attempt = a;
    return true;
}

/* ---- Positions ---- */

/* Passes any blanks, and then the byte if it is one of these two. */
static bool read_either(reader *r, uint8_t one, uint8_t other)
{
    while (r->at < r->size && (r->bytes[r->at] == ' ' || (uint8_t)(r->bytes[r->at] - '\t') < 5))
        r->at++;
    bool is_there = r->at < r->size && (r->bytes[r->at] == one || r->bytes[r->at] == other);
    r->at += is_there;
    return is_there;
}

static bool read_number(reader *r, uint64_t *number)
{
    bool is_negative = read_either(r, '-', '-');
    size_t first = r->at;
    for (*number = 0;
         r->at < r->size && r->at - first < 9 && (uint8_t)(r->bytes[r->at] - '0') < 10;)
        *number = 10 * *number + (uint64_t)(r->bytes[r->at++] - '0');
    *number = is_negative ? 0 - *number : *number;
    return r->at > first;
}

typedef enum { A_POSITION, A_SEPARATOR, OTHER_TEXT } piece;

static piece read_piece(reader *r, mc_position *position)
{
    if (!r->lexicon) {
        int32_t pair[2];
        memcpy(pair, r->bytes + r->at, sizeof pair);
        r->at += sizeof pair;
        *position = (mc_position){(uint64_t)(int64_t)pair[0], (uint64_t)(int64_t)pair[1]};
        return A_POSITION;
    }
    uint8_t byte = r->bytes[r->at];
    reader ahead = {r->bytes, r->size, r->at + 1, r->lexicon};
    if ((byte == '(' || byte == '[') && read_number(&ahead, &position->row) &&
        read_either(&ahead, ',', ',') && read_number(&ahead, &position->col) &&
        read_either(&ahead, ')', ']')) {
        *r = ahead;
        return A_POSITION;
    }
    if (r->size - r->at >= 3 && !memcmp(r->bytes + r->at, "\xE2\x86\x92", 3)) { /* an arrow */
        r->at += 3;
        return A_SEPARATOR;
    }
    return read_meaning(r) == MC_SEPARATOR || byte == '-' || byte == '>' ? A_SEPARATOR : OTHER_TEXT;
}

/* The start may be listed first, or left out. */
static void move_to(mc_attempt *a, mc_position to, bool is_first)
{
    uint64_t down = to.row - a->at.row, right = to.col - a->at.col, back = 0 - a->pitch;
    if (down && !right)
        move(a, down == back ? MC_NORTH : down == a->pitch ? MC_SOUTH : MC_NO_DIRECTION);
    else if (right && !down)
        move(a, right == back ? MC_WEST : right == a->pitch ? MC_EAST : MC_NO_DIRECTION);
    else if (down || !is_first)
        move(a, MC_NO_DIRECTION);
}

/* Between cells, positions may count squares or cells. Neighbours differ by 2 or by 1, so both are
 * followed, and the better reading stands. `*count` is 0 if the text holds anything else. */
static bool follow_positions(mc_job *job, reader r, const mc_position *lattice, mc_attempt *attempt,
                             size_t *count)
{
    mc_attempt in_squares = *attempt, in_cells = *attempt;
    size_t found = *count = 0;
    for (size_t read = 0; r.at < r.size; read++) {
        mc_position to = {0, 0};
        piece kind = read_piece(&r, &to);
        if (kind == OTHER_TEXT)
            return true;
        if (kind == A_POSITION) {
            move_to(&in_squares, to, !found);
            if (lattice)
                move_to(&in_cells,
                        (mc_position){2 * to.row + lattice->row, 2 * to.col + lattice->col},
                        !found);
            found++;
        }
        if (!mc_poll_in_loop(job, read))
            return false;
    }
    bool counts_cells =
        lattice && !mc_has_arrived(&in_squares) &&
        (in_cells.allowed > in_squares.allowed ||
         (in_cells.allowed == in_cells.steps && in_squares.allowed < in_squares.steps));
    *attempt = counts_cells ? in_cells : in_squares;
    *count = found;
    return true;
}

/* ---- Numbers and masks ---- */

/* Ints of any size are read as unsigned, which puts the negative ones out of range. */
MC_INLINE uint64_t number_at(const uint8_t *bytes, size_t size)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    return size == 1   ? *bytes
           : size == 2 ? (memcpy(&two, bytes, 2), two)
           : size == 4 ? (memcpy(&four, bytes, 4), four)
                       : (memcpy(&eight, bytes, 8), eight);
}

/* Padding is a fault only if a move follows it. */
static bool follow_numbers(mc_job *job, const uint8_t *bytes, size_t count, size_t size,
                           mc_attempt *attempt)
{
    mc_attempt a = *attempt;
    for (size_t i = 0; i < count; i++) {
        uint64_t number = number_at(bytes + i * size, size);
        if (number != MC_NO_DIRECTION) {
            a.steps = (int64_t)i;
            move(&a, (unsigned)MC_MIN(number, (uint64_t)MC_NOT_A_MOVE));
        }
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    *attempt = a;
    return true;
}

/* The walk stops at a fork, so any square that it does not reach is a fault. */
static bool follow_mask(mc_job *job, const uint8_t *mask, size_t area, mc_attempt *a)
{
    int64_t marked = 0;
    for (size_t first = 0; first < area; first += MC_POLL_WORK) {
        for (size_t i = first, end = MC_MIN(area, first + MC_POLL_WORK); i < end; i++)
            marked += mask[i] != 0;
        if (first && !mc_poll(job))
            return false;
    }
    bool has_start = mask[a->at.row * a->cols + a->at.col];
    for (unsigned back = MC_NO_DIRECTION;
         has_start && a->steps == a->allowed && a->steps + 1 < marked;) {
        unsigned ways = 0;
        for (unsigned way = 0; way < 4; way++) {
            mc_position next = mc_beside(a->at, way);
            if (way != back && next.row < a->rows && next.col < a->cols)
                ways |= (unsigned)(mask[next.row * a->cols + next.col] != 0) << way;
        }
        unsigned way = mc_count_ones(ways) == 1 ? mc_preferred(0, ways) : MC_NO_DIRECTION;
        move(a, way);
        back = way ^ 2;
        if (!mc_poll_in_loop(job, (size_t)a->steps))
            return false;
    }
    /* A mask without the start has a fault, even if it is empty. */
    a->steps = has_start ? marked - 1 : MC_MAX(marked, 1);
    return true;
}

bool mc_follow_answer(mc_job *job, const mc_scoring *scoring, const uint8_t *answer, size_t size,
                      mc_attempt *attempt)
{
    if (scoring->form == MC_AS_MASKS)
        return follow_mask(job, answer, size, attempt);
    if (scoring->form == MC_AS_MOVES)
        return follow_numbers(job, answer, size / scoring->move_size, scoring->move_size, attempt);
    reader r = {answer, size, 0, scoring->form == MC_AS_TEXT ? scoring->lexicon : NULL};
    size_t positions;
    return follow_positions(job, r, scoring->lattice, attempt, &positions) &&
           (positions || !r.lexicon || follow_words(job, r, attempt));
}
