// Lowers a document: gathers its names, gives each statement a role, and checks the types.
#include "language/aisp/lower/lowering.h"
#include "language/logic/evaluate.h"
#include "language/logic/typing.h"

enum {
  STEPS_PER_BYTE = 8, // unfolding may grow a document by so much
  STEPS_PER_STATEMENT = 20000,
};

bool expr_is_formula(const Expr *expr) {
  if (expr->kind == EXPR_PRIMITIVE)
    return PRIMITIVES[expr->op].is_predicate;
  return expr->value.kind == VALUE_BOOLEAN || (expr_is_binder(expr) && expr->kind < EXPR_LAMBDA);
}

static bool is_definition(const AispNode *node) {
  return (aisp_is_infix(node, AISP_OP_DEFINE) || aisp_is_infix(node, AISP_OP_ASSIGN)) &&
         node->count == 2;
}

static bool is_claim(const AispNode *node) {
  const AispLevel level = aisp_operators[node->op].level;
  if (node->kind == AISP_INFIX)
    return node->op != AISP_OP_ARROW &&
           (level == AISP_LEVEL_COMPARISON ||
            (level >= AISP_LEVEL_IMPLICATION && level <= AISP_LEVEL_AND));
  return node->kind == AISP_RULE || node->kind == AISP_PREFIX ||
         (node->kind == AISP_BINDER && node->op < AISP_OP_LAMBDA);
}

// The type in `x:T` or `x,y:T`, or NULL.
static const AispNode *declared_type(const AispNode *node) {
  const AispNode *last = node->kind == AISP_SEQUENCE ? node->children[node->count - 1] : node;
  if (!aisp_is_infix(last, AISP_OP_COLON) || last->count != 2 || is_claim(last->children[1]))
    return NULL;
  for (size_t i = 0; last != node && i + 1 < node->count; i++)
    if (node->children[i]->kind != AISP_NAME)
      return NULL;
  return last->children[0]->kind == AISP_NAME || last->children[0]->kind == AISP_SYMBOL
             ? last->children[1]
             : NULL;
}

static size_t declared_count(const AispNode *node) {
  return node->kind == AISP_SEQUENCE ? node->count : 1;
}

static Text declared_name(const AispNode *node, size_t index) {
  const AispNode *item = node->kind == AISP_SEQUENCE ? node->children[index] : node;
  return (item->count ? item->children[0] : item)->text;
}

static AispRole role_of(AispBlockKind block, const AispStatement *statement) {
  const AispNode *node = statement->node;
  const bool is_concluded = node->kind == AISP_PREFIX && node->op == AISP_OP_THEREFORE;
  if (block == AISP_BLOCK_PRELUDE || block == AISP_BLOCK_STRAY || block == AISP_BLOCK_ROSETTA)
    return AISP_ROLE_NONE;
  if (block == AISP_BLOCK_EVIDENCE)
    return node->kind == AISP_PREFIX && node->op == AISP_OP_PROVES ? AISP_ROLE_THEOREM
                                                                   : AISP_ROLE_NONE;
  if (block != AISP_BLOCK_THEOREMS && !is_concluded)
    return is_definition(node) || statement->name.size ? AISP_ROLE_DEFINITION
           : declared_type(node)                       ? AISP_ROLE_DECLARATION
                                                       : AISP_ROLE_RULE;
  const bool is_note = aisp_is_infix(node, AISP_OP_COLON) && text_is(node->children[0]->text, "π");
  return is_note || (node->kind == AISP_OPAQUE && text_starts_with(node->text, "π"))
             ? AISP_ROLE_NONE
             : AISP_ROLE_THEOREM;
}

static void note_definition(AispLowering *lowering, const AispStatement *statement) {
  const AispNode *node = statement->node, *left = is_definition(node) ? node->children[0] : NULL;
  Definition given = {left ? node->children[1] : node,
                      .head = left && left->kind == AISP_CALL ? left : NULL};
  for (size_t i = 0; given.head && i < left->count; i++)
    given.is_ambiguous |= left->children[i]->kind != AISP_NAME;
  if (!left) { // its value may still be a pattern
    AispNode *rest = arena_copy(lowering->arena, node, sizeof *node);
    rest->span.start += (uint32_t)(statement->name.size + strlen("≜"));
    given.value = rest;
  }
  const Text name = given.head ? left->children[0]->text : statement->name;
  MapValue *slot =
      name.size ? map_insert(lowering->arena, &lowering->definitions, name, NULL) : &(MapValue){};
  Definition *known = slot->pointer;
  if (known)
    known->is_ambiguous |=
        known->head || given.head || !aisp_nodes_equal(known->value, given.value);
  else
    slot->pointer = arena_copy(lowering->arena, &given, sizeof given);
}

