// Draws a progress bar with the rate and the remaining time on standard error, if it is a terminal.
#ifndef NINE_APPS_CLI_PROGRESS_H
#define NINE_APPS_CLI_PROGRESS_H

#include "apps/batch/batch_options.h"

// Starts zeroed.
typedef struct {
    double start_time, last_draw_time; // monotonic, in seconds
    bool is_visible;
} progress_bar;

// Redraws the bar, at most ten times per second. A call with `pages->done` of 0 starts the clock.
void progress_draw(progress_bar *bar, const batch_progress *pages);

// Erases the bar, so that a message can be printed on its line.
void progress_clear(progress_bar *bar);

#endif
