// Tracks one grid through the frames of a video, and accumulates the evidence about it.
#ifndef NINE_PIPELINE_VIDEO_H
#define NINE_PIPELINE_VIDEO_H

#include "core/pipeline/page.h"

// The main obstacle to a confident result.
typedef enum : uint8_t {
    CAMERA_NEEDS_GRID,
    CAMERA_NEEDS_LIGHT,
    CAMERA_TOO_CLOSE,
    CAMERA_TOO_FAR,
    CAMERA_UNSTEADY
} camera_advice;

typedef struct video_reader video_reader;

// Returns nullptr if out of memory.
video_reader *video_reader_new(void);

// `video` may be nullptr.
void video_reader_free(video_reader *video);

// As process_page(), for the next frame. `page` receives a copy of the tracked grid if that is
// visible, and otherwise no grid. `options->document` is not used. A change of
// `options->rule_flags` discards the earlier frames.
[[nodiscard]] nine_error process_frame(video_reader *video, const image_buffer *frame,
                                       const page_options *options, page_result *page,
                                       error_info *error);

// Returns the advice for the latest frame.
camera_advice video_reader_get_advice(const video_reader *video);

#endif
