// A linear countermodel, as formulas over tuples of integers modulo m. Lean compares coefficients,
// so the size of the model and the number of variables cost it nothing.
#include "engine/report/lean/phrase.h"
#include "language/certificate/linear_kind.h"
#include "language/certificate/table_kind.h"

#include <inttypes.h>

static void write_coordinate(Lean *lean, uint32_t variable, uint32_t place, uint32_t dimension) {
  lean_variable(lean, variable);
  for (uint32_t i = 0; i < place; i++)
    lean_print(lean, ".2");
  if (place + 1 < dimension)
    lean_print(lean, ".1");
}

static void write_operation(Lean *lean, const LinearModel *model, size_t symbol) {
  const AffineMap *map = &model->maps[symbol];
  const uint32_t dimension = model->dimension, arity = lean->signature->items[symbol].arity;
  lean_begin_operation(lean, symbol);
  for (uint32_t row = 0; row < dimension; row++) {
    lean_print(lean, row ? ", " : " (");
    for (uint32_t argument = 0; argument < arity; argument++) {
      for (uint32_t column = 0; column < dimension; column++) {
        const unsigned factor = map->matrices[(argument * dimension + row) * dimension + column];
        if (!factor)
          continue;
        lean_print(lean, "%u * ", factor);
        write_coordinate(lean, argument, column, dimension);
        lean_print(lean, " + ");
      }
    }
    lean_print(lean, "%u", map->constant[row]);
  }
  lean_print(lean, ")\n");
}

static void write_element(Lean *lean, const LinearModel *model, int64_t number) {
  for (uint32_t i = 0; i < model->dimension; i++, number /= model->modulus)
    lean_print(lean, "%s%" PRId64, i ? ", " : " (", number % model->modulus);
  lean_print(lean, ")");
}

extern const LeanWriter table_lean;

// Trying a few assignments is much quicker in Lean than comparing coefficients.
static bool is_small(const Certificate *certificate, uint32_t size) {
  constexpr size_t most_assignments = 512;
  bool is_quick = true;
  for (size_t i = 0; i < certificate->claim.hypothesis_count; i++)
    is_quick &=
        table_cell_count(size, certificate->claim.hypotheses[i].variable_count) <= most_assignments;
  return is_quick;
}

static bool write_linear(Lean *lean, const Certificate *certificate) {
  const LinearBody *body = certificate->body;
  const LinearModel *model = &body->model;
  const Claim *claim = &certificate->claim;
  constexpr uint32_t largest_table = 16;
  TableBody table = {.assignments = body->assignments};
  if (certificate_tables(lean->arena, certificate, largest_table, &table.tables) &&
      is_small(certificate, table.tables.size))
    return table_lean.write(lean, &(Certificate){&table_kind, *claim, &table});
  lean_print(lean, "abbrev Carrier :=");
  for (uint32_t i = 0; i < model->dimension; i++)
    lean_print(lean, "%s Fin %u", i ? " ×" : "", model->modulus);
  lean_print(lean, "\nnoncomputable def point : Carrier :=");
  write_element(lean, model, 0);
  lean_print(lean, "\n");
  for (size_t i = 0; i < claim->signature->count; i++)
    write_operation(lean, model, i);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_begin_holds(lean, claim, i);
    lean_print(lean, " by\n  intros; (try simp only [Prod.ext_iff");
    for (size_t symbol = 0; symbol < claim->signature->count; symbol++)
      lean_print(lean, ", %s", lean->symbols[symbol]);
    lean_print(lean, "]) <;> and_intros <;> grobner\n");
  }
  lean_begin_fails(lean, claim);
  lean_print(lean, "\n  fun goal => absurd (goal");
  for (uint32_t i = 0; i < claim->goals->variable_count; i++)
    write_element(lean, model, body->assignments[0][i]);
  lean_print(lean, ") (by decide +kernel)\n");
  lean_conclude_model(lean, claim);
  return true;
}

const LeanWriter linear_lean = {&linear_kind, write_linear};
