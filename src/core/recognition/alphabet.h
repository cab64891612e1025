// Determines the symbols that a grid uses for its digits, and names any other symbol.
#ifndef NINE_RECOGNITION_ALPHABET_H
#define NINE_RECOGNITION_ALPHABET_H

#include "core/puzzle/spec.h"
#include "core/recognition/classifier.h"

// The symbols for the digits 1, 2, 3 and so on: consecutive numbers, and then letters from A.
typedef struct {
    int first_number; // 0 or 1
    int number_count; // how many of the symbols are numbers
    bool is_lowercase;
} symbol_alphabet;

static const symbol_alphabet DEFAULT_ALPHABET = {1, CLASSIC_SIZE, false}; // 1 to 9, then A to G

// Returns the probability of the symbol that represents `digit` in `alphabet`, where `digit` is
// from 1 to the grid's size.
float get_symbol_probability(const class_probabilities *probabilities, symbol_alphabet alphabet,
                             int digit);

// A printed sign that is not in a grid's alphabet.
typedef struct {
    float probability; // of any such sign
    char text[3];      // such as "0", "A" or "17"; "?" for a sign that has no class
} invalid_symbol;

// Returns the most probable sign other than the first `size` symbols of `alphabet`, from the
// `probabilities` of NETWORK_SYMBOLS.
invalid_symbol find_invalid_symbol(const class_probabilities *probabilities,
                                   symbol_alphabet alphabet, int size);

// Returns the alphabet with the maximum likelihood for the `size` * `size` items of `cells`.
symbol_alphabet select_alphabet(int size, const class_probabilities cells[]);

// Returns the first `size` symbols as text, or an empty set if they are those of DEFAULT_ALPHABET.
symbol_set alphabet_get_symbols(symbol_alphabet alphabet, int size);

#endif
