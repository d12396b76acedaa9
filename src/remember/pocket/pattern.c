// Anti-unification of statements.
#include "remember/pocket/pattern.h"

#include "support/base/buffer.h"

#define LEAST_LIKENESS 0.5

static uint64_t shape_of(const AispNode *node) {
  uint64_t shape = node->count ? ((uint64_t)node->kind * AISP_OP_COUNT + node->op) << 8 : 1;
  for (uint32_t i = 0; i < node->count; i++)
    shape = text_hash(KEY_OF(shape)) + shape_of(node->children[i]);
  return shape;
}

void patterns_learn(Arena *arena, Patterns *patterns, const AispDocument *document) {
  AISP_EACH_BLOCK (block, document)
    AISP_EACH_STATEMENT (statement, block) {
      if (block->kind == AISP_BLOCK_EVIDENCE || !statement->node->count)
        continue;
      const uint64_t shape = shape_of(statement->node);
      MapValue *place = map_insert(arena, &patterns->by_shape, KEY_OF(shape), NULL);
      if (!place->number) {
        vec_push(arena, &patterns->list, (Pattern){});
        place->number = patterns->list.count;
      }
      vec_push(arena, &patterns->list.items[place->number - 1],
               (Instance){document, statement->node});
    }
}

static bool same_head(const AispNode *a, const AispNode *b) {
  return a->kind == b->kind && a->op == b->op && a->count == b->count &&
         text_equal(a->text, b->text);
}

static size_t shared_nodes(const AispNode *a, const AispNode *b) {
  if (!same_head(a, b))
    return !a->count && !b->count;
  size_t shared = 1;
  for (uint32_t i = 0; i < a->count; i++)
    shared += shared_nodes(a->children[i], b->children[i]);
  return shared;
}

static double likeness(const Pattern *a, const Pattern *b) {
  const AispNode *left = a->items[0].node, *right = b->items[0].node;
  return (double)shared_nodes(left, right) /
         (double)MAX(shared_nodes(left, left), shared_nodes(right, right));
}

static int by_count(const void *a, const void *b) {
  const size_t left = ((const Pattern *)a)->count, right = ((const Pattern *)b)->count;
  return (left < right) - (left > right);
}

static bool unify_closest(Arena *arena, Patterns *patterns) {
  Pattern *kept = NULL, *merged = NULL;
  double best = LEAST_LIKENESS;
  VEC_EACH (a, patterns->list)
    for (Pattern *b = patterns->list.items; b < a; b++) {
      const double alike = likeness(a, b);
      if (alike > best) {
        best = alike;
        kept = b;
        merged = a;
      }
    }
  if (!kept)
    return false;
  VEC_EACH (instance, *merged)
    vec_push(arena, kept, *instance);
  *merged = vec_pop(&patterns->list);
  return true;
}

void patterns_generalise(Arena *arena, Patterns *patterns, size_t most, size_t rounds) {
  vec_sort(&patterns->list, by_count);
  patterns->list.count = MIN(patterns->list.count, most);
  while (rounds-- && unify_closest(arena, patterns))
    continue;
  vec_sort(&patterns->list, by_count);
}

typedef struct {
  Arena *arena;
  const Pattern *pattern;
  Buffer out;
  uint32_t copied; // up to here, in the source of the first instance
  Map holes;       // by what fills them in every instance
} Generaliser;

static void copy_until(Generaliser *it, uint32_t end) {
  if (end > it->copied)
    buffer_add(&it->out,
               aisp_span_text(it->pattern->items[0].document, (AispSpan){it->copied, end}));
}

static void write_hole(Generaliser *it, const AispNode *const *nodes) {
  uint64_t fillers = 0;
  for (size_t i = 0; i < it->pattern->count; i++)
    fillers =
        fillers * 31 + text_hash(aisp_span_text(it->pattern->items[i].document, nodes[i]->span));
  MapValue *hole = map_insert(it->arena, &it->holes, KEY_OF(fillers), NULL);
  hole->number = hole->number ? hole->number : it->holes.count;
  copy_until(it, nodes[0]->span.start);
  buffer_printf(&it->out, "?%d", (int)hole->number);
  it->copied = nodes[0]->span.end;
}

static void generalise(Generaliser *it, const AispNode *const *nodes) {
  const size_t count = it->pattern->count;
  for (size_t i = 1; i < count; i++)
    if (!same_head(nodes[0], nodes[i])) {
      write_hole(it, nodes);
      return;
    }
  const AispNode **children = NEW_ARRAY(it->arena, const AispNode *, count);
  for (uint32_t child = 0; child < nodes[0]->count; child++) {
    for (size_t i = 0; i < count; i++)
      children[i] = nodes[i]->children[child];
    generalise(it, children);
  }
}

Text pattern_text(Arena *arena, const Pattern *pattern) {
  const AispNode **nodes = NEW_ARRAY(arena, const AispNode *, pattern->count);
  for (size_t i = 0; i < pattern->count; i++)
    nodes[i] = pattern->items[i].node;
  Generaliser it = {arena, pattern, {.arena = arena}, .copied = nodes[0]->span.start};
  generalise(&it, nodes);
  copy_until(&it, nodes[0]->span.end);
  return buffer_text(&it.out);
}
