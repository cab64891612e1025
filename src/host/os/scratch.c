// Anonymous in-memory files, created with memfd_create().
#include "host/os/scratch.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

FILE *scratch_open(void)
{
    int descriptor = memfd_create("ninesight", MFD_CLOEXEC);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w+b") : nullptr;
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

bool scratch_read(FILE *stream, char **bytes, size_t *size)
{
    long length = fflush(stream) == 0 && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    char *contents =
        length > 0 && fseek(stream, 0, SEEK_SET) == 0 ? malloc((size_t)length) : nullptr;
    if (!contents || ferror(stream) || fread(contents, (size_t)length, 1, stream) != 1) {
        free(contents);
        return false;
    }
    *bytes = contents;
    *size = (size_t)length;
    return true;
}
