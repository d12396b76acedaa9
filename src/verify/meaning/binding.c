// The four cases of a binding, in the guide's order.
#include "verify/meaning/binding.h"

#include "support/base/limits.h"

typedef enum {
  CLAUSE_LOGIC,
  CLAUSE_SOCK,
  CLAUSE_TYPE,
  CLAUSE_CONDITION,
  CLAUSE_COUNT
} Clause;

typedef struct {
  const AispTheory *theory;
  const AispMeaning *clauses[CLAUSE_COUNT]; // NULL unless it is defined, in one way
} Contract;

typedef struct {
  Reasoner *reasoner;
  Arena *arena;
  Contract from, to;
  HopBinding result;
} Binder;

static Contract contract_of(Binder *binder, const AispDocument *document, Text condition,
                            size_t side) {
  const Text names[CLAUSE_COUNT] = {TEXT("Logic"), TEXT("Sock"), TEXT("Type"), condition};
  Contract contract = {
      .theory = aisp_lower(binder->arena, document, NULL, &(Diagnostics){.arena = binder->arena})};
  for (size_t i = 0; i < CLAUSE_COUNT; i++) {
    const AispMeaning *meaning = aisp_meaning_of(contract.theory, names[i]);
    if (meaning && aisp_defined_value(meaning->statement) &&
        !aisp_is_ambiguous(contract.theory, names[i]))
      contract.clauses[i] = meaning;
    else
      vec_push(binder->arena, &binder->result.missing[side], names[i]);
  }
  return contract;
}

static const AispNode *clause_node(const Contract *contract, Clause clause) {
  return aisp_unfold(contract->theory, aisp_defined_value(contract->clauses[clause]->statement));
}

static bool both_have(const Binder *binder, Clause clause) {
  return binder->from.clauses[clause] && binder->to.clauses[clause];
}

// Returns true.
static bool conclude(Binder *binder, BindingState state, const char *reason,
                     const Entailment *ground) {
  binder->result.state = state;
  binder->result.reason = reason;
  if (ground) {
    binder->result.by = ground->verdict == ENTAILMENT_HOLDS ? ground->by : NULL;
    binder->result.script = ground->verdict == ENTAILMENT_HOLDS ? ground->script : (Text){};
    binder->result.counterexample = ground->facts;
  }
  return true;
}

static bool leave_unknown(Binder *binder, const char *what, const char *why) {
  binder->result.is_unknown = true;
  return conclude(binder, BINDING_ADAPT, text_format(binder->arena, "%s: %s", what, why).data,
                  NULL);
}

static Exprs declarations_of(const Binder *binder, const Contract *contract) {
  return aisp_formulas(binder->arena, contract->theory, 1U << AISP_ROLE_DECLARATION);
}

// Why the clause cannot be reasoned about, or NULL. A name that a document defines, in a way that
// has no formal meaning, must not be taken for the other document's.
static const char *obstacle_in(const Binder *binder, const Contract *contract, Clause clause) {
  const AispMeaning *meaning = contract->clauses[clause];
  FreeSymbols symbols = {};
  if (!meaning->formula)
    return meaning->obstacle ? meaning->obstacle : "it is no formula";
  expr_free_symbols(binder->arena, meaning->formula, &symbols);
  VEC_EACH (use, symbols.uses)
    if (aisp_is_defined(contract->theory, (*use)->name))
      return text_format(binder->arena, "the definition of %.*s has no formal meaning",
                         TEXT_ARGS((*use)->name))
          .data;
  return NULL;
}

static const char *obstacle_to(const Binder *binder, Clause clause) {
  const char *obstacle = obstacle_in(binder, &binder->from, clause);
  return obstacle ? obstacle : obstacle_in(binder, &binder->to, clause);
}

