// Counting lemmas up to renaming.
#include "engine/advice/motif.h"

#include "engine/advice/proposal.h"
#include "language/algebra/codec.h"
#include "language/algebra/notation.h"

enum {
  LARGEST_MOTIF = 16, // symbols and variables
  LEAST_PROOFS = 3,
};

void motifs_observe(void *motifs, const Certificate *certificate, const Proof *proof) {
  Motifs *it = motifs;
  for (const Lemma *lemma = proof->lemmas; lemma && lemma < proof->lemmas + proof->lemma_count;
       lemma++) {
    if (!law_is_equation(&lemma->law) || law_size(&lemma->law) > LARGEST_MOTIF)
      continue;
    const ClaimKey key = law_key(certificate->claim.signature, &lemma->law);
    MapValue *place = map_insert(it->arena, &it->places, KEY_OF(key), NULL);
    if (!place->number) {
      vec_push(it->arena, &it->list, (Motif){.law = law_copy(it->arena, &lemma->law)});
      place->number = it->list.count;
    }
    it->list.items[place->number - 1].proofs++;
  }
}

static int by_proofs(const void *a, const void *b) {
  const size_t left = ((const Motif *)a)->proofs, right = ((const Motif *)b)->proofs;
  return (left < right) - (left > right);
}

static bool generalises(const Law *general, Equation special) {
  const Term *values[LARGEST_MOTIF] = {};
  return general->variable_count <= LARGEST_MOTIF &&
         term_match(general->conclusion.left, special.left, values) &&
         term_match(general->conclusion.right, special.right, values);
}

static size_t instances_of(const Motifs *motifs, const Motif *schema) {
  size_t count = 0;
  VEC_EACH (motif, motifs->list) {
    const Equation sides = motif->law.conclusion;
    count += motif != schema && motif->proofs >= LEAST_PROOFS &&
             (generalises(&schema->law, sides) ||
              generalises(&schema->law, (Equation){sides.right, sides.left}));
  }
  return count;
}

Json motifs_propose(Book *book, Motifs *motifs, size_t most) {
  Arena *arena = motifs->arena;
  Json proposals = json_array();
  vec_sort(&motifs->list, by_proofs);
  VEC_EACH (motif, motifs->list) {
    if (proposals.count == most || motif->proofs < LEAST_PROOFS)
      break;
    const Text law = law_text(arena, &magma_signature, &motif->law);
    const size_t instances = instances_of(motifs, motif);
    Json fields = json_object();
    json_set(arena, &fields, "motif", law_to_json(arena, &motif->law));
    json_set(arena, &fields, "proofs", json_integer(arena, (int64_t)motif->proofs));
    json_set(arena, &fields, "instances", json_integer(arena, (int64_t)instances));
    const Text summary =
        text_format(arena, "%s is a lemma of %zu proofs, and the schema of %zu other motif%s.",
                    law.data, motif->proofs, instances, plural(instances));
    json_push(arena, &proposals, proposal_offer(book, arena, "motif", law, summary, fields));
  }
  return proposals;
}

static void count_citations(Chain chain, size_t *counts) {
  for (const Step *step = chain.steps; step && step < chain.steps + chain.count; step++) {
    if (step->cites == CITES_LEMMA)
      counts[step->index]++;
    for (uint32_t i = 0; i < step->premise_count; i++)
      count_citations(step->premises[i], counts);
  }
}

size_t *proof_citations(Arena *arena, const Proof *proof) {
  size_t *counts = NEW_ARRAY(arena, size_t, proof->lemma_count);
  for (size_t i = 0; i < proof->lemma_count; i++)
    count_citations(proof->lemmas[i].chain, counts);
  count_citations(proof->goals[0], counts);
  return counts;
}
