// Consistency, and theorems.
#include "verify/meaning/reasoning.h"

#include "language/aisp/lower/equation.h"
#include "verify/kernel/kernel.h"

#define SECONDS_PER_QUESTION 2.0

static Budget question_budget(const Reasoner *reasoner) {
  Budget budget = budget_part(&reasoner->budget, 10 * TICKS_PER_SECOND);
  const double soon = clock_seconds() + SECONDS_PER_QUESTION;
  budget.deadline = budget.deadline > 0 ? MIN(budget.deadline, soon) : soon;
  return budget;
}

static Entailment by_equations(Reasoner *reasoner, const Question *question) {
  Arena *arena = reasoner->arena;
  Claim claim;
  bool is_whole;
  if (!question->goal || !reasoner->propose ||
      !equational_claim(arena, question->declared, question->assumptions, question->goal, &claim,
                        &is_whole))
    return (Entailment){};
  const Certificate *certificate =
      reasoner->propose(reasoner->context, arena, &claim, SECONDS_PER_QUESTION);
  Budget budget = question_budget(reasoner);
  if (!certificate || certificate->claim.goal_count != 1 ||
      !claim_variant(arena, &certificate->claim, &claim) ||
      !kernel_check(&(Check){arena, &budget, NULL}, certificate))
    return (Entailment){};
  const Conclusion conclusion = certificate->kind->conclusion;
  return (Entailment){conclusion == CONCLUDES_TRUE                ? ENTAILMENT_HOLDS
                      : conclusion == CONCLUDES_FALSE && is_whole ? ENTAILMENT_FAILS
                                                                  : ENTAILMENT_UNKNOWN,
                      .by = "kernel"};
}

Entailment reason(Reasoner *reasoner, const Question *question) {
  if (!budget_look(&reasoner->budget))
    return (Entailment){.reason = text_format(reasoner->arena, "the check was ended by %s",
                                              budget_limit_name(reasoner->budget.state))
                                      .data};
  const Entailment equational = by_equations(reasoner, question);
  const Budget budget = question_budget(reasoner);
  return equational.verdict ? equational
                            : entail(reasoner->arena, &reasoner->solver, question, &budget);
}

void finding_settle(Arena *arena, AispFinding *finding, const Entailment *entailment,
                    bool may_refute) {
  const char *where =
      entailment->facts.count
          ? text_format(arena, " where %s", facts_text(arena, entailment->facts).data).data
          : "";
  const bool fails = entailment->verdict == ENTAILMENT_FAILS;
  finding->status = entailment->verdict == ENTAILMENT_HOLDS ? AISP_CLAIM_VERIFIED
                    : fails && may_refute                   ? AISP_CLAIM_REFUTED
                                                            : AISP_CLAIM_UNCHECKED;
  finding->by = finding->status ? entailment->by : NULL;
  finding->detail =
      !fails ? entailment->reason
      : may_refute
          ? text_format(arena, "it fails%s", *where ? where : " in a model of the rules").data
          : "it does not follow from the rules that have a formal meaning";
}

bool formula_has_primes(Arena *arena, const Expr *formula) {
  FreeSymbols symbols = {};
  expr_free_symbols(arena, formula, &symbols);
  VEC_EACH (use, symbols.uses)
    if (text_ends_with((*use)->name, "'") || text_ends_with((*use)->name, "′"))
      return true;
  return false;
}

typedef struct {
  Reasoner *reasoner;
  const AispTheory *theory;
  Question question; // the rules, and the theorems that are verified so far
  VEC(const AispMeaning *) sources;
  FreeSymbols symbols; // of the rules
  AispFindings findings;
} Reasoning;

static bool is_plain_word(const Expr *formula) {
  return formula->kind == EXPR_SYMBOL;
}

static void gather_rules(Reasoning *reasoning) {
  Arena *arena = reasoning->reasoner->arena;
  VEC_EACH (meaning, reasoning->theory->meanings) {
    const bool is_assumed =
        meaning->role == AISP_ROLE_RULE || meaning->role == AISP_ROLE_DECLARATION;
    if (!is_assumed || !meaning->formula || expr_is_true(meaning->formula) ||
        formula_has_primes(arena, meaning->formula))
      continue;
    vec_push(arena, &reasoning->question.assumptions, meaning->formula);
    vec_push(arena, &reasoning->sources, meaning);
    expr_free_symbols(arena, meaning->formula, &reasoning->symbols);
  }
}

// Drops each statement without which the rest still clash.
static void shrink_clash(Reasoning *reasoning, Entailment *clash) {
  enum {
    MOST_TRIES = 64
  };
  Arena *arena = reasoning->reasoner->arena;
  for (size_t skipped = clash->used.count; skipped-- > 0 && clash->used.count <= MOST_TRIES;) {
    Question rest = {.declared = reasoning->question.declared};
    for (size_t i = 0; i < clash->used.count; i++)
      if (i != skipped)
        vec_push(arena, &rest.assumptions,
                 reasoning->question.assumptions.items[clash->used.items[i]]);
    if (reason(reasoning->reasoner, &rest).verdict == ENTAILMENT_HOLDS)
      memmove(&clash->used.items[skipped], &clash->used.items[skipped + 1],
              (--clash->used.count - skipped) * sizeof(size_t));
  }
}

