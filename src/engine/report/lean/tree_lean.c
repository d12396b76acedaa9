// A tree magma: its rules as a predicate for the recursion of Tree.lean, and each derivation as a
// script with a line for each step. Facts are f0, f1 and so on, and elements v0, v1.
#include "engine/report/lean/derivation_script.h"
#include "engine/report/lean/phrase.h"
#include "language/certificate/tree.h"

enum {
  SPLIT_PLACES = 7 // the set of the three variables of `a ◇ b = c`
};

static const Script words = {
    .spellings =
        {
            [PREDICATE_EQUAL] = "Eq",
            [PREDICATE_DIFFERENT] = "Ne",
            [PREDICATE_PRODUCT] = "Tree.Product table",
            [PREDICATE_PAIR] = "Tree.Pair table",
            [PREDICATE_NAME] = "Tree.Name",
            [PREDICATE_ZERO] = "Tree.Zero",
            [PREDICATE_LEAF] = "Tree.Leaf",
            [PREDICATE_BELOW] = "LT.lt",
            [PREDICATE_AT_MOST] = "LE.le",
            [PREDICATE_MEASURE] = "Tree.Measure n",
        },
    .library = "Tree",
    .library_axioms = TREE_CASES,
};

static bool is_recursive(const Atom *atom) {
  return atom->predicate == PREDICATE_PRODUCT || atom->predicate == PREDICATE_PAIR;
}

// Takes a proof of `Rules` apart, and hands its facts on. With `moves`, they are for another table.
static void write_rule_cases(const Script *script, const Axiom *split, bool moves) {
  Lean *lean = script->lean;
  lean_print(lean, "  cases rule with\n  | none h => exact h.elim\n");
  for (size_t i = 1; i < split->cases.count; i++) {
    const Atoms atoms = split->cases.items[i];
    lean_print(lean, "  | rule%zu", i);
    script_facts(script, 0, atoms.count);
    lean_print(lean, moves ? " => exact .rule%zu" : " => exact k%zu", i);
    for (size_t j = 0; j < atoms.count; j++)
      lean_print(lean,
                 moves && is_recursive(&atoms.items[j])
                     ? " (f%zu.move (agree _ _ (Tree.pair_lt (by omega))))"
                     : " f%zu",
                 j);
    lean_print(lean, "\n");
  }
}

static void write_rules(const Script *script, const Axiom *split) {
  Lean *lean = script->lean;
  lean_print(lean, "inductive Rules (table : Tree.Table) (v0 v1 v2 : Nat) : Prop\n"
                   "  | none : False → Rules table v0 v1 v2\n");
  for (size_t i = 1; i < split->cases.count; i++) {
    lean_print(lean, "  | rule%zu : ", i);
    script_premises(script, split->cases.items[i], SPLIT_PLACES);
    lean_print(lean, "Rules table v0 v1 v2\n");
  }
  lean_print(lean, "theorem down : Tree.LooksDown Rules := fun _ _ _ _ _ agree rule => by\n");
  write_rule_cases(script, split, true);
  lean_print(lean, "noncomputable abbrev table := Tree.solve Rules\n");

  script_begin_axiom(script, "theorem", split);
  lean_print(lean, "fun product");
  for (size_t i = 0; i < split->cases.count; i++)
    lean_print(lean, " k%zu", i);
  lean_print(lean, " => (Tree.pair_or_rule down product).elim k0 fun rule => by\n");
  write_rule_cases(script, split, false);
}

// What follows a rule's conditions ties them to its arguments and its result.
static void write_applies(const Script *script, const Axiom *axiom, size_t rule, Atoms ties) {
  Lean *lean = script->lean;
  const size_t conditions = axiom->premises.count - 1;
  script_begin_axiom(script, "theorem", axiom);
  lean_print(lean, "fun");
  script_facts(script, 0, axiom->premises.count);
  lean_print(lean, " => Tree.no_rule down f0 (.rule%zu", rule + 1);
  script_facts(script, 1, conditions);
  for (size_t i = conditions; i < ties.count; i++)
    lean_print(lean, ties.items[i].predicate == PREDICATE_NAME ? " ⟨rfl⟩" : " rfl");
  lean_print(lean, ")\n");
}

