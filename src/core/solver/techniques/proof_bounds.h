// Lower bounds on the lengths of chains, which let the exact search skip most assumptions.
#ifndef NINE_SOLVER_TECHNIQUES_PROOF_BOUNDS_H
#define NINE_SOLVER_TECHNIQUES_PROOF_BOUNDS_H

#include "core/solver/techniques/implications.h"

typedef enum : uint8_t {
    PROOF_BY_CHAIN, // the assumption implies its own negation
    PROOF_BY_CASES, // it eliminates all candidates of a cell, or of a digit in a unit
    PROOF_BY_NET,   // it implies a literal and its negation, with DYNAMIC_LINKS
} proof_type;

// A false literal that a proof may refute.
typedef struct {
    int16_t literal;
    int16_t min_literal_count; // of such a proof; LITERAL_COUNT if there is none
} bounded_assumption;

// Raises the `min_literal_count` of `assumptions` for proofs of `type` under `link_flags`. There
// must be one assumption for each candidate of the digits that the proofs use. The bounds of the
// shortest proofs are nearly always exact. It does nothing for nets, or for very many candidates.
void compute_proof_bounds(const candidate_grid *grid, proof_type type, int link_flags,
                          bounded_assumption assumptions[], int count);

#endif
