// Encrypts a generated PDF according to the encryption of its input.
#include "host/pdf/encryption.h"

#include "host/os/scratch.h"
#include "host/pdf/editor.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Viewers truncate an AES-256 password to 127 bytes; libqpdf does so only when it reads.
constexpr int MAX_PASSWORD_BYTES = 127;
constexpr int RANDOM_PASSWORD_BYTES = 32;

nine_error encryption_check_writable(encryption_info encryption, error_info *error)
{
    // `batch` may have cached the member's puzzles in an earlier run that had the password.
    if (encryption.has_undecrypted_member && !encryption.requires_password)
        return set_error(
            error, NINE_ERROR_PASSWORD,
            "a PDF in the ZIP is encrypted, so the output must be too: give its password "
            "with --password");
    return NINE_OK;
}

[[nodiscard]] static nine_error generate_random_password(char password[RANDOM_PASSWORD_BYTES + 1],
                                                         error_info *error)
{
    if (getentropy(password, RANDOM_PASSWORD_BYTES) != 0)
        return set_error(error, NINE_ERROR_WRITE, "cannot generate an owner password: %s",
                         strerror(errno));
    for (int i = 0; i < RANDOM_PASSWORD_BYTES; i++)
        password[i] = (char)('0' + (password[i] & 0x3F));
    password[RANDOM_PASSWORD_BYTES] = '\0';
    return NINE_OK;
}

// The owner password lifts all restrictions, so if there are any, it is random and is discarded.
[[nodiscard]] static nine_error encrypt_file(FILE *plaintext, encryption_info encryption,
                                             const char *password, FILE *ciphertext,
                                             error_info *error)
{
    char user_password[MAX_PASSWORD_BYTES + 1], random_password[RANDOM_PASSWORD_BYTES + 1];
    snprintf(user_password, sizeof user_password, "%s",
             encryption.requires_password ? password : "");
    const encryption_parameters parameters = {
        .user_password = user_password,
        .owner_password =
            *user_password && !encryption.denied_permissions ? user_password : random_password,
        .permissions = ALL_PERMISSIONS & ~encryption.denied_permissions};
    if (fflush(plaintext) != 0 || ferror(plaintext))
        return set_allocation_error(error, 0, "a copy of the PDF to encrypt");
    const nine_error error_code = generate_random_password(random_password, error);
    return error_code ? error_code
                      : pdf_encrypt(fileno(plaintext), &parameters, fileno(ciphertext), error);
}

// Write errors remain in the error indicator of `destination`, as with any generator.
[[nodiscard]] static nine_error copy_stream(FILE *input, FILE *destination, error_info *error)
{
    char buffer[BUFSIZ];
    for (size_t size; !feof(input) && !ferror(input);)
        if ((size = fread(buffer, 1, sizeof buffer, input)))
            fwrite(buffer, 1, size, destination);
    return ferror(input) ? set_allocation_error(error, 0, "a copy of the PDF to encrypt") : NINE_OK;
}

nine_error pdf_generate_with_encryption(pdf_generator *generate, const void *context,
                                        encryption_info encryption, const char *password,
                                        FILE *destination, error_info *error)
{
    nine_error error_code = encryption_check_writable(encryption, error);
    if (error_code)
        return error_code;
    if (!encryption.is_encrypted)
        return generate(context, destination, error);
    // libqpdf needs seekable files, and `destination` may be a pipe or a memory stream.
    FILE *plaintext = scratch_open(), *ciphertext = scratch_open();
    error_code = plaintext && ciphertext
                     ? generate(context, plaintext, error)
                     : set_allocation_error(error, 0, "a copy of the PDF to encrypt");
    if (!error_code)
        error_code = encrypt_file(plaintext, encryption, password, ciphertext, error);
    if (plaintext)
        fclose(plaintext);
    if (!error_code)
        error_code = copy_stream(ciphertext, destination, error);
    if (ciphertext)
        fclose(ciphertext);
    return error_code;
}
