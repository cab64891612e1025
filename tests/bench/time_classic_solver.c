// Times the classic solver for AVX2 beside tdoku, both counting to 2: time_classic_solver <PUZZLES
//
// Each input line is a puzzle of 81 characters with one solution. Each output line has the seconds
// of the two solvers for it. They take turns, and a time is the least of several passes over the
// whole input, which excludes preemption without training the branch predictor on one puzzle.
#include "core/solver/classic/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

constexpr int MAX_PUZZLES = 1 << 16;
constexpr int PASS_COUNT = 5;

// From tdoku's include/tdoku.h, which only the benchmark's user has.
// NOLINTNEXTLINE(readability-identifier-naming)
size_t TdokuSolverDpllTriadSimd(const char *input, size_t limit, uint32_t configuration,
                                char *solution, size_t *guess_count);

typedef struct {
    char line[NINE_CELLS + 1];
    digit_board givens;
    double seconds[2]; // of ninesight and of tdoku
} timed_puzzle;

static double get_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static uint64_t count_solutions(const timed_puzzle *puzzle, bool is_peer)
{
    if (is_peer)
        return TdokuSolverDpllTriadSimd(puzzle->line, 2, 0, (char[NINE_CELLS + 1]){}, &(size_t){});
    digit_board solutions[2];
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2"))
        return search_avx2(&puzzle->givens, 2, solutions, nullptr);
#endif
    return search_portable(&puzzle->givens, 2, solutions, nullptr);
}

int main(void)
{
    static timed_puzzle puzzles[MAX_PUZZLES];
    timed_puzzle *end = puzzles;
    for (; end < puzzles + MAX_PUZZLES && scanf("%81s", end->line) == 1; end++)
        for (int cell = 0; cell < NINE_CELLS; cell++)
            if (end->line[cell] >= '1' && end->line[cell] <= '9')
                end->givens.digit[cell] = (uint8_t)(end->line[cell] - '0');
            else
                end->line[cell] = '.';
    for (int turn = 0; turn < 2 * PASS_COUNT; turn++)
        for (timed_puzzle *puzzle = puzzles; puzzle < end; puzzle++) {
            const double start = get_seconds();
            if (count_solutions(puzzle, turn % 2) != 1) {
                fprintf(stderr, "a solver found no unique solution of %s\n", puzzle->line);
                return EXIT_FAILURE;
            }
            const double seconds = get_seconds() - start;
            if (turn < 2 || seconds < puzzle->seconds[turn % 2])
                puzzle->seconds[turn % 2] = seconds;
        }
    for (const timed_puzzle *puzzle = puzzles; puzzle < end; puzzle++)
        printf("%g %g\n", puzzle->seconds[0], puzzle->seconds[1]);
    return EXIT_SUCCESS;
}