static bool is_unknown(const AispLowering *lowering, Text name) {
  return !map_find(&lowering->definitions, name) && !map_find(&lowering->types, name);
}

// The bare words of `{a,b}` or `a|b`, where that is a type, a domain or a whole definition.
static void note_atoms(AispLowering *lowering, const AispNode *node, bool is_domain) {
  const bool enumerates = is_domain && (node->kind == AISP_SET || aisp_is_infix(node, AISP_OP_BAR));
  for (size_t i = 0; i < node->count; i++) {
    const AispNode *child = node->children[i];
    if (enumerates && (child->kind == AISP_ATOM || child->kind == AISP_NAME) &&
        !map_find(&lowering->types, child->text) &&
        !map_find(&lowering->definitions, child->text) && !is_type(lowering, child, NULL) &&
        !text_is(child->text, "∅"))
      map_insert(lowering->arena, &lowering->atoms, child->text, NULL);
    const bool relates = node->op == AISP_OP_IN || node->op == AISP_OP_NOT_IN ||
                         node->op == AISP_OP_COLON || node->op == AISP_OP_SUBSET ||
                         is_definition(node);
    note_atoms(lowering, child,
               relates ? i > 0
                       : is_domain && !enumerates && node->kind != AISP_BINDER && !is_claim(node));
  }
}

// The names in a type that nothing defines are sorts, and so is `T` in `∀x:T`.
static void note_sorts(AispLowering *lowering, const AispNode *node, bool in_type) {
  if (in_type && node->kind == AISP_NAME && is_unknown(lowering, node->text) &&
      !map_find(&lowering->atoms, node->text))
    map_insert(lowering->arena, &lowering->sorts, node->text, NULL);
  const bool passes_on = in_type && (node->kind == AISP_INFIX || node->kind == AISP_GENERIC);
  for (size_t i = 0; i < node->count; i++)
    note_sorts(lowering, node->children[i],
               passes_on || (node->kind == AISP_BINDING && node->op == AISP_OP_COLON &&
                             i + 1 == node->count));
}

static void note_unread(AispLowering *lowering, const AispNode *node) {
  if (node->kind == AISP_NAME)
    map_insert(lowering->arena, &lowering->theory->unread, node->text, NULL);
  lowering->theory->has_opaque_rule |= node->kind == AISP_OPAQUE;
  for (size_t i = 0; i < node->count; i++)
    note_unread(lowering, node->children[i]);
}

static void gather_names(AispLowering *lowering) {
  AispTheory *theory = lowering->theory;
  VEC_EACH (meaning, theory->meanings) {
    const AispNode *node = meaning->statement->node;
    if (meaning->role == AISP_ROLE_DEFINITION)
      note_definition(lowering, meaning->statement);
    for (size_t i = 0; meaning->role == AISP_ROLE_DECLARATION && i < declared_count(node); i++)
      map_insert(lowering->arena, &lowering->types, declared_name(node, i), NULL)->constant =
          declared_type(node);
  }
  VEC_EACH (meaning, theory->meanings)
    if (meaning->role != AISP_ROLE_NONE)
      note_atoms(lowering, meaning->statement->node, false);
  VEC_EACH (meaning, theory->meanings) {
    const AispNode *node = meaning->statement->node;
    const bool declares = meaning->role == AISP_ROLE_DECLARATION;
    note_sorts(lowering, declares ? declared_type(node) : node, declares);
  }
  for (const MapSlot *slot = lowering->types.slots;
       slot && slot < lowering->types.slots + lowering->types.capacity; slot++)
    if (slot->key.data)
      map_insert(lowering->arena, &theory->declared, slot->key, NULL)->constant =
          lower_sort(lowering, slot->value.constant, NULL);
}

static const Expr *lower_declaration(AispLowering *lowering, const AispNode *node) {
  const AispNode *type = declared_type(node);
  const Sort *sort = lower_sort(lowering, type, NULL);
  const Expr *all = expr_boolean(lowering->arena, true);
  for (size_t i = 0;
       all && sort->kind != SORT_FUNCTION && sort->kind != SORT_NAMED && i < declared_count(node);
       i++) {
    const AispNode name = {AISP_NAME, .span = node->span, .text = declared_name(node, i)};
    const Expr *value =
        lower_value(lowering, arena_copy(lowering->arena, &name, sizeof name), NULL);
    const Expr *holds = value ? lower_membership(lowering, type, value, NULL) : NULL;
    all = holds ? expr_both(lowering->arena, all, holds) : NULL;
  }
  return all;
}

