// The fixed-size buffer in which a finding's message is built.
#ifndef NINE_PROOFREAD_MESSAGE_BUFFER_H
#define NINE_PROOFREAD_MESSAGE_BUFFER_H

#include <stddef.h>

typedef struct {
    char text[1024]; // UTF-8; longer text is truncated
    size_t length;
} message_buffer;

#endif
