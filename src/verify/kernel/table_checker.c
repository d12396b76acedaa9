// Checks a finite countermodel by evaluating the hypotheses under every assignment.
#include "language/certificate/table_kind.h"
#include "verify/kernel/countermodel.h"

static Standing judge_law(void *judge, const Law *law, Budget *budget, int64_t *values) {
  return standing_after_search(judge_breaks(judge, law, budget, values), budget);
}

static Countermodel open_model(const Certificate *certificate, Judge *judge) {
  const Tables *tables = &((const TableBody *)certificate->body)->tables;
  judge_start(judge, certificate->claim.signature, tables);
  return (Countermodel){tables_interpretation(tables), 0, tables->size - 1, judge, judge_law};
}

static bool is_closed(const Signature *signature, const Tables *tables) {
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const size_t count = table_cell_count(tables->size, signature->items[symbol].arity);
    for (size_t cell = 0; cell < count; cell++)
      if (tables->cells[symbol][cell] >= tables->size)
        return false;
  }
  return true;
}

static bool check_tables(Check *check, const Certificate *certificate) {
  const TableBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  if (!tables_fit(claim->signature, body->tables.size))
    return check_fails(check, "the tables are empty or too large");
  if (!is_closed(claim->signature, &body->tables))
    return check_fails(check, "a cell is not an element of the model");
  Judge judge;
  const Countermodel model = open_model(certificate, &judge);
  return countermodel_check(check, &model, claim, body->assignments);
}

static void survey(Check *check, const Certificate *certificate, const Law *laws, size_t count,
                   uint8_t *standings) {
  Judge judge;
  const Countermodel model = open_model(certificate, &judge);
  countermodel_survey(check, &model, laws, count, standings);
}

static const void *retarget(Check *check, const Certificate *certificate, const Claim *claim) {
  Judge judge;
  const Countermodel model = open_model(certificate, &judge);
  TableBody *body = arena_copy(check->arena, certificate->body, sizeof *body);
  body->assignments = countermodel_assignments(check, &model, claim);
  return body->assignments ? body : NULL;
}

const Checker table_checker = {&table_kind, check_tables, survey, retarget};
