// Applies the encryption of an input to a PDF that is generated from that input.
#ifndef NINE_HOST_PDF_ENCRYPTION_H
#define NINE_HOST_PDF_ENCRYPTION_H

#include "core/base/error.h"
#include "host/image/encryption_info.h"

#include <stdio.h>

// Returns NINE_ERROR_PASSWORD if an output must be encrypted, but the caller's password opened no
// part of the input.
[[nodiscard]] nine_error encryption_check_writable(encryption_info encryption, error_info *error);

// Writes an unencrypted PDF to `stream`.
typedef nine_error pdf_generator(const void *context, FILE *stream, error_info *error);

// Runs `generate` and writes its PDF to `destination`, with AES-256 if `encryption` calls for it.
// The unencrypted PDF then exists only in memory. `password` becomes the user password if
// `encryption.requires_password` is set, and may otherwise be nullptr.
[[nodiscard]] nine_error pdf_generate_with_encryption(pdf_generator *generate, const void *context,
                                                      encryption_info encryption,
                                                      const char *password, FILE *destination,
                                                      error_info *error);

#endif
