// The discrimination tree: a trie of left sides, walked by backtracking.
#include "propose/prove/index.h"

struct IndexNode {
  int16_t symbol;
  uint16_t smallest; // the least size of a subterm that some left side below matches here
  uint16_t shortest; // the fewest cells, from here on, of the left sides below
  bool binds;        // the first occurrence of a variable
  IndexNode *sibling;
  union {
    IndexNode *children;
    Rule *rules; // where the left side ends
  };
};

static IndexNode **link_to(IndexNode **siblings, int symbol) {
  while (*siblings != NULL && (*siblings)->symbol != symbol)
    siblings = &(*siblings)->sibling;
  return siblings;
}

static uint16_t least(uint16_t a, uint16_t b) {
  return a < b ? a : b;
}

void index_insert(Index *index, Arena *arena, Rule *rule) {
  IndexNode **siblings = &index->roots;
  unsigned bound = 0;
  for (const Cell *cell = rule->left;; cell++) {
    uint16_t remaining = (uint16_t)(rule->right - cell);
    bool binds = flat_is_variable(cell) && flat_variable(cell) == bound;
    bound += binds;
    IndexNode **link = link_to(siblings, cell->symbol);
    if (*link == NULL) {
      *link = arena_reserve(arena, sizeof(IndexNode));
      **link = (IndexNode){cell->symbol, cell->size, remaining, binds, NULL, {NULL}};
    }
    IndexNode *node = *link;
    node->smallest = least(node->smallest, cell->size);
    node->shortest = least(node->shortest, remaining);
    if (remaining == 1) {
      rule->next_alike = node->rules;
      node->rules = rule;
      return;
    }
    siblings = &node->children;
  }
}

void index_remove(Index *index, const Rule *rule) {
  // The last link on the way that has a sibling: below it, the path serves this left side alone.
  IndexNode **fork = NULL;
  IndexNode **siblings = &index->roots;
  IndexNode *node = NULL;
  const Cell *cell = rule->left;
  do {
    IndexNode **link = link_to(siblings, cell->symbol);
    node = *link;
    if (fork == NULL || link != siblings || node->sibling != NULL)
      fork = link;
    siblings = &node->children;
  } while (++cell < rule->right);

  Rule **entry = &node->rules;
  while (*entry != rule)
    entry = &(*entry)->next_alike;
  *entry = rule->next_alike;
  if (node->rules == NULL)
    *fork = (*fork)->sibling;
}

static const Rule *first_accepted(const Rule *rule, const Cell *term, const Retrieval *retrieval) {
  while (rule != NULL && retrieval->filter != NULL &&
         !retrieval->filter(retrieval->context, rule, term, retrieval->bindings))
    rule = rule->next_alike;
  return rule;
}

// The cell after the part of the term that `node` accounts for, or NULL if it does not fit.
static inline const Cell *step_past(const IndexNode *node, const Cell *cell, const Cell *end,
                                    const Cell **bindings) {
  if (node->shortest > end - cell)
    return NULL;
  if (node->symbol >= 0)
    return node->symbol == cell->symbol && node->smallest <= cell->size ? cell + 1 : NULL;
  const Cell **binding = &bindings[-1 - node->symbol];
  if (node->binds) {
    *binding = cell;
  } else if (!flat_equal(*binding, cell)) {
    return NULL;
  }
  return flat_next(cell);
}

const Rule *index_find(const Index *index, const Cell *term, Retrieval *retrieval) {
  // A left side with more forks than this on its path may be missed, which is never unsound.
  enum {
    CHOICE_LIMIT = 128
  };
  struct {
    const IndexNode *node;
    const Cell *cell;
  } choices[CHOICE_LIMIT];
  size_t choice_count = 0;
  const Cell *cell = term;
  const Cell *end = flat_next(term);
  const Cell **bindings = retrieval->bindings;
  const Rule *found = NULL;
  uint64_t ticks = 0;
  for (const IndexNode *node = index->roots; found == NULL; ticks++) {
    if (node == NULL) {
      if (choice_count == 0)
        break;
      choice_count--;
      node = choices[choice_count].node;
      cell = choices[choice_count].cell;
    }
    const Cell *next = step_past(node, cell, end, bindings);
    if (next == NULL) {
      node = node->sibling;
    } else if (next == end) {
      found = first_accepted(node->rules, term, retrieval);
      node = node->sibling;
    } else {
      choices[choice_count].node = node->sibling;
      choices[choice_count].cell = cell;
      choice_count += node->sibling != NULL && choice_count + 1 < CHOICE_LIMIT;
      node = node->children;
      cell = next;
    }
  }
  *retrieval->ticks += ticks;
  return found;
}
