// A rewrite proof, as plain terms: one `have` for each lemma, and one line for each step.
#include "engine/report/lean/proof_lean.h"

#include "engine/report/lean/phrase.h"

// Showing one lemma or goal.
typedef struct {
  Lean *lean;
  const Certificate *certificate;
  size_t lemma_count; // those before it
  const Law *shown;
} Scope;

static void write_chain(const Scope *scope, Chain chain, const Term *start, const char *separator);

static Law cited_law(const Scope *scope, const Step *step) {
  Law cited = {};
  step_cited_law(scope->certificate, scope->lemma_count, scope->shown, step, &cited);
  return cited;
}

// The instance of the cited law, in brackets.
static void write_instance(const Scope *scope, const Step *step, const Law *cited) {
  static const char *const stems[] = {
      [CITES_HYPOTHESIS] = "h", [CITES_LEMMA] = "lemma", [CITES_PREMISE] = "p"};
  Lean *lean = scope->lean;
  lean_print(lean, "(%s%u", stems[step->cites], step->index + 1);
  for (uint32_t i = 0; i < step->value_count; i++) {
    lean_print(lean, " ");
    lean_term(lean, step->values[i]);
  }
  for (uint32_t i = 0; i < step->premise_count; i++) {
    lean_print(lean, " (");
    write_chain(scope, step->premises[i], step_instance(lean->arena, step, cited->premises[i]).left,
                " ");
    lean_print(lean, ")");
  }
  lean_print(lean, ")%s", step->reversed ? ".symm" : "");
}

// The term, with `t` at the end of the path.
static void write_context(Lean *lean, const Term *term, const uint32_t *path, uint32_t length) {
  lean_print(lean, "%s", lean->symbols[term->index]);
  for (uint32_t i = 0; i < term->arity; i++) {
    lean_print(lean, " ");
    if (i != path[0]) {
      lean_term(lean, term->arguments[i]);
    } else if (length == 1) {
      lean_print(lean, "t");
    } else {
      lean_print(lean, "(");
      write_context(lean, term->arguments[i], path + 1, length - 1);
      lean_print(lean, ")");
    }
  }
}

static void write_step(const Scope *scope, const Step *step, const Law *cited, const Term *term) {
  if (step->path_length) {
    lean_print(scope->lean, "(congrArg (fun t => ");
    write_context(scope->lean, term, step->path, step->path_length);
    lean_print(scope->lean, ") ");
  }
  write_instance(scope, step, cited);
  if (step->path_length)
    lean_print(scope->lean, ")");
}

static void write_chain(const Scope *scope, Chain chain, const Term *start, const char *separator) {
  Lean *lean = scope->lean;
  if (chain.count == 0) {
    lean_print(lean, "rfl");
    return;
  }
  const Law last = cited_law(scope, &chain.steps[chain.count - 1]);
  if (law_is_denial(&last)) {
    lean_print(lean, "False.elim ");
    write_instance(scope, &chain.steps[chain.count - 1], &last);
    return;
  }
  const Term *term = start;
  for (uint32_t i = 0; i < chain.count; i++) {
    const Law cited = cited_law(scope, &chain.steps[i]);
    if (i)
      lean_print(lean, ".trans <|%s", separator);
    write_step(scope, &chain.steps[i], &cited, term);
    term = step_apply(lean->arena, &chain.steps[i], cited.conclusion, term);
  }
}

static void write_showing(const Scope *scope, Chain chain) {
  Lean *lean = scope->lean;
  const Law *law = scope->shown;
  lean_introduce(lean, law);
  if (!law->variable_count)
    lean_print(lean, "\n    have x := point");
  lean_print(lean, "\n    ");
  write_chain(scope, chain, law->conclusion.left, "\n    ");
}

// Inside the chain, the inverted variable is bound again.
static void write_inversion(const Scope *scope, const Lemma *lemma) {
  Lean *lean = scope->lean;
  const Inversion *inversion = lemma->inversion;
  const Term *const maps[] = {inversion->outer, inversion->inner};
  lean_require(lean, "Finite.lean");
  lean_introduce(lean, &lemma->law);
  lean_print(lean, "\n    Finite.invert finite");
  for (size_t i = 0; i <= COUNT_OF(maps); i++) {
    lean_print(lean, " (fun ");
    lean_variable(lean, inversion->variable);
    lean_print(lean, " => ");
    if (i < COUNT_OF(maps))
      lean_term(lean, maps[i]);
    else
      write_chain(scope, lemma->chain, lemma_chain_ends(lean->arena, lemma).left, "\n      ");
    lean_print(lean, ") ");
  }
  lean_variable(lean, inversion->variable);
}

bool lean_write_proof(Lean *lean, const Certificate *certificate) {
  const Proof *proof = certificate->body;
  lean_begin_proof(lean, &certificate->claim, certificate->kind == &finite_proof_kind);
  for (size_t i = 0; i < proof->lemma_count; i++) {
    const Lemma *lemma = &proof->lemmas[i];
    lean_print(lean, "\n  have lemma%zu : ", i + 1);
    lean_law(lean, &lemma->law, "G");
    lean_print(lean, " :=");
    const Scope scope = {lean, certificate, i, &lemma->law};
    if (lemma->inversion)
      write_inversion(&scope, lemma);
    else
      write_showing(&scope, lemma->chain);
  }
  lean_print(lean, "\n ");
  write_showing(&(Scope){lean, certificate, proof->lemma_count, certificate->claim.goals},
                proof->goals[0]);
  lean_print(lean, "\n");
  return true;
}

const LeanWriter proof_lean = {&proof_kind, lean_write_proof};
