// Detects the input paths that directories and archives skip.
#ifndef NINE_BASE_HIDDEN_PATH_H
#define NINE_BASE_HIDDEN_PATH_H

// Returns whether a component of `path` is __MACOSX, or begins with a dot and is not "." or "..".
bool is_hidden_path(const char *path);

#endif
