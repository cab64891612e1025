// A tokenizer for the content streams of PDF pages.
#ifndef NINE_RENDER_PDF_TOKENS_H
#define NINE_RENDER_PDF_TOKENS_H

bool is_content_space(unsigned char character);

// Returns the address after the token at `cursor`, and at most `end`. A string, a comment and the
// data of an inline image are one token each, and so is each whitespace character.
const unsigned char *skip_content_token(const unsigned char *cursor, const unsigned char *end);

#endif
