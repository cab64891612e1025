// Lazy loading of shared libraries with dlopen().
#include "host/os/lazy.h"

#include "host/os/memory.h"

#include <dlfcn.h>
#include <string.h>

// The address space that the largest library, Tesseract, needs for itself, its dependencies and its
// first model.
constexpr int LIBRARY_LOAD_MEGABYTES = 80;

nine_error lazy_load(const char *soname, const char *const names[], void *functions,
                     error_info *error)
{
    void *library = dlopen(soname, RTLD_LAZY | RTLD_NODELETE | RTLD_NOLOAD);
    if (!library && require_memory(LIBRARY_LOAD_MEGABYTES, error))
        return NINE_ERROR_MEMORY;
    if (!library)
        library = dlopen(soname, RTLD_LAZY | RTLD_NODELETE);
    if (!library)
        return set_error(error, NINE_ERROR_MISSING, "cannot load %s: install its package (%s)",
                         soname, dlerror());
    nine_error error_code = NINE_OK;
    for (size_t i = 0; names[i] && !error_code; i++) {
        void *function = dlsym(library, names[i]);
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
        if (!function)
            error_code = set_error(error, NINE_ERROR_MISSING,
                                   "%s is too old: it does not export %s", soname, names[i]);
    }
    dlclose(library);
    return error_code;
}