static Entailment logics_clash(Binder *binder) {
  Question question = {&binder->from.theory->declared,
                       .assumptions = declarations_of(binder, &binder->from)};
  const char *obstacle = obstacle_to(binder, CLAUSE_LOGIC);
  if (obstacle)
    return (Entailment){.reason = obstacle};
  vec_push(binder->arena, &question.assumptions, binder->from.clauses[CLAUSE_LOGIC]->formula);
  vec_push(binder->arena, &question.assumptions, binder->to.clauses[CLAUSE_LOGIC]->formula);
  return reason(binder->reasoner, &question);
}

static Value sockets_of(const Binder *binder, const Contract *contract) {
  const Expr *value = contract->clauses[CLAUSE_SOCK]->formula;
  const AispNode *node = clause_node(contract, CLAUSE_SOCK);
  if (value && value_is_collection(value->value))
    return value->value;
  const bool is_list =
      node->kind == AISP_SET || node->kind == AISP_LIST || node->kind == AISP_TUPLE;
  const size_t count = is_list ? node->count : 1;
  Value *names = NEW_ARRAY(binder->arena, Value, count + 1);
  for (size_t i = 0; i < count; i++) {
    const AispNode *item = is_list ? node->children[i] : node;
    names[i] = value_string(item->kind == AISP_STRING
                                ? aisp_string_value(binder->arena, item)
                                : aisp_span_text(contract->theory->document, item->span));
  }
  return value_list(binder->arena, names, count);
}

static bool sockets_meet(const Binder *binder) {
  const Compound *from = sockets_of(binder, &binder->from).compound,
                 *to = sockets_of(binder, &binder->to).compound;
  const Value offered =
      value_set(binder->arena, arena_copy(binder->arena, from->items, from->count * sizeof(Value)),
                from->count);
  for (size_t i = 0; i < to->count; i++)
    if (value_set_has(offered, to->items[i]))
      return true;
  return false;
}

static bool types_agree(Binder *binder, const AispNode *given, const AispNode *wanted,
                        size_t depth) {
  const AispNode *a = aisp_unfold(binder->from.theory, given),
                 *b = aisp_unfold(binder->to.theory, wanted);
  // A name that one side leaves undefined is the other side's type of that name.
  if (given->kind == AISP_NAME && aisp_nodes_equal(given, wanted) && (a == given || b == wanted))
    return true;
  if (depth > LIMIT_NESTING || !budget_spend(&binder->reasoner->budget, 10) || a->kind != b->kind ||
      a->op != b->op || a->count != b->count)
    return false;
  const bool is_unordered = a->kind == AISP_SET || aisp_is_record(a);
  for (size_t i = 0; i < a->count; i++) {
    bool is_matched = false;
    for (size_t j = is_unordered ? 0 : i; !is_matched && j < (is_unordered ? b->count : i + 1); j++)
      is_matched = types_agree(binder, a->children[i], b->children[j], depth + 1);
    if (!is_matched)
      return false;
  }
  return a->kind == AISP_INFIX || text_equal(a->text, b->text);
}

static bool types_differ(Binder *binder) {
  const AispNode *output = aisp_defined_value(binder->from.clauses[CLAUSE_TYPE]->statement);
  const AispNode *input = aisp_defined_value(binder->to.clauses[CLAUSE_TYPE]->statement);
  if (aisp_is_infix(aisp_unfold(binder->from.theory, output), AISP_OP_ARROW))
    output = aisp_unfold(binder->from.theory, output)->children[1];
  if (aisp_is_infix(aisp_unfold(binder->to.theory, input), AISP_OP_ARROW))
    input = aisp_unfold(binder->to.theory, input)->children[0];
  return !types_agree(binder, output, input, 0) &&
         conclude(
             binder, BINDING_ADAPT,
             text_format(binder->arena, "the types differ: %.*s is given, and %.*s is wanted",
                         TEXT_ARGS(aisp_span_text(binder->from.theory->document, output->span)),
                         TEXT_ARGS(aisp_span_text(binder->to.theory->document, input->span)))
                 .data,
             NULL);
}

