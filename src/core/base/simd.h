// Function attributes for selecting SIMD code at run time.
#ifndef NINE_BASE_SIMD_H
#define NINE_BASE_SIMD_H

// Compiles a function for both AVX2 and baseline x86-64; the dynamic loader selects one. It is
// disabled under ThreadSanitizer, because the resolver runs before that runtime is initialized.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define VECTORIZED [[gnu::target_clones("avx2", "default")]]
#else
#define VECTORIZED
#endif

// For the callees of a VECTORIZED function, which use AVX2 only if they are inlined into it.
#define ALWAYS_INLINE [[gnu::always_inline]] static inline

#endif
