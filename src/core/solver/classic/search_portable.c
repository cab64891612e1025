// The classic search on 128-bit vectors, which the compiler maps to SSE2, NEON or scalar code.
#include "core/solver/classic/search.h"

#define DIGITS_PER_VECTOR 1
#define TARGET
#include "core/solver/classic/search_kernel.h"

uint64_t search_portable(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                         const cancellation_token *cancellation)
{
    return count_solutions(givens, limit, solutions, cancellation);
}
