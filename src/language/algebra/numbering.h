// The Equational Theories Project's numbers for magma laws, computed by enumeration.
#pragma once

#include "language/algebra/law.h"

// A law's order is its count of operations. Numbers reach up to this order.
enum {
  LARGEST_NUMBERED_ORDER = 7
};

typedef VEC(Law) Laws;

// Recognises `43`, `E43`, `Eq43` and `Equation43`.
bool law_number_read(Text text, int64_t *number);
// The law with this number, over the given binary symbol. False if there is none.
bool law_numbered(Arena *arena, uint32_t symbol, int64_t number, Law *law);
// The number of the law or of its variant, or 0 if it has none.
int64_t law_number(const Signature *signature, const Law *law);
// Every law up to that order, over magma_signature. Item i is law i + 1.
Laws laws_up_to_order(Arena *arena, int order);
