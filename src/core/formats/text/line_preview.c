// Splits the lookahead text of a line_reader into lines.
#include "core/formats/text/line_preview.h"

constexpr int LOOKAHEAD_SIZE = 8192; // in bytes

nine_error preview_start(line_preview *preview, line_reader *lines, text_span *line,
                         error_info *error)
{
    preview->line_count = 0;
    return line_reader_peek(lines, line, LOOKAHEAD_SIZE, &preview->remaining, error);
}

bool preview_next_line(line_preview *preview, text_span *line)
{
    if (preview->remaining.start == preview->remaining.end)
        return false;
    *line = strip_markup(text_pop_line(&preview->remaining), preview->buffer);
    preview->line_count++;
    return true;
}

nine_error consume_previewed_lines(line_reader *lines, text_span *line, int line_count,
                                   error_info *error)
{
    nine_error error_code = NINE_OK;
    while (!error_code && --line_count > 0)
        error_code = line_reader_next(lines, line, error);
    return error_code;
}
