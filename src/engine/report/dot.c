// The order of the classes, and its Hasse diagram in Graphviz's DOT.
#include "engine/report/relation.h"

#include "engine/report/dot.h"
#include "language/algebra/notation.h"

void relation_nearest_weaker(const Relation *relation, uint32_t law, uint64_t *nearest) {
  const size_t words = relation->implies.words;
  for (size_t i = 0; i < words; i++)
    nearest[i] = matrix_row(relation->implies, law)[i] & relation->leading[i];
  bits_remove(nearest, relation->leaders[law]);
  BITS_EACH (weaker, nearest, words) {
    bits_subtract(nearest, matrix_row(relation->implies, weaker), words);
    bits_add(nearest, weaker);
  }
}

void dot_write_string(Buffer *out, Text text) {
  buffer_add_byte(out, '"');
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] == '"' || text.data[i] == '\\' || text.data[i] == '\n')
      buffer_add_byte(out, '\\');
    buffer_add_byte(out, text.data[i] == '\n' ? 'n' : text.data[i]);
  }
  buffer_add_byte(out, '"');
}

static void write_class(Buffer *out, Arena *arena, const LawSet *set, size_t leader, size_t size) {
  const int64_t number = law_number(set->signature, &set->laws[leader]);
  Buffer label = {.arena = arena};
  if (number)
    buffer_printf(&label, "E%lld: ", (long long)number);
  law_write(&label, set->signature, &set->laws[leader]);
  if (size > 1)
    buffer_printf(&label, "\nand %zu equivalent", size - 1);
  buffer_printf(out, "  law%zu [label=", leader + 1);
  dot_write_string(out, buffer_text(&label));
  buffer_add_string(out, "];\n");
}

void relation_write_dot(Buffer *out, const Relation *relation) {
  const size_t words = relation->implies.words;
  Arena arena = {};
  uint64_t *nearest = NEW_ARRAY(&arena, uint64_t, words);
  size_t *sizes = NEW_ARRAY(&arena, size_t, relation->set->count);
  for (size_t law = 0; law < relation->set->count; law++)
    sizes[relation->leaders[law]]++;
  buffer_add_string(out, "digraph implications {\n  node [shape=box];\n");
  BITS_EACH (leader, relation->leading, words) {
    write_class(out, &arena, relation->set, leader, sizes[leader]);
    relation_nearest_weaker(relation, (uint32_t)leader, nearest);
    BITS_EACH (weaker, nearest, words)
      buffer_printf(out, "  law%zu -> law%zu;\n", leader + 1, weaker + 1);
  }
  buffer_add_string(out, "}\n");
  arena_free(&arena);
}
