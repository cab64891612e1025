// The functions of libmicrohttpd, which is loaded on first use.
#ifndef NINE_APPS_SERVER_MHD_H
#define NINE_APPS_SERVER_MHD_H

#include "host/os/lazy.h"

#include <microhttpd.h>

// clang-format off
#define MHD_FUNCTIONS(X)                                                          \
    X(MHD_start_daemon) X(MHD_quiesce_daemon) X(MHD_stop_daemon)                  \
    X(MHD_get_connection_info) X(MHD_get_connection_values_n)                     \
    X(MHD_lookup_connection_value) X(MHD_create_response_from_buffer)             \
    X(MHD_create_response_from_callback) X(MHD_add_response_header)               \
    X(MHD_queue_response) X(MHD_destroy_response)                                 \
    X(MHD_create_post_processor) X(MHD_post_process) X(MHD_destroy_post_processor)
// clang-format on
typedef struct {
    MHD_FUNCTIONS(LAZY_POINTER)
} mhd_functions;

#endif
