// Loads a large shared library on first use, so that commands that do not need it start faster.
//
//     #define HEIF_FUNCTIONS(X) X(heif_init) X(heif_context_alloc)
//     typedef struct { HEIF_FUNCTIONS(LAZY_POINTER) } heif_functions;
//     static const char *const names[] = {HEIF_FUNCTIONS(LAZY_NAME) nullptr};
//     heif_functions heif;
//     nine_error error_code = lazy_load(SONAME_HEIF, names, &heif, error);
//
// src/build.mk defines each SONAME_ macro from the library that matches the installed headers.
#ifndef NINE_HOST_OS_LAZY_H
#define NINE_HOST_OS_LAZY_H

#include "core/base/error.h"

#define LAZY_POINTER(function) typeof(function) *(function);
#define LAZY_NAME(function) #function,

// Loads the library `soname` and resolves `names`, a nullptr-terminated list, into `functions`, a
// struct with one function pointer for each name, in the same order. The library is never unloaded.
// Returns NINE_ERROR_MISSING if the library or a function is absent, or NINE_ERROR_MEMORY.
[[nodiscard]] nine_error lazy_load(const char *soname, const char *const names[], void *functions,
                                   error_info *error);

#endif
