// Implements --debug and --timings.
#include "apps/cli/stage_log.h"

#include "apps/cli/terminal.h"
#include "host/os/output.h"
#include "job/request.h"

#include <limits.h>
#include <string.h>
#include <time.h>

static double read_clock_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static clock_times read_clocks(void)
{
    return (clock_times){read_clock_ms(CLOCK_PROCESS_CPUTIME_ID), read_clock_ms(CLOCK_MONOTONIC)};
}

void stage_log_end_stage(stage_log *log, const char *name)
{
    stage_time *stage = log->stages;
    while (stage < log->stages + log->stage_count && strcmp(stage->name, name) != 0)
        stage++;
    if (stage == log->stages + MAX_STAGES)
        stage--; // the table is full: add to its last row, so that the total stays correct
    else if (stage == log->stages + log->stage_count)
        snprintf(log->stages[log->stage_count++].name, sizeof stage->name, "%s", name);
    const clock_times end = read_clocks();
    stage->total.cpu_ms += end.cpu_ms - log->stage_start.cpu_ms;
    stage->total.wall_ms += end.wall_ms - log->stage_start.wall_ms;
    log->stage_start = end;
}

// Encodes `pixels` with a second reader, since the first one is in the middle of a job.
static void write_stage_image(stage_log *log, const char *stage, const nine_pixels *pixels)
{
    const char *slash = strrchr(log->source, '/');
    const char *base_name = slash ? slash + 1 : log->source;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%03d-%.60s-p%03d-%02d-%s.png", log->directory,
             log->input_number, base_name, log->page_number, ++log->image_number, stage);
    nine_reader *reader = nine_reader_new();
    nine_request request = default_request;
    request.drawing.style = STYLE_PLAIN;
    if (!reader || nine_open_pixels(reader, pixels) || nine_job_start(reader, &request) ||
        nine_job_draw_file(reader, path)) {
        log->status = print_diagnostic(path, "%s", reader ? nine_message(reader) : "out of memory");
        log->directory = nullptr;
    }
    nine_reader_free(reader);
}

static void handle_stage_end(void *context, const char *stage, const nine_pixels *image)
{
    stage_log *log = context;
    stage_log_end_stage(log, stage);
    if (image && log->directory) {
        write_stage_image(log, stage, image);
        log->stage_start = read_clocks(); // excludes the time spent writing
    }
}

void stage_log_start(stage_log *log, nine_reader *reader, const char *directory)
{
    *log = (stage_log){.directory = directory};
    error_info error;
    if (directory && output_create_directory(directory, &error))
        log->status = print_diagnostic(directory, "%s", error.message);
    nine_set_stage_callback(reader, handle_stage_end, log, directory != nullptr);
    log->stage_start = read_clocks();
}

void stage_log_begin_page(stage_log *log, int input_number, const char *source, int page_number)
{
    log->input_number = input_number;
    log->source = source;
    log->page_number = page_number;
    log->image_number = 0;
}

static void print_time_row(const char *name, clock_times times)
{
    fprintf(stderr, "%-16s %10.1f %10.1f\n", name, times.cpu_ms, times.wall_ms);
}

void stage_log_print_times(const stage_log *log)
{
    fprintf(stderr, "%-16s %10s %10s\n", "stage", "cpu ms", "wall ms");
    clock_times total = {};
    for (const stage_time *stage = log->stages; stage < log->stages + log->stage_count; stage++) {
        print_time_row(stage->name, stage->total);
        total.cpu_ms += stage->total.cpu_ms;
        total.wall_ms += stage->total.wall_ms;
    }
    print_time_row("total", total);
}
