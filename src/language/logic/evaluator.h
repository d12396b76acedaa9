// What the files of the evaluator share. Private to this folder.
#pragma once

#include "language/logic/evaluate.h"

// The bound variables, innermost first.
typedef struct Scope Scope;
struct Scope {
  Text name;
  Value value;
  bool is_unset;     // while its range is being found
  const Expr *guard; // a condition that the value is known to meet, or NULL
  const Scope *outer;
};

struct Closure {
  const Expr *lambda;
  const Scope *scope;
};

// The values to try for a quantifier's variable: `items`, or else the integers from `first`.
typedef struct {
  const Value *items;
  Number first;
  uint64_t count;
  const Expr *guard; // that they all meet, or NULL
  Fault gap;         // why other values may matter too; FAULT_NONE if none do
} Range;

// An application of a primitive to values.
typedef struct {
  Evaluator *evaluator;
  const Expr *expr;
  const Value *args;
} Application;

bool evaluate_in(Evaluator *evaluator, const Expr *expr, const Scope *scope, Value *value);
Truth truth_in(Evaluator *evaluator, const Expr *formula, const Scope *scope);
Truth quantifier_truth(Evaluator *evaluator, const Expr *quantifier, const Scope *scope);
Range quantifier_range(Evaluator *evaluator, const Expr *quantifier, const Scope *scope);

// Each of these returns false when it has set a fault.
bool evaluator_fail(Evaluator *evaluator, FaultKind kind, const Expr *at, const char *reason);
bool evaluator_charge(Evaluator *evaluator, const Expr *at, uint64_t ticks);
bool step_undefined(const Application *step, const char *reason);
// Checks that the arguments from `first` on are of this kind. A set also passes for a list.
bool step_expect(const Application *step, size_t first, ValueKind kind);
// The items of a set or a list, as a set.
bool step_as_set(const Application *step, Value collection, Value *set);
bool step_make_set(const Application *step, Value *items, size_t count, Value *set);

bool step_comparison(const Application *step, Value *value);
bool step_test(const Application *step, Value *value);
bool step_arithmetic(const Application *step, Value *value);
bool step_collection(const Application *step, Value *value);
bool step_record(const Application *step, Value *value);
bool step_string(const Application *step, Value *value);
bool step_reference(const Application *step, Value *value);
bool step_bits(const Application *step, Value *value);

// Whether an order, as value_compare gives it, meets OP_LESS, OP_EQUAL or the like.
bool order_meets(Primitive comparison, int order);
