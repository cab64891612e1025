// Counts the grids, findings and verdicts of a collection.
#include "core/report/summary.h"

#include "core/proofread/skipped_checks.h"

void compute_summary(const grid_index *grids, const finding_list *findings,
                     const sheet_list *sheets, collection_summary *summary)
{
    summary->skipped_file_count = grids->skipped_file_count;
    format_skipped_check_summary(&summary->skipped_checks, findings);
    summary->sheet_count = sheets->count;
    for (size_t i = 0; i < sheets->count; i++)
        summary->verdict_counts[sheets->items[i].verdict]++;
    for (size_t i = 0; i < grids->count; i++) {
        const grid_record *record = &grids->items[i];
        summary->grid_count += record->role != ROLE_ERROR;
        summary->corrected_count += record->is_corrected && !record->is_ignored;
        if (record->part_index > 0)
            continue;
        summary->puzzle_count += record->role == ROLE_PUZZLE;
        summary->solved_count += record->role == ROLE_PUZZLE && record->state.status == NINE_SOLVED;
        summary->answer_count += record->role == ROLE_ANSWER;
        summary->error_count += record->role == ROLE_ERROR;
    }
    for (size_t i = 0; i < findings->count; i++) {
        const book_finding *finding = &findings->items[i];
        summary->finding_counts[finding->type]++;
        size_t major_grid_count = 0;
        for (size_t grid = 0; grid < finding->count; grid++)
            major_grid_count +=
                !finding->grids[grid]->is_minor ||
                (finding->grids[grid]->role == ROLE_ANSWER && finding->type != FINDING_UNSURE);
        if (finding->type <= FINDING_UNSURE &&
            (major_grid_count == finding->count || major_grid_count >= 2))
            *(finding->type == FINDING_UNSURE ? &summary->has_uncertain_grid
                                              : &summary->has_fault) = true;
    }
}