// The precondition, and the declared types of the names in it: the downstream relies on both.
static const Expr *demands_of(const Binder *binder) {
  const Expr *all = binder->to.clauses[CLAUSE_CONDITION]->formula;
  FreeSymbols used = {};
  Exprs declarations = {};
  const Exprs whole = declarations_of(binder, &binder->to);
  expr_free_symbols(binder->arena, all, &used);
  VEC_EACH (declaration, whole)
    expr_conjuncts(binder->arena, *declaration, &declarations);
  VEC_EACH (declaration, declarations) {
    FreeSymbols declared = {};
    expr_free_symbols(binder->arena, *declaration, &declared);
    if (declared.uses.count && map_find(&used.seen, declared.uses.items[0]->name))
      all = expr_both(binder->arena, all, *declaration);
  }
  return all;
}

static bool prove_condition(Binder *binder) {
  const char *obstacle = obstacle_to(binder, CLAUSE_CONDITION);
  if (obstacle)
    return leave_unknown(binder, "the conditions cannot be compared", obstacle);
  Question question = {&binder->from.theory->declared,
                       .assumptions = declarations_of(binder, &binder->from)};
  vec_push(binder->arena, &question.assumptions, binder->from.clauses[CLAUSE_CONDITION]->formula);
  question.goal = demands_of(binder);
  const Entailment proof = reason(binder->reasoner, &question);
  if (proof.verdict != ENTAILMENT_HOLDS) {
    conclude(binder, BINDING_ADAPT, "the postcondition does not give the precondition", &proof);
    return proof.verdict == ENTAILMENT_FAILS ||
           leave_unknown(binder, "the precondition was not proved", proof.reason);
  }
  question.goal = NULL;
  const Entailment vacuity = reason(binder->reasoner, &question);
  if (vacuity.verdict == ENTAILMENT_HOLDS)
    return conclude(binder, BINDING_ADAPT, "the postcondition can never hold", NULL);
  if (vacuity.verdict != ENTAILMENT_FAILS && !vacuity.is_satisfiable)
    return leave_unknown(binder, "the postcondition is not known to be satisfiable",
                         vacuity.reason);
  const AispNode *checks = clause_node(&binder->to, CLAUSE_CONDITION);
  const bool are_several = aisp_is_infix(checks, AISP_OP_AND);
  for (size_t i = 0; i < (are_several ? checks->count : 1); i++)
    vec_push(binder->arena, &binder->result.droppable,
             aisp_span_text(binder->to.theory->document,
                            (are_several ? checks->children[i] : checks)->span));
  return conclude(binder, BINDING_ZERO_COST, "the postcondition gives the precondition", &proof);
}

static bool settle(Binder *binder) {
  const Entailment clash = both_have(binder, CLAUSE_LOGIC) ? logics_clash(binder) : (Entailment){};
  if (clash.verdict == ENTAILMENT_HOLDS)
    return conclude(binder, BINDING_CRASH, "the two Logics contradict each other", &clash);
  if (both_have(binder, CLAUSE_SOCK) && !sockets_meet(binder))
    return conclude(binder, BINDING_NULL, "they have no socket in common", NULL);
  if (both_have(binder, CLAUSE_TYPE) && types_differ(binder))
    return true;
  if (binder->result.missing[0].count || binder->result.missing[1].count)
    return leave_unknown(binder, "a contract is incomplete",
                         "each clause must be defined, in one way");
  if (clash.verdict != ENTAILMENT_FAILS && !clash.is_satisfiable)
    return leave_unknown(binder, "the two Logics are not known to agree", clash.reason);
  return prove_condition(binder);
}

HopBinding aisp_bind(Reasoner *reasoner, const Hop *hop) {
  Binder binder = {reasoner, .arena = reasoner->arena};
  binder.from = contract_of(&binder, hop->upstream, hop->post, 0);
  binder.to = contract_of(&binder, hop->downstream, hop->pre, 1);
  settle(&binder);
  return binder.result;
}
