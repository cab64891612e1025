// Draws a progress bar on standard error.
#include "apps/cli/progress.h"

#include "host/os/clock.h"

#include <sys/ioctl.h>
#include <unistd.h>

constexpr int BAR_WIDTH = 24;
constexpr int LINE_SIZE = 80;
constexpr double MIN_REDRAW_INTERVAL_SECONDS = 0.1;

// Excludes the last column, because a carriage return cannot overwrite a line that has wrapped.
static int get_line_width(void)
{
    struct winsize size;
    bool is_size_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (is_size_known && size.ws_col < LINE_SIZE ? size.ws_col : LINE_SIZE) - 1;
}

static void overwrite_line(const char *line)
{
    fprintf(stderr, "\r%-*.*s\r", get_line_width(), get_line_width(), line);
    fflush(stderr);
}

void progress_draw(progress_bar *bar, const batch_progress *pages)
{
    double time = get_monotonic_time();
    if (pages->done == 0)
        bar->start_time = time;
    if (pages->total == 0 || !isatty(STDERR_FILENO) ||
        (time - bar->last_draw_time < MIN_REDRAW_INTERVAL_SECONDS && pages->done < pages->total))
        return;
    char gauge[BAR_WIDTH + 1] = "", estimate[LINE_SIZE] = "", line[2 * LINE_SIZE];
    for (size_t i = 0; i < BAR_WIDTH; i++)
        gauge[i] = i < BAR_WIDTH * pages->done / pages->total ? '#' : '-';
    if (pages->done > pages->resumed) {
        double pages_per_second = (double)(pages->done - pages->resumed) / (time - bar->start_time);
        long remaining_seconds =
            (long)((double)(pages->total - pages->done) / pages_per_second + 0.5);
        snprintf(estimate, sizeof estimate, "  %.1f pages/s  %ld:%02ld left", pages_per_second,
                 remaining_seconds / 60, remaining_seconds % 60);
    }
    snprintf(line, sizeof line, "[%s] %zu/%zu%s", gauge, pages->done, pages->total, estimate);
    overwrite_line(line);
    bar->last_draw_time = time;
    bar->is_visible = true;
}

void progress_clear(progress_bar *bar)
{
    if (bar->is_visible)
        overwrite_line("");
    bar->is_visible = false;
}
