// A decoded page of an input, with its form values.
#ifndef NINE_HOST_IMAGE_LOADED_PAGE_H
#define NINE_HOST_IMAGE_LOADED_PAGE_H

#include "core/page_text/text_layer.h"

constexpr int MAX_PAGES = 10000; // in one input

// Selects the resolution at which a page is loaded.
typedef enum : uint8_t {
    LOAD_FOR_READING,    // reduced to the resolution that recognition needs
    LOAD_FOR_DRAWING,    // full size, up to about 50 megapixels
    LOAD_FOR_SMALL_PRINT // as for drawing, but a PDF is rendered at twice the resolution
} load_purpose;

// Values of loaded_page.warning, which appear in records.
constexpr char WARNING_TRUNCATED[] = "the file is cut off, so only part of the picture was read";
constexpr char WARNING_CORRUPT[] = "the file is damaged, so part of the picture may be wrong";

// The value of a PDF form field. Lengths are in record units (see loaded_page.scale).
typedef struct {
    char text[32]; // UTF-8
    nine_point center;
    float extent; // the longer side of the field
    bool is_read_only;
} form_value;

typedef struct {
    form_value *items;
    size_t count, capacity;
} form_value_list;

// A decoded page. Record units, in which records give positions, are points for a PDF, and
// otherwise pixels of the upright image at full size.
typedef struct {
    image_buffer image;         // upright, as a viewer displays it; the caller calls image_free()
    float scale;                // record units per pixel of `image`
    float dpi;                  // record units per inch for a TIFF or PDF; 0 if unknown
    bool is_reduced;            // LOAD_FOR_DRAWING would give more pixels, or color
    bool has_higher_resolution; // LOAD_FOR_SMALL_PRINT would give more pixels (PDF, TIFF and ZIP)
    bool is_scan;               // a scanned PDF page, so any text layer comes from OCR
    const char *member;         // the file name within a ZIP, owned by the source; or nullptr
    const char *warning;        // a static string if part of the page was lost; or nullptr

    // Used only while loading, to choose the background for transparent pixels.
    uint8_t background;        // the gray level behind transparent pixels
    int64_t light_edge_excess; // light minus dark opaque pixels that follow a transparent one

    // nullptr except for a PDF. The source owns the list, which is valid until its next load.
    const form_value_list *form_values;
} loaded_page;

#endif