static void write_lemma(const Script *script, size_t number, const Axiom *lemma,
                        Derivation derivation) {
  Lean *lean = script->lean;
  const Obligation *obligation = &script->axioms->obligations.items[number];
  const size_t count = lemma->premises.count;
  const char *before = lemma->cases.count ? " k => Classical.byCases k <|" : " =>";
  lean_print(lean, "theorem obligation%zu (n : Nat) : ", number);
  script_premises(script, obligation->assumptions, 0);
  lean_print(lean, "False := by\n  induction n using Nat.strongRecOn with | _ n earlier => ?_\n  ");
  script_begin_axiom(script, "have", obligation->induction);
  lean_print(lean, "fun measure");
  script_facts(script, 0, count);
  lean_print(lean, " less%s earlier _ (measure.eq ▸ less)", before);
  script_facts(script, 0, count);
  lean_print(lean, " ⟨rfl⟩\n");
  script_derivation(script, obligation, derivation);

  script_begin_axiom(script, "theorem", lemma);
  lean_print(lean, "fun");
  script_facts(script, 0, count);
  lean_print(lean, "%s obligation%zu _", before, number);
  script_facts(script, 0, count);
  lean_print(lean, " ⟨rfl⟩\n");
}

// The obligation of a law, applied to the products of its variables or of the first leaves.
static void write_use(const Script *script, size_t number, const Law *law, bool is_goal) {
  Lean *lean = script->lean;
  const Atoms assumptions = script->axioms->obligations.items[number].assumptions;
  lean_print(lean, "obligation%zu", number);
  for (uint32_t i = 0; i < law->variable_count; i++) {
    if (!(atoms_variables(assumptions) & variable_bit(i)))
      continue;
    lean_print(lean, " (v%u := ", i);
    if (is_goal)
      lean_print(lean, "%u", i + 1);
    else
      lean_variable(lean, i);
    lean_print(lean, ")");
  }
  for (size_t i = 0; i + 1 < assumptions.count; i++)
    lean_print(lean, is_recursive(&assumptions.items[i]) ? " .self" : " (by decide)");
}

static void write_laws(const Script *script, const Claim *claim, size_t first) {
  Lean *lean = script->lean;
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_begin_holds(lean, claim, i);
    lean_introduce(lean, &claim->hypotheses[i]);
    lean_print(lean, " Classical.byContradiction fun differ => ");
    write_use(script, first + i, &claim->hypotheses[i], false);
    lean_print(lean, " differ\n");
  }
  lean_begin_fails(lean, claim);
  lean_print(lean, " fun goal => ");
  write_use(script, first + claim->hypothesis_count, claim->goals, true);
  lean_print(lean, " (goal");
  for (uint32_t i = 0; i < claim->goals->variable_count; i++)
    lean_print(lean, " %u", i + 1);
  lean_print(lean, ")\n");
}

static bool write_tree(Lean *lean, const Certificate *certificate) {
  const TreeMagma *magma = certificate->body;
  Axiomatics axioms;
  tree_theory(lean->arena, magma, &certificate->claim, &axioms);
  Script script = words;
  script.lean = lean;
  script.axioms = &axioms;
  const Axiom *split = &axioms.axioms.items[TREE_CASES], *lemmas = split + 1 + magma->rules.count;

  lean_require(lean, "Tree.lean");
  write_rules(&script, split);
  for (size_t i = 0; i < magma->rules.count; i++)
    write_applies(&script, &split[1 + i], i, split->cases.items[1 + i]);
  for (size_t i = 0; i < axioms.obligations.count; i++)
    if (i < magma->lemmas.count)
      write_lemma(&script, i, &lemmas[i], magma->derivations[i]);
    else
      script_obligation(&script, i, magma->derivations[i]);
  lean_print(lean, "abbrev Carrier := Nat\ndef point : Carrier := 0\n");
  lean_begin_operation(lean, 0);
  lean_print(lean, " Tree.op table %s\n", magma->mirrored ? "y x" : "x y");
  write_laws(&script, &certificate->claim, magma->lemmas.count);
  lean_conclude_model(lean, &certificate->claim);
  return true;
}

const LeanWriter tree_lean = {&tree_kind, write_tree};
