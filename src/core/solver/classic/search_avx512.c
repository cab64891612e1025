// The classic search, compiled for AVX-512.
#include "core/solver/classic/search.h"

#if defined(__x86_64__)
#define DIGITS_PER_VECTOR 4
#define TARGET [[gnu::target("avx512f,avx512vl,avx512bw,bmi,bmi2,popcnt")]]
#include "core/solver/classic/search_kernel.h"

TARGET uint64_t search_avx512(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                              const cancellation_token *cancellation)
{
    return count_solutions(givens, limit, solutions, cancellation);
}
#endif
