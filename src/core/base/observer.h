// The callback through which the pipeline reports its stages, for timing and debug images.
#ifndef NINE_BASE_OBSERVER_H
#define NINE_BASE_OBSERVER_H

#include "core/base/cancellation.h"
#include "core/base/image.h"

typedef struct {
    // Called at the end of each stage; may be nullptr. `image` is valid only during the call, and
    // is nullptr unless `needs_images` is set and the stage has a debug image.
    void (*on_stage_end)(void *context, const char *stage, const image_buffer *image);
    void *context;
    bool needs_images;
    const cancellation_token *cancellation; // checked before each candidate grid; may be nullptr
} stage_observer;

// Calls observer->on_stage_end, if it is set.
static inline void notify_observer(const stage_observer *observer, const char *stage,
                                   const image_buffer *image)
{
    if (observer->on_stage_end)
        observer->on_stage_end(observer->context, stage, image);
}

#endif
