// Implements --debug and --timings: saves the image of each stage, and sums the stages' times.
#ifndef NINE_APPS_CLI_STAGE_LOG_H
#define NINE_APPS_CLI_STAGE_LOG_H

#include "apps/cli/command.h"
#include "ninesight.h"

constexpr int MAX_STAGES = 32;

typedef struct {
    double cpu_ms, wall_ms;
} clock_times;

typedef struct {
    char name[24];
    clock_times total;
} stage_time;

typedef struct {
    const char *directory; // for the images; nullptr without --debug, and after a failed write
    exit_status status;    // nonzero after a failure, which has been printed

    // The parts of an image's file name. The numbers start at 1.
    const char *source;
    int input_number, page_number, image_number;

    clock_times stage_start;
    stage_time stages[MAX_STAGES];
    int stage_count;
} stage_log;

// Sets the stage callback of `reader`, and creates `directory` unless it is nullptr.
void stage_log_start(stage_log *log, nine_reader *reader, const char *directory);

// Sets the file name of the following images. `source` must remain valid until the next call.
void stage_log_begin_page(stage_log *log, int input_number, const char *source, int page_number);

// Adds the time since the previous stage ended to the stage `name`.
void stage_log_end_stage(stage_log *log, const char *name);

// Prints the total time of each stage to standard error.
void stage_log_print_times(const stage_log *log);

#endif
