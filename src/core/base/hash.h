// A non-cryptographic hash of a sequence of integers.
#ifndef NINE_BASE_HASH_H
#define NINE_BASE_HASH_H

#include <stdint.h>

constexpr uint64_t INITIAL_HASH = 0xCBF29CE484222325ULL;

// One step of FNV-1a, with a shift that mixes the high bits into the low ones.
static inline uint64_t extend_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x100000001B3ULL;
    return hash ^ hash >> 29;
}

#endif
