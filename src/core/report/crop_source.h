// The interface through which the report gets the image of a grid as it is printed.
#ifndef NINE_REPORT_CROP_SOURCE_H
#define NINE_REPORT_CROP_SOURCE_H

#include "core/proofread/grid_index.h"

#include <stdio.h>

typedef struct {
    void (*write_url)(const void *context, const grid_record *record, FILE *stream);
    const void *context;
} crop_source;

#endif
