// A perfect discrimination tree, which finds the rules whose left sides match a term.
#pragma once

#include "propose/prove/fact.h"
#include "support/base/arena.h"

typedef struct IndexNode IndexNode;

// Zeroed, it is empty.
typedef struct {
  IndexNode *roots;
} Index;

// Decides whether a matching rule will do. `bindings` holds the value of each of its variables.
typedef bool RuleFilter(void *context, const Rule *rule, const Cell *term,
                        const Cell *const *bindings);

typedef struct {
  const Cell **bindings; // room for FACT_VARIABLE_LIMIT
  RuleFilter *filter;    // NULL takes the first match
  void *context;
  uint64_t *ticks; // grows by the work done
} Retrieval;

void index_insert(Index *index, Arena *arena, Rule *rule);
void index_remove(Index *index, const Rule *rule);

// A rule that matches `term` and passes the filter, with the match in the bindings; or NULL.
const Rule *index_find(const Index *index, const Cell *term, Retrieval *retrieval);
