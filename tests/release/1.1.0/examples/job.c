#include <ninesight.h>
#include <stdio.h>

static void print_solution(const nine_puzzle *puzzle)
{
    if (!nine_puzzle_is_sure(puzzle) || nine_puzzle_status(puzzle) != NINE_SOLVED) {
        puts(nine_puzzle_is_sure(puzzle) ? "no single solution" : "unsure");
        return;
    }
    int size = nine_puzzle_size(puzzle);
    for (int cell = 0; cell < size * size; cell++)
        putchar(".123456789ABCDEFG"[nine_puzzle_digit(puzzle, NINE_LAYER_SOLUTION, cell)]);
    putchar('\n');
}

static nine_error solve(nine_reader *reader, nine_request *request, const char *in, const char *out)
{
    const nine_result *result;
    if (nine_format_of_name(out) == NINE_FORMAT_PDF)
        nine_request_set(request, "output", "pdf");
    nine_error error = nine_open_file(reader, in);
    if (!error)
        error = nine_job_start(reader, request);
    while (!error && !(error = nine_job_next(reader, &result))) {
        if (result->puzzle)
            print_solution(result->puzzle);
        else
            fputs(result->record, stderr); /* JSON: an error, or a page without a grid */
    }
    return error == NINE_END ? nine_job_draw_file(reader, out) : error;
}

int main(int argc, char **argv)
{
    nine_reader *reader = nine_reader_new();
    nine_request *request = nine_request_new();
    int failed = argc != 3 || !reader || !request;
    if (failed)
        fputs("usage: example INPUT OUTPUT\n", stderr);
    else if ((failed = solve(reader, request, argv[1], argv[2]) != NINE_OK))
        fprintf(stderr, "%s\n", nine_message(reader));
    nine_reader_free(reader);
    nine_request_free(request);
    return failed;
}
