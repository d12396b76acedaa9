// Keys for laws and claims: hashes of a spelling that variants share. Books store them, so the
// spelling is part of the book's format.
#include "language/algebra/law.h"

#include <xxhash.h>

enum {
  SHORT_LAW = 256
}; // bytes and variables that fit on the stack

typedef struct {
  const Signature *signature;
  Buffer bytes;
  uint32_t *order; // one more than each variable's rank by first appearance
  uint32_t seen;
} Spelling;

static void spell_term(Spelling *spelling, const Term *term) {
  if (term->is_variable) {
    if (!spelling->order[term->index])
      spelling->order[term->index] = ++spelling->seen;
    buffer_add_byte(&spelling->bytes, '\0');
    buffer_add_integer(&spelling->bytes, spelling->order[term->index]);
  } else {
    buffer_add_string(&spelling->bytes, spelling->signature->items[term->index].name);
  }
  buffer_add_byte(&spelling->bytes, '(');
  for (uint32_t i = 0; i < term->arity; i++)
    spell_term(spelling, term->arguments[i]);
  buffer_add_byte(&spelling->bytes, ')');
}

static ClaimKey hash(const void *bytes, size_t size) {
  const XXH128_hash_t digest = XXH3_128bits(bytes, size);
  return (ClaimKey){digest.low64, digest.high64};
}

static ClaimKey oriented_key(const Signature *signature, const Law *law, Equation conclusion) {
  Arena spill = {};
  char bytes[SHORT_LAW];
  uint32_t order[SHORT_LAW];
  Spelling spelling = {signature, {&spill, bytes, 0, sizeof bytes}, order, 0};
  if (law->variable_count > SHORT_LAW)
    spelling.order = NEW_ARRAY(&spill, uint32_t, law->variable_count);
  memset(spelling.order, 0, law->variable_count * sizeof *order);
  for (uint32_t i = 0; i < law->premise_count; i++) {
    spell_term(&spelling, law->premises[i].left);
    spell_term(&spelling, law->premises[i].right);
  }
  buffer_add_byte(&spelling.bytes, '>');
  if (conclusion.left) {
    spell_term(&spelling, conclusion.left);
    spell_term(&spelling, conclusion.right);
  }
  const ClaimKey key = hash(spelling.bytes.data, spelling.bytes.size);
  arena_free(&spill);
  return key;
}

ClaimKey law_key(const Signature *signature, const Law *law) {
  const Equation swapped = {law->conclusion.right, law->conclusion.left};
  const ClaimKey one = oriented_key(signature, law, law->conclusion);
  const ClaimKey other = oriented_key(signature, law, swapped);
  return one.low < other.low ? one : other;
}

ClaimKey claim_key(const Claim *claim, size_t goal) {
  // A sum does not depend on the order of the hypotheses.
  ClaimKey parts[2] = {law_key(claim->signature, &claim->goals[goal])};
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const ClaimKey key = law_key(claim->signature, &claim->hypotheses[i]);
    parts[1].low += key.low;
    parts[1].high += key.high;
  }
  return hash(parts, sizeof parts);
}
