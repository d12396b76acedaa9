// The certificate that goals follow from the hypotheses, and how it is narrowed and mirrored.
#include "language/certificate/proof_forms.h"

const void *proof_narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                         size_t count) {
  const Proof *proof = certificate->body;
  Chain *kept = NEW_ARRAY(arena, Chain, count);
  for (size_t i = 0; i < count; i++)
    kept[i] = proof->goals[goals[i]];
  return proof_prune(arena, &(Proof){proof->lemmas, proof->lemma_count, kept}, count);
}

typedef struct {
  Arena *arena;
  const Certificate *certificate;
  const Law *shown;
} Mirror;

// A path is mirrored along the term that it enters, which gives the arities.
static const uint32_t *mirror_path(Arena *arena, const Step *step, const Term *term) {
  uint32_t *path = NEW_ARRAY(arena, uint32_t, step->path_length);
  for (uint32_t i = 0; term && i < step->path_length && step->path[i] < term->arity; i++) {
    path[i] = term->arity - 1 - step->path[i];
    term = term->arguments[step->path[i]];
  }
  return path;
}

// A chain that is not valid gives one that is not valid either.
static Chain mirror_chain(const Mirror *mirror, const Term *term, Chain chain) {
  Arena *arena = mirror->arena;
  const Proof *proof = mirror->certificate->body;
  Step *images = arena_copy(arena, chain.steps, chain.count * sizeof *images);
  for (uint32_t i = 0; i < chain.count; i++) {
    const Step *step = &chain.steps[i];
    Law cited;
    if (!step_cited_law(mirror->certificate, proof->lemma_count, mirror->shown, step, &cited))
      break;
    const Term **values = NEW_ARRAY(arena, const Term *, step->value_count);
    for (uint32_t j = 0; j < step->value_count; j++)
      values[j] = term_mirror(arena, step->values[j]);
    Chain *premises = NEW_ARRAY(arena, Chain, step->premise_count);
    for (uint32_t j = 0; j < step->premise_count; j++)
      premises[j] = mirror_chain(mirror, step_instance(arena, step, cited.premises[j]).left,
                                 step->premises[j]);
    images[i].values = values;
    images[i].premises = premises;
    images[i].path = mirror_path(arena, step, term);
    term = term && !law_is_denial(&cited) ? step_apply(arena, step, cited.conclusion, term) : NULL;
  }
  return (Chain){images, chain.count};
}

static Lemma mirror_lemma(Arena *arena, const Certificate *certificate, const Lemma *lemma) {
  Lemma image = {.law = law_mirror(arena, &lemma->law),
                 .chain = mirror_chain(&(Mirror){arena, certificate, &lemma->law},
                                       lemma_chain_ends(arena, lemma).left, lemma->chain)};
  if (lemma->inversion) {
    const Inversion inversion = {term_mirror(arena, lemma->inversion->outer),
                                 term_mirror(arena, lemma->inversion->inner),
                                 lemma->inversion->variable};
    image.inversion = arena_copy(arena, &inversion, sizeof inversion);
  }
  return image;
}

const void *proof_mirror(Arena *arena, const Certificate *certificate) {
  const Proof *proof = certificate->body;
  const Claim *claim = &certificate->claim;
  Lemma *lemmas = NEW_ARRAY(arena, Lemma, proof->lemma_count);
  for (size_t i = 0; i < proof->lemma_count; i++)
    lemmas[i] = mirror_lemma(arena, certificate, &proof->lemmas[i]);
  Chain *goals = NEW_ARRAY(arena, Chain, claim->goal_count);
  for (size_t i = 0; i < claim->goal_count; i++)
    goals[i] = mirror_chain(&(Mirror){arena, certificate, &claim->goals[i]},
                            claim->goals[i].conclusion.left, proof->goals[i]);
  return arena_copy(arena, &(Proof){lemmas, proof->lemma_count, goals}, sizeof(Proof));
}

const CertificateKind proof_kind = {
    .name = "proof",
    .conclusion = CONCLUDES_TRUE,
    .form = FORM_VERIFIED_PROOF,
    .write = proof_write,
    .read = proof_read,
    .describe = proof_describe,
    .narrow = proof_narrow,
    .mirror = proof_mirror,
    .detail = proof_detail,
};