// Above and below a rule bar, an argument of one letter that nothing names stands for any value.
static const Local *metavariables(AispLowering *lowering, const AispNode *node,
                                  const Local *locals) {
  for (size_t i = 0; i < node->count; i++) {
    const Text name = node->children[i]->text;
    if (i && node->kind == AISP_CALL && node->children[i]->kind == AISP_NAME && name.size == 1 &&
        is_unknown(lowering, name) && !map_find(&lowering->atoms, name) &&
        !local_value(locals, name))
      locals = local_add(lowering, locals, name, fresh_variable(lowering, name, &ANY_SORT));
    locals = metavariables(lowering, node->children[i], locals);
  }
  return locals;
}

static const Expr *lower_formula(AispLowering *lowering, const AispMeaning *meaning) {
  const AispNode *node = meaning->statement->node;
  while (node->kind == AISP_PREFIX && (node->op == AISP_OP_THEREFORE || node->op == AISP_OP_PROVES))
    node = node->children[0];
  // `name: formula`, or a theorem that is given a name
  if ((aisp_is_infix(node, AISP_OP_COLON) || is_definition(node)) &&
      node->children[0]->kind == AISP_NAME && is_claim(node->children[1]))
    node = node->children[1];
  const Local *locals = node->kind == AISP_RULE && meaning->role == AISP_ROLE_RULE
                            ? metavariables(lowering, node, NULL)
                            : NULL;
  const Expr *formula = lower_value(lowering, node, locals);
  for (; formula && locals; locals = locals->outer)
    formula = expr_binder(lowering->arena, EXPR_FOR_ALL, locals->value->name, &ANY_SORT, formula);
  return formula && !expr_is_oversized(formula) ? formula : lower_stuck(lowering, node);
}

// A type or a function has no formula, and lowers if it can be used.
static const Expr *lower_definition(AispLowering *lowering, const AispStatement *statement) {
  const AispNode *node = statement->node;
  if (!is_definition(node))
    return lower_stuck(lowering, node);
  const AispNode *head = node->children[0], *value = node->children[1];
  const Local *locals = NULL;
  for (size_t i = 1; head->kind == AISP_CALL && i < head->count; i++)
    locals = local_add(lowering, locals, head->children[i]->text,
                       expr_variable(lowering->arena, head->children[i]->text));
  const bool is_function = locals || (value->kind == AISP_BINDER && value->op == AISP_OP_LAMBDA);
  for (; value->kind == AISP_BINDER && value->op == AISP_OP_LAMBDA;
       value = value->children[value->count - 1])
    for (size_t i = 0; i + 1 < value->count; i++)
      for (size_t j = 0; j + (value->children[i]->op != AISP_OP_NONE) < value->children[i]->count;
           j++) {
        const Text name = value->children[i]->children[j]->text;
        locals = local_add(lowering, locals, name, expr_variable(lowering->arena, name));
      }
  if (is_type(lowering, value, locals) && !aisp_is_infix(value, AISP_OP_ARROW)) {
    lower_membership(lowering, value, expr_variable(lowering->arena, TEXT("value")), locals);
    return NULL;
  }
  const Expr *lowered = lower_value(lowering, value, locals);
  return is_function ? NULL : lowered;
}

static bool is_all_declared(const AispLowering *lowering, const Expr *formula) {
  FreeSymbols symbols = {};
  expr_free_symbols(lowering->arena, formula, &symbols);
  VEC_EACH (use, symbols.uses) {
    const MapValue *declared = map_find(&lowering->theory->declared, (*use)->name);
    const Sort *sort = declared ? declared->constant : &ANY_SORT;
    if (sort->kind == SORT_ANY || sort->kind == SORT_NAMED || sort->kind == SORT_FUNCTION)
      return false;
  }
  return symbols.uses.count;
}

// Documents apply undeclared names loosely, so only a clash with a declaration is an error.
static void check_types(AispLowering *lowering, AispMeaning *meaning, Diagnostics *diagnostics) {
  const Span place = aisp_place(meaning->statement->span);
  const Expr *formula = meaning->formula;
  Typing typing = {lowering->arena, .declared = &lowering->theory->declared};
  if (lowering->misindexed)
    diagnose_error(diagnostics, "type", aisp_place(lowering->misindexed->span),
                   "this index is past the end of its Vec");
  if (meaning->role == AISP_ROLE_DECLARATION) {
    Evaluator evaluator = {lowering->arena, &(Budget){.tick_limit = STEPS_PER_STATEMENT},
                           .model = &NO_MODEL};
    if (evaluate_formula(&evaluator, formula) == TRUTH_FALSE &&
        is_type(lowering, declared_type(meaning->statement->node), NULL)) {
      diagnose_error(diagnostics, "type", place,
                     "the value that is defined for this name is not of this type");
      meaning->formula = NULL;
    }
  } else if ((meaning->role != AISP_ROLE_DEFINITION || expr_is_formula(formula)) &&
             !typing_add(&typing, formula)) {
    meaning->obstacle = typing.complaint.data;
    meaning->formula = NULL;
    if (is_all_declared(lowering, formula) && expr_is_formula(formula))
      diagnose_error(diagnostics, "type", typing.clash->span.size ? typing.clash->span : place,
                     "%s", meaning->obstacle);
  }
}

