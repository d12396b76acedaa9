// Feature hashing of words, tree shapes and constraints.
#include "remember/pocket/signal.h"

#include <ctype.h>
#include <math.h>

#include "support/base/random.h"
#include "support/base/words.h"

enum {
  SLOTS_FOR_A_WORD = 4, // so that one collision does not pass for a shared word
  LANES = 16,
};

#define UNGUARDED_RISK 0.1
#define GUARDS_THAT_HALVE_RISK 4

static const char function_words[] =
    " about all an and any are as at be but by can do does for from how if in into is it its me my "
    "of on or our that the their then this to we what when where which who why with you ";

Signal *signal_new(Arena *arena) {
  return arena_allocate_aligned(arena, sizeof(Signal), SIGNAL_ALIGNMENT);
}

static void add_keyword(Arena *arena, Keywords *keywords, Text word) {
  if (word.size < 2 || strstr(function_words, text_format(arena, " %.*s ", TEXT_ARGS(word)).data))
    return;
  word.size -= word.size > 3 && text_ends_with(word, "s") && !text_ends_with(word, "ss");
  vec_push(arena, keywords, (Keyword){(uint32_t)text_hash(word), word});
}

static int compare_keywords(const void *a, const void *b) {
  const uint32_t left = ((const Keyword *)a)->hash, right = ((const Keyword *)b)->hash;
  return (left > right) - (left < right);
}

static bool starts_hump(Text written, size_t at) {
  return islower((unsigned char)written.data[at - 1]) && isupper((unsigned char)written.data[at]);
}

Keywords keywords_of(Arena *arena, Text text) {
  const Words words = words_in(arena, text);
  Keywords all = {}, distinct = {};
  VEC_EACH (word, words) {
    if (word->is_mark)
      continue;
    size_t start = 0;
    for (size_t at = 1; word->folded.size == word->written.size && at < word->written.size; at++)
      if (starts_hump(word->written, at)) {
        add_keyword(arena, &all, text_slice(word->folded, start, at));
        start = at;
      }
    add_keyword(arena, &all, text_from(word->folded, start));
  }
  vec_sort(&all, compare_keywords);
  VEC_EACH (keyword, all)
    if (!distinct.count || vec_last(&distinct).hash != keyword->hash)
      vec_push(arena, &distinct, *keyword);
  return distinct;
}

VECTORISED float semantic_dot(const float *a, const float *b) {
  float lanes[LANES] = {}, sum = 0;
  for (size_t i = 0; i < SEMANTIC_SIZE; i += LANES)
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] += a[i + lane] * b[i + lane];
  for (size_t lane = 0; lane < LANES; lane++)
    sum += lanes[lane];
  return sum;
}

float semantic_normalise(float *semantic) {
  const float length = sqrtf(semantic_dot(semantic, semantic));
  for (size_t i = 0; length > 0 && i < SEMANTIC_SIZE; i++)
    semantic[i] /= length;
  return length;
}

void semantic_remove(float *semantic, const float *axis) {
  const float along = semantic_dot(semantic, axis);
  for (size_t i = 0; i < SEMANTIC_SIZE; i++)
    semantic[i] -= along * axis[i];
}

static int random_sign(Random *random) {
  return random_next(random) & 1 ? 1 : -1;
}

void signal_hash_keywords(float semantic[SEMANTIC_SIZE], const Keyword *keywords, size_t count) {
  memset(semantic, 0, SEMANTIC_SIZE * sizeof *semantic);
  for (size_t i = 0; i < count; i++) {
    Random random = {keywords[i].hash};
    for (int n = 0; n < SLOTS_FOR_A_WORD; n++) {
      const uint32_t slot = random_below(&random, SEMANTIC_SIZE);
      semantic[slot] += (float)random_sign(&random);
    }
  }
  semantic_normalise(semantic);
}

void signal_take_vector(float semantic[SEMANTIC_SIZE], const float *vector, size_t count) {
  Random signs = {};
  memset(semantic, 0, SEMANTIC_SIZE * sizeof *semantic);
  for (size_t i = 0; i < count; i++)
    semantic[i % SEMANTIC_SIZE] += vector[i] * (float)(i < SEMANTIC_SIZE ? 1 : random_sign(&signs));
  semantic_normalise(semantic);
}

static void count_feature(int8_t *counts, uint32_t size, uint64_t feature) {
  Random random = {feature};
  int8_t *count = &counts[random_below(&random, size)];
  *count = (int8_t)MIN(*count + 1, INT8_MAX);
}

static uint64_t head_of(const AispNode *node) {
  return (uint64_t)node->kind * AISP_OP_COUNT + node->op;
}

static bool is_constraint(const AispNode *node) {
  return node->op == AISP_OP_NOT || node->op == AISP_OP_IMPLIES ||
         (node->op >= AISP_OP_NOT_EQUAL && node->op <= AISP_OP_PROPER_SUPERSET);
}

// A shape is a node's head with those of its children. Names and values are left out.
static void hash_node(Signal *signal, const AispNode *node) {
  uint64_t shape = head_of(node);
  for (uint32_t i = 0; i < node->count; i++) {
    shape = shape * 1000003 + head_of(node->children[i]);
    hash_node(signal, node->children[i]);
  }
  if (node->count)
    count_feature(signal->structural, STRUCTURAL_SIZE, shape);
  if (node->count && is_constraint(node))
    count_feature(signal->safety, SAFETY_SIZE, shape ^ text_hash(node->children[0]->text));
}

void signal_hash_document(Signal *signal, const AispDocument *document) {
  AISP_EACH_BLOCK (block, document)
    AISP_EACH_STATEMENT (statement, block) {
      if (block->kind != AISP_BLOCK_EVIDENCE)
        hash_node(signal, statement->node);
      if (block->kind == AISP_BLOCK_ERRORS)
        count_feature(signal->safety, SAFETY_SIZE, text_hash(statement->name));
    }
}

double structural_cosine(const Signal *a, const Signal *b) {
  int dot = 0, left = 0, right = 0;
  for (size_t i = 0; i < STRUCTURAL_SIZE; i++) {
    dot += a->structural[i] * b->structural[i];
    left += a->structural[i] * a->structural[i];
    right += b->structural[i] * b->structural[i];
  }
  return dot ? dot / sqrt((double)left * right) : 0;
}

double signal_risk(const Signal *signal) {
  int guards = 0;
  for (size_t i = 0; i < SAFETY_SIZE; i++)
    guards += signal->safety[i] != 0;
  return UNGUARDED_RISK * GUARDS_THAT_HALVE_RISK / (GUARDS_THAT_HALVE_RISK + guards);
}
