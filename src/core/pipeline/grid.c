// The only loop that fetches evidence from the image of a grid.
#include "core/pipeline/grid.h"

#include "core/inference/infer_grid.h"

// Each round may move the uncertainty to other cells. The other types of evidence need no budget,
// since each is requested at most twice.
constexpr int MAX_RECLASSIFICATION_ROUNDS = 3;

nine_error process_grid(grid_recognizer *recognizer, search_memo *memo, page_grid *grid,
                        int *page_budget, error_info *error)
{
    const evidence_request *request = &grid->result.request;
    for (int grid_budget = MAX_RECLASSIFICATION_ROUNDS;;) {
        infer_grid_with_memo(&grid->observation, &grid->overrides, memo, &grid->result);
        const int round_count = request->type == EVIDENCE_RECLASSIFICATION;
        if (request->type == EVIDENCE_NONE || round_count > grid_budget ||
            round_count > *page_budget)
            break;
        grid_budget -= round_count;
        *page_budget -= round_count;
        nine_error error_code = check_cancellation(recognizer->observer->cancellation, error);
        if (!error_code)
            error_code = fetch_evidence(recognizer, request, &grid->observation, error);
        if (error_code)
            return error_code;
    }
    notify_observer(recognizer->observer, grid->observation.has_cells ? "decide" : "read", nullptr);
    return NINE_OK;
}
