// Cooperative cancellation of long computations.
#ifndef NINE_BASE_CANCELLATION_H
#define NINE_BASE_CANCELLATION_H

#include "core/base/error.h"

// A computation calls `is_requested` at its cancellation points, on its own thread. If `may_block`
// is true, the callback may suspend the computation. Once it has returned true, it must keep
// returning true. A cancelled computation returns early with an incomplete result, which the caller
// must discard.
typedef struct {
    bool (*is_requested)(void *context, bool may_block);
    void *context;
} cancellation_token;

// Returns whether cancellation was requested; false if `token` is nullptr. May block.
static inline bool is_cancelled(const cancellation_token *token)
{
    return token && token->is_requested(token->context, true);
}

// Like is_cancelled(), but never blocks. For a caller that supervises a child process.
static inline bool poll_cancellation(const cancellation_token *token)
{
    return token && token->is_requested(token->context, false);
}

// Returns NINE_ERROR_LIMIT and sets `error` if `token` is cancelled; otherwise returns NINE_OK.
[[nodiscard]] static inline nine_error check_cancellation(const cancellation_token *token,
                                                          error_info *error)
{
    return is_cancelled(token) ? set_error(error, NINE_ERROR_LIMIT, "the job was cancelled")
                               : NINE_OK;
}

#endif
