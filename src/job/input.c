// Queries on the input that a reader has open.
#include "job/input.h"

#include "job/reader_state.h"

// Returns nullptr for the caller's pixels, and on a host that reads only text.
static const host_decoder_functions *get_decoders(const nine_reader *reader)
{
    return reader->input ? reader->host->decoders : nullptr;
}

nine_input reader_get_input_type(const nine_reader *reader)
{
    return reader->input ? reader->host->get_input_type(reader->input) : NINE_INPUT_PICTURE;
}

int reader_get_skipped_file_count(const nine_reader *reader)
{
    const host_decoder_functions *decoders = get_decoders(reader);
    return decoders ? decoders->get_skipped_file_count(reader->input) : 0;
}

encryption_info reader_get_encryption(const nine_reader *reader)
{
    const host_decoder_functions *decoders = get_decoders(reader);
    return decoders ? decoders->get_encryption(reader->input) : (encryption_info){};
}

const char *reader_get_input_password(const nine_reader *reader)
{
    const host_decoder_functions *decoders = get_decoders(reader);
    return decoders ? decoders->get_password(reader->input) : nullptr;
}

nine_error reader_decode_page(nine_reader *reader, int page_number, load_purpose purpose,
                              loaded_page *page)
{
    return reader->host->decoders->load_page(reader->input, page_number, purpose, page,
                                             &reader->error);
}

nine_error reader_get_text_page(nine_reader *reader, int page_number, text_page *page)
{
    const loaded_page *loaded = &reader->loaded;
    *page = (text_page){&loaded->image, loaded->scale, &reader->words, loaded->is_scan};
    if (!get_decoders(reader) || reader->words_page_number == page_number)
        return NINE_OK;
    reader->words.count = 0;
    const nine_error error_code = get_decoders(reader)->read_page_words(
        reader->input, page_number, &reader->words, &reader->error);
    reader->words_page_number = error_code ? 0 : page_number;
    return error_code;
}
