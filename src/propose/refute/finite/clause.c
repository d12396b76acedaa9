// Compiling laws to lookups, with repeated subterms computed once.
#include "propose/refute/finite/clause.h"

#include "language/certificate/model/tables.h"

enum {
  ZERO_REGISTER = 0,
  SHARING_WINDOW = 64, // how far back to look for the same lookup
};

Layout layout_new(Arena *arena, const Signature *signature, uint32_t size,
                  uint32_t goal_variables) {
  Layout layout = {size, .symbols = NEW_ARRAY(arena, int32_t, signature->count)};
  size_t joined = 0;
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const uint32_t arity = signature->items[symbol].arity;
    layout.symbols[symbol] = layout.goal_values;
    layout.goal_values += (int32_t)table_cell_count(size, arity);
    if (arity > 2)
      joined = MAX(joined, table_cell_count(size, arity - 1));
  }
  layout.open_count = layout.goal_values + (int32_t)goal_variables;
  layout.total_count = layout.open_count + (int32_t)joined;
  return layout;
}

typedef struct {
  Arena *arena;
  const Layout *layout;
  bool is_goal;
  Clause clause;
} Compiler;

static uint32_t emit(Compiler *compiler, Lookup lookup) {
  Clause *clause = &compiler->clause;
  const size_t count = clause->lookups.count;
  size_t place = count - MIN(count, (size_t)SHARING_WINDOW);
  for (; place < count; place++) {
    const Lookup *known = &clause->lookups.items[place];
    if (known->base == lookup.base && known->left == lookup.left && known->right == lookup.right)
      break;
  }
  if (place == count)
    vec_push(compiler->arena, &clause->lookups, lookup);
  return clause_first_result(clause) + (uint32_t)place;
}

static uint32_t compile_term(Compiler *compiler, const Term *term) {
  const Layout *layout = compiler->layout;
  if (term->is_variable && compiler->is_goal)
    return emit(compiler, (Lookup){.base = layout->goal_values + (int32_t)term->index});
  if (term->is_variable)
    return 1 + term->index;
  uint32_t left = ZERO_REGISTER, right = ZERO_REGISTER;
  for (uint32_t i = 0; i < term->arity; i++) {
    left = i < 2 ? right : emit(compiler, (Lookup){layout->open_count, left, right, i > 2});
    right = compile_term(compiler, term->arguments[i]);
  }
  return emit(compiler, (Lookup){layout->symbols[term->index], left, right, term->arity > 2});
}

static void add_literal(Compiler *compiler, Equation equation, bool wants_equal) {
  const uint32_t left = compile_term(compiler, equation.left);
  const uint32_t right = compile_term(compiler, equation.right);
  vec_push(compiler->arena, &compiler->clause.literals, (Literal){left, right, wants_equal});
}

Clause clause_of_law(Arena *arena, const Layout *layout, const Law *law) {
  Compiler compiler = {arena, layout, .clause.variable_count = law->variable_count};
  for (uint32_t i = 0; i < law->premise_count; i++)
    add_literal(&compiler, law->premises[i], false);
  if (!law_is_denial(law))
    add_literal(&compiler, law->conclusion, true);
  return compiler.clause;
}

void clauses_deny_goal(Arena *arena, const Layout *layout, const Law *goal, Clauses *clauses) {
  for (uint32_t i = 0; i < goal->premise_count + !law_is_denial(goal); i++) {
    Compiler compiler = {arena, layout, .is_goal = true};
    const bool is_premise = i < goal->premise_count;
    add_literal(&compiler, is_premise ? goal->premises[i] : goal->conclusion, is_premise);
    vec_push(arena, clauses, compiler.clause);
  }
}
