// Evaluates predicates, and explains those that fail.
#include "verify/meaning/data.h"

#include "language/logic/explain.h"

static void judge(Evaluator *evaluator, const Expr *formula, AispFinding *finding) {
  const Truth truth = evaluate_formula(evaluator, formula);
  // A predicate that is undefined on the data, as for a missing field, is not met.
  const bool fails =
      truth == TRUTH_FALSE || (truth == TRUTH_UNKNOWN && evaluator->fault.kind == FAULT_UNDEFINED);
  finding->status = truth == TRUTH_TRUE ? AISP_CLAIM_VERIFIED
                    : fails             ? AISP_CLAIM_REFUTED
                                        : AISP_CLAIM_UNCHECKED;
  finding->by = finding->status ? "evaluation" : NULL;
  finding->detail = truth == TRUTH_TRUE ? NULL
                    : fails             ? explain_failure(evaluator, formula).message.data
                                        : fault_text(evaluator->arena, evaluator->fault).data;
}

// Counts the formula's symbols that the map has, and says whether that is all of them.
static bool symbols_among(Arena *arena, const Expr *formula, const Map *names, size_t *count) {
  FreeSymbols symbols = {};
  expr_free_symbols(arena, formula, &symbols);
  *count = 0;
  VEC_EACH (use, symbols.uses)
    *count += map_find(names, (*use)->name) != NULL;
  return *count == symbols.uses.count;
}

static void define_fields(Arena *arena, Model *model, Value record) {
  for (size_t i = 0; record.kind == VALUE_RECORD && i < record.compound->count; i++)
    model_define(arena, model, record.compound->keys[i], record.compound->items[i]);
}

AispFindings aisp_check_data(Arena *arena, const AispTheory *theory, const Json *data,
                             Budget *budget) {
  AispFindings findings = {};
  Model model = {};
  Value whole = {};
  if (value_from_json(arena, data, &whole))
    model_define(arena, &model, TEXT("body"), whole);
  define_fields(arena, &model, whole);
  Evaluator evaluator = {arena, budget, .model = &model};
  VEC_EACH (meaning, theory->meanings) {
    const Text name = meaning->statement->name;
    const Expr *formula = meaning->formula;
    AispFinding finding = aisp_finding("predicate", theory, meaning);
    size_t given = 0;
    const bool has_all = formula && symbols_among(arena, formula, &model.values, &given);
    if (meaning->role == AISP_ROLE_DEFINITION)
      finding.is_required =
          text_is(name, "Pre") || text_is(name, "Post") || aisp_names_invariant(name);
    const bool is_stated =
        meaning->role == AISP_ROLE_RULE || meaning->role == AISP_ROLE_DECLARATION;
    if (!finding.is_required && !(is_stated && given))
      continue;
    // In ⟦Χ⟧, `condition ⇒ recovery` says that the condition is an error.
    if (is_stated && meaning->block == AISP_BLOCK_ERRORS && expr_is(formula, OP_IMPLIES) &&
        !has_all)
      formula = expr_unary(arena, OP_NOT, formula->args[0]);
    if (formula)
      judge(&evaluator, formula, &finding);
    else if (!finding.detail)
      finding.detail = "it is no formula over the data's names";
    vec_push(arena, &findings, finding);
  }
  if (!findings.count)
    vec_push(arena, &findings,
             (AispFinding){"predicate", .text = TEXT("the data"),
                           .detail = "no predicate of the document speaks of it",
                           .is_required = true});
  return findings;
}

typedef struct {
  Text text;
  const Expr *formula;
  Text field; // that it is about, or empty
} Requirement;

struct AispProtocol {
  Map fields;
  VEC(Requirement) requirements;
};

#define RECORD TEXT("record")

static void require_fields(Arena *arena, AispProtocol *protocol, const AispTheory *theory,
                           const AispNode *type) {
  for (size_t i = 0; i < type->count; i++) {
    AispNode one = *type;
    one.children += i;
    one.count = 1;
    const AispNode *field = type->children[i];
    const Expr *formula = aisp_lower_membership(theory, arena_copy(arena, &one, sizeof one),
                                                expr_variable(arena, RECORD));
    vec_push(arena, &protocol->requirements,
             (Requirement){aisp_span_text(theory->document, field->span), formula,
                           field->children[0]->text});
  }
}

const AispProtocol *aisp_protocol(Arena *arena, const AispDocument *document, Text type,
                                  Diagnostics *diagnostics) {
  AispProtocol *protocol = NEW(arena, AispProtocol);
  const AispStatement *definition = aisp_find_definition(document, type);
  const AispNode *fields = definition ? aisp_defined_value(definition) : NULL;
  if (!fields || !aisp_is_record(fields)) {
    diagnose_error(diagnostics, "type", definition ? aisp_place(definition->span) : NO_SPAN,
                   "the protocol defines no record type %.*s", TEXT_ARGS(type))
        ->hint = "a record type is written Name≜⟨field:Type,…⟩";
    return NULL;
  }
  for (size_t i = 0; i < fields->count; i++)
    map_insert(arena, &protocol->fields, fields->children[i]->children[0]->text, NULL);
  const AispTheory *theory =
      aisp_lower(arena, document, &protocol->fields, &(Diagnostics){.arena = arena});
  require_fields(arena, protocol, theory, fields);
  VEC_EACH (meaning, theory->meanings) {
    if (meaning->role != AISP_ROLE_RULE || !meaning->formula)
      continue;
    const Expr *formula = meaning->formula;
    const Text text = aisp_span_text(document, meaning->statement->span);
    size_t count;
    // `∀r:Type. …` and `∀r∈Type: …` speak of the record as a whole.
    const AispNode *node = meaning->statement->node,
                   *binding = node->kind == AISP_BINDER ? node->children[0] : node;
    if (node->op == AISP_OP_FOR_ALL && binding->count == 2 && binding->op != AISP_OP_NONE &&
        text_equal(binding->children[1]->text, type))
      vec_push(arena, &protocol->requirements,
               (Requirement){text,
                             .formula = expr_let(arena, formula->name, expr_variable(arena, RECORD),
                                                 expr_body(formula))});
    else if (symbols_among(arena, formula, &protocol->fields, &count) && count)
      vec_push(arena, &protocol->requirements, (Requirement){text, .formula = formula});
  }
  return protocol;
}

AispFindings aisp_check_record(Arena *arena, const AispProtocol *protocol,
                               const AispDocument *record, Budget *budget) {
  AispFindings findings = {};
  Model model = {};
  const Value whole = aisp_record(arena, record);
  for (size_t i = 0; i < protocol->fields.capacity; i++) {
    const Text name = protocol->fields.slots[i].key;
    const Value *value = name.data ? value_field(whole, name) : NULL;
    if (name.data)
      model_define(arena, &model, name, value ? *value : (Value){});
  }
  model_define(arena, &model, RECORD, whole);
  Evaluator evaluator = {arena, budget, .model = &model};
  VEC_EACH (requirement, protocol->requirements) {
    const bool is_field = requirement->field.size;
    AispFinding finding = {is_field ? "field" : "rule",
                           is_field ? aisp_find_definition(record, requirement->field) : NULL,
                           requirement->text, .detail = "its type has no formal meaning",
                           .is_required = is_field};
    if (requirement->formula)
      judge(&evaluator, requirement->formula, &finding);
    if (is_field && finding.status == AISP_CLAIM_REFUTED && !value_field(whole, requirement->field))
      finding.detail = "the record lacks this field";
    vec_push(arena, &findings, finding);
  }
  return findings;
}
