// The exact evaluator of ProofIR. All its work is charged to a budget.
//
// Its logic is Kleene's: a formula with an undefined part has a value only if that part does not
// matter. So whatever it calls true or false is so however the gaps are filled.
#pragma once

#include "language/logic/expr.h"
#include "support/base/budget.h"

// Why there is no value, from the mildest reason to the gravest.
typedef enum {
  FAULT_NONE,
  FAULT_UNDEFINED, // a missing field, a division by zero, an operand of the wrong kind
  FAULT_MISSING_REFERENCE,
  FAULT_UNSUPPORTED, // a symbol with no value, a quantifier with no finite range, a limit
  FAULT_OUT_OF_FUEL, // the budget's state says which limit
} FaultKind;

typedef struct {
  FaultKind kind;
  const Expr *at;
  const char *reason; // completes a sentence that starts with the expression
} Fault;

typedef enum {
  TRUTH_FALSE,
  TRUTH_TRUE,
  TRUTH_UNKNOWN, // see the evaluator's fault
} Truth;

// Follows a CID. The result outlives the evaluation, and is NULL if the CID names nothing.
typedef struct {
  const Json *(*resolve)(void *context, Text cid);
  void *context;
} CidResolver;

// What the symbols stand for. A zeroed Model interprets nothing.
typedef struct {
  Map values;    // name to `const Value *`
  Map universes; // an uninterpreted sort's name to the `const Value *` set of its elements
} Model;

extern const Model NO_MODEL;

void model_define(Arena *arena, Model *model, Text name, Value value);
const Value *model_value(const Model *model, Text name); // or NULL

// Start from `{.arena, .budget, .model}`. Results live in the arena.
typedef struct {
  Arena *arena;
  Budget *budget;
  const Model *model;
  CidResolver resolver; // optional
  // Optional: a set of values to try where a quantifier's range is large or endless. They can
  // show that ∃ holds or that ∀ fails, and nothing else.
  const Compound *probes;
  bool keeps_deciders;

  Fault fault; // of the last evaluation that failed

  Map deciders, indexes, patterns, references;
  unsigned depth;
} Evaluator;

// False if there is no value.
bool evaluate(Evaluator *evaluator, const Expr *expr, Value *value);
Truth evaluate_formula(Evaluator *evaluator, const Expr *formula);
bool evaluate_call(Evaluator *evaluator, const Expr *at, Value function, Value argument,
                   Value *value);

// Under `keeps_deciders`: the value of its variable that last decided a quantifier, or NULL.
const Value *evaluator_decider(const Evaluator *evaluator, const Expr *quantifier);

// "body.id is undefined: there is no such field".
Text fault_text(Arena *arena, Fault fault);
