// The host table of the program and the library.
#include "host/host.h"

static const host_decoder_functions DECODER_FUNCTIONS = {
    .open_file = source_open_file,
    .open_descriptor = source_open_descriptor,
    .load_page = source_load_page,
    .read_page_words = source_read_page_words,
    .get_skipped_file_count = source_get_skipped_file_count,
    .get_encryption = source_get_encryption,
    .get_password = source_get_password,
};

static const host_caption_functions CAPTION_FUNCTIONS = {
    .open_recognizer = text_recognizer_open,
    .close_recognizer = text_recognizer_close,
};

static const host_output_functions OUTPUT_FUNCTIONS = {
    .encode_jpeg = encode_jpeg,
    .encode_png = encode_png,
    .encode_deflated = encode_deflated,
    .pdf_encode_image = pdf_encode_image,
    .pdf_encode_scan = pdf_encode_scan,
    .pdf_append_marks = pdf_append_marks,
    .pdf_write_scans = pdf_write_scans,
    .pdf_write_booklet = pdf_write_booklet,
    .pdf_generate_with_encryption = pdf_generate_with_encryption,
    .open_buffer = byte_buffer_open,
    .close_buffer = byte_buffer_close,
    .open_scratch_file = scratch_open,
    .read_scratch_file = scratch_read,
    .open_file = output_open,
    .commit_file = output_commit,
    .discard_file = output_discard,
    .write_file = output_write,
    .is_same_file = output_is_file,
};

const host_functions native_host = {
    .open_memory = source_open_memory,
    .close_input = source_close,
    .get_input_type = source_get_type,
    .get_page_count = source_get_page_count,
    .read_text = source_read_text,
    .open_classifier = classifier_open,
    .close_classifier = classifier_close,
    .decoders = &DECODER_FUNCTIONS,
    .captions = &CAPTION_FUNCTIONS,
    .output = &OUTPUT_FUNCTIONS,
};
