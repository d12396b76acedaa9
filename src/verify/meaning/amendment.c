// Compares what ⟦Ω⟧ says before and after an edit.
#include "verify/meaning/amendment.h"
#include "support/base/limits.h"

static bool is_invariant(const AispMeaning *meaning) {
  return meaning->block == AISP_BLOCK_FOUNDATION &&
         (meaning->role == AISP_ROLE_RULE || (meaning->role == AISP_ROLE_DEFINITION &&
                                              aisp_names_invariant(meaning->statement->name)));
}

static Entailment follows(Reasoner *reasoner, const AispTheory *theory,
                          const AispMeaning *invariant) {
  Question question = {&theory->declared, .goal = invariant->formula};
  if (!invariant->formula)
    return (Entailment){.reason = invariant->obstacle ? invariant->obstacle : "it is no formula"};
  VEC_EACH (meaning, theory->meanings)
    if (meaning->formula && !is_invariant(meaning) &&
        (meaning->role == AISP_ROLE_RULE || meaning->role == AISP_ROLE_DECLARATION))
      vec_push(reasoner->arena, &question.assumptions, meaning->formula);
  return reason(reasoner, &question);
}

// Whether every name under the node is defined as it was.
static bool means_the_same(const AispTheory *before, const AispTheory *after, const AispNode *node,
                           Map *seen, Arena *arena) {
  bool is_new = false;
  if (node->kind == AISP_NAME)
    map_insert(arena, seen, node->text, &is_new);
  const AispMeaning *old = is_new ? aisp_meaning_of(before, node->text) : NULL,
                    *now = is_new ? aisp_meaning_of(after, node->text) : NULL;
  if ((old || now) &&
      !(old && now && seen->count < LIMIT_NESTING &&
        aisp_is_ambiguous(before, node->text) == aisp_is_ambiguous(after, node->text) &&
        aisp_nodes_equal(old->statement->node, now->statement->node) &&
        means_the_same(before, after, old->statement->node, seen, arena)))
    return false;
  for (size_t i = 0; i < node->count; i++)
    if (!means_the_same(before, after, node->children[i], seen, arena))
      return false;
  return true;
}

static void judge(Reasoner *reasoner, const AispTheory *before, const AispTheory *after,
                  const AispMeaning *old, AispFinding *finding) {
  const AispMeaning *now = NULL;
  VEC_EACH (meaning, after->meanings)
    now = is_invariant(meaning) && aisp_nodes_equal(meaning->statement->node, old->statement->node)
              ? meaning
              : now;
  if (!now) {
    finding->status = AISP_CLAIM_REFUTED;
    finding->detail = "an edit may not change or remove an invariant";
    return;
  }
  const Entailment kept = follows(reasoner, after, now),
                   held = kept.verdict == ENTAILMENT_HOLDS ? kept : follows(reasoner, before, old);
  finding_settle(reasoner->arena, finding, &kept, true);
  const bool was_axiom = !old->formula || held.verdict == ENTAILMENT_FAILS || held.is_satisfiable;
  if (held.verdict != ENTAILMENT_HOLDS && was_axiom &&
      means_the_same(before, after, old->statement->node, &(Map){}, reasoner->arena)) {
    finding->status = AISP_CLAIM_UNCHECKED;
    finding->is_required = false;
    finding->detail = "it is an axiom, which the edit leaves as it is";
  }
}

AispFindings aisp_check_amendment(Reasoner *reasoner, const AispTheory *before,
                                  const AispTheory *after) {
  AispFindings findings = {};
  VEC_EACH (meaning, before->meanings) {
    if (!is_invariant(meaning))
      continue;
    AispFinding finding = aisp_finding("invariant", before, meaning);
    finding.is_required = true;
    judge(reasoner, before, after, meaning, &finding);
    vec_push(reasoner->arena, &findings, finding);
  }
  const AispFindings others = aisp_reason(reasoner, after);
  VEC_EACH (finding, others)
    if (finding->status == AISP_CLAIM_REFUTED)
      vec_push(reasoner->arena, &findings, *finding);
  return findings;
}
