// Lean takes the open cases in the order in which a derivation lists them, so scripts are flat.
#include "engine/report/lean/derivation_script.h"

void script_facts(const Script *script, size_t first, size_t count) {
  for (size_t i = first; i < first + count; i++)
    lean_print(script->lean, " f%zu", i);
}

void script_premises(const Script *script, Atoms atoms, uint64_t bound) {
  Lean *lean = script->lean;
  const uint64_t fresh = atoms_variables(atoms) & ~bound;
  lean_print(lean, fresh ? "∀ {" : "");
  for (size_t i = 0; i < ATOM_VARIABLES; i++)
    if (fresh & variable_bit(i))
      lean_print(lean, "v%zu ", i);
  lean_print(lean, fresh ? ": Nat}, " : "");
  VEC_EACH (atom, atoms) {
    lean_print(lean, "%s", script->spellings[atom->predicate]);
    for (size_t i = 0; i < predicate_arity(atom->predicate); i++)
      lean_print(lean, " v%u", atom->at[i]);
    lean_print(lean, " → ");
  }
}

void script_begin_axiom(const Script *script, const char *keyword, const Axiom *axiom) {
  lean_print(script->lean, "%s %s' : ", keyword, axiom->name);
  script_premises(script, axiom->premises, 0);
  VEC_EACH (atoms, axiom->cases) {
    lean_print(script->lean, "(");
    script_premises(script, *atoms, atoms_variables(axiom->premises));
    lean_print(script->lean, "False) → ");
  }
  lean_print(script->lean, "False := ");
}

typedef struct {
  const Script *script;
  const Obligation *obligation;
  const uint32_t *next;
} Transcript;

static void merge_equals(Lean *lean, Atoms atoms, size_t first) {
  for (size_t i = 0; i < atoms.count; i++)
    if (atoms.items[i].predicate == PREDICATE_EQUAL)
      lean_print(lean, "  try subst f%zu\n", first + i);
}

static const Axiom *write_step(Transcript *transcript, size_t facts) {
  const Script *script = transcript->script;
  Lean *lean = script->lean;
  const uint32_t number = *transcript->next++;
  const Axiom *axiom = obligation_axiom(script->axioms, transcript->obligation, number);
  if (number < script->library_axioms)
    lean_print(lean, "  refine %s.%s", script->library, axiom->name);
  else
    lean_print(lean, "  refine %s'", axiom->name);
  for (size_t i = 0; i < axiom->premises.count; i++)
    script_facts(script, *transcript->next++, 1);
  VEC_EACH (atoms, axiom->cases) {
    lean_print(lean, " (fun");
    script_facts(script, facts, atoms->count);
    lean_print(lean, " => ?_)");
  }
  lean_print(lean, "\n");
  return axiom;
}

static void write_branch(Transcript *transcript, Atoms assumed, size_t facts) {
  const Axiom *axiom;
  for (;; assumed = axiom->cases.items[0]) {
    merge_equals(transcript->script->lean, assumed, facts);
    facts += assumed.count;
    axiom = write_step(transcript, facts);
    if (axiom->cases.count != 1)
      break;
  }
  VEC_EACH (atoms, axiom->cases)
    write_branch(transcript, *atoms, facts);
}

void script_derivation(const Script *script, const Obligation *obligation, Derivation derivation) {
  lean_print(script->lean, "  refine fun");
  script_facts(script, 0, obligation->assumptions.count);
  lean_print(script->lean, " => ?_\n");
  write_branch(&(Transcript){script, obligation, derivation.items}, obligation->assumptions, 0);
}

void script_obligation(const Script *script, size_t number, Derivation derivation) {
  const Obligation *obligation = &script->axioms->obligations.items[number];
  lean_print(script->lean, "theorem obligation%zu : ", number);
  script_premises(script, obligation->assumptions, 0);
  lean_print(script->lean, "False := by\n");
  script_derivation(script, obligation, derivation);
}
