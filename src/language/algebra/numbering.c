// Laws are listed by order, then by the shapes of their two sides, then by their rhyme: the
// variables read from left to right. A law whose swapped form comes earlier is left out, and so is
// every law with equal sides but `x = x`.
#include "language/algebra/numbering.h"

#include <strings.h>

enum {
  MOST_LEAVES = LARGEST_NUMBERED_ORDER + 2
};

// A tree with this many operations; `rank` tells apart the shapes of one size.
typedef struct {
  int size;
  int64_t rank;
} Shape;

// The laws that share the shapes of both sides.
typedef struct {
  Shape left, right;
} Block;

typedef struct {
  int length;
  uint8_t variables[MOST_LEAVES];
} Rhyme;

static int64_t shape_count(int size) {
  int64_t catalan = 1;
  for (int i = 0; i < size; i++)
    catalan = catalan * 2 * (2 * i + 1) / (i + 2);
  return catalan;
}

static int block_order(Block block) {
  return block.left.size + block.right.size;
}

static bool is_symmetric(Block block) {
  return block.left.size == block.right.size && block.left.rank == block.right.rank;
}

static Block next_block(Block block) {
  if (++block.right.rank < shape_count(block.right.size))
    return block;
  if (++block.left.rank < shape_count(block.left.size)) {
    block.right.rank = block.left.size == block.right.size ? block.left.rank : 0;
    return block;
  }
  if (block.left.size + 1 < block.right.size)
    return (Block){{block.left.size + 1, 0}, {block.right.size - 1, 0}};
  return (Block){{0, 0}, {block_order(block) + 1, 0}};
}

static bool next_rhyme(Rhyme *rhyme) {
  for (int place = rhyme->length - 1; place > 0; place--) {
    for (int earlier = 0; earlier < place; earlier++)
      if (rhyme->variables[earlier] >= rhyme->variables[place]) {
        rhyme->variables[place]++;
        return true;
      }
    rhyme->variables[place] = 0;
  }
  return false;
}

// Renames variables in order of first appearance, reading from place `start` round to it again.
static Rhyme rotate(const Rhyme *rhyme, int start) {
  Rhyme rotated = {.length = rhyme->length};
  uint8_t renamed[MOST_LEAVES] = {}, seen = 0;
  for (int i = 0; i < rhyme->length; i++) {
    const uint8_t variable = rhyme->variables[(start + i) % rhyme->length];
    if (!renamed[variable])
      renamed[variable] = ++seen;
    rotated.variables[i] = (uint8_t)(renamed[variable] - 1);
  }
  return rotated;
}

static bool is_listed(Block block, const Rhyme *rhyme) {
  if (!is_symmetric(block) || block.left.size == 0)
    return true;
  const size_t half = (size_t)rhyme->length / 2;
  const Rhyme swapped = rotate(rhyme, (int)half);
  return memcmp(rhyme->variables, rhyme->variables + half, half) != 0 &&
         memcmp(rhyme->variables, swapped.variables, MOST_LEAVES) <= 0;
}

// The first listed rhyme from this one on. False if there is none.
static bool settle(Block block, Rhyme *rhyme) {
  while (!is_listed(block, rhyme))
    if (!next_rhyme(rhyme))
      return false;
  return true;
}

static Rhyme first_listed(Block block) {
  Rhyme rhyme = {.length = block_order(block) + 2};
  settle(block, &rhyme);
  return rhyme;
}

static bool next_listed(Block block, Rhyme *rhyme) {
  return next_rhyme(rhyme) && settle(block, rhyme);
}

// A walk over the blocks that knows how many laws came before. Blocks of one order and symmetry
// are equally large, so each size is counted once.
typedef struct {
  Block block;
  int64_t before;
  int64_t sizes[LARGEST_NUMBERED_ORDER + 1][2];
} Walk;

static int64_t block_size(Walk *walk) {
  int64_t *size = &walk->sizes[block_order(walk->block)][is_symmetric(walk->block)];
  if (*size == 0) {
    Rhyme rhyme = first_listed(walk->block);
    for (*size = 1; next_listed(walk->block, &rhyme);)
      ++*size;
  }
  return *size;
}

static bool step(Walk *walk) {
  walk->before += block_size(walk);
  walk->block = next_block(walk->block);
  return block_order(walk->block) <= LARGEST_NUMBERED_ORDER;
}

