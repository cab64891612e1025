// Maps classes to digits, and selects an alphabet by maximum likelihood.
#include "core/recognition/alphabet.h"

#include "core/recognition/evidence.h"

#include <math.h>
#include <stdio.h>

// The network cannot distinguish 0 from O or 1 from I, so each pair is summed. No alphabet has both
// members of a pair.
float get_symbol_probability(const class_probabilities *probabilities, symbol_alphabet alphabet,
                             int digit)
{
    const int letter = digit - alphabet.number_count - 1; // 0 for A; negative for a number
    const int number = alphabet.first_number + digit - 1;
    if (letter < 0 ? number == 0 : letter == 'O' - 'A')
        return get_number_probability(probabilities, 0) +
               probabilities->values[CLASS_UPPERCASE + 'O' - 'A'];
    if (letter < 0 ? number == 1 : letter == 'I' - 'A')
        return get_number_probability(probabilities, 1) +
               probabilities->values[CLASS_UPPERCASE + 'I' - 'A'];
    if (letter < 0)
        return get_number_probability(probabilities, number);
    return probabilities->values[CLASS_UPPERCASE + letter] +
           (letter < LOWERCASE_CLASS_COUNT ? probabilities->values[CLASS_LOWERCASE + letter] : 0);
}

static bool is_in_alphabet(int class_index, symbol_alphabet alphabet, int size)
{
    class_probabilities one_hot = {};
    one_hot.values[class_index] = 1;
    for (int digit = 1; digit <= size; digit++)
        if (get_symbol_probability(&one_hot, alphabet, digit) > 0)
            return true;
    return false;
}

invalid_symbol find_invalid_symbol(const class_probabilities *probabilities,
                                   symbol_alphabet alphabet, int size)
{
    invalid_symbol symbol = {probabilities->values[CLASS_OUT_OF_CLASS], "?"};
    int best = CLASS_OUT_OF_CLASS;
    for (int i = CLASS_PRINTED; i < CLASS_NOTES; i++) {
        if ((i > CLASS_HANDWRITTEN && i < CLASS_UPPERCASE) || is_in_alphabet(i, alphabet, size))
            continue;
        // A large grid has no second network to confirm that a g is not a 9.
        if (size > CLASSIC_SIZE && i == CLASS_LOWERCASE + 'g' - 'a')
            continue;
        symbol.probability += probabilities->values[i];
        best = probabilities->values[i] > probabilities->values[best] ? i : best;
    }
    if (best == CLASS_UPPERCASE + 'O' - 'A')
        best = CLASS_PRINTED;
    if (best < CLASS_UPPERCASE)
        snprintf(symbol.text, sizeof symbol.text, "%u", (unsigned)(best - CLASS_PRINTED) % 100);
    else if (best < CLASS_NOTES)
        symbol.text[0] = (char)(best < CLASS_LOWERCASE ? 'A' + best - CLASS_UPPERCASE
                                                       : 'a' + best - CLASS_LOWERCASE);
    return symbol;
}

// Any cell may be misclassified, so none can rule out an alphabet.
static float compute_log_likelihood(symbol_alphabet alphabet, int size,
                                    const class_probabilities cells[])
{
    float sum = 0;
    for (const class_probabilities *probabilities = cells; probabilities < cells + size * size;
         probabilities++) {
        float likelihood = 1 - HIGH_CONFIDENCE + probabilities->values[CLASS_EMPTY] +
                           probabilities->values[CLASS_NOTES];
        for (int digit = 1; digit <= size; digit++)
            likelihood += get_symbol_probability(probabilities, alphabet, digit);
        sum += logf(likelihood);
    }
    return sum;
}

symbol_alphabet select_alphabet(int size, const class_probabilities cells[])
{
    static const symbol_alphabet alternatives[] = {
        {0, 10, false},       // 0 to 9, then letters
        {1, MAX_SIZE, false}, // numbers from 1
        {0, MAX_SIZE, false}, // numbers from 0
        {0, 0, false},        // letters only
    };
    symbol_alphabet best_alphabet = DEFAULT_ALPHABET;
    // The default is as probable as all the others together, so it is selected if no cell
    // distinguishes them, as when neither a 0 nor a G occurs.
    const size_t count = sizeof alternatives / sizeof *alternatives;
    float best_score = compute_log_likelihood(best_alphabet, size, cells) + logf((float)count);
    for (size_t i = 0; i < count; i++) {
        const float score = compute_log_likelihood(alternatives[i], size, cells);
        if (score > best_score)
            best_score = score, best_alphabet = alternatives[i];
    }
    float lowercase_excess = 0;
    for (const class_probabilities *probabilities = cells; probabilities < cells + size * size;
         probabilities++)
        lowercase_excess +=
            sum_class_probabilities(probabilities, CLASS_LOWERCASE, CLASS_NOTES - 1) -
            sum_class_probabilities(probabilities, CLASS_UPPERCASE, CLASS_LOWERCASE - 1);
    best_alphabet.is_lowercase = lowercase_excess > 0;
    return best_alphabet;
}

symbol_set alphabet_get_symbols(symbol_alphabet alphabet, int size)
{
    const bool is_default =
        alphabet.first_number == 1 &&
        (size <= CLASSIC_SIZE || (alphabet.number_count == CLASSIC_SIZE && !alphabet.is_lowercase));
    symbol_set symbols = {.count = is_default ? 0 : size};
    for (int i = 0; i < symbols.count; i++)
        if (i < alphabet.number_count)
            snprintf(symbols.text[i], SYMBOL_SIZE, "%d", alphabet.first_number + i);
        else
            symbols.text[i][0] =
                (char)((alphabet.is_lowercase ? 'a' : 'A') + i - alphabet.number_count);
    return symbols;
}
