// Whether and how an input is encrypted.
#ifndef NINE_HOST_IMAGE_ENCRYPTION_INFO_H
#define NINE_HOST_IMAGE_ENCRYPTION_INFO_H

#include <stdint.h>

// The operations that an encrypted PDF can allow or deny, as bit flags.
typedef enum : uint8_t {
    PERMISSION_ACCESSIBILITY = 1 << 0,
    PERMISSION_EXTRACT = 1 << 1,
    PERMISSION_ASSEMBLE = 1 << 2,
    PERMISSION_ANNOTATE = 1 << 3,
    PERMISSION_FILL_FORMS = 1 << 4,
    PERMISSION_MODIFY = 1 << 5,
    PERMISSION_PRINT = 1 << 6,
    PERMISSION_PRINT_HIGH_RESOLUTION = 1 << 7,
    ALL_PERMISSIONS = (1 << 8) - 1
} pdf_permission;

// All zero for an unencrypted input.
typedef struct {
    bool is_encrypted;           // also true for a PDF that has only an owner password
    bool requires_password;      // some content was decrypted with the caller's password
    bool has_undecrypted_member; // a ZIP has a PDF that the caller's password does not open
    unsigned denied_permissions; // pdf_permission flags
} encryption_info;

// Makes `total` at least as strict as `part`.
static inline void encryption_merge(encryption_info *total, encryption_info part)
{
    total->is_encrypted |= part.is_encrypted;
    total->requires_password |= part.requires_password;
    total->has_undecrypted_member |= part.has_undecrypted_member;
    total->denied_permissions |= part.denied_permissions;
}

#endif
