// Removes digital signatures. Rewriting a PDF invalidates them, which viewers report as tampering.
#ifndef NINE_HOST_PDF_SIGNATURES_H
#define NINE_HOST_PDF_SIGNATURES_H

#include "host/pdf/editor.h"

constexpr char WARNING_SIGNATURE_REMOVED[] =
    "the copy has no digital signature: the marks would invalidate that of the original";

// Removes the signed signature fields with their widgets, and the permissions and validation data
// that depend on them. Unsigned fields are kept. Returns whether the document had a signature.
bool remove_signatures(const pdf_editor *editor);

#endif
