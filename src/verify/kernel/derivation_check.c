// Follows a derivation down each of its branches, with the facts known on that branch.
#include "verify/kernel/derivation_check.h"

#include "support/base/limits.h"

#include <string.h>

typedef uint32_t Element;

#define UNBOUND UINT32_MAX

typedef struct {
  Predicate predicate;
  Element at[ATOM_PLACES];
} Fact;

typedef struct {
  Element of[ATOM_VARIABLES];
} Binding;

typedef struct {
  Check *check;
  const Axiomatics *theory;
  const Obligation *obligation;
  Derivation derivation;
  size_t next; // in the derivation

  VEC(Fact) facts;
  VEC(Element) same_as; // for each element, an equal one; itself for the first of its class
  VEC(Element) merged;  // those that stopped being first, in order
} Branch;

static Binding unbound(void) {
  Binding binding;
  memset(&binding, UINT8_MAX, sizeof binding);
  return binding;
}

static Element first_of_class(const Branch *branch, Element element) {
  while (branch->same_as.items[element] != element) {
    element = branch->same_as.items[element];
    branch->check->budget->ticks++;
  }
  return element;
}

// Adds the atoms as facts. Each variable that is still unbound stands for a new element.
static void assume(Branch *branch, Atoms atoms, Binding binding) {
  Arena *arena = branch->check->arena;
  VEC_EACH (atom, atoms) {
    Fact fact = {.predicate = atom->predicate};
    for (size_t i = 0; i < predicate_arity(fact.predicate); i++) {
      Element *element = &binding.of[atom->at[i]];
      if (*element == UNBOUND) {
        *element = (Element)branch->same_as.count;
        vec_push(arena, &branch->same_as, *element);
      }
      fact.at[i] = first_of_class(branch, *element);
    }
    vec_push(arena, &branch->facts, fact);
    if (fact.predicate == PREDICATE_EQUAL && fact.at[0] != fact.at[1]) {
      Element later = MAX(fact.at[0], fact.at[1]);
      branch->same_as.items[later] = MIN(fact.at[0], fact.at[1]);
      vec_push(arena, &branch->merged, later);
    }
  }
  branch->check->budget->ticks += atoms.count;
}

// The derivation's next number, or one that names nothing.
static size_t take_number(Branch *branch) {
  return branch->next < branch->derivation.count ? branch->derivation.items[branch->next++]
                                                 : SIZE_MAX;
}

static bool match_premise(Branch *branch, Atom premise, Binding *binding) {
  size_t number = take_number(branch);
  if (number >= branch->facts.count || branch->facts.items[number].predicate != premise.predicate)
    return false;
  for (size_t i = 0; i < predicate_arity(premise.predicate); i++) {
    Element element = first_of_class(branch, branch->facts.items[number].at[i]);
    Element *bound = &binding->of[premise.at[i]];
    if (*bound != UNBOUND && *bound != element)
      return false;
    *bound = element;
  }
  return true;
}

// The axiom of the next step, if its premises are among the facts. Otherwise the check fails.
static const Axiom *take_step(Branch *branch, Binding *binding) {
  const Axiom *axiom = obligation_axiom(branch->theory, branch->obligation, take_number(branch));
  if (!axiom) {
    check_fails(branch->check, "a case is left open, or uses an axiom that it may not");
    return NULL;
  }
  *binding = unbound();
  VEC_EACH (premise, axiom->premises) {
    if (!match_premise(branch, *premise, binding)) {
      check_fails(branch->check, "a premise of the axiom `%s` is not a known fact", axiom->name);
      return NULL;
    }
  }
  return check_spend(branch->check, 2 + axiom->premises.count) ? axiom : NULL;
}

static bool refute(Branch *branch, int depth) {
  if (depth > LIMIT_NESTING)
    return check_fails(branch->check, "cases are nested more than %d deep", LIMIT_NESTING);
  Binding binding;
  const Axiom *axiom;
  while ((axiom = take_step(branch, &binding)) && axiom->cases.count == 1)
    assume(branch, axiom->cases.items[0], binding);
  if (!axiom)
    return false;

  size_t facts = branch->facts.count;
  size_t elements = branch->same_as.count;
  size_t merges = branch->merged.count;
  VEC_EACH (atoms, axiom->cases) {
    assume(branch, *atoms, binding);
    if (!refute(branch, depth + 1))
      return false;
    while (branch->merged.count > merges) {
      Element element = vec_pop(&branch->merged);
      branch->same_as.items[element] = element;
    }
    branch->facts.count = facts;
    branch->same_as.count = elements;
  }
  return true;
}

bool derivations_check(Check *check, const Axiomatics *theory, const Derivation *derivations) {
  Branch branch = {.check = check, .theory = theory};
  for (size_t i = 0; i < theory->obligations.count; i++) {
    branch.obligation = &theory->obligations.items[i];
    branch.derivation = derivations[i];
    branch.next = branch.facts.count = branch.same_as.count = branch.merged.count = 0;
    assume(&branch, branch.obligation->assumptions, unbound());
    if (!refute(&branch, 0))
      return false;
    if (branch.next != branch.derivation.count)
      return check_fails(check, "a derivation goes on after its last case");
  }
  return true;
}
