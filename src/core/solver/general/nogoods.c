// Stores nogoods, and propagates them with two watched literals.
#include "core/solver/general/nogoods.h"

#include <string.h>

constexpr int HEADER_WORDS = sizeof(nogood) / sizeof(uint32_t);
// A longer nogood costs more to watch than it saves. The limit falls by one for each
// NOGOODS_PER_LITERAL in the store.
constexpr int MAX_WATCHED_LITERALS = 22;
constexpr int NOGOODS_PER_LITERAL = 150;

constexpr int UNUSED_RANK_FACTOR = 3;
constexpr int RANK_COUNT = UNUSED_RANK_FACTOR * MAX_WATCHED_LITERALS + 1;

static void clear_store(nogood_store *store, const search_problem *problem)
{
    store->count = 0;
    store->end = 1;
    memset(store->watches, 0, (size_t)problem->variable_count * sizeof *store->watches);
}

void nogood_store_init(nogood_store *store, propagator *state)
{
    clear_store(store, state->problem);
    state->nogoods = store;
}

bool is_nogood_store_full(const propagator *state)
{
    return state->nogoods->end + state->nogood_stack_size + HEADER_WORDS + MAX_VARIABLES >
           NOGOOD_STORE_SIZE;
}

// Inserts `watch` into the list of the lowest of `digits` in the cell of its literal.
static inline void link_watch(nogood_store *store, uint32_t watch, unsigned digits)
{
    nogood *item = get_nogood(store, watch / 2);
    uint32_t *head = &store->watches[item->literals[watch % 2].cell][__builtin_ctz(digits)];
    item->next_watches[watch % 2] = *head;
    *head = watch;
}

// Returns the digit of a false `literal` that was removed last.
static unsigned get_last_removed_digit(const propagator *state, nogood_literal literal)
{
    const uint16_t *indexes = state->trail_indexes[literal.cell];
    int last_digit = get_first_digit(literal.digits);
    FOR_DIGITS (digit, literal.digits)
        if (indexes[digit - 1] > indexes[last_digit - 1])
            last_digit = digit;
    return digit_to_set(last_digit);
}

// Appends a nogood whose literals are in place already, and returns its index.
static uint32_t commit_nogood(propagator *state, int literal_count, int level_count)
{
    nogood_store *store = state->nogoods;
    const uint32_t index = store->end;
    nogood *item = get_nogood(store, index);
    item->literal_count = (uint16_t)literal_count;
    item->level_count = (uint8_t)level_count;
    item->is_used = false;
    store->end += HEADER_WORDS + (uint32_t)literal_count;
    store->count++;
    for (uint32_t i = 0; i < 2; i++) {
        const unsigned digits =
            item->literals[i].digits & state->candidates[item->literals[i].cell];
        link_watch(store, 2 * index + i,
                   digits ? digits : get_last_removed_digit(state, item->literals[i]));
    }
    return index;
}

void add_nogood(propagator *state, const nogood_literal *literals, int literal_count,
                int level_count)
{
    nogood_store *store = state->nogoods;
    const bool is_watched =
        literal_count > 1 &&
        (!level_count ||
         literal_count <= MAX_WATCHED_LITERALS - store->count / NOGOODS_PER_LITERAL);
    if (!is_watched)
        state->nogood_stack_size += HEADER_WORDS + (uint32_t)literal_count;
    const uint32_t index = is_watched ? store->end : NOGOOD_STORE_SIZE - state->nogood_stack_size;
    nogood *item = get_nogood(store, index);
    item->literal_count = (uint16_t)literal_count;
    memcpy(item->literals, literals, (size_t)literal_count * sizeof *literals);
    if (is_watched)
        commit_nogood(state, literal_count, level_count);
    state->cause = (removal_cause){CAUSE_NOGOOD, index};
    restrict_candidates(state, literals[0].cell, literals[0].digits);
}

