// Opens an INPUT operand, which is a path, "-" or the text of a puzzle.
#include "apps/cli/operand.h"

#include "core/formats/text/puzzle_link.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

// A shorter operand is more likely a mistyped path than a mistyped puzzle.
constexpr size_t MIN_BOARD_LENGTH = NINE_CELLS / 3;
constexpr size_t MIN_GAME_ID_LENGTH = 8;

constexpr size_t MIN_BOARD_CHARACTER_PERCENT = 95;

static bool parses_as_puzzle(nine_reader *reader, const char *text)
{
    nine_request *request = nine_request_new();
    const nine_result *result = nullptr;
    const bool is_puzzle = request && !nine_request_set(request, "any-size", "true") &&
                           !nine_request_set(request, "records", "false") &&
                           !nine_open_memory(reader, text, strlen(text)) &&
                           !nine_job_start(reader, request) && !nine_job_next(reader, &result) &&
                           result->puzzle;
    nine_close(reader);
    nine_request_free(request);
    return is_puzzle;
}

// An operand that resembles a board, a game id, a link, a packed string or a JSON record counts as
// a puzzle even if it is malformed, so that the user gets the parser's error and not "no such
// file".
bool is_inline_puzzle(nine_reader *reader, const char *operand)
{
    const size_t length = strlen(operand);
    if (length < MIN_GAME_ID_LENGTH || access(operand, F_OK) == 0)
        return false;
    size_t board_character_count = 0;
    for (size_t i = 0; i < length; i++)
        board_character_count += strchr("0123456789.-_* |+\n", operand[i]) != nullptr;
    const bool resembles_board =
        100 * board_character_count >= MIN_BOARD_CHARACTER_PERCENT * length;
    const bool resembles_game_id = isdigit((unsigned char)operand[0]) && strchr(operand, ':') &&
                                   !operand[strcspn(operand, "./")];
    if (length >= MIN_BOARD_LENGTH && (resembles_board || resembles_game_id || *operand == '{'))
        return true;
    if (has_puzzle_link((text_span){operand, operand + length}) || strstr(operand, "?bd=") ||
        (length >= MIN_BOARD_LENGTH && (*operand == ':' || !strncmp(operand, "S9B", 3)) &&
         !strchr(operand, '/')))
        return true;
    return parses_as_puzzle(reader, operand);
}

nine_error open_input(nine_reader *reader, const char *operand)
{
    if (!strcmp(operand, "-"))
        return nine_open_descriptor(reader, STDIN_FILENO);
    if (is_inline_puzzle(reader, operand))
        return nine_open_memory(reader, operand, strlen(operand));
    return nine_open_file(reader, operand);
}
