// The search for classic rules, compiled from search_kernel.h once for each vector width.
#ifndef NINE_SOLVER_CLASSIC_SEARCH_H
#define NINE_SOLVER_CLASSIC_SEARCH_H

#include "core/base/cancellation.h"
#include "core/puzzle/board.h"

// Each search function works as count_solutions_cancellable(), for a `limit` of at least 1.
uint64_t search_portable(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                         const cancellation_token *cancellation);

#if defined(__x86_64__)
uint64_t search_avx2(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                     const cancellation_token *cancellation);
uint64_t search_avx512(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                       const cancellation_token *cancellation);

// These return whether the running processor supports the function of that name.
bool processor_has_avx2(void);
bool processor_has_avx512(void);
#endif

#endif
