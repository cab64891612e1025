// Finds the command or option name that is closest to a mistyped one.
#ifndef NINE_APPS_CLI_SUGGESTION_H
#define NINE_APPS_CLI_SUGGESTION_H

typedef struct {
    const char *name; // nullptr until a name is close enough
    int distance;     // the edit distance; 1 if the typed text is a prefix of `name`
} suggestion;

// Stores `name` in `best`, which starts zeroed, if it is the closest to `typed` so far.
void suggestion_update(suggestion *best, const char *typed, const char *name);

#endif