static void lower_statement(AispLowering *lowering, AispMeaning *meaning,
                            Diagnostics *diagnostics) {
  const AispStatement *statement = meaning->statement;
  lowering->stuck = lowering->misindexed = NULL;
  meaning->formula = meaning->role == AISP_ROLE_DEFINITION ? lower_definition(lowering, statement)
                     : meaning->role == AISP_ROLE_DECLARATION
                         ? lower_declaration(lowering, statement->node)
                         : lower_formula(lowering, meaning);
  if (meaning->formula) {
    check_types(lowering, meaning, diagnostics);
  } else if (lowering->stuck) {
    const Text part = aisp_span_text(lowering->theory->document, lowering->stuck->span);
    meaning->obstacle = lowering->budget.state != BUDGET_LEFT
                            ? "its definitions unfold past the limit"
                            : text_format(lowering->arena, "`%.*s` has no formal meaning here",
                                          (int)text_find(part, "\n"), part.data)
                                  .data;
  }
  if (meaning->obstacle && meaning->role != AISP_ROLE_THEOREM &&
      meaning->role != AISP_ROLE_DEFINITION)
    note_unread(lowering, statement->node);
}

const AispTheory *aisp_lower(Arena *arena, const AispDocument *document, const Map *variables,
                             Diagnostics *diagnostics) {
  AispTheory *theory = NEW(arena, AispTheory);
  AispLowering *lowering = NEW(arena, AispLowering);
  const uint64_t steps = 10 * STEPS_PER_STATEMENT +
                         STEPS_PER_BYTE * (uint64_t)(document->span.end - document->span.start);
  *theory = (AispTheory){document, .lowering = lowering};
  *lowering = (AispLowering){arena, theory, variables, .budget = {.tick_limit = steps}};
  // Two documents may meet in one question, so each numbers its variables from elsewhere.
  lowering->fresh_count = text_hash(aisp_span_text(document, document->span));
  AISP_EACH_BLOCK (block, document)
    AISP_EACH_STATEMENT (statement, block) {
      // Bare statements are in the prelude.
      const AispBlockKind kind =
          document->header.present || aisp_block_is_tagged(block) ? block->kind : AISP_BLOCK_RULES;
      vec_push(arena, &theory->meanings,
               (AispMeaning){statement, kind, .role = role_of(kind, statement)});
    }
  gather_names(lowering);
  VEC_EACH (meaning, theory->meanings)
    if (meaning->role != AISP_ROLE_NONE)
      lower_statement(lowering, meaning, diagnostics);
  return theory;
}

const AispMeaning *aisp_meaning_of(const AispTheory *theory, Text name) {
  VEC_EACH (meaning, theory->meanings)
    if (meaning->role == AISP_ROLE_DEFINITION && text_equal(meaning->statement->name, name))
      return meaning;
  return NULL;
}

bool aisp_is_defined(const AispTheory *theory, Text name) {
  return map_find(&theory->lowering->definitions, name);
}

bool aisp_is_ambiguous(const AispTheory *theory, Text name) {
  const MapValue *found = map_find(&theory->lowering->definitions, name);
  return found && ((const Definition *)found->constant)->is_ambiguous;
}

bool aisp_is_used(const AispTheory *theory, Text name) {
  const MapValue *found = map_find(&theory->lowering->definitions, name);
  return found && ((const Definition *)found->constant)->is_used;
}

const Expr *aisp_lower_membership(const AispTheory *theory, const AispNode *type,
                                  const Expr *value) {
  return lower_membership(theory->lowering, type, value, NULL);
}

const AispNode *aisp_unfold(const AispTheory *theory, const AispNode *node) {
  const Definition *definition;
  for (size_t left = theory->lowering->definitions.count;
       left && (definition = definition_of(theory->lowering, node, NULL)); left--)
    node = definition->value;
  return node;
}

Exprs aisp_formulas(Arena *arena, const AispTheory *theory, unsigned roles) {
  Exprs formulas = {};
  VEC_EACH (meaning, theory->meanings)
    if (meaning->formula && roles >> meaning->role & 1 && !expr_is_true(meaning->formula))
      vec_push(arena, &formulas, meaning->formula);
  return formulas;
}
