// Routes the parts of a multipart form to the file and field callbacks, and enforces their limits.
#include "apps/server/form.h"

#include "apps/server/boundary_filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_NAME_SIZE = 32;
constexpr int PARSER_BUFFER_SIZE = 4096; // must hold the longest header line of a part

typedef enum : uint8_t { PART_SKIPPED, PART_FIELD, PART_FILE } form_part_type;

struct form_parser {
    const mhd_functions *mhd;
    boundary_filter filter; // passes the body to `post_processor`
    struct MHD_PostProcessor *post_processor;
    form_handler handler;
    http_response *response;
    form_part_type part_type; // of the current part
    bool has_file, has_unnamed_part;
    int field_count;
    size_t value_size;
    char name[MAX_NAME_SIZE], value[MAX_FIELD_SIZE + 1]; // of the current field
};

static bool set_form_error_response(http_response *response, const char *cause)
{
    return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                              "the form %s: send one file, as curl -F file=@FILE does", cause);
}

// Returns false. Keeps a response that a callback has already set, since that names the cause.
static bool set_malformed_form_response(const form_parser *form)
{
    if (form->response->status)
        return false;
    return set_form_error_response(
        form->response, "is malformed or truncated, or continues after its closing boundary");
}

// Passes the current part to the handler, if it is an accepted field.
static bool flush_field(form_parser *form)
{
    if (form->part_type != PART_FIELD)
        return true;
    form->value[form->value_size] = '\0';
    return form->handler.set_field(form->handler.context, (http_parameter){form->name, form->value},
                                   form->response);
}

// libmicrohttpd gives a nullptr `name` unless the name is quoted. Some clients, such as .NET's, do
// not quote it, so a part without a name counts as the file.
static bool begin_part(form_parser *form, const char *name, const char *filename)
{
    if (!flush_field(form))
        return false;
    if (!name || filename || strcasecmp(name, "file") == 0) {
        form->has_unnamed_part |= !name;
        if (form->has_file)
            return set_form_error_response(form->response,
                                           form->has_unnamed_part
                                               ? "has a part without a name in double quotes"
                                               : "has several files");
        form->has_file = true;
        form->part_type = PART_FILE;
        return true;
    }
    if (++form->field_count > MAX_PARAMETERS)
        return set_form_error_response(form->response, "has too many fields");
    form->part_type =
        form->handler.accepts_field(form->handler.context, name) ? PART_FIELD : PART_SKIPPED;
    form->value_size = 0;
    snprintf(form->name, sizeof form->name, "%s", name);
    return true;
}

static bool append_field_value(form_parser *form, const char *bytes, size_t size)
{
    if (size > MAX_FIELD_SIZE - form->value_size)
        return set_field_too_large_response(form->response, form->name);
    if (memchr(bytes, '\0', size))
        return set_nul_byte_response(form->response, form->name);
    memcpy(form->value + form->value_size, bytes, size);
    form->value_size += size;
    return true;
}

static enum MHD_Result handle_part_data(void *context, enum MHD_ValueKind, const char *name,
                                        const char *filename,
                                        [[maybe_unused]] const char *content_type,
                                        [[maybe_unused]] const char *transfer_encoding,
                                        const char *bytes, uint64_t offset, size_t size)
{
    form_parser *form = context;
    if (size == 0) // a browser also submits empty inputs, including file inputs
        return MHD_YES;
    bool is_accepted = offset > 0 || begin_part(form, name, filename);
    if (is_accepted && form->part_type == PART_FILE)
        is_accepted = form->handler.append_file(form->handler.context, bytes, size, form->response);
    if (is_accepted && form->part_type == PART_FIELD)
        is_accepted = append_field_value(form, bytes, size);
    return is_accepted ? MHD_YES : MHD_NO;
}

static bool run_post_processor(void *context, const char *bytes, size_t size)
{
    const form_parser *form = context;
    return form->mhd->MHD_post_process(form->post_processor, bytes, size) == MHD_YES;
}

form_parser *form_new(const mhd_functions *mhd, struct MHD_Connection *connection,
                      const char *content_type, form_handler handler, http_response *response)
{
    form_parser *form = calloc(1, sizeof *form);
    if (!form) {
        set_out_of_memory_response(response);
        return nullptr;
    }
    form->mhd = mhd;
    form->handler = handler;
    form->response = response;
    if (!boundary_filter_init(&form->filter, content_type, run_post_processor, form))
        set_form_error_response(response, "has no valid boundary in its Content-Type");
    else if (!(form->post_processor = mhd->MHD_create_post_processor(connection, PARSER_BUFFER_SIZE,
                                                                     handle_part_data, form)))
        set_out_of_memory_response(response);
    else
        return form;
    free(form);
    return nullptr;
}

bool form_append(form_parser *form, const char *bytes, size_t size)
{
    if (boundary_filter_write(&form->filter, bytes, size))
        return true;
    return set_malformed_form_response(form);
}

bool form_finish(form_parser *form)
{
    if (!boundary_filter_flush(&form->filter))
        return set_malformed_form_response(form);
    const bool is_complete = form->mhd->MHD_destroy_post_processor(form->post_processor) == MHD_YES;
    form->post_processor = nullptr;
    if (!is_complete)
        return set_malformed_form_response(form);
    if (!form->has_file)
        return set_form_error_response(
            form->response,
            "has no file or an empty one, or lacks the boundary that its Content-Type names");
    return flush_field(form);
}

void form_free(form_parser *form)
{
    if (form && form->post_processor)
        form->mhd->MHD_destroy_post_processor(form->post_processor);
    free(form);
}
