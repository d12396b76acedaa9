// A finite countermodel, whose hypotheses the kernel tries on every assignment.
#include "engine/report/lean/phrase.h"
#include "language/certificate/table_kind.h"

enum {
  HEX_DIGIT_BITS = 4
};

static void write_operation(Lean *lean, const Tables *tables, size_t symbol) {
  const uint32_t arity = lean->signature->items[symbol].arity;
  const int digits = tables->size > 1 << HEX_DIGIT_BITS ? 2 : 1, bits = digits * HEX_DIGIT_BITS;
  lean_begin_operation(lean, symbol);
  lean_print(lean, "\n  Table.cell %u %d %d 0x", tables->size - 1, bits, (1 << bits) - 1);
  for (size_t cell = table_cell_count(tables->size, arity); cell--;)
    lean_print(lean, "%0*x", digits, tables->cells[symbol][cell]);
  lean_print(lean, arity ? " " : " 0");
  for (uint32_t i = 1; i < arity; i++)
    lean_print(lean, "(Nat.add (Nat.mul %u ", tables->size);
  for (uint32_t i = 0; i < arity; i++) {
    lean_print(lean, i ? ") " : "");
    lean_variable(lean, i);
    lean_print(lean, i ? ".val)" : ".val");
  }
  lean_print(lean, "\n");
}

static void write_comparison(Lean *lean, Equation equation) {
  lean_print(lean, "Table.same ");
  lean_term(lean, equation.left);
  lean_print(lean, " ");
  lean_term(lean, equation.right);
}

// The law as a computation that gives `true`.
static void write_trial(Lean *lean, const Law *law, uint32_t size) {
  for (uint32_t i = 0; i < law->variable_count; i++) {
    lean_print(lean, "Table.every %u fun ", size - 1);
    lean_variable(lean, i);
    lean_print(lean, " => ");
  }
  for (uint32_t i = 0; i < law->premise_count; i++) {
    lean_print(lean, "!");
    write_comparison(lean, law->premises[i]);
    lean_print(lean, " || (");
  }
  if (law_is_denial(law))
    lean_print(lean, "false");
  else
    write_comparison(lean, law->conclusion);
  buffer_add_repeated(lean->out, ')', law->premise_count);
}

static void write_holds(Lean *lean, const Law *law, uint32_t size) {
  lean_print(lean, "\n  have trial : (");
  write_trial(lean, law, size);
  lean_print(lean, ") = true := by decide +kernel\n ");
  lean_introduce(lean, law);
  lean_print(lean, " %s ", law_is_denial(law) ? "Bool.false_ne_true" : "Table.equal");
  for (uint32_t i = 0; i < law->premise_count; i++)
    lean_print(lean, "(Table.given ");
  for (uint32_t i = 0; i < law->variable_count; i++)
    lean_print(lean, "(Table.each ");
  lean_print(lean, "trial");
  for (uint32_t i = 0; i < law->variable_count; i++) {
    lean_print(lean, " ");
    lean_variable(lean, i);
    lean_print(lean, ")");
  }
  for (uint32_t i = 0; i < law->premise_count; i++)
    lean_print(lean, " p%u)", i + 1);
  lean_print(lean, "\n");
}

static bool write_table(Lean *lean, const Certificate *certificate) {
  const TableBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  lean_require(lean, "Table.lean");
  lean_print(lean, "abbrev Carrier := Fin %u\nnoncomputable def point : Carrier := 0\n",
             body->tables.size);
  for (size_t i = 0; i < claim->signature->count; i++)
    write_operation(lean, &body->tables, i);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_begin_holds(lean, claim, i);
    write_holds(lean, &claim->hypotheses[i], body->tables.size);
  }
  lean_conclude_at(lean, claim, body->assignments[0]);
  return true;
}

const LeanWriter table_lean = {&table_kind, write_table};
