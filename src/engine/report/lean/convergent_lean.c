// A convergent rewrite system, as data for the general theorem of Rewriting.lean. Terms there have
// only constants and binary nodes, numbered by precedence: a lone argument is paired with the least
// constant, and further ones are gathered under node 0, which weighs nothing.
#include "engine/report/lean/phrase.h"
#include "language/certificate/convergent.h"

typedef struct {
  Lean *lean;
  const ConvergentModel *model;
} Encoder;

static uint32_t place_of(const Encoder *encoder, uint32_t arity, uint32_t i) {
  return encoder->model->order.right_to_left ? arity - 1 - i : i;
}

static void encode(const Encoder *encoder, const Term *term) {
  Lean *lean = encoder->lean;
  if (term->is_variable) {
    lean_print(lean, "(var %u)", term->index);
    return;
  }
  lean_print(lean, "(%s %u", term->arity ? "node" : "const",
             encoder->model->order.ranks[term->index].precedence);
  for (uint32_t i = 0; i < term->arity; i++) {
    lean_print(lean, i > 0 && i + 1 < term->arity ? " (node 0 " : " ");
    encode(encoder, term->arguments[place_of(encoder, term->arity, i)]);
  }
  lean_print(lean, term->arity == 1 ? " (const 0)" : "");
  buffer_add_repeated(lean->out, ')', MAX(term->arity, 2) - 1);
}

static void encode_sides(const Encoder *encoder, Equation equation, const char *between) {
  encode(encoder, equation.left);
  lean_print(encoder->lean, "%s", between);
  encode(encoder, equation.right);
}

static void write_order(Lean *lean, const ConvergentModel *model) {
  lean_print(lean, "noncomputable def order := ");
  if (model->order.kind == LEXICOGRAPHIC_PATH_ORDER) {
    lean_require(lean, "PathOrder.lean");
    lean_print(lean, "pathOrder\n");
    return;
  }
  lean_require(lean, "KnuthBendix.lean");
  const size_t count = model->signature->count;
  uint32_t *weights = NEW_ARRAY(lean->arena, uint32_t, count);
  for (size_t i = 0; i < count; i++) {
    const SymbolRank rank = model->order.ranks[i];
    weights[rank.precedence] = rank.weight - (model->signature->items[i].arity < 2);
  }
  lean_print(lean, "knuthBendix (List.getD [");
  for (size_t i = 0; i < count; i++)
    lean_print(lean, "%s%u", i ? ", " : "", weights[i]);
  lean_print(lean, "] · 0) rfl\n");
}

// Lean rewrites from left to right only, and finds for itself which reverses it needs.
static void write_rules(const Encoder *encoder) {
  Lean *lean = encoder->lean;
  lean_print(lean, "noncomputable def rules : Rules := directed order [");
  for (size_t i = 0; i < encoder->model->equation_count; i++) {
    lean_print(lean, "%s\n  (", i ? "," : "");
    encode_sides(encoder, encoder->model->equations[i].conclusion, ", ");
    lean_print(lean, ")");
  }
  lean_print(lean, "]\ntheorem ok : convergent order rules := by decide +kernel\n");
}

// The map from numbers to the first `count` variables.
static void write_valuation(Lean *lean, uint32_t count) {
  lean_print(lean, " (List.getD [");
  for (uint32_t i = 0; i < count; i++) {
    lean_print(lean, i ? ", " : "");
    lean_variable(lean, i);
  }
  lean_print(lean, "] · point)");
}

static void write_operation(const Encoder *encoder, uint32_t symbol) {
  Lean *lean = encoder->lean;
  const uint32_t arity = lean->signature->items[symbol].arity;
  const Term **arguments = NEW_ARRAY(lean->arena, const Term *, arity);
  for (uint32_t i = 0; i < arity; i++)
    arguments[i] = term_variable(lean->arena, i);
  lean_begin_operation(lean, symbol);
  lean_print(lean, " value ok");
  write_valuation(lean, arity);
  lean_print(lean, " ");
  encode(encoder, term_apply(lean->arena, symbol, arity, arguments));
  lean_print(lean, "\n");
}

static void write_theorem_use(const Encoder *encoder, const char *theorem, Equation equation) {
  lean_print(encoder->lean, "Rewriting.%s ok ", theorem);
  encode_sides(encoder, equation, " ");
  lean_print(encoder->lean, " (by decide +kernel)");
}

// A law holds because its conclusion joins or, if it has no variables, because a premise fails.
static void write_holds(const Encoder *encoder, const Law *law) {
  Lean *lean = encoder->lean;
  lean_introduce(lean, law);
  lean_print(lean, " by\n  first");
  if (!law_is_denial(law)) {
    lean_print(lean, "\n  | exact ");
    write_theorem_use(encoder, "holds", law->conclusion);
    write_valuation(lean, law->variable_count);
  }
  for (uint32_t i = 0; law->variable_count == 0 && i < law->premise_count; i++) {
    lean_print(lean, "\n  | exact absurd p%u (", i + 1);
    write_theorem_use(encoder, "fails", law->premises[i]);
    lean_print(lean, ")");
  }
  lean_print(lean, "\n");
}

static void write_fails(const Encoder *encoder, const Law *goal) {
  Lean *lean = encoder->lean;
  lean_print(lean, "\n  fun goal => ");
  if (!law_is_denial(goal))
    write_theorem_use(encoder, "fails", goal->conclusion);
  lean_print(lean, " (goal");
  for (uint32_t i = 0; i < goal->variable_count; i++)
    lean_print(lean, " (element ok (var %u))", i);
  lean_print(lean, ")\n");
}

static bool has_symbol(const Term *term, uint32_t symbol) {
  bool found = !term->is_variable && term->index == symbol;
  for (uint32_t i = 0; !found && i < term->arity; i++)
    found = has_symbol(term->arguments[i], symbol);
  return found;
}

// Gathering arguments keeps the path order, except between two terms of the wide symbol itself.
static bool compares_wide_terms(const ConvergentModel *model) {
  for (uint32_t symbol = 0; symbol < model->signature->count; symbol++)
    for (size_t i = 0; model->signature->items[symbol].arity > 2 && i < model->equation_count; i++)
      if (has_symbol(model->equations[i].conclusion.left, symbol) &&
          has_symbol(model->equations[i].conclusion.right, symbol))
        return true;
  return false;
}

static bool write_convergent(Lean *lean, const Certificate *certificate) {
  const Encoder encoder = {lean, certificate->body};
  const Claim *claim = &certificate->claim;
  if (encoder.model->order.kind == LEXICOGRAPHIC_PATH_ORDER && compares_wide_terms(encoder.model))
    return lean_refuse(lean, "its path order compares terms of more than two arguments");
  lean_require(lean, "Rewriting.lean");
  lean_print(lean, "open Rewriting Term\n");
  write_order(lean, encoder.model);
  write_rules(&encoder);
  lean_print(lean, "abbrev Carrier := Model ok\n"
                   "noncomputable def point : Carrier := element ok (const 0)\n");
  for (uint32_t i = 0; i < claim->signature->count; i++)
    write_operation(&encoder, i);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_begin_holds(lean, claim, i);
    write_holds(&encoder, &claim->hypotheses[i]);
  }
  lean_begin_fails(lean, claim);
  write_fails(&encoder, claim->goals);
  lean_conclude_model(lean, claim);
  return true;
}

const LeanWriter convergent_lean = {&convergent_kind, write_convergent};
