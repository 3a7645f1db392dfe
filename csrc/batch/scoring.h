/* Judging an answer for each grid of a stack. An answer may hold anything at all. */
#ifndef MC_SCORING_H
#define MC_SCORING_H

#include "entries.h"

/* BEGIN CFFI */

/* What a piece of text means, if it is not one of the four directions. */
enum { MC_NOT_A_MOVE = 4, MC_SEPARATOR = 5 };

/* Several bytes that mean one thing. ASCII letters are in lower case here, and match either. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint8_t meaning;
} mc_token;

/* A token goes before a single byte, but does not match part of a longer word. */
typedef struct {
    uint8_t meanings[256];
    uint8_t in_words[256];     /* the same for ASCII letters, and MC_SEPARATOR for all else */
    uint8_t first_tokens[256]; /* 0, or 1 more than the number of the first that begins so */
    const mc_token *tokens;    /* by their first bytes, and then the longest first */
    size_t token_count;
} mc_lexicon;

typedef enum { MC_AS_TEXT, MC_AS_MOVES, MC_AS_POSITIONS, MC_AS_MASKS } mc_answer_form;

typedef struct {
    mc_stack grids;
    const int32_t *starts, *goals; /* open squares */
    const int32_t *fewest;         /* the steps between them, or NULL to search for those */
    const mc_position *lattice;    /* NULL, or the first cell if moves go from cell to cell */

    mc_answer_form form;
    const uint8_t *answers;
    const int64_t *limits;  /* the offset at which each answer ends, or NULL if each has `size` */
    size_t size, move_size; /* in bytes */
    const mc_lexicon *lexicon;

    uint8_t *valid, *reached, *shortest;
    int64_t *steps, *fault;
    int32_t *ends, *remaining; /* `remaining` may be NULL */
    uint64_t first_misfit; /* lowered to each entry with an end that is no cell and no entrance */
} mc_scoring;

/* END CFFI */

bool mc_score_entries(mc_job *job, mc_scoring *scoring);

/* ---- Following one answer ---- */

typedef struct {
    const uint8_t *squares;
    uint64_t rows, cols, pitch; /* a move is `pitch` squares long */
    mc_position at, goal;
    int64_t steps, allowed; /* the moves that were read, and those before the first fault */
} mc_attempt;

bool mc_follow_answer(mc_job *job, const mc_scoring *scoring, const uint8_t *answer, size_t size,
                      mc_attempt *attempt);

MC_INLINE bool mc_has_arrived(const mc_attempt *attempt)
{
    return attempt->allowed == attempt->steps && attempt->at.row == attempt->goal.row &&
           attempt->at.col == attempt->goal.col;
}

#endif
