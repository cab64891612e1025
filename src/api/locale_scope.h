// Runs a public function in the C locale. The caller's locale would otherwise affect number
// formatting and parsing, case conversion and error messages, in dependencies such as libqpdf too.
// uselocale() changes only the calling thread.
#ifndef NINE_API_LOCALE_SCOPE_H
#define NINE_API_LOCALE_SCOPE_H

#include <locale.h>

typedef struct {
    locale_t c_locale, previous_locale;
    locale_t *caller_locale; // set only in the outermost scope of a reader
} locale_scope;

// newlocale() cannot fail here: for "C", glibc and musl return a static object.
static inline locale_scope locale_scope_enter(locale_t *caller_locale)
{
    locale_scope scope = {.c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    scope.previous_locale = uselocale(scope.c_locale);
    if (caller_locale && !*caller_locale) {
        scope.caller_locale = caller_locale;
        *caller_locale = scope.previous_locale;
    }
    return scope;
}

static inline void locale_scope_exit(const locale_scope *scope)
{
    if (scope->caller_locale)
        *scope->caller_locale = (locale_t)0;
    uselocale(scope->previous_locale);
    freelocale(scope->c_locale);
}

// Selects the C locale until the enclosing block exits. Unless `caller_locale` is nullptr, it
// receives the locale in which the caller's callbacks must run.
#define USE_C_LOCALE(caller_locale)                                         \
    [[gnu::cleanup(locale_scope_exit)]] const locale_scope c_locale_scope = \
        locale_scope_enter(caller_locale)

// The same for a function that takes `reader`, and so may call its stage callback.
#define USE_C_LOCALE_FOR(reader) USE_C_LOCALE(&(reader)->callback.caller_locale)

#endif
