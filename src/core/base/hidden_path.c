// Detects the paths of hidden files and of macOS metadata.
#include "core/base/hidden_path.h"

#include <string.h>

bool is_hidden_path(const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const bool is_dot_entry = length <= 2 && strspn(path, ".") == length;
        if ((*path == '.' && !is_dot_entry) ||
            (length == strlen("__MACOSX") && !memcmp(path, "__MACOSX", length)))
            return true;
    }
    return false;
}