static const Term *build(Arena *arena, uint32_t symbol, Shape shape, const uint8_t **leaves) {
  if (shape.size == 0)
    return term_variable(arena, *(*leaves)++);
  int left = 0, right = shape.size - 1;
  for (; shape.rank >= shape_count(left) * shape_count(right); left++, right--)
    shape.rank -= shape_count(left) * shape_count(right);
  const int64_t rights = shape_count(right);
  const Term *first = build(arena, symbol, (Shape){left, shape.rank / rights}, leaves);
  const Term *second = build(arena, symbol, (Shape){right, shape.rank % rights}, leaves);
  return term_binary(arena, symbol, first, second);
}

static Law build_law(Arena *arena, uint32_t symbol, Block block, const Rhyme *rhyme) {
  const uint8_t *leaves = rhyme->variables;
  const Term *left = build(arena, symbol, block.left, &leaves);
  return law_of_equation(left, build(arena, symbol, block.right, &leaves));
}

bool law_numbered(Arena *arena, uint32_t symbol, int64_t number, Law *law) {
  Walk walk = {};
  if (number < 1)
    return false;
  while (walk.before + block_size(&walk) < number)
    if (!step(&walk))
      return false;
  Rhyme rhyme = first_listed(walk.block);
  for (int64_t at = walk.before + 1; at < number; at++)
    next_listed(walk.block, &rhyme);
  *law = build_law(arena, symbol, walk.block, &rhyme);
  return true;
}

Laws laws_up_to_order(Arena *arena, int order) {
  Laws laws = {};
  for (Block block = {}; block_order(block) <= order; block = next_block(block)) {
    Rhyme rhyme = first_listed(block);
    do
      vec_push(arena, &laws, build_law(arena, 0, block, &rhyme));
    while (next_listed(block, &rhyme));
  }
  return laws;
}

// The inverse of `build`.
static Shape take_apart(const Term *term, Rhyme *leaves) {
  if (term->is_variable) {
    leaves->variables[leaves->length++] = (uint8_t)term->index;
    return (Shape){0, 0};
  }
  const Shape left = take_apart(term->arguments[0], leaves);
  const Shape right = take_apart(term->arguments[1], leaves);
  Shape shape = {left.size + right.size + 1, left.rank * shape_count(right.size) + right.rank};
  for (int smaller = 0; smaller < left.size; smaller++)
    shape.rank += shape_count(smaller) * shape_count(shape.size - 1 - smaller);
  return shape;
}

static bool shape_before(Shape a, Shape b) {
  return a.size != b.size ? a.size < b.size : a.rank < b.rank;
}

static bool same_shape(Shape a, Shape b) {
  return a.size == b.size && a.rank == b.rank;
}

int64_t law_number(const Signature *signature, const Law *law) {
  if (!signature_is_magma(signature) || !law_is_equation(law) ||
      law_size(law) > 2 * MOST_LEAVES - 2 || law->variable_count > MOST_LEAVES)
    return 0;
  Rhyme leaves = {};
  Block block;
  block.left = take_apart(law->conclusion.left, &leaves);
  block.right = take_apart(law->conclusion.right, &leaves);
  Rhyme wanted = rotate(&leaves, 0);
  if (shape_before(block.right, block.left) || !is_listed(block, &wanted)) {
    wanted = rotate(&leaves, block.left.size + 1);
    block = (Block){block.right, block.left};
  }
  Walk walk = {};
  while (!same_shape(walk.block.left, block.left) || !same_shape(walk.block.right, block.right))
    step(&walk);
  Rhyme rhyme = first_listed(block);
  int64_t number = walk.before + 1;
  for (; memcmp(rhyme.variables, wanted.variables, MOST_LEAVES) != 0; number++)
    if (!next_listed(block, &rhyme))
      return 0;
  return number;
}

bool law_number_read(Text text, int64_t *number) {
  static const char *const prefixes[] = {"equation", "eq", "e", ""};
  text = text_trim(text);
  for (size_t i = 0; text.size && i < COUNT_OF(prefixes); i++) {
    const size_t size = strlen(prefixes[i]);
    if (text.size > size && strncasecmp(text.data, prefixes[i], size) == 0)
      return text_to_integer(text_trim(text_from(text, size)), number);
  }
  return false;
}
