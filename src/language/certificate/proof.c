// What a step of a proof means, and which lemmas a proof needs.
#include "language/certificate/proof.h"

bool step_cited_law(const Certificate *proof, size_t lemma_count, const Law *shown,
                    const Step *step, Law *cited) {
  const Proof *body = proof->body;
  if (step->cites == CITES_HYPOTHESIS && step->index < proof->claim.hypothesis_count)
    *cited = proof->claim.hypotheses[step->index];
  else if (step->cites == CITES_LEMMA && step->index < lemma_count)
    *cited = body->lemmas[step->index].law;
  else if (step->cites == CITES_PREMISE && step->index < shown->premise_count)
    *cited = (Law){.conclusion = shown->premises[step->index]};
  else
    return false;
  return step->value_count == cited->variable_count && step->premise_count == cited->premise_count;
}

Equation step_instance(Arena *arena, const Step *step, Equation equation) {
  if (step->value_count == 0)
    return equation;
  return (Equation){term_substitute(arena, equation.left, step->values),
                    term_substitute(arena, equation.right, step->values)};
}

static const Term *replace(Arena *arena, const Term *term, const uint32_t *path, uint32_t length,
                           Equation instance) {
  if (length == 0)
    return term_equal(term, instance.left) ? instance.right : NULL;
  if (*path >= term->arity)
    return NULL;
  const Term *replaced = replace(arena, term->arguments[*path], path + 1, length - 1, instance);
  if (!replaced)
    return NULL;
  const Term **arguments = arena_copy(arena, term->arguments, term->arity * sizeof *arguments);
  arguments[*path] = replaced;
  return term_apply(arena, term->index, term->arity, arguments);
}

const Term *step_apply(Arena *arena, const Step *step, Equation equation, const Term *term) {
  if (step->reversed)
    equation = (Equation){equation.right, equation.left};
  return replace(arena, term, step->path, step->path_length, step_instance(arena, step, equation));
}

const Term *term_compose(Arena *arena, const Term *outer, const Term *inner, uint32_t variable,
                         uint32_t variable_count) {
  const Term **values = NEW_ARRAY(arena, const Term *, variable_count);
  values[variable] = inner;
  return term_substitute(arena, outer, values);
}

Equation lemma_chain_ends(Arena *arena, const Lemma *lemma) {
  const Inversion *inversion = lemma->inversion;
  if (!inversion)
    return lemma->law.conclusion;
  return (Equation){term_compose(arena, inversion->outer, inversion->inner, inversion->variable,
                                 lemma->law.variable_count),
                    term_variable(arena, inversion->variable)};
}

static void mark_cited(Chain chain, bool *needed) {
  for (const Step *step = chain.steps; step && step < chain.steps + chain.count; step++) {
    if (step->cites == CITES_LEMMA)
      needed[step->index] = true;
    for (uint32_t i = 0; i < step->premise_count; i++)
      mark_cited(step->premises[i], needed);
  }
}

static Chain renumber(Arena *arena, Chain chain, const uint32_t *places) {
  Step *steps = arena_copy(arena, chain.steps, chain.count * sizeof *steps);
  for (Step *step = steps; step < steps + chain.count; step++) {
    if (step->cites == CITES_LEMMA)
      step->index = places[step->index];
    Chain *premises = NEW_ARRAY(arena, Chain, step->premise_count);
    for (uint32_t i = 0; i < step->premise_count; i++)
      premises[i] = renumber(arena, step->premises[i], places);
    step->premises = premises;
  }
  return (Chain){steps, chain.count};
}

const Proof *proof_prune(Arena *arena, const Proof *proof, size_t goal_count) {
  bool *needed = NEW_ARRAY(arena, bool, proof->lemma_count);
  for (size_t i = 0; i < goal_count; i++)
    mark_cited(proof->goals[i], needed);
  for (size_t i = proof->lemma_count; i-- > 0;)
    if (needed[i])
      mark_cited(proof->lemmas[i].chain, needed);

  uint32_t *places = NEW_ARRAY(arena, uint32_t, proof->lemma_count);
  VEC(Lemma) lemmas = {};
  for (size_t i = 0; i < proof->lemma_count; i++) {
    if (!needed[i])
      continue;
    Lemma lemma = proof->lemmas[i];
    lemma.chain = renumber(arena, lemma.chain, places);
    places[i] = (uint32_t)lemmas.count;
    vec_push(arena, &lemmas, lemma);
  }
  Chain *goals = NEW_ARRAY(arena, Chain, goal_count);
  for (size_t i = 0; i < goal_count; i++)
    goals[i] = renumber(arena, proof->goals[i], places);
  return arena_copy(arena, &(Proof){lemmas.items, lemmas.count, goals}, sizeof(Proof));
}

static size_t chain_step_count(Chain chain) {
  size_t count = chain.count;
  for (uint32_t i = 0; i < chain.count; i++)
    for (uint32_t j = 0; j < chain.steps[i].premise_count; j++)
      count += chain_step_count(chain.steps[i].premises[j]);
  return count;
}

size_t proof_step_count(const Proof *proof, size_t goal_count) {
  size_t count = 0;
  for (size_t i = 0; i < proof->lemma_count; i++)
    count += chain_step_count(proof->lemmas[i].chain);
  for (size_t i = 0; i < goal_count; i++)
    count += chain_step_count(proof->goals[i]);
  return count;
}
