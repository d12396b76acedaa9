// Gives each declared symbol the solver's value, and then follows the query's commands.
#include "language/logic/smt/model.h"

#include "language/logic/smt/term.h"

typedef struct {
  SmtReader reader;
  Evaluator evaluator;
  Model *model;
} Checking;

static bool defines(const Sexp *command) {
  return sexp_starts(command, "define-fun") || sexp_starts(command, "define-const");
}

static bool declares(const Sexp *command) {
  return (sexp_starts(command, "declare-fun") || sexp_starts(command, "declare-const")) &&
         sexp_at(command, 2);
}

static void define(Checking *checking, const Sexp *command) {
  Value value;
  const Sexp *variables = sexp_starts(command, "define-fun") ? sexp_at(command, 2) : NULL;
  if (sexp_at(command, 3) &&
      evaluate(&checking->evaluator,
               smt_function(&checking->reader, variables, &vec_last(&command->parts)), &value))
    model_define(checking->reader.arena, checking->model, sexp_at(command, 1)->text, value);
}

// Z3 declares the elements of each uninterpreted sort.
static void add_elements(Checking *checking, const Sexp *model) {
  typedef VEC(Value) Elements;
  Arena *arena = checking->reader.arena;
  Map by_sort = {};
  VEC_EACH (command, model->parts) {
    if (!declares(command))
      continue;
    const Value element = {VALUE_ELEMENT, .text = sexp_at(command, 1)->text};
    MapValue *slot = map_insert(arena, &by_sort, vec_last(&command->parts).text, NULL);
    Elements *elements = slot->pointer = slot->pointer ? slot->pointer : NEW(arena, Elements);
    vec_push(arena, elements, element);
    model_define(arena, checking->model, element.text, element);
  }
  for (size_t i = 0; i < by_sort.capacity; i++) {
    const Elements *elements = by_sort.slots[i].value.constant;
    if (!by_sort.slots[i].key.data)
      continue;
    const Value universe = value_set(arena, elements->items, elements->count);
    map_insert(arena, &checking->model->universes, by_sort.slots[i].key, NULL)->constant =
        arena_copy(arena, &universe, sizeof universe);
  }
}

static void note_names(Checking *checking, const Sexp *command) {
  if ((defines(command) || declares(command)) && sexp_at(command, 1))
    map_insert(checking->reader.arena, &checking->reader.declared, sexp_at(command, 1)->text, NULL)
        ->number |= defines(command) ? 0 : 1;
}

static void conjoin(Checking *checking, const Sexp *formula, Truth *all) {
  const Truth truth = evaluate_formula(&checking->evaluator, smt_term(&checking->reader, formula));
  if (truth != TRUTH_TRUE && *all != TRUTH_FALSE)
    *all = truth;
}

SmtModel smt_model_check(Arena *arena, const SmtQuery *query, const Sexp *model, Budget *budget) {
  SmtModel result = {.truth = TRUTH_TRUE};
  Checking checking = {{.arena = arena}, {arena, budget, .model = &result.model}, &result.model};
  const SmtCommands commands = smt_query_commands(arena, query);
  VEC_EACH (command, commands)
    note_names(&checking, *command);
  const Map own = checking.reader.declared;
  checking.reader.declared = (Map){};
  VEC_EACH (command, commands)
    note_names(&checking, *command);
  VEC_EACH (command, model->parts)
    note_names(&checking, command);
  add_elements(&checking, model);
  VEC_EACH (command, model->parts) {
    // What the script defines has the script's meaning, whatever the solver says of it.
    const MapValue *is_declared =
        sexp_at(command, 1) ? map_find(&own, sexp_at(command, 1)->text) : NULL;
    if (defines(command) && (!is_declared || is_declared->number))
      define(&checking, command);
  }
  VEC_EACH (command, commands) {
    const Value *value =
        declares(*command) ? model_value(&result.model, sexp_at(*command, 1)->text) : NULL;
    if (value && value->kind != VALUE_FUNCTION)
      vec_push(arena, &result.constants, (Field){sexp_at(*command, 1)->text, *value});
    else if (defines(*command))
      define(&checking, *command);
    else if (sexp_starts(*command, "assert"))
      conjoin(&checking, sexp_at(*command, 1), &result.truth);
  }
  const Sexp *assumed;
  for (size_t i = 0; (assumed = sexp_at(sexp_at(query->check, 1), i)); i++)
    conjoin(&checking, assumed, &result.truth);
  return result;
}
