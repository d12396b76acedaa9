// Checks a rewrite proof by carrying out each step. The rules are those of Birkhoff's equational
// logic, with modus ponens for Horn clauses.
#include "verify/kernel/proof_checker.h"

#include "language/algebra/codec.h"
#include "language/certificate/proof.h"
#include "support/base/limits.h"

// Showing one lemma or goal.
typedef struct {
  Check *check;
  const Certificate *certificate;
  size_t lemma_count; // those already checked, which alone may be cited
  const Law *shown;
} Scope;

// Substitution shares subterms, so a term must be measured before anything walks it.
static bool is_manageable(Check *check, const Term *term) {
  return (term->size <= LARGEST_STORED_TERM && term->depth <= LIMIT_NESTING &&
          check_spend(check, term->size)) ||
         check_fails(check, "a term of the proof is too large");
}

static bool is_in_scope(const Scope *scope, const Term *term) {
  return is_manageable(scope->check, term) &&
         (term_variable_bound(term) <= MAX(scope->shown->variable_count, 1) ||
          check_fails(scope->check, "a step uses a variable that its law lacks"));
}

static bool chain_shows(const Scope *scope, Chain chain, Equation ends, int depth);

static bool cites_soundly(const Scope *scope, const Step *step, Law *cited, int depth) {
  Check *check = scope->check;
  if (!step_cited_law(scope->certificate, scope->lemma_count, scope->shown, step, cited))
    return check_fails(check, "a step does not fit the law that it cites");
  if (!check_spend(check, law_size(cited) + 1))
    return false;
  for (uint32_t i = 0; i < step->value_count; i++)
    if (!is_in_scope(scope, step->values[i]))
      return false;
  for (uint32_t i = 0; i < step->premise_count; i++)
    if (!chain_shows(scope, step->premises[i],
                     step_instance(check->arena, step, cited->premises[i]), depth + 1))
      return false;
  return true;
}

// `ends` has NULL sides where a contradiction is to be shown.
static bool chain_shows(const Scope *scope, Chain chain, Equation ends, int depth) {
  Check *check = scope->check;
  const Term *term = ends.left;
  if (depth > LIMIT_NESTING)
    return check_fails(check, "the chains of premises are nested too deeply");
  if (term && !(is_manageable(check, term) && is_manageable(check, ends.right)))
    return false;
  for (uint32_t i = 0; i < chain.count; i++) {
    const Step *step = &chain.steps[i];
    Law cited;
    if (!cites_soundly(scope, step, &cited, depth))
      return false;
    if (law_is_denial(&cited))
      return (i + 1 == chain.count && step->path_length == 0 && !step->reversed) ||
             check_fails(check, "a contradiction does not end its chain");
    if (!term || !(term = step_apply(check->arena, step, cited.conclusion, term)))
      return check_fails(check, "step %u of a chain does not apply", i + 1);
    if (!is_manageable(check, term))
      return false;
  }
  return (term && term_equal(term, ends.right)) ||
         check_fails(check, "a chain does not end where it should");
}

// A map of a finite set with an inverse on one side has the same inverse on the other.
static bool states_inverse(const Scope *scope, const Inversion *inversion) {
  const Law *law = scope->shown;
  if (!law_is_equation(law) || inversion->variable >= law->variable_count ||
      !is_in_scope(scope, inversion->outer) || !is_in_scope(scope, inversion->inner))
    return false;
  const Term *composed = term_compose(scope->check->arena, inversion->inner, inversion->outer,
                                      inversion->variable, law->variable_count);
  const Term *right = law->conclusion.right;
  return is_manageable(scope->check, composed) && term_equal(composed, law->conclusion.left) &&
         right->is_variable && right->index == inversion->variable;
}

bool check_proof(Check *check, const Certificate *certificate, Carrier carrier) {
  const Proof *proof = certificate->body;
  for (size_t i = 0; i < proof->lemma_count; i++) {
    const Lemma *lemma = &proof->lemmas[i];
    const Scope scope = {check, certificate, i, &lemma->law};
    if (lemma->inversion &&
        (carrier != FINITE_CARRIER || !states_inverse(&scope, lemma->inversion)))
      return check_fails(check, "lemma %zu is not a valid inversion", i + 1);
    if (!chain_shows(&scope, lemma->chain, lemma_chain_ends(check->arena, lemma), 0))
      return false;
  }
  for (size_t i = 0; i < certificate->claim.goal_count; i++) {
    const Law *goal = &certificate->claim.goals[i];
    const Scope scope = {check, certificate, proof->lemma_count, goal};
    if (!chain_shows(&scope, proof->goals[i], goal->conclusion, 0))
      return false;
  }
  return true;
}

static bool check_for_any_carrier(Check *check, const Certificate *certificate) {
  return check_proof(check, certificate, ANY_CARRIER);
}

const Checker proof_checker = {.kind = &proof_kind, .check = check_for_any_carrier};