// `Name≜𝕊; ∀n:Name. |n|>0` is how documents narrow a type, and is not meant to speak of all
// strings.
static bool narrows_a_type(const AispTheory *theory, const AispNode *rule) {
  const AispNode *binding =
      rule->op == AISP_OP_FOR_ALL && rule->kind == AISP_BINDER ? rule->children[0] : NULL;
  const AispNode *domain =
      binding && binding->op != AISP_OP_NONE ? binding->children[binding->count - 1] : NULL;
  return domain && aisp_unfold(theory, domain) != domain &&
         aisp_unfold(theory, domain)->kind != AISP_SET;
}

static bool check_consistency(Reasoning *reasoning) {
  Arena *arena = reasoning->reasoner->arena;
  bool can_clash = false;
  VEC_EACH (formula, reasoning->question.assumptions)
    can_clash |= !is_plain_word(*formula);
  if (!can_clash)
    return true;
  Entailment clash = reason(reasoning->reasoner, &reasoning->question);
  AispFinding finding = {"contradiction", .text = TEXT("the rules are consistent"),
                         .detail = clash.reason};
  if (clash.verdict == ENTAILMENT_FAILS && !reasoning->theory->unread.count &&
      !reasoning->theory->has_opaque_rule)
    finding = (AispFinding){finding.kind, NULL, finding.text, AISP_CLAIM_VERIFIED, .by = clash.by};
  else if (clash.verdict == ENTAILMENT_FAILS)
    finding.detail = "those that have a formal meaning are";
  if (clash.verdict == ENTAILMENT_HOLDS) {
    shrink_clash(reasoning, &clash);
    Buffer named = {.arena = arena};
    bool is_narrowing = false;
    VEC_EACH (place, clash.used) {
      finding.statement = reasoning->sources.items[*place]->statement;
      is_narrowing |= narrows_a_type(reasoning->theory, finding.statement->node);
      buffer_printf(
          &named, "%s`%.*s`", named.size ? " and " : "",
          TEXT_ARGS(aisp_span_text(reasoning->theory->document, finding.statement->span)));
    }
    finding.status = is_narrowing ? AISP_CLAIM_UNCHECKED : AISP_CLAIM_REFUTED;
    finding.by = is_narrowing ? NULL : clash.by;
    finding.detail = text_format(arena, "%s cannot hold%s", buffer_text(&named).data,
                                 clash.used.count > 1 ? " together" : "")
                         .data;
  }
  vec_push(arena, &reasoning->findings, finding);
  return clash.verdict != ENTAILMENT_HOLDS;
}

// Whether the rules speak of each of the formula's symbols.
static bool is_grounded(const Reasoning *reasoning, const Expr *formula) {
  FreeSymbols symbols = {};
  expr_free_symbols(reasoning->reasoner->arena, formula, &symbols);
  VEC_EACH (use, symbols.uses)
    if (!map_find(&reasoning->symbols.seen, (*use)->name) &&
        !map_find(&reasoning->theory->declared, (*use)->name))
      return false;
  return true;
}

static void judge_theorem(Reasoning *reasoning, const AispMeaning *meaning, AispFinding *finding) {
  Arena *arena = reasoning->reasoner->arena;
  const AispTheory *theory = reasoning->theory;
  const bool is_tied = is_grounded(reasoning, meaning->formula);
  Question *question = &reasoning->question;
  if (!is_tied && is_plain_word(meaning->formula)) {
    finding->detail = "no rule speaks of it";
    return;
  }
  question->goal = meaning->formula;
  const Entailment proof = reason(reasoning->reasoner, question);
  // A counterexample counts only if it meets all that the document says.
  finding_settle(arena, finding, &proof,
                 is_tied && meaning->block != AISP_BLOCK_EVIDENCE && !theory->unread.count &&
                     !theory->has_opaque_rule);
  if (finding->status == AISP_CLAIM_VERIFIED)
    vec_push(arena, &question->assumptions, meaning->formula);
  if (finding->status != AISP_CLAIM_UNCHECKED)
    return;
  question->goal = expr_unary(arena, OP_NOT, meaning->formula);
  const Entailment disproof = reason(reasoning->reasoner, question);
  if (disproof.verdict == ENTAILMENT_HOLDS)
    *finding = (AispFinding){finding->kind, finding->statement,
                             finding->text, AISP_CLAIM_REFUTED,
                             disproof.by,   .detail = "its negation follows from the rules"};
}

AispFindings aisp_reason(Reasoner *reasoner, const AispTheory *theory) {
  Reasoning reasoning = {reasoner, theory, .question = {.declared = &theory->declared}};
  gather_rules(&reasoning);
  const bool is_consistent = check_consistency(&reasoning);
  VEC_EACH (meaning, theory->meanings) {
    if (meaning->role != AISP_ROLE_THEOREM)
      continue;
    AispFinding finding =
        aisp_finding(meaning->block == AISP_BLOCK_EVIDENCE ? "claim" : "theorem", theory, meaning);
    if (!is_consistent)
      finding.detail = "anything follows from rules that contradict each other";
    else if (meaning->formula)
      judge_theorem(&reasoning, meaning, &finding);
    vec_push(reasoner->arena, &reasoning.findings, finding);
  }
  if (is_consistent)
    aisp_check_machine(reasoner, theory, &reasoning.findings);
  return reasoning.findings;
}
