// A relation as data: the whole matrix, and the pairs that are open.
#include "engine/report/relation.h"

#include "language/algebra/notation.h"
#include "support/json/json.h"

enum {
  NPY_HEADER_BYTES = 128,
  NPY_PREFIX_BYTES = 10
};

static void write_npy_header(Buffer *out, uint32_t side) {
  const size_t end = out->size + NPY_HEADER_BYTES;
  buffer_add(out, TEXT("\x93NUMPY\x01\x00"));
  buffer_add(out, (Text){(char[]){NPY_HEADER_BYTES - NPY_PREFIX_BYTES, 0}, 2});
  buffer_printf(out, "{'descr': '|i1', 'fortran_order': False, 'shape': (%u, %u), }", side, side);
  buffer_add_repeated(out, ' ', end - out->size - 1);
  buffer_add_byte(out, '\n');
}

VECTORISED static void write_cells(int8_t *restrict cells, const uint64_t *implies,
                                   const uint64_t *refuted, size_t words) {
  for (size_t word = 0; word < words; word++)
    for (uint64_t bit = 0; bit < WORD_BITS; bit++)
      *cells++ = (int8_t)((implies[word] >> bit & 1) - (refuted[word] >> bit & 1));
}

void relation_write_matrix(Buffer *out, const Relation *relation) {
  const size_t side = relation->set->count;
  write_npy_header(out, relation->set->count);
  // Whole words are written, so the last row runs over a little.
  int8_t *cells = (int8_t *)buffer_reserve(out, side * side + WORD_BITS);
  for (size_t row = 0; row < side; row++)
    write_cells(cells + row * side, matrix_row(relation->implies, row),
                matrix_row(relation->refuted, row), relation->implies.words);
  out->size += side * side;
}

void relation_write_open(Buffer *out, const Relation *relation) {
  const LawSet *set = relation->set;
  Arena arena = {};
  Text *spellings = NEW_ARRAY(&arena, Text, set->count);
  for (size_t law = 0; law < set->count; law++) {
    Buffer quoted = {.arena = &arena};
    json_write_string(&quoted, law_text(&arena, set->signature, &set->laws[law]));
    spellings[law] = buffer_text(&quoted);
  }
  const size_t words = relation->implies.words;
  uint64_t *open = NEW_ARRAY(&arena, uint64_t, words);
  for (size_t row = 0; row < set->count; row++) {
    memset(open, UINT8_MAX, words * sizeof *open);
    bits_subtract(open, matrix_row(relation->implies, row), words);
    bits_subtract(open, matrix_row(relation->refuted, row), words);
    BITS_EACH (column, open, words)
      if (column < set->count)
        buffer_printf(out, "{\"id\":\"%zu_%zu\",\"equation1\":%s,\"equation2\":%s}\n", row + 1,
                      column + 1, spellings[row].data, spellings[column].data);
  }
  arena_free(&arena);
}
