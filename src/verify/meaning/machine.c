// State machines. A transition is a definition or a rule that speaks of primed names, and leaves
// the other variables as they are. The invariants are the state's declarations, the rules of ⟦Ω⟧
// and the definitions that are named as invariants.
#include "verify/meaning/reasoning.h"

typedef struct {
  Reasoner *reasoner;
  Arena *arena;
  const AispTheory *theory;
  Map declared;
  Map state; // the names that some transition changes
  VEC(const AispMeaning *) transitions, invariants;
  Exprs background;
  bool has_unread_invariant, has_changing_function;
} Machine;

static Text unprimed(Text name) {
  return text_slice(name, 0,
                    name.size - (text_ends_with(name, "'")   ? 1
                                 : text_ends_with(name, "′") ? strlen("′")
                                                             : 0));
}

// Maps each name that the formula changes to its primed form.
static Map changes_of(Machine *machine, const Expr *formula) {
  FreeSymbols symbols = {};
  Map changes = {};
  expr_free_symbols(machine->arena, formula, &symbols);
  VEC_EACH (use, symbols.uses) {
    const Text name = unprimed((*use)->name);
    if (name.size == (*use)->name.size)
      continue;
    map_insert(machine->arena, &changes, name, NULL)->constant =
        expr_variable(machine->arena, (*use)->name);
    map_insert(machine->arena, &machine->state, name, NULL);
    machine->has_changing_function |= !expr_is_variable(*use);
    const MapValue *sort = map_find(&machine->theory->declared, name);
    if (sort)
      map_insert(machine->arena, &machine->declared, (*use)->name, NULL)->constant = sort->constant;
  }
  return changes;
}

static bool speaks_of_state(const Machine *machine, const Expr *formula) {
  FreeSymbols symbols = {};
  expr_free_symbols(machine->arena, formula, &symbols);
  VEC_EACH (use, symbols.uses)
    if (map_find(&machine->state, (*use)->name))
      return true;
  return false;
}

static void gather(Machine *machine) {
  const AispTheory *theory = machine->theory;
  for (size_t i = 0; i < theory->declared.capacity; i++)
    if (theory->declared.slots[i].key.data)
      *map_insert(machine->arena, &machine->declared, theory->declared.slots[i].key, NULL) =
          theory->declared.slots[i].value;
  VEC_EACH (meaning, theory->meanings) {
    const bool may_be =
        meaning->role == AISP_ROLE_RULE ||
        (meaning->role == AISP_ROLE_DEFINITION && !aisp_is_used(theory, meaning->statement->name));
    if (may_be && meaning->formula && expr_is_formula(meaning->formula) &&
        changes_of(machine, meaning->formula).count)
      vec_push(machine->arena, &machine->transitions, meaning);
  }
  VEC_EACH (meaning, theory->meanings) {
    const bool is_named =
        meaning->role == AISP_ROLE_DEFINITION && aisp_names_invariant(meaning->statement->name);
    const bool is_stated =
        meaning->role == AISP_ROLE_RULE || meaning->role == AISP_ROLE_DECLARATION;
    if (is_named && !meaning->formula)
      machine->has_unread_invariant = true;
    if (!(is_named || is_stated) || !meaning->formula ||
        formula_has_primes(machine->arena, meaning->formula))
      continue;
    if (speaks_of_state(machine, meaning->formula))
      vec_push(machine->arena, &machine->invariants, meaning);
    else if (is_stated)
      vec_push(machine->arena, &machine->background, meaning->formula);
  }
}

// Checks each invariant, with the changes made, against the assumptions.
static AispFinding check_step(Machine *machine, const AispMeaning *step, Exprs assumptions,
                              const Map *changes) {
  AispFinding finding = aisp_finding("transition", machine->theory, step), unsettled = {};
  VEC_EACH (invariant, machine->invariants) {
    const Question question = {&machine->declared, assumptions,
                               expr_substitute(machine->arena, (*invariant)->formula, changes)};
    const Entailment kept = reason(machine->reasoner, &question);
    finding_settle(machine->arena, &finding, &kept,
                   !machine->has_unread_invariant && !machine->theory->unread.count);
    if (finding.status != AISP_CLAIM_VERIFIED)
      finding.detail = text_format(machine->arena, "after this step, `%.*s`: %s",
                                   TEXT_ARGS(aisp_span_text(machine->theory->document,
                                                            (*invariant)->statement->span)),
                                   finding.detail)
                           .data;
    if (finding.status == AISP_CLAIM_REFUTED)
      return finding;
    unsettled = finding.status == AISP_CLAIM_UNCHECKED ? finding : unsettled;
  }
  if (finding.status == AISP_CLAIM_VERIFIED &&
      (machine->has_unread_invariant || machine->has_changing_function)) {
    unsettled = aisp_finding("transition", machine->theory, step);
    unsettled.detail =
        machine->has_unread_invariant ? "an invariant has no formal meaning" : "a function changes";
  }
  return unsettled.kind ? unsettled : finding;
}

static Exprs background_with(const Machine *machine, const Expr *formula) {
  Exprs all = machine->background;
  all.capacity = all.count;
  vec_push(machine->arena, &all, formula);
  return all;
}

void aisp_check_machine(Reasoner *reasoner, const AispTheory *theory, AispFindings *findings) {
  Machine machine = {reasoner, reasoner->arena, .theory = theory};
  gather(&machine);
  if (!machine.invariants.count)
    return;
  const AispMeaning *start = aisp_meaning_of(theory, TEXT("Init"));
  if (start && start->formula)
    vec_push(machine.arena, findings,
             check_step(&machine, start, background_with(&machine, start->formula), &(Map){}));
  VEC_EACH (transition, machine.transitions) {
    const Expr *formula = (*transition)->formula;
    Exprs steps = {};
    // A choice of steps is checked step by step, since each leaves other variables alone.
    for (size_t i = 0; i < (expr_is(formula, OP_OR) ? formula->count : 1); i++)
      vec_push(machine.arena, &steps, expr_is(formula, OP_OR) ? formula->args[i] : formula);
    AispFinding worst = {.status = AISP_CLAIM_VERIFIED};
    VEC_EACH (step, steps) {
      // `guard ⇒ effect` is a step that is taken when its guard holds.
      Exprs assumptions = background_with(
          &machine, expr_is(*step, OP_IMPLIES)
                        ? expr_both(machine.arena, (*step)->args[0], (*step)->args[1])
                        : *step);
      VEC_EACH (invariant, machine.invariants)
        vec_push(machine.arena, &assumptions, (*invariant)->formula);
      const Map changes = changes_of(&machine, *step);
      const AispFinding finding = check_step(&machine, *transition, assumptions, &changes);
      if (worst.status == AISP_CLAIM_VERIFIED || finding.status == AISP_CLAIM_REFUTED)
        worst = finding;
    }
    vec_push(machine.arena, findings, worst);
  }
}
