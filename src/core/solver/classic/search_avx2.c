// The classic search, compiled for AVX2.
#include "core/solver/classic/search.h"

#if defined(__x86_64__)
#define DIGITS_PER_VECTOR 2
#define TARGET [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#include "core/solver/classic/search_kernel.h"

TARGET uint64_t search_avx2(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                            const cancellation_token *cancellation)
{
    return count_solutions(givens, limit, solutions, cancellation);
}
#endif