// Visits the list of one removed digit, which starts at `*link`.
static bool visit_watches(propagator *state, uint32_t *link)
{
    nogood_store *store = state->nogoods;
    const digit_set *candidates = state->candidates;
    for (uint32_t watch; (watch = *link);) {
        nogood *item = get_nogood(store, watch / 2);
        nogood_literal *literal = &item->literals[watch % 2];
        const nogood_literal other = item->literals[1 - watch % 2];
        state->operation_count += 6;
        if (!(candidates[other.cell] & ~other.digits)) { // it is satisfied
            link = &item->next_watches[watch % 2];
            continue;
        }
        if (!(candidates[literal->cell] & literal->digits)) {
            nogood_literal *replacement = item->literals + 2;
            const nogood_literal *end = item->literals + item->literal_count;
            while (replacement < end && !(candidates[replacement->cell] & replacement->digits))
                replacement++;
            state->operation_count += replacement - item->literals;
            if (replacement == end) {
                state->cause = (removal_cause){CAUSE_NOGOOD, watch / 2};
                if (!restrict_candidates(state, other.cell, other.digits))
                    return false;
                link = &item->next_watches[watch % 2];
                continue;
            }
            const nogood_literal false_literal = *literal;
            *literal = *replacement;
            *replacement = false_literal;
        }
        *link = item->next_watches[watch % 2];
        link_watch(store, watch, candidates[literal->cell] & literal->digits);
    }
    return true;
}

bool propagate_nogoods(propagator *state)
{
    while (state->visited_length < state->trail_length && !state->changed_count) {
        const removal *entry = &state->trail[state->visited_length++];
        for (unsigned digits = entry->digits; digits; digits &= digits - 1)
            if (!visit_watches(state, &state->nogoods->watches[entry->cell][__builtin_ctz(digits)]))
                return false;
    }
    return true;
}

// Returns a number below RANK_COUNT, which is lower for a more useful nogood. 0 is never deleted.
static int get_rank(const nogood *item)
{
    return item->level_count * (item->is_used || item->level_count <= 2 ? 1 : UNUSED_RANK_FACTOR);
}

// Removes the digits that are no candidates from `item`, and then its empty literals. Returns the
// number of literals, or 0 if one is true.
static int simplify_nogood(const propagator *state, nogood *item)
{
    int count = 0;
    for (int i = 0; i < item->literal_count; i++) {
        nogood_literal literal = item->literals[i];
        literal.digits &= state->candidates[literal.cell];
        if (literal.digits == state->candidates[literal.cell])
            return 0;
        item->literals[count] = literal;
        count += literal.digits != 0;
    }
    return count;
}

void reduce_nogoods(propagator *state)
{
    nogood_store *store = state->nogoods;
    const uint32_t end = store->end;
    // The number of words that the nogoods of each rank use, and then that they may keep.
    int quotas[RANK_COUNT] = {};
    for (uint32_t index = 1; index < end;
         index += HEADER_WORDS + get_nogood(store, index)->literal_count)
        quotas[get_rank(get_nogood(store, index))] +=
            HEADER_WORDS + get_nogood(store, index)->literal_count;
    for (int rank = 1, words_left = (int)end / 2; rank < RANK_COUNT; words_left -= quotas[rank++])
        quotas[rank] = quotas[rank] < words_left ? quotas[rank] : words_left;
    clear_store(store, state->problem);
    for (uint32_t index = 1; index < end;) {
        nogood *item = get_nogood(store, index);
        const int word_count = HEADER_WORDS + item->literal_count, level_count = item->level_count;
        index += (uint32_t)word_count;
        if ((quotas[get_rank(item)] -= word_count) < 0)
            continue;
        const int literal_count = simplify_nogood(state, item);
        if (literal_count < 2)
            continue;
        memmove(get_nogood(store, store->end)->literals, item->literals,
                (size_t)literal_count * sizeof *item->literals);
        commit_nogood(state, literal_count, level_count);
    }
    state->operation_count += 2 * end;
}
