// Prints the summary of a batch or merge run.
#ifndef NINE_APPS_CLI_BATCH_SUMMARY_H
#define NINE_APPS_CLI_BATCH_SUMMARY_H

#include "apps/batch/batch_options.h"
#include "core/report/summary.h"

#include <stdio.h>

// Prints the skipped checks, the counts of pages, puzzles and findings, and the main output paths.
void print_batch_summary(FILE *stream, const collection_summary *summary,
                         const batch_options *options);

#endif
