// The options of a batch run, and the listener that receives its progress and messages.
#ifndef NINE_APPS_BATCH_BATCH_OPTIONS_H
#define NINE_APPS_BATCH_BATCH_OPTIONS_H

#include "host/pdf/booklet.h"

#include <stdatomic.h>

// Counts of pages.
typedef struct {
    size_t total, done;
    size_t resumed; // the pages among `done` that an earlier run had read
} batch_progress;

// The callbacks may be called from any thread, but never concurrently.
typedef struct {
    void (*on_progress)(void *context, const batch_progress *pages);
    void (*on_message)(void *context, const char *subject, const char *text); // `subject` is a path
    void *context;
} batch_listener;

typedef struct {
    const char *text; // a file, a directory, "-" for standard input, or a puzzle
    bool is_puzzle;
} batch_operand;

typedef struct {
    const char *output_directory;
    const char *password;    // may be nullptr
    const char *pages;       // such as "3-40,52"; "" for all
    const char *corrections; // the path of a corrections file; may be nullptr
    const char *rules;       // replaces the detected rules; may be nullptr
    const char *added_rules; // adds to them; may be nullptr
    bool any_size;           // a bare line of text may be a board of another size than 9 x 9
    bool is_marking;         // --check: mark filled-in sheets instead of solving them
    bool has_booklet;        // --clean: also write BOOKLET_FILE
    booklet_options booklet;
    int shard, shard_count; // `shard` counts from 1; 1 of 1 for an unsharded run
    int worker_count;
    batch_listener listener;
    const atomic_int *stop_flag; // a nonzero value ends the run after the pages in progress
} batch_options;

// Passes a message about the path `subject` to the listener. It takes no lock.
static inline void report_message(const batch_options *options, const char *subject,
                                  const char *text)
{
    options->listener.on_message(options->listener.context, subject, text);
}

#endif
